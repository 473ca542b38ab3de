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

// Explains where sizes come from. Pass the same `inputs` and `registry` that
// the inference was made with.
namespace tshape {

// Traces each size of one tensor to its origin. `name` is the name of an
// output, or the id or name of any tensor.
absl::StatusOr<TensorExplanation> ExplainTensor(
    const Inference& inference, absl::string_view name,
    const Registry& registry = BuiltinRegistry());

// Finds where sizes stop following from the inputs' shapes, which tensors a
// runtime cannot allocate ahead, and which nodes a compiler refuses.
absl::StatusOr<ModelExplanation> ExplainModel(
    const Inference& inference, const Inputs& inputs,
    const Registry& registry = BuiltinRegistry());

// Traces the sizes in an inference's errors to their origins, and finds the
// nearest input sizes that work.
absl::StatusOr<Diagnosis> Diagnose(
    const Model& model, const Inference& inference, const Inputs& inputs,
    const Registry& registry = BuiltinRegistry());

// As Diagnose(), but returns nullopt if there are no errors or the diagnosis
// fails. A report can then still show the errors.
std::optional<Diagnosis> DiagnoseIfFailed(
    const Model& model, const Inference& inference, const Inputs& inputs,
    const Registry& registry = BuiltinRegistry());

}  // namespace tshape

#endif  // SHAPE_EXPLAIN_H_
