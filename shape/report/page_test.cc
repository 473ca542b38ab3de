#include "shape/report/page.h"

#include <sstream>
#include <string>

#include "gtest/gtest.h"

namespace tshape {
namespace {

template <typename Fill>
std::string Written(Fill fill, bool color = false) {
  std::ostringstream out;
  {
    Page page(out, color);
    fill(page);
  }
  return out.str();
}

TEST(PageTest, AlignsEachRunOfRowsByCharacters) {
  const auto fill = [](Page& page) {
    page.Section("One");
    page.Row({{"größe"}, {""}, {"x"}});
    page.Row({{"a"}, {""}, {"y"}, {""}});
    page.Row({{"a last cell takes no room"}});
    page.Section("Two");
    page.Row({{"b"}, {"z"}});
  };
  EXPECT_EQ(Written(fill),
            "One\n  größe  x\n  a      y\n  a last cell takes no room\n\nTwo\n "
            " b  z\n");
}

TEST(PageTest, OneLongCellDoesNotWidenTheOtherRows) {
  const std::string wide(200, 'w');
  const auto fill = [&](Page& page) {
    page.Row({{wide}, {"x"}});
    page.Row({{"a"}, {"y"}});
  };
  EXPECT_EQ(Written(fill), "  " + wide + "  x\n  a  y\n");
}

TEST(PageTest, OnlyItsOwnEscapesReachTheTerminal) {
  const auto fill = [](Page& page) {
    page.Line("\x1b[2J\n\x7f é \xc2\x9b");
    page.Row({{"é\xff", Style::kError}});
  };
  EXPECT_EQ(
      Written(fill, /*color=*/true),
      "\\x1b[2J\\x0a\\x7f é \\xc2\\x9b\n  \x1b[1;31m\\xc3\\xa9\\xff\x1b[0m\n");
}

}  // namespace
}  // namespace tshape
