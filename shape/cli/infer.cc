#include "shape/cli/infer.h"

#include "absl/status/statusor.h"
#include "shape/analysis/memory.h"
#include "shape/cli/command.h"
#include "shape/core/status_macros.h"
#include "shape/infer/inference.h"
#include "shape/report/html.h"
#include "shape/report/inference_json.h"
#include "shape/report/inference_text.h"
#include "shape/tshape.h"

namespace tshape::cli {

absl::StatusOr<ExitCode> InferCommand::Run(const Output& output) const {
  TSHAPE_ASSIGN_OR_RETURN(const Model loaded, Model::Load(model, read));
  TSHAPE_ASSIGN_OR_RETURN(Inference inference, loaded.Infer(inputs));
  absl::StatusOr<Memory> memory;
  if (output.html) memory = MeasureMemory(inference);
  if (strict) inference.TurnWarningsIntoErrors();
  if (output.html) {
    WriteHtml(model, inference, memory, output.stream, filter);
  } else if (output.json) {
    WriteJson(inference, output.stream, filter);
  } else {
    WriteText(inference, output.stream,
              {.color = output.color, .all = all, .filter = filter});
  }
  return inference.has_errors() ? ExitCode::kRefuted : ExitCode::kDone;
}

}  // namespace tshape::cli
