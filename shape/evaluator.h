#ifndef SHAPE_EVALUATOR_H_
#define SHAPE_EVALUATOR_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/compiled.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/interval.h"

namespace tshape {

// Computes the sizes of chosen tensors for given values of the input symbols,
// without inferring again. It may outlive the inference, and threads may share
// it.
class Evaluator {
 public:
  // The first overload evaluates the model's outputs. The second evaluates
  // `shapes`, which must come from `inference`. Both fail if the inference has
  // errors.
  static absl::StatusOr<Evaluator> Create(const Inference& inference);
  static absl::StatusOr<Evaluator> Create(const Inference& inference,
                                          absl::Span<const Shape> shapes);

  // The names of the input symbols, in the order in which the inputs first use
  // them.
  absl::Span<const std::string> symbols() const { return names_; }
  // How many sizes Evaluate() writes. A shape of unknown rank has none.
  size_t size_count() const { return sizes_.size(); }

  // Takes a value for each of symbols(), and writes the shapes to `sizes` end
  // to end: [2,3] and [4] give 2, 3, 4. A size that the symbols do not decide
  // is -1. The code is kFailedPrecondition if a constraint is broken, and
  // kOutOfRange if a value is outside its symbol's range or a formula
  // overflows.
  absl::Status Evaluate(absl::Span<const int64_t> values,
                        absl::Span<int64_t> sizes) const;

 private:
  struct Formula {
    // Whether the input symbols alone determine it. If so, an unknown result
    // means overflow.
    bool is_decided;
    // For a constraint, the start of the error message for breaking it.
    std::string text;
  };

  Evaluator(absl::Span<const Dim> symbols, absl::Span<const Dim> formulas)
      : code_(symbols, formulas) {}

  absl::Status Broken(const Formula& constraint,
                      absl::Span<const int64_t> values) const;

  // Computes the constraints first, and then the sizes.
  CompiledFormulas code_;
  std::vector<std::string> names_;
  std::vector<Interval> ranges_;
  std::vector<Formula> constraints_;
  std::vector<Formula> sizes_;
};

}  // namespace tshape

#endif  // SHAPE_EVALUATOR_H_
