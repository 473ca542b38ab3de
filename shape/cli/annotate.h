#ifndef SHAPE_CLI_ANNOTATE_H_
#define SHAPE_CLI_ANNOTATE_H_

#include <string>

#include "absl/status/statusor.h"
#include "shape/cli/command.h"
#include "shape/cli/infer.h"
#include "shape/infer/registry.h"

namespace tshape::cli {

struct AnnotateCommand : InferenceArguments {
  absl::StatusOr<ExitCode> Run(const Registry& registry,
                               const Output& output) const;

  std::string out;
};

}  // namespace tshape::cli

#endif  // SHAPE_CLI_ANNOTATE_H_
