#ifndef SHAPE_ANALYSIS_RESIZE_BORROWED_SIZES_H_
#define SHAPE_ANALYSIS_RESIZE_BORROWED_SIZES_H_

#include <optional>

#include "absl/functional/function_ref.h"
#include "shape/analysis/resize/readings.h"
#include "shape/analysis/resize/step.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

// Sizes that the source may have copied from another tensor's shape.
namespace tshape::resize {

// Looks for earlier axes that vary and had the same old size as `axis` of the
// node's result, and puts their new sizes in `clues.alike`. Sets
// `clues.restores` if one of them equals `likeliest`. With `only_closest`,
// `clues.alike` gets only the same axis of tensors of the same rank.
void FindAlike(const Step& step, int axis, Dim likeliest, Clues& clues,
               bool only_closest = false);

// Adds readings of last resort to `hole`: the sizes that later nodes needed
// when an earlier attempt failed.
void AddHints(const Step& step, Dim before, bool may_be_batch, Hole& hole);

// Chooses the new size for one axis of a tensor, such as a fill, whose shape
// was `old` and does not follow from its node's inputs. It prefers the new size
// of the earlier tensors whose old shapes are most like `old`, and otherwise
// keeps the old size. With `may_be_batch`, a 1 may become the batch. With
// `may_be_fixed`, keeping the old size is a rival reading even if there are
// such tensors.
Dim Follow(Step& step, const Shape& old, int axis, bool may_be_batch,
           bool may_be_fixed = true);

// Resizes a constant input as Follow() chooses, along each axis that passes
// `is_open` and along which the constant is uniform.
void FollowWithConstant(Step& step, int input, bool may_be_fixed,
                        absl::FunctionRef<bool(int axis)> is_open);

// The parts of an earlier concatenation: their old sizes, and their new ones.
// FindJoin() finds the latest whose total equals that axis of the node's data.
struct Join {
  Dims before;
  Dims parts;
};
std::optional<Join> FindJoin(const Step& step, int axis);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_BORROWED_SIZES_H_
