#include "shape/notation/shape_text.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/core/status_macros.h"
#include "shape/notation/brackets.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/parse.h"

namespace tshape {
namespace {

using Items = std::vector<absl::string_view>;

constexpr absl::string_view kUnknownSizes[] = {"?", "-1", "None", "null"};
constexpr absl::string_view kUnknownRanks[] = {"*", "<unknown>",
                                               "unknown_rank"};
constexpr absl::string_view kShapeClasses[] = {"TensorShape", "torch.Size",
                                               "array"};

constexpr absl::string_view kCrossHint =
    "`x` separates only integers and ?; write other sizes with commas, as in "
    "1,h,w,3";

template <typename... Parts>
absl::Status Invalid(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

absl::StatusOr<WrittenSize> ParseSize(absl::string_view text, Arena& arena) {
  text = InsideCall(text, "Dimension").value_or(text);
  if (std::ranges::count(kUnknownSizes, text) != 0) return WrittenSize();
  if (text.empty()) return Invalid("a size is missing before a comma");
  if (text.size() > 1 && text[0] == '0' && IsSizeLiteral(text))
    return Invalid("`", text,
                   "` starts with 0; a comma separates sizes, not thousands");
  const bool is_bound = absl::ConsumePrefix(&text, "<=");
  TSHAPE_ASSIGN_OR_RETURN(const Dim size, ParseDim(text, arena));
  if (RangeOf(size).max < 0) {
    return Invalid("the size `", text,
                   "` is negative; an unknown one is ?, -1 or None");
  }
  if (!is_bound) return WrittenSize{.size = size};
  if (!size.is_constant())
    return Invalid("the bound `", text, "` is not an integer");
  return WrittenSize{.at_most = size.value()};
}

absl::StatusOr<WrittenShape> ParseSizes(const Items& items,
                                        std::optional<DataType> dtype,
                                        Arena& arena) {
  if (items.size() == 1 && std::ranges::count(kUnknownRanks, items[0]) != 0)
    return WrittenShape{.dtype = dtype};
  if (items.size() > limits::kRank) {
    return Invalid("rank ", items.size(), " is past the limit of ",
                   limits::kRank);
  }
  std::vector<WrittenSize> sizes(items.size());
  for (size_t i = 0; i < items.size(); ++i) {
    TSHAPE_ASSIGN_OR_RETURN(sizes[i], ParseSize(items[i], arena));
  }
  return WrittenShape{dtype, sizes};
}

// Removes each leading `3x` or `?x`.
Items ConsumeCrossedSizes(absl::string_view& text) {
  Items items;
  while (true) {
    const size_t cross = text.find_first_of("xX");
    const absl::string_view item = Trimmed(text.substr(0, cross));
    if (cross == absl::string_view::npos ||
        !(item == "*" || IsSizeLiteral(item)))
      return items;
    items.push_back(item);
    text = absl::StripLeadingAsciiWhitespace(text.substr(cross + 1));
  }
}

// MLIR writes `ui8`, `i1`, `complex<f32>`, `f8E5M2` and `!tf_type.string`.
absl::StatusOr<DataType> ParseElementType(absl::string_view text) {
  if (text == "i1") return DataType::kBool;
  if (text == "complex<f32>") return DataType::kComplex64;
  if (text == "complex<f64>") return DataType::kComplex128;
  std::string name =
      absl::AsciiStrToLower(absl::StripPrefix(text, "!tf_type."));
  if (name.starts_with("ui") && !name.starts_with("uint")) name.erase(1, 1);
  if (name.starts_with("si")) name.erase(0, 1);
  if (const std::optional<DataType> dtype = ParseDataType(name)) return *dtype;
  return Invalid("`", text, "` is not a data type");
}

// What `tensor<...>` holds.
absl::StatusOr<WrittenShape> ParseMlir(absl::string_view text, Arena& arena) {
  const Items items = ConsumeCrossedSizes(text);
  TSHAPE_ASSIGN_OR_RETURN(const DataType dtype, ParseElementType(text));
  return ParseSizes(items, dtype, arena);
}

// `f32[8,<=96]`, and perhaps a layout, which says nothing of sizes.
absl::StatusOr<WrittenShape> ParseXla(absl::string_view name,
                                      absl::string_view rest, Arena& arena) {
  TSHAPE_ASSIGN_OR_RETURN(const DataType dtype, ParseElementType(name));
  if (rest.ends_with('}')) rest = Trimmed(rest.substr(0, rest.find('{')));
  const std::optional<absl::string_view> inside = InsideBrackets(rest);
  if (!inside) return Invalid("only a layout in { } may follow the `]`");
  return ParseSizes(SplitItems(*inside), dtype, arena);
}

absl::StatusOr<WrittenShape> ParseList(absl::string_view text, Arena& arena) {
  text = InsideBrackets(text).value_or(text);
  absl::string_view last = text;
  Items items = ConsumeCrossedSizes(last);
  if (items.empty()) return ParseSizes(SplitItems(text), std::nullopt, arena);

  if (IsSizeLiteral(last)) {
    items.push_back(last);
    return ParseSizes(items, std::nullopt, arena);
  }
  const absl::StatusOr<DataType> dtype = ParseElementType(last);
  if (!dtype.ok()) return Invalid(kCrossHint);
  return ParseSizes(items, *dtype, arena);
}

// What Python passes as a shape, where `None` is an unknown rank.
absl::StatusOr<WrittenShape> ParseArgument(absl::string_view text,
                                           Arena& arena) {
  if (text == "None") return WrittenShape();
  return ParseList(text, arena);
}

// The arguments of `TensorSpec(shape=(None, 3), dtype=tf.float32, name='x')`.
absl::StatusOr<WrittenShape> ParseSpec(const Items& arguments, Arena& arena) {
  absl::string_view sizes = arguments.empty() ? "None" : arguments[0];
  absl::ConsumePrefix(&sizes, "shape=");
  TSHAPE_ASSIGN_OR_RETURN(WrittenShape shape, ParseArgument(sizes, arena));
  for (absl::string_view argument : arguments) {
    absl::ConsumePrefix(&argument, "dtype=");
    if (!absl::ConsumePrefix(&argument, "tf.")) continue;
    TSHAPE_ASSIGN_OR_RETURN(shape.dtype, ParseElementType(argument));
  }
  return shape;
}

// `NxHxWx3` would pass for one name.
bool LooksCrossed(absl::string_view name) {
  return std::ranges::count(name, 'x') >= 2 &&
         IsSizeLiteral(name.substr(name.rfind('x') + 1));
}

}  // namespace

absl::StatusOr<WrittenShape> ParseShape(absl::string_view text, Arena& arena) {
  text = Trimmed(text);
  if (text.empty()) return Invalid("the shape is empty; a scalar's is []");
  TSHAPE_RETURN_IF_ERROR(CheckBrackets(text));

  if (absl::ConsumePrefix(&text, "tensor<")) {
    if (!absl::ConsumeSuffix(&text, ">")) return Invalid("`>` is missing");
    return ParseMlir(Trimmed(text), arena);
  }
  const absl::string_view call = absl::StripPrefix(text, "tf.");
  if (const auto arguments = InsideCall(call, "TensorSpec"))
    return ParseSpec(SplitItems(*arguments), arena);
  for (const absl::string_view name : kShapeClasses) {
    const Items arguments = SplitItems(InsideCall(call, name).value_or(""));
    // The type of a NumPy array is that of the sizes themselves.
    if (arguments.size() == 1 ||
        (arguments.size() == 2 && arguments[1].starts_with("dtype="))) {
      return ParseArgument(arguments[0], arena);
    }
  }
  const absl::string_view name = LeadingName(text);
  const absl::string_view rest = Trimmed(text.substr(name.size()));
  if (!name.empty() && rest.starts_with('['))
    return ParseXla(name, rest, arena);
  if (name == text && LooksCrossed(name)) return Invalid(kCrossHint);
  return ParseList(text, arena);
}

}  // namespace tshape
