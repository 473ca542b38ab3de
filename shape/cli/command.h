#ifndef SHAPE_CLI_COMMAND_H_
#define SHAPE_CLI_COMMAND_H_

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include "shape/write.h"

// What every command shares. Each is a struct of its arguments and a Run(),
// where a failed status means kBadInput.
namespace tshape::cli {

enum class ExitCode : uint8_t {
  kDone = 0,
  kRefuted = 1,   // The model cannot run with these inputs.
  kBadInput = 2,  // Wrong usage, a bad file, or output that cannot be written.
};

struct Output {
  std::ostream& stream;
  // For problems, where the format has no place for them.
  std::ostream& aside;
  bool color = false;
  // Whether `aside` is a terminal.
  bool progress = false;
  ReportFormat format = ReportFormat::kText;
  // The words that added the user's rules, for a report that suggests commands.
  std::vector<std::string> rule_flags = {};
};

}  // namespace tshape::cli

#endif  // SHAPE_CLI_COMMAND_H_
