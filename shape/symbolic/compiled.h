#ifndef SHAPE_SYMBOLIC_COMPILED_H_
#define SHAPE_SYMBOLIC_COMPILED_H_

#include <cstdint>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"

namespace tshape {

// Formulas as straight-line code, in which each shared part occurs once. It
// refers to no arena, and threads may share it.
class CompiledFormulas {
 public:
  using Values = absl::InlinedVector<Dim, 256>;

  CompiledFormulas(absl::Span<const Dim> symbols,
                   absl::Span<const Dim> formulas);

  // Takes a value for each symbol, and gives an integer for each formula. A
  // result is unknown if its formula uses a symbol that was not listed,
  // overflows or divides by zero.
  Values Evaluate(absl::Span<const int64_t> values) const;

 private:
  class Compiler;

  // Both operands are indices into the slots.
  struct Step {
    ExprKind kind;
    int32_t result;
    int32_t left;
    int32_t right;
  };

  // The results, the symbols, and then constants and room for each step.
  std::vector<Dim> slots_;
  std::vector<Step> steps_;
  // The slot in which each formula is computed.
  std::vector<int32_t> results_;
};

}  // namespace tshape

#endif  // SHAPE_SYMBOLIC_COMPILED_H_
