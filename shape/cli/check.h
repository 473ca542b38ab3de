#ifndef SHAPE_CLI_CHECK_H_
#define SHAPE_CLI_CHECK_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "shape/check.h"
#include "shape/cli/command.h"
#include "shape/infer/registry.h"

namespace tshape::cli {

struct CheckCommand {
  absl::StatusOr<ExitCode> Run(const Registry& registry,
                               const Output& output) const;

  std::vector<std::string> paths;
  CheckOptions options;
};

}  // namespace tshape::cli

#endif  // SHAPE_CLI_CHECK_H_
