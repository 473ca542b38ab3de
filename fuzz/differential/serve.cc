// Runs many tshape command lines in one process, as starting a process takes
// far longer than inferring a small graph.
//
// Reads command lines, whose words are separated by tabs, up to an empty line.
// For each it then writes the exit status and a number of bytes on one line,
// followed by that much output.

#include <unistd.h>

#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "shape/cli/run.h"

namespace {

constexpr int kSecondsForAHang = 60;

void Answer(const std::string& line) {
  const std::vector<std::string> words = absl::StrSplit(line, '\t');
  std::vector<const char*> pointers = {"tshape"};
  for (const std::string& word : words) pointers.push_back(word.c_str());
  std::ostringstream output;
  alarm(kSecondsForAHang);
  const auto status = tshape::cli::Run(pointers, {output, output});
  alarm(0);
  std::cout << static_cast<int>(status) << ' ' << output.view().size() << '\n'
            << output.view();
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  std::vector<std::string> lines;
  for (std::string line; std::getline(std::cin, line);) {
    if (!line.empty()) {
      lines.push_back(line);
      continue;
    }
    for (const std::string& command : lines) Answer(command);
    std::cout.flush();
    lines.clear();
  }
}
