#include "shape/cli/infer.h"

#include <optional>

#include "absl/status/statusor.h"
#include "shape/analysis/explain/answers.h"
#include "shape/analysis/memory.h"
#include "shape/cli/command.h"
#include "shape/core/status_macros.h"
#include "shape/explain.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/report/html.h"
#include "shape/report/inference_json.h"
#include "shape/report/inference_text.h"
#include "shape/tshape.h"

namespace tshape::cli {

absl::StatusOr<ExitCode> InferCommand::Run(const Registry& registry,
                                           const Output& output) const {
  TSHAPE_ASSIGN_OR_RETURN(const Model loaded,
                          Model::Load(model, read, registry));
  TSHAPE_ASSIGN_OR_RETURN(Inference inference, loaded.Infer(inputs, registry));
  const std::optional<Diagnosis> diagnosis =
      output.html ? std::nullopt
                  : DiagnoseIfFailed(loaded, inference, inputs, registry);
  const Diagnosis* causes = diagnosis ? &*diagnosis : nullptr;
  absl::StatusOr<Memory> memory;
  if (output.html) memory = MeasureMemory(inference);
  if (strict) inference.TurnWarningsIntoErrors();
  if (output.html) {
    WriteHtml(model, inference, memory, output.stream, filter);
  } else if (output.json) {
    WriteJson(inference, output.stream, filter, causes);
  } else {
    WriteText(inference, output.stream,
              {.color = output.color,
               .all = all,
               .filter = filter,
               .diagnosis = causes});
  }
  return inference.has_errors() ? ExitCode::kRefuted : ExitCode::kDone;
}

}  // namespace tshape::cli
