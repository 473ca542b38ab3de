#include "shape/formats/tflite/custom_options.h"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <optional>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "flatbuffers/flexbuffers.h"
#include "shape/core/limits.h"

namespace tshape::tflite {
namespace {

using flexbuffers::Reference;

class MapReader {
 public:
  MapReader(absl::string_view bytes, Pool& pool, Budget& budget)
      : bytes_(bytes), pool_(pool), budget_(budget) {}

  absl::Span<const Attribute> Read(const flexbuffers::Map& map) {
    const flexbuffers::TypedVector keys = map.Keys();
    const flexbuffers::Vector values = map.Values();
    if (keys.size() != values.size()) return {};
    const absl::Span<Attribute> attributes =
        pool_.NewArray<Attribute>(keys.size());
    size_t count = 0;
    for (size_t i = 0; i < keys.size(); ++i) {
      if (const std::optional<Attribute::Values> value = Value(values[i])) {
        attributes[count++] = {Text(keys[i]), *value};
      }
    }
    return attributes.first(count);
  }

 private:
  static bool IsInteger(Reference r) { return r.IsIntOrUint() || r.IsBool(); }
  static bool IsNumber(Reference r) { return IsInteger(r) || r.IsFloat(); }
  static bool IsText(Reference r) { return r.IsString() || r.IsKey(); }

  std::optional<Attribute::Values> Value(Reference value) {
    if (value.IsUntypedVector()) return List(value.AsVector());
    if (value.IsTypedVector()) return List(value.AsTypedVector());
    if (value.IsFixedTypedVector()) return List(value.AsFixedTypedVector());
    return List(absl::MakeConstSpan(&value, 1));
  }

  template <typename Vector>
  std::optional<Attribute::Values> List(const Vector& vector) {
    const size_t size = vector.size();
    if (size == 0) return Attribute::Values();
    if (!budget_.Spend(size)) return std::nullopt;
    const auto all = [&](bool (*test)(Reference)) {
      for (size_t i = 0; i < size; ++i) {
        if (!test(vector[i])) return false;
      }
      return true;
    };
    const auto each = [&](auto convert) {
      const auto values = pool_.NewArray<decltype(convert(vector[0]))>(size);
      for (size_t i = 0; i < size; ++i) values[i] = convert(vector[i]);
      return absl::MakeConstSpan(values);
    };
    if (all(IsInteger)) return each([](Reference r) { return r.AsInt64(); });
    if (all(IsNumber)) return each([](Reference r) { return r.AsDouble(); });
    if (all(IsText)) return each([&](Reference r) { return Text(r); });
    return std::nullopt;
  }

  absl::string_view Text(Reference value) {
    if (!budget_.Spend(1)) return {};
    absl::string_view text;
    if (value.IsString()) {
      text = {value.AsString().c_str(), value.AsString().size()};
    } else {
      // The verifier does not check that a key ends.
      const char* key = value.AsKey();
      text = {key, strnlen(key, bytes_.data() + bytes_.size() - key)};
    }
    budget_.Spend(text.size());
    return text;
  }

  absl::string_view bytes_;
  Pool& pool_;
  Budget& budget_;
};

// The runtime's C structs start with these, each an int32.
constexpr absl::string_view kWindowFields[] = {
    "padding", "stride_w", "stride_h", "filter_width", "filter_height"};
constexpr absl::string_view kPaddings[] = {"UNKNOWN", "SAME", "VALID"};

size_t WindowFieldCount(absl::string_view name) {
  if (name == "Convolution2DTransposeBias") return 3;
  if (name == "MaxPoolingWithArgmax2D" || name == "MaxUnpooling2D") return 5;
  return 0;
}

absl::Span<const Attribute> ReadWindow(absl::string_view options, size_t count,
                                       Pool& pool) {
  int32_t fields[std::size(kWindowFields)];
  if (options.size() < count * sizeof(int32_t)) return {};
  std::memcpy(fields, options.data(), count * sizeof(int32_t));
  const absl::Span<Attribute> attributes = pool.NewArray<Attribute>(count);
  const int padding = fields[0] == 1 || fields[0] == 2 ? fields[0] : 0;
  attributes[0] = {kWindowFields[0],
                   absl::MakeConstSpan(&kPaddings[padding], 1)};
  for (size_t i = 1; i < count; ++i) {
    attributes[i] = {kWindowFields[i],
                     absl::MakeConstSpan(pool.New<int64_t>(fields[i]), 1)};
  }
  return attributes;
}

}  // namespace

absl::Span<const Attribute> CustomOptionsReader::Read(
    absl::string_view name, absl::string_view options) {
  if (options.size() > limits::kCustomOptionsBytes) return {};
  const Reference root = VerifiedRoot(options);
  if (root.IsMap()) {
    return MapReader(options, pool_, budget_).Read(root.AsMap());
  }
  const size_t count = WindowFieldCount(name);
  if (count != 0) return ReadWindow(options, count, pool_);
  return {};
}

std::optional<absl::string_view> CustomOptionsReader::FindNodeDef(
    absl::string_view options) {
  const Reference root = VerifiedRoot(options);
  if (!root.IsUntypedVector()) return std::nullopt;
  const Reference node = root.AsVector()[1];
  if (!node.IsString()) return std::nullopt;
  return absl::string_view(node.AsString().c_str(), node.AsString().size());
}

Reference CustomOptionsReader::VerifiedRoot(absl::string_view bytes) {
  const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
  if (!budget_.Spend(bytes.size()) ||
      !flexbuffers::VerifyBuffer(data, bytes.size(), &visited_)) {
    return {};
  }
  return flexbuffers::GetRoot(data, bytes.size());
}

}  // namespace tshape::tflite
