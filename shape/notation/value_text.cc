#include "shape/notation/value_text.h"

#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/limits.h"
#include "shape/core/nested_list.h"
#include "shape/core/status_macros.h"
#include "shape/core/tensor_shape.h"
#include "shape/notation/brackets.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/parse.h"

namespace tshape {
namespace {

absl::StatusOr<WrittenElement> ParseElement(absl::string_view text,
                                            Arena& arena) {
  if (text == "true" || text == "True") return WrittenElement(true);
  if (text == "false" || text == "False") return WrittenElement(false);
  if (text == "?") return WrittenElement(Dim::Unknown());
  double number = 0;
  if (text.find_first_of(".eE") != absl::string_view::npos &&
      absl::SimpleAtod(text, &number)) {
    return WrittenElement(number);
  }
  TSHAPE_ASSIGN_OR_RETURN(const Dim dim, ParseDim(text, arena));
  return WrittenElement(dim);
}

// Nothing if `text` is one element. As in Python, `(3)` is one and `(3,)` not.
std::optional<std::vector<absl::string_view>> ItemsOf(absl::string_view text) {
  const absl::string_view inside = InsideBrackets(text).value_or(text);
  std::vector<absl::string_view> items = SplitItems(inside);
  const bool is_list = items.size() != 1 || inside.ends_with(',') ||
                       (!text.starts_with('(') && inside != text);
  if (!is_list) return std::nullopt;
  return items;
}

// Appends the elements of `text`.
absl::Status Collect(absl::string_view text, Arena& arena, NestedListWalk& walk,
                     std::vector<WrittenElement>& elements) {
  if (text.empty()) return absl::InvalidArgumentError("a value is missing");
  const std::optional<std::vector<absl::string_view>> items = ItemsOf(text);
  if (!items) {
    if (elements.size() == limits::kElements) {
      return absl::InvalidArgumentError(
          absl::StrCat("more elements than the limit of ", limits::kElements));
    }
    TSHAPE_ASSIGN_OR_RETURN(elements.emplace_back(), ParseElement(text, arena));
    return walk.Element();
  }
  TSHAPE_RETURN_IF_ERROR(walk.BeginList(items->size()));
  for (const absl::string_view item : *items)
    TSHAPE_RETURN_IF_ERROR(Collect(item, arena, walk, elements));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<WrittenValue> ParseValue(absl::string_view text, Arena& arena) {
  text = Trimmed(text);
  TSHAPE_RETURN_IF_ERROR(CheckBrackets(text));
  WrittenValue value;
  NestedListWalk walk;
  TSHAPE_RETURN_IF_ERROR(Collect(text, arena, walk, value.elements));
  TSHAPE_ASSIGN_OR_RETURN(const TensorShape shape, walk.Finish());
  value.shape.assign(shape.begin(), shape.end());
  return value;
}

}  // namespace tshape
