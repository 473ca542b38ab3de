#ifndef SHAPE_ANALYSIS_TENSOR_BYTES_H_
#define SHAPE_ANALYSIS_TENSOR_BYTES_H_

#include <utility>

#include "absl/types/span.h"
#include "shape/analysis/data_bounds.h"
#include "shape/core/hash_table.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/facts.h"

namespace tshape {

struct TensorBytes {
  // An integer or a formula of the input symbols. Unknown for a string, a list
  // or the like, and if the type, the rank or a size is unknown.
  Dim bytes = Dim::Unknown();
  // Whether a size that data decides was taken at its upper bound.
  bool is_bound = false;
};

// Measures tensors, whose elements are packed with no gaps.
class TensorMeter {
 public:
  explicit TensorMeter(Facts& facts) : facts_(facts), bounds_(facts) {}

  // The sizes of `value` must outlive the meter.
  TensorBytes Measure(const Value& value);

 private:
  TensorBytes Compute(absl::Span<const Dim> sizes, int bits);

  Facts& facts_;
  HashMap<std::pair<absl::Span<const Dim>, int>, TensorBytes> measured_;
  DataBounds bounds_;
};

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_TENSOR_BYTES_H_
