#ifndef SHAPE_CLI_SIZES_H_
#define SHAPE_CLI_SIZES_H_

#include "absl/status/statusor.h"
#include "shape/cli/command.h"
#include "shape/cli/infer.h"
#include "shape/infer/registry.h"

namespace tshape::cli {

struct SizesCommand : InferenceArguments {
  absl::StatusOr<ExitCode> Run(const Registry& registry,
                               const Output& output) const;
};

}  // namespace tshape::cli

#endif  // SHAPE_CLI_SIZES_H_
