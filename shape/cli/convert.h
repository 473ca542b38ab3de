#ifndef SHAPE_CLI_CONVERT_H_
#define SHAPE_CLI_CONVERT_H_

#include <string>

#include "absl/status/statusor.h"
#include "shape/cli/command.h"

namespace tshape::cli {

struct ConvertCommand {
  absl::StatusOr<ExitCode> Run(const Output& output) const;

  std::string shape;
  std::string to;
  std::string dtype;
};

}  // namespace tshape::cli

#endif  // SHAPE_CLI_CONVERT_H_
