#include "shape/formats/tensorflow/tensor_proto.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/checked.h"
#include "shape/core/data_type.h"
#include "shape/core/invalid.h"
#include "shape/core/pool.h"
#include "shape/core/status_macros.h"
#include "shape/core/wire.h"
#include "shape/formats/tensorflow/fields.h"
#include "shape/formats/tensorflow/message.h"
#include "shape/formats/tensorflow/skeleton.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/notation/tf_proto.h"
#include "shape/schema/tf_tensor.upb.h"

namespace tshape::tensorflow {
namespace {

// A TensorProto's lists. They are walked, as upb would copy them.
enum TensorField : uint8_t {
  kNoField = 0,

  kFloats = 5,
  kDoubles = 6,
  kInts = 7,
  kInt64s = 10,
  kBools = 11,
  kHalves = 13,
  kUint32s = 16,
  kUint64s = 17,
};

// The list that holds elements of `type`, if Constant can read them.
TensorField ListField(DataType type) {
  switch (type) {
    case DataType::kFloat32:
      return kFloats;
    case DataType::kFloat64:
      return kDoubles;
    case DataType::kInt8:
    case DataType::kInt16:
    case DataType::kInt32:
    case DataType::kUint8:
    case DataType::kUint16:
      return kInts;
    case DataType::kInt64:
      return kInt64s;
    case DataType::kBool:
      return kBools;
    case DataType::kFloat16:
    case DataType::kBfloat16:
      return kHalves;
    case DataType::kUint32:
      return kUint32s;
    case DataType::kUint64:
      return kUint64s;
    default:
      return kNoField;
  }
}

// Visits the fields that the tensor has in the file.
template <typename Visit>
bool ForEachRealField(absl::string_view tensor, const Skeleton* skeleton,
                      Visit visit) {
  return ForEachField(tensor, [&](const WireField& field) {
    visit(skeleton != nullptr && field.number == kTensorContent.number
              ? skeleton->Restore(field)
              : field);
  });
}

// A list in packed form. Only one that is written in pieces is copied.
absl::string_view PackedList(absl::string_view tensor, TensorField list,
                             Pool& pool, const Skeleton* skeleton) {
  const auto for_each_piece = [&](auto visit) {
    ForEachRealField(tensor, skeleton, [&](const WireField& field) {
      if (field.number == list) visit(field.payload);
    });
  };
  size_t size = 0;
  absl::string_view last;
  for_each_piece([&](absl::string_view piece) {
    size += piece.size();
    last = piece;
  });
  if (last.size() == size) return last;
  char* const joined = pool.NewArray<char>(size).data();
  char* next = joined;
  for_each_piece([&](absl::string_view piece) {
    next = std::copy(piece.begin(), piece.end(), next);
  });
  return {joined, size};
}

}  // namespace

DataType ReadDataType(int64_t number) {
  constexpr int kRefOffset = tf_DT_FLOAT_REF - tf_DT_FLOAT;
  if (number > kRefOffset) number -= kRefOffset;
  return number > 0 && number < kDataTypeCount ? static_cast<DataType>(number)
                                               : DataType::kUnknown;
}

absl::StatusOr<DeclaredShape> ReadShape(absl::string_view bytes, Pool& pool) {
  ShapeProtoReader shape;
  TSHAPE_RETURN_IF_ERROR(shape.ReadPartial(bytes));
  return DeclaredShape{shape.has_rank(), pool.Copy(shape.sizes())};
}

absl::StatusOr<Constant> ReadConstant(absl::string_view bytes, Pool& pool,
                                      const Skeleton* skeleton) {
  Constant constant;
  absl::string_view shape_bytes;
  absl::string_view content;
  const bool is_whole = ForEachRealField(bytes, skeleton, [&](WireField field) {
    if (field.number == kShapeOfTensor.number) shape_bytes = field.payload;
    if (field.number == kTensorContent.number) content = field.payload;
    if (field.number == kDtype.number) {
      constant.dtype = ReadDataType(ConsumeVarint(field.payload).value_or(0));
    }
  });
  if (!is_whole) return Malformed("tensor");

  ShapeProtoReader shape;
  TSHAPE_RETURN_IF_ERROR(shape.ReadFull(shape_bytes));
  constant.shape = pool.Copy(shape.sizes());
  std::optional<int64_t> elements = 1;
  for (const int64_t size : constant.shape) {
    elements = CheckedMul(*elements, size);
    if (!elements) return Invalid("a constant has over 2^63 elements");
  }

  const TensorField list = ListField(constant.dtype);
  if (list == kNoField) return constant;
  if (content.empty()) {
    constant.data = PackedList(bytes, list, pool, skeleton);
    constant.encoding = list == kFloats || list == kDoubles
                            ? Constant::Encoding::kLittleEndian
                            : Constant::Encoding::kVarints;
  } else if (CheckedMul(*elements, BitWidth(constant.dtype) / 8) ==
             static_cast<int64_t>(content.size())) {
    // Other content, such as the "<stripped 4096 bytes>" of a graph saved for
    // viewing, leaves the shape good.
    constant.data = content;
    constant.encoding = Constant::Encoding::kLittleEndian;
  }
  return constant;
}

}  // namespace tshape::tensorflow
