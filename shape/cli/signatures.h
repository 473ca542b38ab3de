#ifndef SHAPE_CLI_SIGNATURES_H_
#define SHAPE_CLI_SIGNATURES_H_

#include <string>

#include "absl/status/statusor.h"
#include "shape/cli/command.h"

namespace tshape::cli {

struct SignaturesCommand {
  absl::StatusOr<ExitCode> Run(const Output& output) const;

  std::string model;
};

}  // namespace tshape::cli

#endif  // SHAPE_CLI_SIGNATURES_H_
