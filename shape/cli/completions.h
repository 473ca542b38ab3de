#ifndef SHAPE_CLI_COMPLETIONS_H_
#define SHAPE_CLI_COMPLETIONS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "shape/cli/command.h"

namespace tshape::cli {

// What a shell can offer for an operand, or for a flag's value.
struct ValueSyntax {
  std::string name;
  bool is_path = false;
  std::vector<std::string> choices;
  bool repeats = false;
};

struct FlagSyntax {
  std::vector<std::string> names;  // "-i", "--input"
  std::string help;
  bool takes_value = false;
  ValueSyntax value;
};

// The program, or one of its commands.
struct Syntax {
  std::string name;
  std::string help;
  std::vector<FlagSyntax> flags;
  std::vector<ValueSyntax> operands;
  std::vector<Syntax> commands;
};

struct CompletionsCommand {
  static std::vector<std::string> ShellNames();

  absl::StatusOr<ExitCode> Run(const Syntax& program,
                               const Output& output) const;

  std::string shell;
};

}  // namespace tshape::cli

#endif  // SHAPE_CLI_COMPLETIONS_H_
