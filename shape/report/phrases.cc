#include "shape/report/phrases.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/short_path.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/print.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

absl::string_view ReasonText(Gap::Reason reason) {
  switch (reason) {
    case Gap::Reason::kData:
      return "checks the inputs' data, not a size";
    case Gap::Reason::kSizeOfData:
      return "checks a size that the data decides";
    case Gap::Reason::kIndices:
      return "has indices that may be out of range";
    case Gap::Reason::kLostRank:
      return "has an input of unknown rank";
    case Gap::Reason::kPartialRule:
      return "has a rule that makes only some of its kernel's checks";
    case Gap::Reason::kNoRule:
      return "has no rule";
    case Gap::Reason::kLaterTrips:
      return "has trips that were not checked";
    case Gap::Reason::kUnfollowed:
      break;
  }
  return "checks something that is not known";
}

}  // namespace

std::string NodeText(const Graph& graph, absl::string_view node,
                     absl::string_view op) {
  if (!op.empty()) return absl::StrCat(NodeText(graph, node), " (", op, ")");
  if (graph.semantics.naming == Naming::kByNode || node.empty())
    return std::string(node);
  const std::pair<absl::string_view, absl::string_view> place =
      absl::StrSplit(node, ':');
  if (place.first == "0") return absl::StrCat("operator ", place.second);
  return absl::StrCat("operator ", place.second, " of subgraph ", place.first);
}

std::string Names::OfNode(absl::string_view node, absl::string_view op) const {
  return NodeText(*inference_.graph, all_ ? node : ShortPath(inference_, node),
                  op);
}

std::string Names::OfTensor(absl::string_view id) const {
  const absl::string_view node = id.substr(0, id.rfind(':'));
  return absl::StrCat(all_ ? node : ShortPath(inference_, node),
                      id.substr(node.size()));
}

std::string GapText(const Inference& inference, const Gap& gap) {
  const Condition unless = inference.facts->Readable(gap.unless);
  if (!unless.indicator().is_formula() || DependsOnData(unless.indicator()))
    return std::string(ReasonText(gap.reason));
  return absl::StrCat(ReasonText(gap.reason), " unless ", ToString(unless));
}

std::string ShellWord(absl::string_view word) {
  if (!word.empty() && std::ranges::all_of(word, [](char c) {
        return absl::ascii_isalnum(c) || absl::StrContains("_/.:=,%-", c);
      }))
    return std::string(word);
  return absl::StrCat("'", absl::StrReplaceAll(word, {{"'", "'\\''"}}), "'");
}

std::string InputFlag(absl::string_view name, absl::string_view shape) {
  return "-i " + ShellWord(absl::StrCat(name, "=", shape));
}

std::string SizesText(absl::Span<const Size> sizes) {
  return absl::StrJoin(sizes, ", ", [](std::string* out, const Size& size) {
    absl::StrAppend(out, ToString(size.symbol), " = ", size.value);
  });
}

void WriteSizes(absl::Span<const Size> sizes, JsonWriter& json) {
  json.Object([&] {
    for (const Size& size : sizes)
      json.Field(ToString(size.symbol)).Int64(size.value);
  });
}

void WriteNearest(const ValidSizes& sizes, JsonWriter& json) {
  WriteSizes(sizes.nearest_below, json.Field("nearest_below"));
  WriteSizes(sizes.nearest_above, json.Field("nearest_above"));
}

}  // namespace tshape
