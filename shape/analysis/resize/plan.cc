#include "shape/analysis/resize/plan.h"

#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "shape/graph/graph.h"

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
    {"roll", "a cyclic shift keeps its distance"},
    {"uniform", "a constant that is the same along an axis is repeated"},
    {"blocks", "padding fills the last block, and is cropped again"},
    {"trips", "a loop makes a trip for each item of the axis that it indexes"},
    {"same", "SAME padding stays SAME, though the source may have fixed it"},
    {"mean", "a sum that is divided by its count is a mean"},
};

}  // namespace

absl::string_view NameOf(Convention convention) {
  return kWordings[static_cast<int>(convention)].name;
}

absl::string_view MeaningOf(Convention convention) {
  return kWordings[static_cast<int>(convention)].meaning;
}

std::string Label(const Graph& graph, const Place& place) {
  return absl::StrCat(
      graph.function(place.function).number, ":", place.node, ":",
      place.option.empty() ? absl::StrCat(place.input) : place.option);
}

std::string Bracketed(const Sizes& sizes, absl::string_view minus_one) {
  const auto append = [&](std::string* text, int64_t size) {
    absl::StrAppend(text, size == -1 ? minus_one : absl::StrCat(size));
  };
  return absl::StrCat("[", absl::StrJoin(sizes, ",", append), "]");
}

}  // namespace tshape::resize
