#ifndef SHAPE_ANALYSIS_RESIZE_AXIS_DATA_H_
#define SHAPE_ANALYSIS_RESIZE_AXIS_DATA_H_

#include "absl/strings/string_view.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/step.h"
#include "shape/infer/shape.h"

// Constants that hold different data at each index of an axis that changes,
// such as a table of position embeddings.
namespace tshape::resize {

inline constexpr absl::string_view kDataTopic = "data";

// Gives a constant input the new `shape`, in the way that the user chose with
// `--set data=...`. Without such a choice, calls Step::Object(). `blame` is
// that of the axes of `shape` that change.
void FitData(Step& step, int input, const Shape& shape, const Blame& blame);

// Likewise for the indices of a lookup along `axis` of the data.
void FitIndices(Step& step, int axis);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_AXIS_DATA_H_
