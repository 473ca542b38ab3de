#ifndef SHAPE_CLI_OPS_H_
#define SHAPE_CLI_OPS_H_

#include "absl/status/statusor.h"
#include "shape/cli/command.h"
#include "shape/infer/registry.h"

namespace tshape::cli {

struct OpsCommand {
  absl::StatusOr<ExitCode> Run(const Registry& registry,
                               const Output& output) const;

  // Which names the text lists. The JSON has them all.
  bool supported = false;
  bool missing = false;
};

}  // namespace tshape::cli

#endif  // SHAPE_CLI_OPS_H_
