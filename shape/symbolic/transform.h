#ifndef SHAPE_SYMBOLIC_TRANSFORM_H_
#define SHAPE_SYMBOLIC_TRANSFORM_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"

namespace tshape {

// Rebuilds `dim` in canonical form, with `replace(operand)` in place of each
// direct operand that is a formula. A condition must be replaced by a
// condition.
Dim MapOperands(Dim dim, absl::FunctionRef<Dim(Dim)> replace);

// `dim` with `value` in place of `symbol`.
Dim Substitute(Dim dim, Dim symbol, Dim value);

// `dim` with `replace(symbol)` in place of each symbol. The replacements may
// belong to another arena.
Dim MapSymbols(Dim dim, absl::FunctionRef<Dim(Dim)> replace);

// A formula that equals `dim` wherever no divisor is zero, and never divides by
// zero itself: `a//b` may become `a//max(b, 1)`. Use it on a formula that
// leaves a branch in which its divisors were known not to be zero.
Dim DefinedEverywhere(Dim dim);

// The distinct symbols in `dim`, the earliest first.
std::vector<Dim> SymbolsOf(Dim dim);

inline bool IsInputSymbol(Dim dim) {
  return Is(dim, ExprKind::kSymbol) &&
         dim.expr().symbol->kind == SymbolKind::kInput;
}

inline bool HasSeveralSymbols(Dim dim) {
  return dim.is_formula() && dim.expr().first_symbol != dim.expr().last_symbol;
}

// Whether `dim` is unknown, or has a symbol that is not an input symbol.
bool DependsOnData(Dim dim);
inline bool IsKnownFromInputs(Dim dim) { return !DependsOnData(dim); }

// Whether `dim` has a symbol of this index or a later one.
inline bool HasSymbolSince(Dim dim, int32_t index) {
  return dim.is_formula() && dim.expr().last_symbol >= index;
}

using Binding = absl::FunctionRef<std::optional<int64_t>(const Symbol&)>;

// Nothing if a symbol is unbound, a divisor is zero, or a step overflows.
// Changes no arena.
std::optional<int64_t> Evaluate(Dim dim, Binding binding);

}  // namespace tshape

#endif  // SHAPE_SYMBOLIC_TRANSFORM_H_
