#include "shape/formats/tflite/builtin_options.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "flatbuffers/reflection.h"
#include "shape/core/data_type.h"
#include "shape/formats/tflite/tensor_type.h"
#include "shape/formats/tflite/views.h"

namespace tshape::tflite {
namespace {

using reflection::BaseType;

template <typename T>
T Load(const uint8_t* address) {
  T value;
  std::memcpy(&value, address, sizeof(T));
  return value;
}

int64_t LoadInteger(BaseType type, const uint8_t* address) {
  switch (type) {
    case BaseType::Bool:
      return *address != 0;
    case BaseType::Byte:
      return Load<int8_t>(address);
    case BaseType::Int:
      return Load<int32_t>(address);
    case BaseType::UInt:
      return Load<uint32_t>(address);
    default:
      return Load<int64_t>(address);
  }
}

}  // namespace

// What the schema says of a field, in a form that is quick to apply.
struct BuiltinOptionsReader::Field {
  enum class Kind : uint8_t { kInteger, kFloat, kEnum, kType, kText };

  static Field From(const reflection::Field& field);

  Attribute::Values Read(const flatbuffers::Table& table, Pool& pool,
                         Budget& budget) const;
  Attribute::Values Convert(const uint8_t* data, size_t count,
                            Pool& pool) const;

  absl::string_view name;
  flatbuffers::voffset_t slot = 0;
  Kind kind = Kind::kInteger;
  bool is_vector = false;
  BaseType element = BaseType::None;
  const reflection::Enum* enumeration = nullptr;
  // The default, encoded as a stored value would be.
  alignas(int64_t) std::array<uint8_t, 8> fallback = {};
};

auto BuiltinOptionsReader::Field::From(const reflection::Field& field)
    -> Field {
  const reflection::Type& type = *field.type();
  Field result = {.name = View(field.name()), .slot = field.offset()};
  result.is_vector = type.base_type() == BaseType::Vector;
  result.element = result.is_vector ? type.element() : type.base_type();
  flatbuffers::WriteScalar(result.fallback.data(), field.default_integer());
  if (result.element == BaseType::String || result.element == BaseType::UByte) {
    result.kind = Kind::kText;
  } else if (result.element == BaseType::Float) {
    result.kind = Kind::kFloat;
    flatbuffers::WriteScalar<float>(result.fallback.data(),
                                    field.default_real());
  } else if (type.index() >= 0) {
    result.enumeration = Schema().enums()->Get(type.index());
    result.kind = View(result.enumeration->name()) == "tshape.fb.TensorType"
                      ? Kind::kType
                      : Kind::kEnum;
  }
  return result;
}

Attribute::Values BuiltinOptionsReader::Field::Read(
    const flatbuffers::Table& table, Pool& pool, Budget& budget) const {
  if (!is_vector && kind != Kind::kText) {
    const uint8_t* stored = table.GetAddressOf(slot);
    return Convert(stored != nullptr ? stored : fallback.data(), 1, pool);
  }
  // Strings and vectors of every type start alike, with their length.
  const auto* list =
      table.GetPointer<const flatbuffers::Vector<uint8_t>*>(slot);
  if (kind == Kind::kText) {
    budget.Spend(View(list).size());
    return absl::MakeConstSpan(pool.New(View(list)), 1);
  }
  if (View(list).empty() || !budget.Spend(list->size())) return {};
  return Convert(list->data(), list->size(), pool);
}

Attribute::Values BuiltinOptionsReader::Field::Convert(const uint8_t* data,
                                                       size_t count,
                                                       Pool& pool) const {
  const auto each = [&](auto convert) {
    const auto values = pool.NewArray<decltype(convert(data))>(count);
    for (size_t i = 0; i < count; ++i) {
      values[i] = convert(data + i * flatbuffers::GetTypeSize(element));
    }
    return absl::MakeConstSpan(values);
  };
  switch (kind) {
    case Kind::kFloat:
      return each([](const uint8_t* at) -> double { return Load<float>(at); });
    case Kind::kType:
      return each([&](const uint8_t* at) {
        return FromTensorType(LoadInteger(element, at));
      });
    case Kind::kEnum:
      // Every enum of the schema counts up from 0.
      return each([&](const uint8_t* at) {
        const int64_t value = LoadInteger(element, at);
        const auto& known = *enumeration->values();
        return value >= 0 && value < known.size()
                   ? View(known[value]->name())
                   : pool.CopyText(absl::AlphaNum(value).Piece());
      });
    default:
      return each([&](const uint8_t* at) { return LoadInteger(element, at); });
  }
}

BuiltinOptionsReader::BuiltinOptionsReader(fb::BuiltinOperator builtin,
                                           Pool& pool)
    : slot_(OptionsSlot::Of(builtin)) {
  const reflection::Object* type = slot_.type();
  if (type == nullptr) return;

  const auto& declared = *type->fields();
  const absl::Span<Field> fields = pool.NewArray<Field>(declared.size());
  const absl::Span<Attribute> zeros = pool.NewArray<Attribute>(declared.size());
  size_t field_count = 0;
  size_t zero_count = 0;
  for (const reflection::Field* source : declared) {
    // The verifier skips deprecated fields.
    if (source->deprecated()) continue;
    const Field& field = fields[field_count++] = Field::From(*source);
    if (field.is_vector) {
      zeros[zero_count++] = {.name = field.name};
    } else if (field.kind <= Field::Kind::kFloat) {
      static constexpr uint8_t kZero[8] = {};
      zeros[zero_count++] = {field.name, field.Convert(kZero, 1, pool)};
    }
  }
  fields_ = fields.first(field_count);
  zeros_ = zeros.first(zero_count);
}

absl::Span<const Attribute> BuiltinOptionsReader::Read(const fb::Operator& op,
                                                       Pool& pool,
                                                       Budget& budget) const {
  if (fields_.empty()) return {};
  const flatbuffers::Table* table = slot_.In(op);
  if (table == nullptr) return {};
  if (!budget.Spend(fields_.size())) return {};
  const absl::Span<Attribute> attributes =
      pool.NewArray<Attribute>(fields_.size());
  for (size_t i = 0; i < fields_.size(); ++i) {
    attributes[i] = {fields_[i].name, fields_[i].Read(*table, pool, budget)};
  }
  return attributes;
}

}  // namespace tshape::tflite
