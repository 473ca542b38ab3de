#ifndef SHAPE_ANALYSIS_RESIZE_WINDOWS_H_
#define SHAPE_ANALYSIS_RESIZE_WINDOWS_H_

#include <cstdint>

#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/step.h"

// Repairs for sliding windows and their paddings.
namespace tshape::resize {

// A convolution or a pool.
void RepairWindow(Step& step);
void RepairPad(Step& step);
// A concatenation with a uniform constant is a padding too.
void RepairJoinedPad(Step& step);
void RepairToBatch(Step& step);
void RepairFromBatch(Step& step);

// The source added or dropped `part` to give an axis `size`, perhaps to make it
// a multiple of some number. Returns the candidates for that number. A reshape
// that splits the result is the best evidence.
Sizes FindModuli(const Step& step, int64_t size, int64_t part);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_WINDOWS_H_
