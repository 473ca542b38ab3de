#ifndef SHAPE_CLI_RUN_H_
#define SHAPE_CLI_RUN_H_

#include <ostream>

#include "absl/types/span.h"
#include "shape/cli/command.h"

namespace tshape::cli {

struct Console {
  std::ostream& out;
  std::ostream& err;
  // Whether `out` takes colour.
  bool color = false;
  bool err_is_terminal = false;
};

// Runs a command line, whose first word is the program's name.
ExitCode Run(absl::Span<const char* const> words, const Console& console);

}  // namespace tshape::cli

#endif  // SHAPE_CLI_RUN_H_
