#ifndef SHAPE_ANALYSIS_RESIZE_LAYOUTS_H_
#define SHAPE_ANALYSIS_RESIZE_LAYOUTS_H_

#include <optional>
#include <vector>

#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/symbolic/condition.h"

namespace tshape::resize {

// One way to distribute the factors of a reshape's input over the axes of its
// result.
struct Layout {
  std::vector<Factors> axes;
  // Stands for the choice of this layout in a factor's Blame. It marks the
  // factors that another layout would size or place differently.
  static constexpr int kThisChoice = -1;

  int tier = 0;
  // Which part of a split takes the change, if any axis is split.
  Convention split = Convention::kInPlace;
  Conventions conventions;
  // The condition that each split axis is divisible by its fixed parts.
  Condition divides = true;
  // The sizes of the fixed parts, where the outermost part takes the change.
  Sizes windows;
  // If not empty, the input must first be transposed into this order, once
  // IsolateBatch() has regrouped it.
  Sizes order;
};

// `axes` with the batch in an axis of its own.
std::vector<Factors> IsolateBatch(const std::vector<Factors>& axes);

// Lists every layout that gives `target` at the old sizes, the likeliest first.
// The input's factors are matched to the target's axes in order, in the
// smallest groups whose old products are equal. Two things remain open. If an
// axis is split, as 32 into [4,8], either part may take the change. And a
// factor that was 1 fits in several places. `wildcard` is the axis that the
// target writes as -1.
std::vector<Layout> ListLayouts(const std::vector<Factors>& input,
                                const Sizes& target,
                                std::optional<int> wildcard);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_LAYOUTS_H_
