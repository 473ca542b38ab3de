#include "shape/report/html.h"

#include <algorithm>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/substitute.h"
#include "gtest/gtest.h"
#include "rapidjson/document.h"
#include "rapidjson/pointer.h"
#include "shape/infer/inference.h"
#include "shape/ops/registry.h"
#include "shape/report/html/page.h"
#include "shape/tshape.h"

namespace tshape {
namespace {

// Of a model whose title and input have this name. TFLite allows any bytes.
std::string Html(absl::string_view name, const char* input = "n,4") {
  std::string escaped;
  for (const char byte : name)
    absl::StrAppend(&escaped, "\\x", absl::Hex(byte, absl::kZeroPad2));
  const std::string text = absl::Substitute(R"({version: 3,
      operator_codes: [{builtin_code: "RESHAPE"}],
      subgraphs: [{tensors: [{shape: [1,4], name: "$0"}, {shape: [2,2]}],
                   inputs: [0], outputs: [1],
                   operators: [{inputs: [0], outputs: [1],
                                builtin_options_type: "ReshapeOptions",
                                builtin_options: {new_shape: [2,2]}}]}]})",
                                            escaped);
  const absl::StatusOr<Model> model = Model::Read(text);
  if (!model.ok()) return model.status().ToString();
  const absl::StatusOr<Inference> inference = model->Infer({.shapes = {input}});
  if (!inference.ok()) return inference.status().ToString();
  std::ostringstream out;
  WriteHtml(*inference, BuiltinRegistry(), out, {.title = name});
  return out.str();
}

// A string in one of the page's documents, which ends at the first `<`.
std::string Find(absl::string_view html, const char* id, const char* pointer) {
  const std::vector<absl::string_view> parts =
      absl::StrSplit(html, absl::StrCat(" id=\"", id, "-data\">"));
  if (parts.size() != 2) return "no document";
  rapidjson::Document json;
  json.Parse(std::string(parts[1].substr(0, parts[1].find('<'))).c_str());
  if (json.HasParseError()) return "not JSON";
  const rapidjson::Value* value = rapidjson::Pointer(pointer).Get(json);
  if (value == nullptr || !value->IsString()) return "no string";
  return {value->GetString(), value->GetStringLength()};
}

TEST(HtmlTest, NamesStayText) {
  // Longer than the JSON writer's buffer.
  const std::string brackets(100000, '<');
  const std::pair<std::string, std::string> rows[] = {
      {"</script>", "</script>"},
      {"</ScRiPt ><b>", "</ScRiPt ><b>"},
      {"<!--<script>", "<!--<script>"},
      {"\"'&amp;", "\"'&amp;"},
      {"\\<\\u003c", "\\<\\u003c"},
      {"a\r\n\x1b\u2028\u00e9", "a\r\n\x1b\u2028\u00e9"},
      {"\xff<\xc3", "\\xff<\\xc3"},
      {brackets, brackets},
  };
  for (const auto& [name, shown] : rows) {
    const std::string html = Html(name);
    ASSERT_TRUE(absl::StartsWith(html, kHtmlPage)) << html;
    EXPECT_EQ(Find(html, "page", "/title"), shown);
    EXPECT_EQ(Find(html, "general", "/tensors/0/4"), shown);
    // Those of the two elements' tags.
    EXPECT_EQ(std::ranges::count(html.substr(kHtmlPage.size()), '<'), 4);
    EXPECT_TRUE(std::ranges::all_of(
        html, [](char c) { return c == '\n' || absl::ascii_isprint(c); }));
  }
}

TEST(HtmlTest, SaysWhyItHasNoMemory) {
  const std::string html = Html("</script>", "2,3");
  EXPECT_EQ(Find(html, "general", "/diagnostics/0/severity"), "error");
  EXPECT_EQ(Find(html, "general", "/why_no_memory"),
            "the model cannot run with these inputs");
}

TEST(HtmlTest, RefersToNothingElse) {
  EXPECT_TRUE(absl::StrContains(kHtmlPage, "default-src 'none'"));
  for (const char* part :
       {"unsafe-", "src=", "href=", "url(", "@import", "://", "innerHTML"}) {
    EXPECT_FALSE(absl::StrContains(kHtmlPage, part)) << part;
  }
}

}  // namespace
}  // namespace tshape
