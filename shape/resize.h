#ifndef SHAPE_RESIZE_H_
#define SHAPE_RESIZE_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "shape/analysis/resize/plan.h"
#include "shape/infer/registry.h"
#include "shape/ops/registry.h"
#include "shape/tshape.h"

namespace tshape {

// In the spellings of docs/resize.md.
struct ResizeOptions {
  // "NAME=SHAPE", or "SHAPE" for the next input that no other names. An input
  // that is not mentioned keeps its shape. A size that is no integer stays
  // open.
  std::vector<std::string> inputs;
  // "NODE:INPUT=VALUES", or an option's name for the input; or an
  // answer to a doubt, such as "resize=scale".
  std::vector<std::string> settings;
  // Whether a warning about the resized model is a blocker.
  bool strict = false;
  // Whether to take the likeliest answer to each doubt.
  bool guess = false;
  // "SYMBOL=INTEGER": a size for every input axis that has that name.
  std::vector<std::string> bindings = {};
};

// What it takes to make a TFLite or ONNX model right at other input sizes. A
// size that the model rules out, or that leaves its meaning in doubt, gives a
// plan that is_refused(), not a status. A model that was read with other
// outputs than its own is cut down to what those need.
absl::StatusOr<resize::Plan> PlanResize(
    const Model& model, const ResizeOptions& options,
    const Registry& registry = BuiltinRegistry());

// Plans, and unless that is refused, writes the resized model to `path`. The
// file is read back and inferred before it gets that name.
absl::StatusOr<resize::Plan> Resize(
    const Model& model, const ResizeOptions& options, const std::string& path,
    const Registry& registry = BuiltinRegistry());

}  // namespace tshape

#endif  // SHAPE_RESIZE_H_
