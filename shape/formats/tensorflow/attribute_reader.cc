#include "shape/formats/tensorflow/attribute_reader.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <variant>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/invalid.h"
#include "shape/core/pool.h"
#include "shape/core/status_macros.h"
#include "shape/core/wire.h"
#include "shape/formats/tensorflow/fields.h"
#include "shape/formats/tensorflow/message.h"
#include "shape/formats/tensorflow/tensor_proto.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/names/quoted.h"
#include "shape/schema/tf_graph.upb.h"

namespace tshape::tensorflow {
namespace {

using Values = absl::StatusOr<Attribute::Values>;

// Few enough to stay in the processor's cache.
constexpr size_t kMostSharedValues = 3000;

// `convert` gives a T or a StatusOr<T>.
template <typename T, typename Item, typename Convert>
Values Converted(absl::Span<const Item> items, Pool& pool, Convert convert) {
  const absl::Span<T> values = pool.NewArray<T>(items.size());
  for (size_t i = 0; i < items.size(); ++i) {
    TSHAPE_ASSIGN_OR_RETURN(values[i], absl::StatusOr<T>(convert(items[i])));
  }
  return absl::Span<const T>(values);
}

// One overload for each type that upb gives an AttrValue's items.
Values ToValues(absl::Span<const upb_StringView> items, Pool& pool) {
  return Converted<absl::string_view>(items, pool, View);
}
Values ToValues(absl::Span<const int64_t> items, Pool& pool) {
  return absl::Span<const int64_t>(pool.Copy(items));
}
Values ToValues(absl::Span<const bool> items, Pool& pool) {
  return Converted<int64_t>(items, pool, [](bool b) -> int64_t { return b; });
}
Values ToValues(absl::Span<const float> items, Pool& pool) {
  return Converted<double>(items, pool, [](float f) -> double { return f; });
}
Values ToValues(absl::Span<const int32_t> types, Pool& pool) {
  return Converted<DataType>(types, pool, ReadDataType);
}
Values ToShapes(absl::Span<const upb_StringView> items, Pool& pool) {
  return Converted<DeclaredShape>(items, pool, [&](upb_StringView shape) {
    return ReadShape(View(shape), pool);
  });
}

Values ToConstants(absl::Span<const upb_StringView> items, Pool& pool,
                   const Skeleton* skeleton = nullptr) {
  return Converted<Constant>(items, pool, [&](upb_StringView tensor) {
    return ReadConstant(View(tensor), pool, skeleton);
  });
}

Values DecodeList(const tf_AttrValue_ListValue* list, Pool& pool) {
  Values values = Attribute::Values();
  const auto holds = [&](auto field) {
    const auto items = Repeated(list, field);
    if (!items.empty()) values = ToValues(items, pool);
    return !items.empty();
  };
  if (holds(tf_AttrValue_ListValue_i) || holds(tf_AttrValue_ListValue_type) ||
      holds(tf_AttrValue_ListValue_s) || holds(tf_AttrValue_ListValue_f) ||
      holds(tf_AttrValue_ListValue_b)) {
    return values;
  }
  const auto shapes = Repeated(list, tf_AttrValue_ListValue_shape);
  if (!shapes.empty()) return ToShapes(shapes, pool);
  const auto tensors = Repeated(list, tf_AttrValue_ListValue_tensor);
  return tensors.empty() ? values : ToConstants(tensors, pool);
}

Values Decode(absl::string_view bytes, Pool& pool, const Skeleton* skeleton) {
  // Most values that are not shared are a tensor alone, and need no upb.
  absl::string_view rest = bytes;
  if (const std::optional<WireField> first = ConsumeField(rest);
      first && first->number == kTensor.number &&
      first->type == WireType::kDelimited && !first->truncated && rest.empty())
    return ToConstants({UpbView(first->payload)}, pool, skeleton);

  MessageArena arena;
  const tf_AttrValue* value = arena.Parse(bytes, tf_AttrValue_parse_ex);
  if (value == nullptr) return Malformed("value");
  const auto one = [&](auto field) {
    const auto item = field(value);
    return ToValues(absl::MakeConstSpan(&item, 1), pool);
  };
  switch (tf_AttrValue_value_case(value)) {
    case tf_AttrValue_value_list:
      return DecodeList(tf_AttrValue_list(value), pool);
    case tf_AttrValue_value_s:
      return one(tf_AttrValue_s);
    case tf_AttrValue_value_i:
      return one(tf_AttrValue_i);
    case tf_AttrValue_value_f:
      return one(tf_AttrValue_f);
    case tf_AttrValue_value_b:
      return one(tf_AttrValue_b);
    case tf_AttrValue_value_type:
      return one(tf_AttrValue_type);
    case tf_AttrValue_value_shape:
      return ToShapes({tf_AttrValue_shape(value)}, pool);
    case tf_AttrValue_value_tensor:
      return ToConstants({tf_AttrValue_tensor(value)}, pool, skeleton);
    case tf_AttrValue_value_placeholder:
      return Invalid("no caller gives a value for ",
                     Quoted(View(tf_AttrValue_placeholder(value))));
    default:
      return Attribute::Values();
  }
}

bool IsRuntimeNote(const RawAttribute& attribute) {
  return absl::StartsWith(attribute.name, "_") &&
         !absl::StartsWith(attribute.name, "_handle_");
}

}  // namespace

const RawAttribute* FindRawAttribute(absl::Span<const RawAttribute> attributes,
                                     absl::string_view name) {
  const auto found = std::ranges::find(attributes.rbegin(), attributes.rend(),
                                       name, &RawAttribute::name);
  return found != attributes.rend() ? &*found : nullptr;
}

bool AttributeReader::IsWeight(const Attribute::Values& values) {
  const auto* constants = std::get_if<absl::Span<const Constant>>(&values);
  if (constants == nullptr || constants->empty()) return false;
  const Constant& constant = constants->front();
  const bool holds_sizes =
      constant.dtype == DataType::kInt32 || constant.dtype == DataType::kInt64;
  return constant.data.size() > kLongestSharedValue ||
         (!constant.shape.empty() && !holds_sizes);
}

absl::StatusOr<Attribute> AttributeReader::Read(RawAttribute raw) {
  const bool shared = raw.value.size() <= kLongestSharedValue;
  if (shared) {
    const auto known = decoded_.find(raw.value);
    if (known != decoded_.end()) return Attribute{raw.name, known->second};
  }
  const Values values = Decode(raw.value, pool_, skeleton_);
  if (!values.ok()) {
    return Invalid("attribute ", Quoted(raw.name), ": ",
                   values.status().message());
  }
  if (decoded_.size() == kMostSharedValues) decoded_.clear();
  if (shared && !IsWeight(*values)) decoded_.emplace(raw.value, *values);
  return Attribute{raw.name, *values};
}

absl::StatusOr<absl::Span<const Attribute>> AttributeReader::ReadAll(
    absl::Span<const RawAttribute> raw) {
  const absl::Span<Attribute> attributes = pool_.NewArray<Attribute>(
      raw.size() - std::ranges::count_if(raw, IsRuntimeNote));
  // Filled backwards, so that FindAttribute() too finds the last of a name.
  Attribute* next = attributes.end();
  for (const RawAttribute& attribute : raw) {
    if (IsRuntimeNote(attribute)) continue;
    TSHAPE_ASSIGN_OR_RETURN(*--next, Read(attribute));
  }
  return attributes;
}

}  // namespace tshape::tensorflow
