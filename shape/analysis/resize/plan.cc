#include "shape/analysis/resize/plan.h"

#include <cstdint>
#include <iterator>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "shape/graph/graph.h"
#include "shape/infer/frame.h"

namespace tshape::resize {
namespace {

struct Wording {
  absl::string_view name;
  absl::string_view meaning;
};

// In the order of Convention.
constexpr Wording kWordings[] = {
    {"batch", "a leading 1 is the batch, and its rows do not mix"},
    {"unmerge", "a split undoes an earlier merge or join of the same sizes"},
    {"wildcard", "a -1 in a target takes the change"},
    {"in-place", "an axis of 1 that grows keeps its place"},
    {"scale", "a whole factor is kept"},
    {"follow", "a size follows the tensor whose size it had"},
    {"full", "a window or slice that reaches the end still does"},
    {"uniform", "a constant that is the same along an axis is repeated"},
    {"blocks", "padding fills the last block, and is cropped again"},
    {"trips", "a loop makes a trip for each item of the axis that it indexes"},
    {"same", "padding is computed from the size, as SAME does"},
    {"mean", "a sum that is divided by its count is a mean"},
    {"constant", "the number is the same at every size"},
    {"corners", "the distance between the corners grows by a whole factor"},
    {"share", "it stays the same share of the size"},
    {"margins", "as much as before is cut off at each end"},
    {"tail", "a part keeps its length and its distance from the end"},
    {"centre", "a part keeps its length and stays in the middle"},
    {"multiple", "the size is padded or cropped to a multiple"},
    {"target", "the size is padded to the same length as before"},
    {"ceil", "padding at the end fills the last window"},
    {"bins", "a pool keeps its number of bins"},
    {"outer", "the number of groups changes, and their size stays"},
    {"inner", "the size of the groups changes, and their number stays"},
    {"mixed", "other axes take the change"},
    {"swap", "axes trade places without a transposition"},
    {"sized", "the number is computed from a size"},
    {"plain", "the source does no more than the file shows"},
    {"continue", "data goes on with the same step"},
    {"spread", "data keeps its ends, and the step changes"},
    {"cut", "data is cut shorter"},
    {"lost", "the source does what the file cannot show"},
};
static_assert(std::size(kWordings) == static_cast<int>(Convention::kLost) + 1);

}  // namespace

absl::string_view NameOf(Convention convention) {
  return kWordings[static_cast<int>(convention)].name;
}

absl::string_view MeaningOf(Convention convention) {
  return kWordings[static_cast<int>(convention)].meaning;
}

std::string Label(const Graph& graph, const Place& place) {
  return absl::StrCat(
      NodeLabel(graph, graph.function(place.function), place.node), ":",
      place.option.empty() ? absl::StrCat(place.input) : place.option);
}

std::string Bracketed(const Sizes& sizes, absl::string_view minus_one,
                      const std::vector<std::string>& formulas) {
  const auto append = [&](std::string* text, int64_t size) {
    absl::StrAppend(text, size == -1 ? minus_one : absl::StrCat(size));
  };
  return absl::StrCat("[",
                      formulas.empty() ? absl::StrJoin(sizes, ",", append)
                                       : absl::StrJoin(formulas, ","),
                      "]");
}

}  // namespace tshape::resize
