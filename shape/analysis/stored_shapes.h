#ifndef SHAPE_ANALYSIS_STORED_SHAPES_H_
#define SHAPE_ANALYSIS_STORED_SHAPES_H_

#include "shape/infer/inference.h"

namespace tshape {

// Adds one warning if the inputs have the shapes that the file declares, and
// yet the shapes that it stores for computed tensors differ from the inferred
// ones. If Semantics::names_tensors, as in ONNX, it also calls
// WarnOfPinnedSizes().
void CheckStoredShapes(Inference& inference);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_STORED_SHAPES_H_
