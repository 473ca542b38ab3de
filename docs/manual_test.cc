// Runs each `$ tshape ...` line in the manual's fenced blocks, and compares
// what it prints with the lines that follow it.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "shape/cli/run.h"

namespace tshape {
namespace {

namespace fs = std::filesystem;

struct Example {
  std::string command;
  std::string output;
};

std::vector<Example> ExamplesIn(const fs::path& page) {
  std::vector<Example> examples;
  std::ifstream in(page);
  bool is_output = false;
  for (std::string line; std::getline(in, line);) {
    if (absl::StartsWith(line, "$ ") || absl::StartsWith(line, "```")) {
      is_output = absl::StartsWith(line, "$ tshape ") ||
                  absl::StartsWith(line, "$ tools/tshape ");
      if (is_output) examples.push_back({line.substr(2)});
    } else if (is_output) {
      absl::StrAppend(&examples.back().output, line, "\n");
    }
  }
  return examples;
}

// Knows single quotes, and `>` for output that the page does not show.
std::string OutputOf(const std::string& command) {
  std::vector<std::string> words;
  std::istringstream in(command);
  for (std::string word; in >> std::quoted(word, '\'');) words.push_back(word);
  const auto end = std::ranges::find(words, ">");
  std::vector<const char*> arguments;
  for (auto word = words.begin(); word != end; ++word)
    arguments.push_back(word->c_str());
  std::ostringstream shown;
  std::ostringstream hidden;
  cli::Run(arguments, {end == words.end() ? shown : hidden, shown, false});
  return shown.str();
}

TEST(ManualTest, EachExamplePrintsWhatItsPageSays) {
  std::vector<fs::path> pages = {fs::absolute("README.md")};
  for (const fs::path& file : fs::directory_iterator("docs")) {
    if (file.extension() == ".md") pages.push_back(fs::absolute(file));
  }
  const fs::path folder = fs::path(testing::TempDir()) / "manual";
  fs::create_directories(folder);
  fs::copy("examples", folder / "examples",
           fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  fs::current_path(folder);

  int count = 0;
  for (const fs::path& page : pages) {
    for (const Example& example : ExamplesIn(page)) {
      EXPECT_EQ(OutputOf(example.command), example.output)
          << page.filename() << ": " << example.command;
      ++count;
    }
  }
  EXPECT_GE(count, 5);
}

}  // namespace
}  // namespace tshape
