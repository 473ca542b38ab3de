// The manual states each limit that the code has, with the same figure.

#include <cstdint>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"

namespace tshape {
namespace {

using Limits = std::map<std::string, int64_t>;

// Of "16,000", "16'000", "4 MiB", "500 MB" or "int64_t{4} << 20".
int64_t ValueOf(absl::string_view figure) {
  const std::vector<std::string> parts =
      absl::StrSplit(absl::StrReplaceAll(figure, {{",", ""},
                                                  {"'", ""},
                                                  {"int64_t{", ""},
                                                  {"}", ""},
                                                  {" KiB", " << 10"},
                                                  {" MiB", " << 20"},
                                                  {" GiB", " << 30"},
                                                  {" MB", "000000"}}),
                     "<<");
  int64_t value = 0;
  int shift = 0;
  EXPECT_TRUE(absl::SimpleAtoi(parts[0], &value) &&
              (parts.size() == 1 || absl::SimpleAtoi(parts[1], &shift)))
      << figure;
  return value << shift;
}

Limits InTheCode() {
  Limits limits;
  std::ifstream in("shape/core/limits.h");
  for (std::string line; std::getline(in, line);) {
    if (!line.starts_with("inline constexpr")) continue;
    const std::vector<std::string> parts =
        absl::StrSplit(absl::StrReplaceAll(line, {{" = ", ";"}}), ';');
    limits[parts[0].substr(parts[0].rfind(' ') + 1)] = ValueOf(parts.at(1));
  }
  return limits;
}

Limits InTheManual() {
  Limits limits;
  std::ifstream in("docs/limits.md");
  for (std::string line; std::getline(in, line);) {
    const std::vector<std::string> cells = absl::StrSplit(line, '|');
    if (cells.size() == 5 && cells[3].starts_with(" `k"))
      limits[cells[3].substr(2, cells[3].size() - 4)] = ValueOf(cells[2]);
  }
  return limits;
}

TEST(LimitsTest, TheManualAgreesWithTheCode) {
  ASSERT_FALSE(InTheCode().empty());
  EXPECT_EQ(InTheManual(), InTheCode());
}

}  // namespace
}  // namespace tshape
