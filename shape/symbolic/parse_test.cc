#include "shape/symbolic/parse.h"

#include <string>

#include "gtest/gtest.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/print.h"

namespace tshape {
namespace {

TEST(ParseTest, FollowsPythonsPrecedence) {
  Arena arena;
  EXPECT_EQ(ParseDim(" -7 // 2 ", arena).value(), -4);
  EXPECT_EQ(ParseDim("2 + 3*4 % 5 - -1", arena).value(), 5);
  EXPECT_EQ(ParseDim("max(1, 7, min(9, 4))", arena).value(), 7);
  EXPECT_TRUE(
      ParseCondition("not 1 > 2 and 1 < 2 < 3 or 0", arena).value().is_true());
}

TEST(ParseTest, SaysWhatIsWrong) {
  const std::string deep(1000, '(');
  const char* const rows[][2] = {
      {"", "expected a number or a name at the end"},
      {"h/2", "expected `//`"},
      {"(h", "expected `)`"},
      {"2h", "unexpected `h`"},
      {"in", "reserved"},
      {"_u0", "reserved"},
      {"h//0", "divides by zero"},
      {"99999999999999999999", "below 2^63"},
      {deep.c_str(), "nested"},
  };
  for (const auto& [text, expected] : rows) {
    Arena arena;
    const std::string message(ParseDim(text, arena).status().message());
    EXPECT_NE(message.find(expected), std::string::npos)
        << text << ": " << message;
  }
}

TEST(ParseTest, ConsumesAPrefix) {
  absl::string_view text = "size[1] + 2 -> rest";
  const auto resolve = [](absl::string_view name) {
    return absl::StatusOr<Dim>(name == "size[1]" ? 5 : 0);
  };
  EXPECT_EQ(ConsumeDim(text, resolve).value(), 7);
  EXPECT_EQ(text, "-> rest");
}

}  // namespace
}  // namespace tshape
