#ifndef SHAPE_CLI_INFER_H_
#define SHAPE_CLI_INFER_H_

#include <string>

#include "absl/status/statusor.h"
#include "shape/cli/command.h"
#include "shape/graph/graph.h"
#include "shape/infer/registry.h"
#include "shape/inputs.h"
#include "shape/report/tensor_filter.h"

namespace tshape::cli {

// What the commands that infer a model all take.
struct InferenceArguments {
  std::string model;
  ReadOptions read;
  Inputs inputs;
  bool strict = false;
  bool all = false;
};

struct InferCommand : InferenceArguments {
  absl::StatusOr<ExitCode> Run(const Registry& registry,
                               const Output& output) const;

  TensorFilter filter;
};

}  // namespace tshape::cli

#endif  // SHAPE_CLI_INFER_H_
