#include "shape/formats/tflite/json.h"

#include <string>

#include "absl/strings/string_view.h"
#include "gtest/gtest.h"

namespace tshape::tflite {
namespace {

std::string Compile(absl::string_view text) {
  EXPECT_TRUE(IsJsonModel(text)) << text;
  const auto bytes = CompileJson(text);
  return bytes.ok() ? *bytes : std::string(bytes.status().message());
}

TEST(JsonTest, EverySpellingGivesTheSameModel) {
  const std::string plain = Compile(
      R"({"version": 3, "subgraphs": [{"tensors": [{"type": "INT8"}]}]})");
  ASSERT_EQ(plain.substr(4, 4), "TFL3");
  for (const absl::string_view text : {
           "{version: 0x3, subgraphs: [{tensors: [{type: INT8, name: "
           "null},]}]}",
           "\xEF\xBB\xBF{\r\nversion: 3,\r\nsubgraphs: [{tensors: [{type: "
           "9}]}]\r\n}\r\n",
           "// a\n/* b */ {version: 3, // c\n subgraphs: [{tensors: [{type: "
           "INT8}]}]}",
           "{version: 3, newer: [{a: 'B'}], subgraphs: [{tensors: [{type: "
           "INT8, "
           "x: -1.5}]}]}",
       }) {
    EXPECT_EQ(Compile(text), plain) << text;
  }
}

TEST(JsonTest, ErrorsGiveLineAndColumn) {
  EXPECT_EQ(Compile("{\n  subgraphs: [{\n    tensors: [{type: INT7}]}]}"),
            "TFLite JSON, line 3, column 25: unknown enum value: INT7");
  EXPECT_TRUE(Compile("{\nsubgraphs: [{")
                  .starts_with("TFLite JSON, line 2, column 13: "));
}

TEST(JsonTest, DeepNestingIsAnError) {
  EXPECT_TRUE(Compile("{subgraphs: [], newer: " + std::string(100000, '['))
                  .starts_with("TFLite JSON, line 1"));
}

TEST(JsonTest, OtherTextIsNotRecognized) {
  for (const char* text : {"", "{}", "subgraphs {}", "// {subgraphs",
                           "/* {subgraphs", R"({"modelTopology": {}})"}) {
    EXPECT_FALSE(IsJsonModel(text)) << text;
  }
}

}  // namespace
}  // namespace tshape::tflite
