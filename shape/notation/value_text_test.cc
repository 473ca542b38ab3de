#include "shape/notation/value_text.h"

#include <sstream>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/core/limits.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/print.h"

namespace tshape {
namespace {

std::string Read(absl::string_view text) {
  Arena arena;
  const absl::StatusOr<WrittenValue> value = ParseValue(text, arena);
  if (!value.ok()) return std::string(value.status().message());
  std::ostringstream out;
  out << std::boolalpha << std::fixed << "[" << absl::StrJoin(value->shape, ",")
      << "]";
  for (const WrittenElement& element : value->elements)
    std::visit([&](auto item) { out << " " << item; }, element);
  return out.str();
}

TEST(ParseValueTest, ReadsScalarsAndLists) {
  constexpr std::pair<const char*, const char*> kRows[] = {
      {"-1", "[] -1"},
      {"(3)", "[] 3"},
      {"2*seq", "[] 2*seq"},
      {"min(a, 2)", "[] min(a, 2)"},
      {"True", "[] true"},
      {"0.5", "[] 0.500000"},
      {"1e3", "[] 1000.000000"},
      {"e", "[] e"},
      {"[3]", "[1] 3"},
      {"(3,)", "[1] 3"},
      {"h,w", "[2] h w"},
      {"[]", "[0]"},
      {"[[0, 1], [n, ?]]", "[2,2] 0 1 n ?"},
      {"[[], []]", "[2,0]"},
      {"[[1], [2, 3]]",
       "the list is ragged: [1] is a list of 2, but the first at that depth is "
       "a list of 1"},
      {"[1, [2]]",
       "the list is ragged: [1] is a list of 1, but the first at that depth is "
       "an element"},
      {"", "a value is missing"},
      {"[1,,2]", "a value is missing"},
  };
  for (const auto& [text, expected] : kRows)
    EXPECT_EQ(Read(text), expected) << text;
}

TEST(ParseValueTest, RefusesMoreElementsThanInferenceFollows) {
  std::vector<int> zeros(limits::kElements);
  EXPECT_TRUE(Read(absl::StrJoin(zeros, ",")).starts_with("[256] 0"));
  zeros.push_back(0);
  EXPECT_EQ(Read(absl::StrJoin(zeros, ",")),
            "more elements than the limit of 256");
}

}  // namespace
}  // namespace tshape
