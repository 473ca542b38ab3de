#include "shape/infer/starter_rule.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"

namespace tshape {

std::string StarterRule(absl::string_view op_name, const Node& node) {
  constexpr absl::string_view kNames = "abcdefghijklmnop";
  std::string rule =
      !op_name.empty() && std::ranges::all_of(op_name, IsPlainInOperatorName)
          ? absl::StrCat(op_name, ": ")
          : absl::StrCat("\"", absl::CEscape(op_name), "\": ");
  const size_t inputs = std::min(node.inputs.size(), kNames.size());
  for (size_t i = 0; i < inputs; ++i)
    absl::StrAppend(&rule, kNames.substr(i, 1), i + 1 < inputs ? ", " : " ");
  rule += "->";
  if (node.outputs.size() > kNames.size()) return rule + " _*";
  for (size_t i = 0; i < node.outputs.size(); ++i)
    rule += i == 0 ? " _" : ", _";
  return rule;
}

std::string StarterAttributes(const Node& node) {
  constexpr size_t kMostShown = 8;
  constexpr size_t kLongestName = 40;
  std::string text;
  size_t shown = 0;
  for (const Attribute& attribute : node.attributes) {
    const absl::Span<const int64_t> values = ValuesOf<int64_t>(&attribute);
    const absl::string_view name = attribute.name;
    // The attributes that TensorFlow adds for its own use start with `_`.
    if (values.empty() || name.empty() || !absl::ascii_isalpha(name[0]) ||
        name.size() > kLongestName ||
        !std::ranges::all_of(name, IsPlainInOperatorName))
      continue;
    if (++shown > kMostShown) return text + "; ...";
    const bool is_list = values.size() > 1;
    absl::StrAppend(&text, "; $", name, is_list ? " = [" : " = ",
                    absl::StrJoin(values.subspan(0, kMostShown), ","),
                    values.size() > kMostShown ? ",..." : "",
                    is_list ? "]" : "");
  }
  return text;
}

bool IsPlainInOperatorName(char c) {
  return absl::ascii_isalnum(c) || absl::StrContains("_.->/@$", c);
}

}  // namespace tshape
