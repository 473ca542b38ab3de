#include "shape/cli/ops.h"

#include <vector>

#include "absl/status/statusor.h"
#include "shape/cli/command.h"
#include "shape/coverage.h"
#include "shape/infer/registry.h"
#include "shape/report/coverage.h"

namespace tshape::cli {

absl::StatusOr<ExitCode> OpsCommand::Run(const Registry& registry,
                                         const Output& output) const {
  const std::vector<Coverage> formats = ListCoverage(registry);
  if (output.json) {
    WriteJson(formats, output.stream);
  } else {
    WriteText(formats, output.stream, {output.color, supported, missing});
  }
  return ExitCode::kDone;
}

}  // namespace tshape::cli
