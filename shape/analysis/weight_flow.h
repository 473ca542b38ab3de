#ifndef SHAPE_ANALYSIS_WEIGHT_FLOW_H_
#define SHAPE_ANALYSIS_WEIGHT_FLOW_H_

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "shape/core/hash_table.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

namespace tshape {

// Follows weights through the operators that only prepare them, such as a read,
// a cast or a transpose, so that each counts once, where it is first used.
class WeightFlow {
 public:
  // What a tensor is computed from. A value of 0 or more stands for a set of
  // weights: the tensor comes from those, and not from the model's inputs.
  using Source = int32_t;
  static constexpr Source kActivation = -2;
  static constexpr Source kNoWeights = -1;

  // The source of a constant or a variable. Those with the same `identity`
  // count once. A scalar is not a weight. Nor are integers of 32 bits or more,
  // which are taken to be sizes or indices unless the operator that uses them
  // `computes_with_integers`.
  Source Stored(const void* identity, const Value& value,
                bool computes_with_integers);
  // What is computed from `parts`, none of which is an activation.
  Source Combined(absl::Span<const Source> parts);

  // The number of elements of the weights in `source`, leaving out those that
  // an earlier call has counted.
  Dim Take(Source source);

 private:
  struct Entry {
    Dim elements = 0;
    bool is_taken = false;
    // A range of `parts_`.
    int32_t begin = 0;
    int32_t end = 0;
  };

  std::vector<Entry> entries_;
  std::vector<Source> parts_;
  HashMap<const void*, Source> stored_;
  std::vector<Source> pending_;
};

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_WEIGHT_FLOW_H_
