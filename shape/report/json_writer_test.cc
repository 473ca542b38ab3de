#include "shape/report/json_writer.h"

#include <algorithm>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "gtest/gtest.h"
#include "rapidjson/document.h"

namespace tshape {
namespace {

TEST(JsonWriterTest, AnyNamesGiveValidPrintableJsonAndStayDistinct) {
  const std::vector<std::string> pieces = {
      "",   "a",    "\\",   "x", "ff",   "\\xff", "\xff",
      "\"", "\x7f", "\x1b", "é", "\xc3", "😀",    std::string(1, '\0')};
  std::set<std::string> names;
  for (const std::string& a : pieces) {
    for (const std::string& b : pieces) {
      for (const std::string& c : pieces)
        names.insert(std::string(a).append(b).append(c));
    }
  }
  std::ostringstream out;
  JsonWriter json(out);
  json.Object([&] {
    json.Field("items").Objects(
        names, [&](const std::string& name) { json.Field("name").Name(name); });
  });

  const std::string text = out.str();
  ASSERT_TRUE(text.ends_with('\n'));
  EXPECT_TRUE(std::all_of(text.begin(), text.end() - 1, absl::ascii_isprint));
  rapidjson::Document document;
  ASSERT_FALSE(document.Parse(text.c_str()).HasParseError());
  std::set<std::string> read;
  for (const auto& item : document["items"].GetArray())
    read.emplace(item["name"].GetString(), item["name"].GetStringLength());
  EXPECT_EQ(read.size(), names.size());
  for (const char* unchanged : {"é😀", "\"\\a", "\x1b"})
    EXPECT_TRUE(read.contains(unchanged)) << unchanged;
  EXPECT_TRUE(read.contains("a\\xff"));
}

}  // namespace
}  // namespace tshape
