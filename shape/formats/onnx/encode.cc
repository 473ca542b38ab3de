#include "shape/formats/onnx/encode.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/wire.h"
#include "shape/formats/onnx/fields.h"
#include "shape/graph/edits.h"
#include "shape/notation/onnx_type.h"

namespace tshape::onnx {
namespace {

// AttributeProto.AttributeType.
constexpr int64_t kFloatType = 1;
constexpr int64_t kIntType = 2;
constexpr int64_t kStringType = 3;
constexpr int64_t kTensorType = 4;
constexpr int64_t kFloatsType = 6;
constexpr int64_t kIntsType = 7;

std::string Attribute(absl::string_view name, int64_t type,
                      absl::string_view value) {
  return absl::StrCat(Field(attribute_proto::kName, name), value,
                      Field(attribute_proto::kType, type));
}

std::string Integers(Tag tag, absl::Span<const int64_t> values) {
  std::string bytes;
  for (const int64_t value : values) bytes += Field(tag, value);
  return bytes;
}

std::string Floats(Tag tag, absl::Span<const int64_t> values) {
  std::string bytes;
  for (const int64_t value : values) {
    AppendVarint(tag, bytes);
    const auto bits = std::bit_cast<uint32_t>(static_cast<float>(value));
    for (int shift = 0; shift < 32; shift += 8)
      bytes.push_back(static_cast<char>(bits >> shift));
  }
  return bytes;
}

int64_t TypeFor(const Edits::Option& option, absl::string_view old) {
  const int64_t type = IntegerOf(LastPayload(old, attribute_proto::kType));
  if (type != 0) return type;
  if (!option.word.empty()) return kStringType;
  // The oldest files state no type.
  const bool was_list = !LastPayload(old, attribute_proto::kInts).empty() ||
                        !LastPayload(old, attribute_proto::kPackedInts).empty();
  return was_list || option.is_list || option.values.size() != 1 ? kIntsType
                                                                 : kIntType;
}

}  // namespace

std::string Field(Tag tag, absl::string_view payload) {
  std::string bytes;
  AppendVarint(tag, bytes);
  AppendVarint(payload.size(), bytes);
  bytes += payload;
  return bytes;
}

std::string Field(Tag tag, int64_t value) {
  std::string bytes;
  AppendVarint(tag, bytes);
  AppendVarint(value, bytes);
  return bytes;
}

std::vector<absl::string_view> Payloads(absl::string_view message, Tag tag) {
  std::vector<absl::string_view> found;
  ForEachField(message, [&](const WireField& field) {
    if (TagOf(field) == tag) found.push_back(field.payload);
  });
  return found;
}

std::string With(absl::string_view message, Tag tag, std::string fields) {
  if (message.empty()) return fields;
  std::string bytes;
  for (absl::string_view rest = message;; message = rest) {
    const std::optional<WireField> field = ConsumeField(rest);
    if (!field) return bytes + fields;
    if (TagOf(*field) == tag) {
      bytes += std::exchange(fields, {});
    } else {
      bytes += message.substr(0, message.size() - rest.size());
    }
  }
}

int64_t NumberOfType(DataType dtype) {
  const DataType* found = std::ranges::find(kElementTypes, dtype);
  return found == std::end(kElementTypes) ? 0 : found - kElementTypes;
}

std::string EncodeTensor(absl::string_view name,
                         const Edits::NewTensor& constant) {
  return absl::StrCat(
      Integers(tensor_proto::kDims, constant.shape),
      Field(tensor_proto::kDataType, NumberOfType(constant.dtype)),
      Field(tensor_proto::kName, name),
      Field(tensor_proto::kRawData, *constant.data));
}

std::optional<std::string> EncodeAttribute(const Edits::Option& option,
                                           absl::string_view old) {
  const int64_t type = TypeFor(option, old);
  const bool is_single = type == kIntType || type == kFloatType;
  if (option.word.empty() == (type == kStringType) ||
      (is_single && option.values.size() != 1))
    return std::nullopt;
  const auto with = [&](const std::string& value) {
    return Attribute(option.name, type, value);
  };
  switch (type) {
    case kStringType:
      return with(Field(attribute_proto::kString, option.word));
    case kIntType:
      return with(Integers(attribute_proto::kInt, option.values));
    case kIntsType:
      return with(Integers(attribute_proto::kInts, option.values));
    case kFloatType:
      return with(Floats(attribute_proto::kFloat, option.values));
    case kFloatsType:
      return with(Floats(attribute_proto::kFloats, option.values));
    default:
      return std::nullopt;
  }
}

absl::string_view DomainOf(absl::string_view op) {
  const size_t dot = op.rfind('.');
  return op.substr(0, dot == op.npos ? 0 : dot);
}

std::string EncodeNode(const Edits::Insertion& insertion,
                       absl::string_view name,
                       absl::Span<const absl::string_view> inputs,
                       absl::string_view output) {
  const absl::string_view op = insertion.op.name;
  std::string bytes;
  for (const absl::string_view input : inputs)
    bytes += Field(node_proto::kInput, input);
  absl::StrAppend(&bytes, Field(node_proto::kOutput, output),
                  Field(node_proto::kName, name),
                  Field(node_proto::kOpType, op.substr(op.rfind('.') + 1)));
  for (const auto& [key, value] : insertion.options) {
    bytes +=
        Field(node_proto::kAttribute,
              Attribute(key, kIntType, Field(attribute_proto::kInt, value)));
  }
  for (const auto& [key, values] : insertion.lists) {
    bytes += Field(
        node_proto::kAttribute,
        Attribute(key, kIntsType, Integers(attribute_proto::kInts, values)));
  }
  if (!DomainOf(op).empty()) bytes += Field(node_proto::kDomain, DomainOf(op));
  return bytes;
}

std::string EncodeConstantNode(absl::string_view name,
                               const Edits::NewTensor& constant) {
  const std::string value =
      Field(attribute_proto::kTensor, EncodeTensor(name, constant));
  return absl::StrCat(
      Field(node_proto::kOutput, name), Field(node_proto::kOpType, "Constant"),
      Field(node_proto::kAttribute, Attribute("value", kTensorType, value)));
}

}  // namespace tshape::onnx
