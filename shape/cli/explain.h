#ifndef SHAPE_CLI_EXPLAIN_H_
#define SHAPE_CLI_EXPLAIN_H_

#include <string>

#include "absl/status/statusor.h"
#include "shape/cli/command.h"
#include "shape/cli/infer.h"
#include "shape/infer/registry.h"

namespace tshape::cli {

struct ExplainCommand : InferenceArguments {
  absl::StatusOr<ExitCode> Run(const Registry& registry,
                               const Output& output) const;

  // Empty for the whole model.
  std::string tensor;
};

}  // namespace tshape::cli

#endif  // SHAPE_CLI_EXPLAIN_H_
