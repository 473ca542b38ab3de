#ifndef SHAPE_EXPLAIN_H_
#define SHAPE_EXPLAIN_H_

#include <optional>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/explain/answers.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/inputs.h"
#include "shape/ops/registry.h"
#include "shape/tshape.h"

// Why sizes are what they are. `inputs` and `registry` are those that gave the
// inference.
namespace tshape {

// Traces each size of a tensor: an output's key, or any tensor's id or name.
absl::StatusOr<TensorExplanation> ExplainTensor(
    const Inference& inference, absl::string_view name,
    const Registry& registry = BuiltinRegistry());

// Where knowledge is lost, and what a compiler or a runtime knows ahead.
absl::StatusOr<ModelExplanation> ExplainModel(
    const Inference& inference, const Inputs& inputs,
    const Registry& registry = BuiltinRegistry());

// Where the sizes in an inference's errors come from, and which would work.
absl::StatusOr<Diagnosis> Diagnose(
    const Model& model, const Inference& inference, const Inputs& inputs,
    const Registry& registry = BuiltinRegistry());

// The same, for a report: the errors stand even if their causes cannot be
// found.
std::optional<Diagnosis> DiagnoseIfFailed(
    const Model& model, const Inference& inference, const Inputs& inputs,
    const Registry& registry = BuiltinRegistry());

}  // namespace tshape

#endif  // SHAPE_EXPLAIN_H_
