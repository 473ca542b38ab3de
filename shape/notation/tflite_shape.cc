#include "shape/notation/tflite_shape.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/status_macros.h"
#include "shape/core/tensor_shape.h"
#include "shape/notation/brackets.h"

namespace tshape {
namespace {

// `[1, 3]` or `array([1, 3], dtype=int32)`.
bool ParseSizes(absl::string_view text, std::vector<int32_t>& sizes) {
  const std::optional<absl::string_view> inside =
      InsideBrackets(SoleArgument(text, "array").value_or(text));
  if (!inside) return false;
  sizes.clear();
  return std::ranges::all_of(SplitItems(*inside), [&](absl::string_view item) {
    return absl::SimpleAtoi(item, &sizes.emplace_back());
  });
}

}  // namespace

absl::StatusOr<TfLiteShape> TfLiteShape::From(const PartialShape& shape) {
  TfLiteShape fields = {.has_rank = shape.has_rank()};
  for (const int64_t size : shape) {
    if (!std::in_range<int32_t>(size)) {
      return absl::OutOfRangeError(absl::StrCat(
          "TFLite cannot express the size ", size, ", which is past int32"));
    }
    fields.shape.push_back(size == kUnknownSize ? 1 : size);
    if (!shape.IsFullyDefined()) fields.shape_signature.push_back(size);
  }
  return fields;
}

absl::StatusOr<TfLiteShape> TfLiteShape::Parse(absl::string_view text) {
  TSHAPE_RETURN_IF_ERROR(CheckBrackets(text));
  TfLiteShape fields;
  bool has_field = false;
  for (const absl::string_view item :
       SplitItems(InsideBrackets(Trimmed(text)).value_or(""))) {
    const std::pair<absl::string_view, absl::string_view> halves =
        absl::StrSplit(item, absl::MaxSplits(':', 1));
    const absl::string_view key = Trimmed(halves.first);
    const absl::string_view value = Trimmed(halves.second);
    const bool is_flag = key == "has_rank";
    if (!is_flag && key != "shape" && key != "shape_signature") continue;
    has_field = true;
    if (is_flag ? absl::SimpleAtob(value, &fields.has_rank)
                : ParseSizes(value, key == "shape" ? fields.shape
                                                   : fields.shape_signature))
      continue;
    return absl::InvalidArgumentError(absl::StrCat(
        "`", key, "` must be ", is_flag ? "true or false" : "a list of int32"));
  }
  if (has_field) return fields;
  return absl::InvalidArgumentError(
      "expected `shape`, `shape_signature` or `has_rank` in the braces");
}

absl::StatusOr<PartialShape> TfLiteShape::ToPartialShape() const {
  const bool is_rank_marker =
      shape.empty() && !has_rank && shape_signature == std::vector<int32_t>{-1};
  if (!shape_signature.empty() && shape_signature.size() != shape.size() &&
      !is_rank_marker) {
    return absl::InvalidArgumentError(absl::StrCat(
        "`shape` has ", shape.size(), " sizes, but `shape_signature` has ",
        shape_signature.size()));
  }
  if (shape.empty() && !has_rank) return PartialShape();
  std::vector<int64_t> sizes(shape.begin(), shape.end());
  MarkDynamicSizes(shape_signature, absl::MakeSpan(sizes));
  return PartialShape::Create(sizes);
}

std::string TfLiteShape::ToJson() const {
  std::string json =
      absl::StrCat(R"({"shape": [)", absl::StrJoin(shape, ", "), "]");
  if (!shape_signature.empty()) {
    absl::StrAppend(&json, R"(, "shape_signature": [)",
                    absl::StrJoin(shape_signature, ", "), "]");
  }
  return absl::StrCat(json, R"(, "has_rank": )", has_rank ? "true" : "false",
                      "}");
}

void MarkDynamicSizes(absl::Span<const int32_t> signature,
                      absl::Span<int64_t> sizes) {
  if (signature.size() != sizes.size()) return;
  for (size_t axis = 0; axis < sizes.size(); ++axis) {
    if (signature[axis] < 0) sizes[axis] = kUnknownSize;
  }
}

}  // namespace tshape
