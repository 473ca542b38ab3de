#include "shape/formats/onnx/tensor_proto.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/checked.h"
#include "shape/core/data_type.h"
#include "shape/core/invalid.h"
#include "shape/core/limits.h"
#include "shape/core/pool.h"
#include "shape/core/status_macros.h"
#include "shape/core/wire.h"
#include "shape/formats/onnx/element_type.h"
#include "shape/formats/onnx/external_data.h"
#include "shape/formats/onnx/fields.h"
#include "shape/graph/constant.h"
#include "shape/names/quoted.h"

namespace tshape::onnx {
namespace {

using Sizes = absl::InlinedVector<int64_t, 8>;

absl::StatusOr<int64_t> CountElements(absl::string_view name,
                                      absl::Span<const int64_t> sizes) {
  if (sizes.size() > limits::kRank) {
    return Invalid("the constant ", Quoted(name), " is past the limit of ",
                   limits::kRank, " axes");
  }
  std::optional<int64_t> count = 1;
  for (const int64_t size : sizes) {
    if (size < 0)
      return Invalid("the constant ", Quoted(name), " has a negative size");
    count = CheckedMul(*count, size);
    if (!count)
      return Invalid("the constant ", Quoted(name), " has over 2^63 elements");
  }
  return *count;
}

// The list that holds elements of `type`, if Constant can read them.
std::optional<Tag> ListOf(DataType type) {
  switch (type) {
    case DataType::kFloat32:
      return tensor_proto::kFloats;
    case DataType::kFloat64:
      return tensor_proto::kDoubles;
    case DataType::kInt64:
      return tensor_proto::kInt64s;
    case DataType::kUint32:
    case DataType::kUint64:
      return tensor_proto::kUint64s;
    case DataType::kBool:
    case DataType::kInt8:
    case DataType::kInt16:
    case DataType::kInt32:
    case DataType::kUint8:
    case DataType::kUint16:
    case DataType::kFloat16:
    case DataType::kBfloat16:
      return tensor_proto::kInt32s;
    default:
      return std::nullopt;
  }
}

// A list in packed form. One that is written in pieces is copied, unless it is
// too long for any rule to read.
absl::string_view Packed(absl::string_view tensor, Tag list, int64_t count,
                         Pool& pool) {
  const auto for_each_piece = [&](auto visit) {
    ForEachField(tensor, [&](const WireField& field) {
      if (field.number == NumberOf(list)) visit(field.payload);
    });
  };
  size_t size = 0;
  absl::string_view last;
  for_each_piece([&](absl::string_view piece) {
    size += piece.size();
    last = piece;
  });
  if (last.size() == size) return last;
  if (count > limits::kCheckedIndices) return {};
  char* const joined = pool.NewArray<char>(size).data();
  char* next = joined;
  for_each_piece([&](absl::string_view piece) {
    next = std::copy(piece.begin(), piece.end(), next);
  });
  return {joined, size};
}

// To count those of a long list would touch weights.
bool MayHoldVarints(absl::string_view data, int64_t count) {
  if (count > limits::kElements) return std::ssize(data) >= count;
  constexpr int kLongestVarint = 10;
  return std::ssize(data) <= kLongestVarint * count &&
         std::ranges::count_if(data, [](char byte) {
           return static_cast<uint8_t>(byte) < 0x80;
         }) == count;
}

// The `count` integers that are 0 but for `values` at the flat `indices`.
std::optional<std::string> DenseVarints(const Constant& values,
                                        const Constant& indices,
                                        int64_t count) {
  if (values.shape.size() != 1 || values.shape[0] > count ||
      indices.shape != values.shape || values.fetch != nullptr ||
      indices.fetch != nullptr)
    return std::nullopt;
  Sizes stored(values.shape[0]);
  Sizes places(values.shape[0]);
  if (!values.ReadIntegers(absl::MakeSpan(stored)) ||
      !indices.ReadIntegers(absl::MakeSpan(places)))
    return std::nullopt;
  Sizes dense(count);
  for (size_t i = 0; i < places.size(); ++i) {
    if (places[i] < 0 || places[i] >= count) return std::nullopt;
    dense[places[i]] = stored[i];
  }
  std::string bytes;
  for (const int64_t element : dense) AppendVarint(element, bytes);
  return bytes;
}

}  // namespace

absl::StatusOr<NamedConstant> ReadTensor(absl::string_view bytes, Pool& pool,
                                         ExternalData& external) {
  NamedConstant result;
  Constant& constant = result.constant;
  Sizes sizes;
  std::optional<absl::string_view> raw;
  bool is_external = false;
  bool is_whole = true;
  TSHAPE_RETURN_IF_ERROR(
      ReadFields(bytes, "tensor", [&](Tag tag, absl::string_view payload) {
        if (tag == tensor_proto::kDims || tag == tensor_proto::kPackedDims)
          is_whole &= AppendIntegers(payload, sizes);
        if (tag == tensor_proto::kDataType)
          constant.dtype = ToDataType(IntegerOf(payload));
        if (tag == tensor_proto::kName) result.name = payload;
        if (tag == tensor_proto::kRawData) raw = payload;
        if (tag == tensor_proto::kDataLocation)
          is_external = IntegerOf(payload) == 1;
      }));
  if (!is_whole) return Malformed("tensor");
  TSHAPE_ASSIGN_OR_RETURN(const int64_t count,
                          CountElements(result.name, sizes));
  constant.shape = pool.Copy(sizes);

  const std::optional<Tag> list = ListOf(constant.dtype);
  const std::optional<int64_t> length =
      CheckedMul(count, BitWidth(constant.dtype) / 8);
  if (!list || !length) return result;
  if (is_external && count > 0) {
    constant.fetch = external.Add(bytes, *length);
    if (constant.fetch != nullptr)
      constant.encoding = Constant::Encoding::kLittleEndian;
    return result;
  }
  const absl::string_view data = raw ? *raw : Packed(bytes, *list, count, pool);
  const bool has_varints =
      !raw && list != tensor_proto::kFloats && list != tensor_proto::kDoubles;
  if (has_varints ? MayHoldVarints(data, count) : std::ssize(data) == length) {
    constant.data = data;
    constant.encoding = has_varints ? Constant::Encoding::kVarints
                                    : Constant::Encoding::kLittleEndian;
  }
  return result;
}

absl::StatusOr<NamedConstant> ReadSparseTensor(absl::string_view bytes,
                                               Pool& pool,
                                               ExternalData& external) {
  absl::string_view values;
  absl::string_view indices;
  Sizes sizes;
  bool is_whole = true;
  TSHAPE_RETURN_IF_ERROR(ReadFields(
      bytes, "sparse tensor", [&](Tag tag, absl::string_view payload) {
        if (tag == sparse_proto::kValues) values = payload;
        if (tag == sparse_proto::kIndices) indices = payload;
        if (tag == sparse_proto::kDims || tag == sparse_proto::kPackedDims)
          is_whole &= AppendIntegers(payload, sizes);
      }));
  if (!is_whole) return Malformed("sparse tensor");
  TSHAPE_ASSIGN_OR_RETURN(const NamedConstant stored,
                          ReadTensor(values, pool, external));
  TSHAPE_ASSIGN_OR_RETURN(const int64_t count,
                          CountElements(stored.name, sizes));
  NamedConstant result = {
      stored.name, {.dtype = stored.constant.dtype, .shape = pool.Copy(sizes)}};
  if (count > limits::kElements) return result;
  TSHAPE_ASSIGN_OR_RETURN(const NamedConstant places,
                          ReadTensor(indices, pool, external));
  if (const std::optional<std::string> dense =
          DenseVarints(stored.constant, places.constant, count)) {
    result.constant.encoding = Constant::Encoding::kVarints;
    result.constant.data = pool.CopyText(*dense);
  }
  return result;
}

}  // namespace tshape::onnx
