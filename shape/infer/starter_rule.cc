#include "shape/infer/starter_rule.h"

#include <algorithm>
#include <cstddef>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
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

bool IsPlainInOperatorName(char c) {
  return absl::ascii_isalnum(c) || absl::StrContains("_.->/@$", c);
}

}  // namespace tshape
