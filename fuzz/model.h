#ifndef FUZZ_MODEL_H_
#define FUZZ_MODEL_H_

#include "absl/strings/string_view.h"
#include "shape/testing/hostile.h"

namespace tshape::fuzz {

// Reads and infers a model of any format, and then does with it what one of the
// commands does. Returns whether it could be inferred.
bool RunModel(absl::string_view bytes, Hostile& random);

// Makes random edits to an ONNX model, and checks that what is written reads
// back. Returns whether it could be read.
bool RunEdits(absl::string_view bytes, Hostile& random);

// Resizes or cuts a model, and checks that what is written infers cleanly at
// its new sizes. Returns whether it could be read.
bool RunResize(absl::string_view bytes, Hostile& random);

}  // namespace tshape::fuzz

#endif  // FUZZ_MODEL_H_
