#include "shape/cli/memory.h"

#include <optional>

#include "absl/status/statusor.h"
#include "shape/analysis/memory.h"
#include "shape/cli/command.h"
#include "shape/core/status_macros.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/report/inference_json.h"
#include "shape/report/inference_text.h"
#include "shape/report/memory.h"
#include "shape/tshape.h"

namespace tshape::cli {

absl::StatusOr<ExitCode> MemoryCommand::Run(const Registry& registry,
                                            const Output& output) const {
  TSHAPE_ASSIGN_OR_RETURN(const Model loaded,
                          Model::Load(model, read, registry));
  TSHAPE_ASSIGN_OR_RETURN(Inference inference, loaded.Infer(inputs, registry));
  std::optional<Memory> memory;
  if (!inference.has_errors()) {
    TSHAPE_ASSIGN_OR_RETURN(memory, MeasureMemory(inference));
  }
  if (strict) inference.TurnWarningsIntoErrors();

  const TextOptions options = {.color = output.color, .all = all};
  if (output.csv) {
    if (memory) WriteCsv(inference, *memory, output.stream);
    if (!inference.findings.diagnostics.empty()) {
      WriteText(inference, output.aside);
    }
  } else if (output.json) {
    memory ? WriteJson(inference, *memory, output.stream)
           : WriteJson(inference, output.stream);
  } else {
    memory ? WriteText(inference, *memory, output.stream, options)
           : WriteText(inference, output.stream, options);
  }
  return inference.has_errors() ? ExitCode::kRefuted : ExitCode::kDone;
}

}  // namespace tshape::cli
