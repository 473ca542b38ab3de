#include "shape/infer/rule_file.h"

#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "shape/graph/graph.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/signature.h"

namespace tshape {

absl::Status AddRules(absl::string_view text, Registry& registry) {
  Registry extended = registry;
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    if (absl::StripAsciiWhitespace(line).empty()) continue;
    const std::pair<std::string, std::string> rule =
        absl::StrSplit(line, absl::MaxSplits(':', 1));
    if (const absl::Status status = CheckSignature(rule.second); !status.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat(number, ":1: ", status.message()));
    }
    for (const Dialect dialect :
         {Dialect::kTensorFlow, Dialect::kTfLiteCustom, Dialect::kMlir}) {
      extended.Add(dialect, rule.first, [signature = rule.second](Context& c) {
        ApplySignature(c, signature);
      });
    }
  }
  registry = std::move(extended);
  return absl::OkStatus();
}

}  // namespace tshape
