#include "fuzz/flatbuffer_options.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "flatbuffers/flatbuffers.h"
#include "flatbuffers/flexbuffers.h"
#include "flatbuffers/reflection.h"
#include "shape/core/data_type.h"
#include "shape/formats/tflite/schema.h"
#include "shape/formats/tflite/tensor_type.h"
#include "shape/graph/attribute.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::fuzz {
namespace {

using reflection::BaseType;

// An enum's name or a data type becomes its number.
std::vector<int64_t> Integers(const Attribute* attribute,
                              const reflection::Type& type) {
  const auto given = ValuesOf<int64_t>(attribute);
  std::vector<int64_t> integers(given.begin(), given.end());
  for (const DataType dtype : ValuesOf<DataType>(attribute))
    integers.push_back(static_cast<int64_t>(ToTensorType(dtype)));
  if (type.index() < 0) return integers;
  for (const absl::string_view name : ValuesOf<absl::string_view>(attribute)) {
    for (const auto* value :
         *tflite::Schema().enums()->Get(type.index())->values()) {
      if (value->name()->string_view() == name)
        integers.push_back(value->value());
    }
  }
  return integers;
}

// Calls `use` with a value of the integer type that is as wide as `type`.
template <typename Use>
auto WithWidthOf(BaseType type, Use use) {
  const size_t bytes = flatbuffers::GetTypeSize(type);
  return bytes == 1   ? use(int8_t{})
         : bytes == 4 ? use(int32_t{})
                      : use(int64_t{});
}

}  // namespace

std::optional<fb::BuiltinOperator> BuiltinNamed(absl::string_view op) {
  const auto& known = *tflite::Schema()
                           .enums()
                           ->LookupByKey("tshape.fb.BuiltinOperator")
                           ->values();
  static const auto* const builtins = [&] {
    auto* all = new absl::flat_hash_map<absl::string_view, int64_t>;
    for (const auto* value : known)
      all->emplace(value->name()->string_view(), value->value());
    return all;
  }();
  const auto found = builtins->find(op);
  if (found == builtins->end()) return std::nullopt;
  return static_cast<fb::BuiltinOperator>(found->second);
}

fb::TensorType ToTensorType(DataType dtype) {
  const auto index = std::ranges::find(tflite::kTensorTypes, dtype) -
                     std::begin(tflite::kTensorTypes);
  return static_cast<fb::TensorType>(index % std::ssize(tflite::kTensorTypes));
}

std::vector<absl::string_view> OptionNames(absl::string_view op) {
  const std::optional<fb::BuiltinOperator> builtin = BuiltinNamed(op);
  const reflection::Object* table =
      builtin ? tflite::OptionsSlot::Of(*builtin).type() : nullptr;
  std::vector<absl::string_view> names;
  if (table == nullptr) return names;
  for (const reflection::Field* field : *table->fields())
    names.push_back(field->name()->string_view());
  return names;
}

flatbuffers::Offset<void> BuildOptions(
    fb::BuiltinOperator builtin, absl::Span<const Attribute> attributes,
    flatbuffers::FlatBufferBuilder& builder) {
  const reflection::Object* table = tflite::OptionsSlot::Of(builtin).type();
  if (table == nullptr) return {};
  const auto given = [&](const reflection::Field* field) {
    return FindAttribute(attributes, field->name()->string_view());
  };
  std::vector<std::pair<flatbuffers::voffset_t, flatbuffers::Offset<void>>>
      lists;
  for (const reflection::Field* field : *table->fields()) {
    const reflection::Type& type = *field->type();
    if (type.base_type() != BaseType::Vector || given(field) == nullptr)
      continue;
    const std::vector<int64_t> items = Integers(given(field), type);
    lists.emplace_back(
        field->offset(), WithWidthOf(type.element(), [&](auto zero) {
          return builder
              .CreateVector(
                  std::vector<decltype(zero)>(items.begin(), items.end()))
              .Union();
        }));
  }
  const flatbuffers::uoffset_t start = builder.StartTable();
  for (const auto& [slot, list] : lists) builder.AddOffset(slot, list);
  for (const reflection::Field* field : *table->fields()) {
    const BaseType type = field->type()->base_type();
    const auto floats = ValuesOf<double>(given(field));
    const std::vector<int64_t> integers =
        Integers(given(field), *field->type());
    if (type == BaseType::Float && !floats.empty()) {
      builder.AddElement<float>(field->offset(), floats[0]);
    } else if (flatbuffers::IsInteger(type) && !integers.empty()) {
      WithWidthOf(type, [&](auto zero) {
        builder.AddElement<decltype(zero)>(field->offset(), integers[0]);
      });
    }
  }
  return builder.EndTable(start);
}

std::vector<uint8_t> CustomOptions(absl::Span<const Attribute> attributes) {
  flexbuffers::Builder builder;
  builder.Map([&] {
    for (const Attribute& attribute : attributes) {
      const std::string name(attribute.name);
      if (FindAttribute(attributes, name) != &attribute) continue;
      if (const auto all = ValuesOf<int64_t>(&attribute); all.size() == 1) {
        builder.Int(name.c_str(), all[0]);
      } else if (!all.empty()) {
        builder.Vector(name.c_str(), all.data(), all.size());
      }
      if (const auto all = ValuesOf<double>(&attribute); !all.empty())
        builder.Double(name.c_str(), all[0]);
      if (const auto all = ValuesOf<absl::string_view>(&attribute);
          !all.empty())
        builder.String(name.c_str(), std::string(all[0]));
    }
  });
  builder.Finish();
  return builder.GetBuffer();
}

}  // namespace tshape::fuzz
