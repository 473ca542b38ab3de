#include "shape/formats/tflite/builtin_options.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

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

// A table starts with the distance to its vtable.
constexpr size_t kFirstField = 4;

int64_t LoadInteger(BaseType type, const char* address) {
  switch (type) {
    case BaseType::Bool:
      return *address != 0;
    case BaseType::Byte:
      return LoadNumber<int8_t>(address);
    case BaseType::Int:
      return LoadNumber<int32_t>(address);
    case BaseType::UInt:
      return LoadNumber<uint32_t>(address);
    default:
      return LoadNumber<int64_t>(address);
  }
}

}  // namespace

// What the schema says of a field, in a form that is quick to apply.
struct BuiltinOptionsReader::Field {
  enum class Kind : uint8_t { kInteger, kFloat, kEnum, kType, kText };

  static Field From(const reflection::Field& field);

  Attribute::Values Read(const Table& table, Pool& pool, Budget& budget) const;
  Attribute::Values Convert(const char* data, size_t count, Pool& pool) const;

  bool is_number() const { return !is_vector && kind != Kind::kText; }
  size_t width() const {
    return kind == Kind::kText ? 1 : flatbuffers::GetTypeSize(element);
  }

  absl::string_view name;
  flatbuffers::voffset_t slot = 0;
  Kind kind = Kind::kInteger;
  bool is_vector = false;
  BaseType element = BaseType::None;
  const reflection::Enum* enumeration = nullptr;
  // The default, encoded as a stored value would be.
  alignas(int64_t) std::array<char, 8> fallback = {};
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

Attribute::Values BuiltinOptionsReader::Field::Read(const Table& table,
                                                    Pool& pool,
                                                    Budget& budget) const {
  if (is_number()) {
    const char* stored = table.Address(slot, width());
    return Convert(stored != nullptr ? stored : fallback.data(), 1, pool);
  }
  const Extent vector = table.Vector(slot, width());
  if (!budget.Spend(vector.count)) return {};
  const absl::string_view bytes =
      is_vector ? table.Bytes(vector, vector.count * width())
                : table.String(slot);
  if (kind == Kind::kText) return absl::MakeConstSpan(pool.New(bytes), 1);
  if (bytes.empty()) return {};
  return Convert(&bytes.front(), vector.count, pool);
}

Attribute::Values BuiltinOptionsReader::Field::Convert(const char* data,
                                                       size_t count,
                                                       Pool& pool) const {
  const auto each = [&](auto convert) {
    const auto values = pool.NewArray<decltype(convert(data))>(count);
    for (size_t i = 0; i < count; ++i) {
      values[i] = convert(data + i * width());
    }
    return absl::MakeConstSpan(values);
  };
  switch (kind) {
    case Kind::kFloat:
      return each(
          [](const char* at) -> double { return LoadNumber<float>(at); });
    case Kind::kType:
      return each([&](const char* at) {
        return FromTensorType(LoadInteger(element, at));
      });
    case Kind::kEnum:
      // Every enum of the schema counts up from 0.
      return each([&](const char* at) {
        const int64_t value = LoadInteger(element, at);
        const auto& known = *enumeration->values();
        return value >= 0 && value < known.size()
                   ? View(known[value]->name())
                   : pool.CopyText(absl::AlphaNum(value).Piece());
      });
    default:
      return each([&](const char* at) { return LoadInteger(element, at); });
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
      static constexpr char kZero[8] = {};
      zeros[zero_count++] = {field.name, field.Convert(kZero, 1, pool)};
    }
  }
  fields_ = fields.first(field_count);
  zeros_ = zeros.first(zero_count);
}

absl::Span<const Attribute> BuiltinOptionsReader::Read(const Table& op,
                                                       Pool& pool,
                                                       Budget& budget) {
  if (fields_.empty() || op.Get<uint8_t>(slot_.tag_field()) != slot_.tag)
    return {};
  const Table table = op.Child(slot_.table_field());
  if (!table.is_present() || !budget.Spend(fields_.size())) return {};
  for (const Decoded& decoded : recent_) {
    if (decoded.vtable.data() == table.vtable().data() &&
        table.at_hand().substr(kFirstField).starts_with(decoded.numbers)) {
      return decoded.attributes;
    }
  }
  const absl::Span<Attribute> attributes =
      pool.NewArray<Attribute>(fields_.size());
  for (size_t i = 0; i < fields_.size(); ++i) {
    attributes[i] = {fields_[i].name, fields_[i].Read(table, pool, budget)};
  }
  Remember(table, attributes);
  return attributes;
}

void BuiltinOptionsReader::Remember(const Table& table,
                                    absl::Span<const Attribute> attributes) {
  size_t end = kFirstField;
  for (const Field& field : fields_) {
    const size_t offset = table.OffsetOf(field.slot);
    if (offset == 0) continue;
    if (!field.is_number() || offset < kFirstField) return;
    end = std::max(end, offset + field.width());
  }
  if (end > table.at_hand().size()) return;
  recent_[decoded_count_++ % recent_.size()] = {
      table.vtable(), table.at_hand().substr(kFirstField, end - kFirstField),
      attributes};
}

}  // namespace tshape::tflite
