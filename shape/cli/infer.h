#ifndef SHAPE_CLI_INFER_H_
#define SHAPE_CLI_INFER_H_

#include <string>

#include "absl/status/statusor.h"
#include "shape/cli/command.h"
#include "shape/graph/graph.h"
#include "shape/inputs.h"
#include "shape/report/tensor_filter.h"

namespace tshape::cli {

struct InferCommand {
  absl::StatusOr<ExitCode> Run(const Output& output) const;

  std::string model;
  ReadOptions read;
  Inputs inputs;
  bool all = false;
  TensorFilter filter;
};

}  // namespace tshape::cli

#endif  // SHAPE_CLI_INFER_H_
