#ifndef SHAPE_CLI_MEMORY_H_
#define SHAPE_CLI_MEMORY_H_

#include "absl/status/statusor.h"
#include "shape/cli/command.h"
#include "shape/cli/infer.h"
#include "shape/infer/registry.h"

namespace tshape::cli {

struct MemoryCommand : InferenceArguments {
  absl::StatusOr<ExitCode> Run(const Registry& registry,
                               const Output& output) const;
};

}  // namespace tshape::cli

#endif  // SHAPE_CLI_MEMORY_H_
