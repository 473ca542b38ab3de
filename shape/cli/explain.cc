#include "shape/cli/explain.h"

#include "absl/status/statusor.h"
#include "shape/cli/command.h"
#include "shape/core/status_macros.h"
#include "shape/explain.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/report/explain.h"
#include "shape/tshape.h"

namespace tshape::cli {

absl::StatusOr<ExitCode> ExplainCommand::Run(const Registry& registry,
                                             const Output& output) const {
  TSHAPE_ASSIGN_OR_RETURN(const Model loaded,
                          Model::Load(model, read, registry));
  TSHAPE_ASSIGN_OR_RETURN(Inference inference, loaded.Infer(inputs, registry));
  if (strict) inference.TurnWarningsIntoErrors();
  const auto write = [&](const auto& explanation) -> absl::StatusOr<ExitCode> {
    if (!explanation.ok()) return explanation.status();
    if (output.json) {
      WriteJson(inference, *explanation, output.stream);
    } else {
      WriteText(inference, *explanation, output.stream,
                {.color = output.color, .all = all});
    }
    return inference.has_errors() ? ExitCode::kRefuted : ExitCode::kDone;
  };
  return tensor.empty() ? write(ExplainModel(inference, inputs, registry))
                        : write(ExplainTensor(inference, tensor, registry));
}

}  // namespace tshape::cli
