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

// The strings are written as on the command line (docs/resize.md).
struct ResizeOptions {
  // "NAME=SHAPE", or "SHAPE" for the next input that no entry names. An input
  // that is not mentioned keeps its shape. A size that is given as a name or
  // `?` stays open.
  std::vector<std::string> inputs;
  // Each is as `--set` takes it: "NODE:INPUT=VALUES", "NODE:OPTION=VALUES", or
  // an answer to a doubt, such as "resize=scale".
  std::vector<std::string> settings;
  // If set, any warning about the resized model refuses the plan.
  bool strict = false;
  // Whether to take the likeliest answer to each doubt.
  bool guess = false;
  // "SYMBOL=INTEGER": a size for every input axis that has that name.
  std::vector<std::string> bindings = {};
};

// Plans the edits that make a TFLite or ONNX model correct at other input
// sizes. If the model cannot take those sizes, or it is unclear what it should
// compute at them, the status is OK and the plan is_refused(). If the model was
// loaded with ReadOptions::outputs, the plan also removes whatever those
// outputs do not need.
absl::StatusOr<resize::Plan> PlanResize(
    const Model& model, const ResizeOptions& options,
    const Registry& registry = BuiltinRegistry());

// Calls PlanResize() and, unless the plan is refused, writes the resized model.
// The new file is read back and inferred before it appears at `path`.
absl::StatusOr<resize::Plan> Resize(
    const Model& model, const ResizeOptions& options, const std::string& path,
    const Registry& registry = BuiltinRegistry());

}  // namespace tshape

#endif  // SHAPE_RESIZE_H_
