#ifndef SHAPE_CLI_COMMANDS_H_
#define SHAPE_CLI_COMMANDS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "shape/ask.h"
#include "shape/cli/command.h"
#include "shape/core/status_macros.h"
#include "shape/graph/graph.h"
#include "shape/infer/registry.h"
#include "shape/report/tensor_filter.h"
#include "shape/tshape.h"
#include "shape/write.h"

namespace tshape::cli {

// The words that make another command read a model so, followed by `more`.
std::vector<std::string> ReadingFlags(const ReadOptions& read,
                                      const std::vector<std::string>& more);

// Any command that asks about one model.
template <typename Request>
struct ModelCommand {
  absl::StatusOr<ExitCode> Run(const Registry& registry,
                               const Output& output) const {
    TSHAPE_ASSIGN_OR_RETURN(const Model loaded,
                            Model::Load(model, read, registry));
    TSHAPE_ASSIGN_OR_RETURN(const auto reply, Ask(loaded, request, registry));
    TSHAPE_RETURN_IF_ERROR(
        Write(reply, output.stream,
              {output.format, output.color, all, filter, model, &output.aside,
               ReadingFlags(read, output.rule_flags)}));
    return reply.refused ? ExitCode::kRefuted : ExitCode::kDone;
  }

  std::string model;
  ReadOptions read;
  Request request;
  bool all = false;
  TensorFilter filter;
};

struct CheckCommand {
  absl::StatusOr<ExitCode> Run(const Registry& registry,
                               const Output& output) const;

  CheckRequest request;
};

struct SignaturesCommand {
  absl::StatusOr<ExitCode> Run(const Output& output) const;

  std::string model;
};

struct ConvertCommand {
  absl::StatusOr<ExitCode> Run(const Output& output) const;

  std::string shape;
  std::string to;
  std::string dtype;
};

struct OpsCommand {
  absl::StatusOr<ExitCode> Run(const Registry& registry,
                               const Output& output) const;

  // Which names the text lists. The JSON has them all.
  bool supported = false;
  bool missing = false;
};

}  // namespace tshape::cli

#endif  // SHAPE_CLI_COMMANDS_H_
