#ifndef SHAPE_CLI_RESIZE_H_
#define SHAPE_CLI_RESIZE_H_

#include <string>

#include "absl/status/statusor.h"
#include "shape/cli/command.h"
#include "shape/graph/graph.h"
#include "shape/infer/registry.h"
#include "shape/resize.h"

namespace tshape::cli {

struct ResizeCommand {
  absl::StatusOr<ExitCode> Run(const Registry& registry,
                               const Output& output) const;

  std::string model;
  ReadOptions read;
  ResizeOptions options;
  std::string out;
};

}  // namespace tshape::cli

#endif  // SHAPE_CLI_RESIZE_H_
