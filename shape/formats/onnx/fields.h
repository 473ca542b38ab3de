#ifndef SHAPE_FORMATS_ONNX_FIELDS_H_
#define SHAPE_FORMATS_ONNX_FIELDS_H_

#include <cstdint>
#include <optional>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "shape/core/invalid.h"
#include "shape/core/wire.h"

// The fields of ONNX's messages. Each is given by its tag, which holds its wire
// type too, because protobuf passes over a field of another type.
namespace tshape::onnx {

using Tag = uint64_t;

constexpr Tag MakeTag(uint64_t number, WireType type) {
  return number << 3 | static_cast<uint64_t>(type);
}
constexpr Tag Bytes(int number) {
  return MakeTag(number, WireType::kDelimited);
}
constexpr Tag Varint(int number) { return MakeTag(number, WireType::kVarint); }
constexpr Tag Fixed32(int number) {
  return MakeTag(number, WireType::kFixed32);
}
constexpr uint64_t NumberOf(Tag tag) { return tag >> 3; }
inline Tag TagOf(const WireField& field) {
  return MakeTag(field.number, field.type);
}

namespace model_proto {
inline constexpr Tag kIrVersion = Varint(1);
inline constexpr Tag kGraph = Bytes(7);
inline constexpr Tag kOpset = Bytes(8);
inline constexpr Tag kTraining = Bytes(20);
inline constexpr Tag kFunction = Bytes(25);
}  // namespace model_proto

namespace opset_proto {
inline constexpr Tag kDomain = Bytes(1);
inline constexpr Tag kVersion = Varint(2);
}  // namespace opset_proto

namespace function_proto {
inline constexpr Tag kName = Bytes(1);
inline constexpr Tag kInput = Bytes(4);
inline constexpr Tag kOutput = Bytes(5);
inline constexpr Tag kNode = Bytes(7);
inline constexpr Tag kOpset = Bytes(9);
inline constexpr Tag kDomain = Bytes(10);
inline constexpr Tag kDefault = Bytes(11);
inline constexpr Tag kValueInfo = Bytes(12);
inline constexpr Tag kOverload = Bytes(13);
}  // namespace function_proto

namespace graph_proto {
inline constexpr Tag kNode = Bytes(1);
inline constexpr Tag kName = Bytes(2);
inline constexpr Tag kInitializer = Bytes(5);
inline constexpr Tag kDocString = Bytes(10);
inline constexpr Tag kInput = Bytes(11);
inline constexpr Tag kOutput = Bytes(12);
inline constexpr Tag kValueInfo = Bytes(13);
inline constexpr Tag kSparseInitializer = Bytes(15);
}  // namespace graph_proto

namespace node_proto {
inline constexpr Tag kInput = Bytes(1);
inline constexpr Tag kOutput = Bytes(2);
inline constexpr Tag kName = Bytes(3);
inline constexpr Tag kOpType = Bytes(4);
inline constexpr Tag kAttribute = Bytes(5);
inline constexpr Tag kDomain = Bytes(7);
inline constexpr Tag kOverload = Bytes(8);
}  // namespace node_proto

namespace attribute_proto {
inline constexpr Tag kName = Bytes(1);
inline constexpr Tag kFloat = Fixed32(2);
inline constexpr Tag kInt = Varint(3);
inline constexpr Tag kString = Bytes(4);
inline constexpr Tag kTensor = Bytes(5);
inline constexpr Tag kGraph = Bytes(6);
inline constexpr Tag kFloats = Fixed32(7);
inline constexpr Tag kPackedFloats = Bytes(7);
inline constexpr Tag kInts = Varint(8);
inline constexpr Tag kPackedInts = Bytes(8);
inline constexpr Tag kStrings = Bytes(9);
inline constexpr Tag kTensors = Bytes(10);
inline constexpr Tag kGraphs = Bytes(11);
inline constexpr Tag kTypeProto = Bytes(14);
inline constexpr Tag kType = Varint(20);
inline constexpr Tag kReference = Bytes(21);
inline constexpr Tag kSparseTensor = Bytes(22);
inline constexpr Tag kSparseTensors = Bytes(23);
}  // namespace attribute_proto

namespace tensor_proto {
inline constexpr Tag kDims = Varint(1);
inline constexpr Tag kPackedDims = Bytes(1);
inline constexpr Tag kDataType = Varint(2);
inline constexpr Tag kFloats = Bytes(4);
inline constexpr Tag kInt32s = Bytes(5);
inline constexpr Tag kStrings = Bytes(6);
inline constexpr Tag kInt64s = Bytes(7);
inline constexpr Tag kName = Bytes(8);
inline constexpr Tag kRawData = Bytes(9);
inline constexpr Tag kDoubles = Bytes(10);
inline constexpr Tag kUint64s = Bytes(11);
inline constexpr Tag kExternalData = Bytes(13);
inline constexpr Tag kDataLocation = Varint(14);
}  // namespace tensor_proto

namespace sparse_proto {
inline constexpr Tag kValues = Bytes(1);
inline constexpr Tag kIndices = Bytes(2);
inline constexpr Tag kDims = Varint(3);
inline constexpr Tag kPackedDims = Bytes(3);
}  // namespace sparse_proto

// StringStringEntryProto.
namespace entry_proto {
inline constexpr Tag kKey = Bytes(1);
inline constexpr Tag kValue = Bytes(2);
}  // namespace entry_proto

namespace value_info_proto {
inline constexpr Tag kName = Bytes(1);
inline constexpr Tag kType = Bytes(2);
}  // namespace value_info_proto

namespace type_proto {
inline constexpr Tag kTensor = Bytes(1);
inline constexpr Tag kSequence = Bytes(4);
inline constexpr Tag kMap = Bytes(5);
inline constexpr Tag kSparseTensor = Bytes(8);
inline constexpr Tag kOptional = Bytes(9);
// Of a tensor's type.
inline constexpr Tag kElementType = Varint(1);
inline constexpr Tag kShape = Bytes(2);
// Of a sequence's or an optional's.
inline constexpr Tag kItemType = Bytes(1);
// Of a map's.
inline constexpr Tag kValueType = Bytes(2);
}  // namespace type_proto

// TensorShapeProto and its Dimension.
namespace shape_proto {
inline constexpr Tag kDim = Bytes(1);
inline constexpr Tag kDimValue = Varint(1);
inline constexpr Tag kDimParam = Bytes(2);
}  // namespace shape_proto

inline absl::Status Malformed(absl::string_view what) {
  return Invalid("the model has a malformed ", what,
                 "; the file may be truncated or corrupt");
}

// Calls `visit` with the tag and the payload of each field of a `what`.
template <typename Visit>
absl::Status ReadFields(absl::string_view message, const char* what,
                        Visit visit) {
  const bool is_whole = ForEachField(message, [&](const WireField& field) {
    visit(TagOf(field), field.payload);
  });
  return is_whole ? absl::OkStatus() : Malformed(what);
}

// The payload of the last such field, which is the one that counts; else empty.
inline absl::string_view LastPayload(absl::string_view message, Tag tag) {
  absl::string_view last;
  ForEachField(message, [&](const WireField& field) {
    if (TagOf(field) == tag) last = field.payload;
  });
  return last;
}

inline int64_t IntegerOf(absl::string_view payload) {
  return static_cast<int64_t>(ConsumeVarint(payload).value_or(0));
}

// Takes one integer or a packed list. False if that is malformed.
template <typename List>
bool AppendIntegers(absl::string_view payload, List& integers) {
  while (const std::optional<uint64_t> value = ConsumeVarint(payload))
    integers.push_back(static_cast<int64_t>(*value));
  return payload.empty();
}

}  // namespace tshape::onnx

#endif  // SHAPE_FORMATS_ONNX_FIELDS_H_
