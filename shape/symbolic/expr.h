#ifndef SHAPE_SYMBOLIC_EXPR_H_
#define SHAPE_SYMBOLIC_EXPR_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/interval.h"

namespace tshape {

class Arena;

enum class SymbolKind : uint8_t {
  kInput,   // A size or value that the model is given.
  kData,    // Decided by data while the model runs.
  kOpaque,  // Stands for something that inference lost track of.
};

struct Symbol {
  // Empty for a fresh symbol until Arena::NameOf is asked for it.
  absl::string_view name;
  SymbolKind kind = SymbolKind::kInput;
  // For kInput: tshape chose the name, not the user or the file.
  bool has_default_name = false;
  // For kOpaque: it depends only on the data fed to the model, and on no size.
  bool is_free_data = false;
  // Symbols are numbered in the order of their creation.
  int32_t index = 0;
  Interval range;
  // An upper bound in terms of earlier symbols, if one is known.
  Dim at_most = Dim::Unknown();
};

enum class ExprKind : uint8_t {
  kSum,      // `constant` plus each operand times its coefficient.
  kProduct,  // Of two or more atoms.

  // Atoms.
  kSymbol,
  kFloorDiv,
  kMin,
  kMax,
  kRatio,  // The real quotient of two operands: an element of a float tensor.

  // Atoms that are conditions, worth 1 where they hold and 0 elsewhere.
  kIsZero,
  kIsNonZero,
  kIsNonNegative,
  kAll,
  kAny,
};

// One immutable node of a formula. Its Arena holds each node once.
struct Expr {
  ExprKind kind = ExprKind::kSum;
  absl::Span<const Dim> operands;
  absl::Span<const int64_t> coefficients;
  int64_t constant = 0;
  Symbol* symbol = nullptr;

  // The rest is derived, by the Arena.
  Arena* arena = nullptr;
  // Depends on structure alone, never on addresses.
  uint64_t hash = 0;
  // The number of symbols and operations in the formula, counting a shared part
  // each time it occurs.
  int32_t size = 1;
  // The least and the greatest index of a symbol in the formula.
  int32_t first_symbol = 0;
  int32_t last_symbol = 0;
  // Bit i % 64 is set if symbol i occurs.
  uint64_t symbol_bits = 0;
  // Whether a min, a max or a condition occurs.
  bool has_choice = false;
  bool has_opaque_symbol = false;
  bool has_symbolic_divisor = false;
  // What the symbols' own ranges imply. Facts may know more.
  Interval range;
  Congruence congruence;

  bool is_condition() const { return kind >= ExprKind::kIsZero; }
};

inline bool Is(Dim dim, ExprKind kind) {
  return dim.is_formula() && dim.expr().kind == kind;
}

// Whether `dim` is a floor division by an integer.
inline bool IsConstantDivision(Dim dim) {
  return Is(dim, ExprKind::kFloorDiv) && dim.expr().operands[1].is_constant();
}

inline Interval RangeOf(Dim dim) {
  if (dim.is_constant()) return Interval::Point(dim.value());
  return dim.is_unknown() ? Interval{} : dim.expr().range;
}

inline Congruence CongruenceOf(Dim dim) {
  if (dim.is_constant()) return Congruence::Point(dim.value());
  return dim.is_unknown() ? Congruence{} : dim.expr().congruence;
}

// The range of `expr`, given those of its operands.
Interval RangeFromOperands(const Expr& expr,
                           absl::FunctionRef<Interval(Dim)> range_of);

// The canonical order of operands: formulas by their earliest symbol and then
// their size, and integers last.
bool OrderedBefore(Dim a, Dim b);

// Whether `part`, a formula, is `whole` or occurs in it.
bool Occurs(Dim part, Dim whole);

}  // namespace tshape

#endif  // SHAPE_SYMBOLIC_EXPR_H_
