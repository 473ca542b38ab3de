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

// Gives the sizes of some tensors for any values of the inputs' symbols,
// without inferring again. It needs nothing of the inference once it is made,
// and threads may share it.
class Evaluator {
 public:
  // Of the outputs, or of `shapes`, which are among those of `inference`. Fails
  // if that has errors.
  static absl::StatusOr<Evaluator> Create(const Inference& inference);
  static absl::StatusOr<Evaluator> Create(const Inference& inference,
                                          absl::Span<const Shape> shapes);

  // In the order in which the inputs first use them.
  absl::Span<const std::string> symbols() const { return names_; }
  // The sum of the ranks that are known.
  size_t size_count() const { return sizes_.size(); }

  // Takes a value for each symbol, and fills `sizes` with one shape after
  // another. A size that the symbols do not decide is -1. The code is
  // kFailedPrecondition if a constraint is broken, and kOutOfRange if a value
  // is outside its symbol's range or a formula overflows.
  absl::Status Evaluate(absl::Span<const int64_t> values,
                        absl::Span<int64_t> sizes) const;

 private:
  struct Formula {
    // Whether it has a value wherever nothing overflows.
    bool is_decided;
    // Of a constraint.
    std::string text;
  };

  Evaluator(absl::Span<const Dim> symbols, absl::Span<const Dim> formulas)
      : code_(symbols, formulas) {}

  absl::Status Broken(const Formula& constraint,
                      absl::Span<const int64_t> values) const;

  // Of the constraints, and then the sizes.
  CompiledFormulas code_;
  std::vector<std::string> names_;
  std::vector<Interval> ranges_;
  std::vector<Formula> constraints_;
  std::vector<Formula> sizes_;
};

}  // namespace tshape

#endif  // SHAPE_EVALUATOR_H_
