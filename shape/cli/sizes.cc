#include "shape/cli/sizes.h"

#include "absl/status/statusor.h"
#include "shape/analysis/sizes.h"
#include "shape/cli/command.h"
#include "shape/core/status_macros.h"
#include "shape/infer/registry.h"
#include "shape/report/sizes.h"
#include "shape/tshape.h"

namespace tshape::cli {

absl::StatusOr<ExitCode> SizesCommand::Run(const Registry& registry,
                                           const Output& output) const {
  using enum SizesAnswer::Verdict;
  TSHAPE_ASSIGN_OR_RETURN(const Model loaded,
                          Model::Load(model, read, registry));
  TSHAPE_ASSIGN_OR_RETURN(SizesAnswer answer, loaded.Sizes(inputs, registry));
  if (strict) answer.general.TurnWarningsIntoErrors();
  if (output.json) {
    WriteJson(answer, output.stream);
  } else {
    WriteText(answer, output.stream, {.color = output.color, .all = all});
  }
  const bool is_refused =
      answer.verdict() == kFails || (strict && answer.verdict() == kEmpties);
  return is_refused ? ExitCode::kRefuted : ExitCode::kDone;
}

}  // namespace tshape::cli
