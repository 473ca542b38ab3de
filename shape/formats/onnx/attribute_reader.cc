#include "shape/formats/onnx/attribute_reader.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/pool.h"
#include "shape/core/status_macros.h"
#include "shape/formats/onnx/fields.h"
#include "shape/formats/onnx/tensor_proto.h"
#include "shape/formats/onnx/value_info.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"

namespace tshape::onnx {
namespace {

// AttributeProto.type, as far as its value may be left out.
enum AttributeType : uint8_t { kFloatType = 1, kIntType = 2, kStringType = 3 };

template <typename T>
absl::string_view BytesOf(absl::Span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()),
          values.size() * sizeof(T)};
}

}  // namespace

absl::StatusOr<absl::Span<const Attribute>> AttributeReader::Read(
    absl::Span<const EncodedAttribute> encoded) {
  attributes_.clear();
  for (const EncodedAttribute& attribute : encoded)
    TSHAPE_RETURN_IF_ERROR(Add(attribute));
  return pool_.Copy(attributes_);
}

absl::Status AttributeReader::Add(const EncodedAttribute& attribute) {
  integers_.clear();
  floats_.clear();
  strings_.clear();
  constants_.clear();
  int64_t type = 0;
  bool is_graph = false;
  std::optional<absl::string_view> type_proto;
  absl::Status status;
  TSHAPE_RETURN_IF_ERROR(ReadFields(
      attribute.bytes, "attribute", [&](Tag tag, absl::string_view payload) {
        if (tag == attribute_proto::kType) {
          type = IntegerOf(payload);
        } else if (tag == attribute_proto::kTypeProto) {
          type_proto = payload;
        } else if (tag == attribute_proto::kGraph ||
                   tag == attribute_proto::kGraphs) {
          is_graph = true;
        } else if (tag != attribute_proto::kName && status.ok()) {
          status = AddValue(tag, payload);
        }
      }));
  if (!status.ok() || is_graph) return status;
  if (type_proto) return AddType(attribute.name, *type_proto);

  // Some writers leave out a value that is zero or empty, and others write one
  // for every type.
  if (type == kIntType && integers_.empty()) integers_.push_back(0);
  if (type == kFloatType && floats_.empty()) floats_.push_back(0);
  if (type == kStringType && strings_.empty()) strings_.emplace_back();
  if (type == kFloatType || type == kStringType) integers_.clear();
  if (type == kStringType) floats_.clear();
  Attribute::Values values;
  if (!constants_.empty()) {
    values = absl::Span<const Constant>(pool_.Copy(constants_));
  } else if (!integers_.empty()) {
    values = absl::Span<const int64_t>(pool_.Copy(integers_));
  } else if (!floats_.empty()) {
    values = absl::Span<const double>(pool_.Copy(floats_));
  } else if (!strings_.empty()) {
    values = absl::Span<const absl::string_view>(pool_.Copy(strings_));
  }
  attributes_.push_back({attribute.name, values});
  return absl::OkStatus();
}

absl::Status AttributeReader::AddValue(Tag tag, absl::string_view payload) {
  switch (tag) {
    case attribute_proto::kInt:
    case attribute_proto::kInts:
    case attribute_proto::kPackedInts:
      if (!AppendIntegers(payload, integers_)) return Malformed("attribute");
      break;
    case attribute_proto::kFloat:
    case attribute_proto::kFloats:
    case attribute_proto::kPackedFloats:
      if (payload.size() % sizeof(float) != 0) return Malformed("attribute");
      for (size_t at = 0; at < payload.size(); at += sizeof(float)) {
        float value = 0;
        std::memcpy(&value, payload.data() + at, sizeof value);
        floats_.push_back(value);
      }
      break;
    case attribute_proto::kString:
    case attribute_proto::kStrings:
      strings_.push_back(payload);
      break;
    case attribute_proto::kTensor:
    case attribute_proto::kTensors: {
      TSHAPE_ASSIGN_OR_RETURN(const NamedConstant tensor,
                              ReadTensor(payload, pool_, external_));
      constants_.push_back(tensor.constant);
      break;
    }
    case attribute_proto::kSparseTensor:
    case attribute_proto::kSparseTensors: {
      TSHAPE_ASSIGN_OR_RETURN(const NamedConstant tensor,
                              ReadSparseTensor(payload, pool_, external_));
      constants_.push_back(tensor.constant);
      break;
    }
    default:
      break;
  }
  return absl::OkStatus();
}

absl::Status AttributeReader::AddType(absl::string_view name,
                                      absl::string_view bytes) {
  TSHAPE_ASSIGN_OR_RETURN(const Type type, ReadType(bytes, pool_));
  attributes_.push_back(MakeAttribute(
      pool_.CopyText(absl::StrCat(name, ".dtype")), type.dtype, pool_));
  attributes_.push_back(MakeAttribute(
      pool_.CopyText(absl::StrCat(name, ".shape")), type.shape, pool_));
  return absl::OkStatus();
}

const Constant* ValueOfConstant(absl::Span<const Attribute> attributes,
                                Pool& pool) {
  for (const Attribute& attribute : attributes) {
    const absl::string_view name = attribute.name;
    if (const auto tensors = ValuesOf<Constant>(&attribute); !tensors.empty())
      return tensors.data();
    Constant constant = {.encoding = Constant::Encoding::kLittleEndian};
    size_t count = 0;
    if (absl::StartsWith(name, "value_int")) {
      const auto integers = ValuesOf<int64_t>(&attribute);
      count = integers.size();
      constant.dtype = DataType::kInt64;
      constant.data = BytesOf(integers);
    } else if (absl::StartsWith(name, "value_float")) {
      const auto doubles = ValuesOf<double>(&attribute);
      count = doubles.size();
      const absl::Span<float> floats = pool.NewArray<float>(count);
      std::ranges::transform(doubles, floats.begin(), [](double value) {
        return static_cast<float>(value);
      });
      constant.dtype = DataType::kFloat32;
      constant.data = BytesOf<float>(floats);
    } else if (absl::StartsWith(name, "value_string")) {
      count = ValuesOf<absl::string_view>(&attribute).size();
      constant = {.dtype = DataType::kString};
    } else {
      continue;
    }
    if (absl::EndsWith(name, "s")) {
      constant.shape = {pool.New(static_cast<int64_t>(count)), 1};
    } else if (count != 1) {
      return nullptr;
    }
    return pool.New(constant);
  }
  return nullptr;
}

}  // namespace tshape::onnx
