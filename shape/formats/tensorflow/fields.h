#ifndef SHAPE_FORMATS_TENSORFLOW_FIELDS_H_
#define SHAPE_FORMATS_TENSORFLOW_FIELDS_H_

#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/core/wire.h"

// The fields of TensorFlow's messages that are read or written without upb.

namespace tshape::tensorflow {

struct FieldName {
  int number;
  absl::string_view name;
};

// Of a delimited field whose number is below 16.
constexpr uint8_t TagOf(FieldName field) {
  return field.number << 3 | static_cast<int>(WireType::kDelimited);
}

// A map's entry.
inline constexpr FieldName kKey = {1, "key"};
inline constexpr FieldName kValue = {2, "value"};
// SavedModel, MetaGraphDef and SavedObjectGraph.
inline constexpr FieldName kMetaGraphs = {2, "meta_graphs"};
inline constexpr FieldName kGraphDef = {2, "graph_def"};
inline constexpr FieldName kSignatureDef = {5, "signature_def"};
inline constexpr FieldName kConcreteFunctions = {2, "concrete_functions"};
// SignatureDef, TensorInfo and its CompositeTensor.
inline constexpr FieldName kInputs = {1, "inputs"};
inline constexpr FieldName kOutputs = {2, "outputs"};
inline constexpr FieldName kTensorShape = {3, "tensor_shape"};
inline constexpr FieldName kCompositeTensor = {5, "composite_tensor"};
inline constexpr FieldName kComponents = {2, "components"};
// GraphDef, VersionDef, FunctionDefLibrary, FunctionDef and NodeDef.
inline constexpr FieldName kNode = {1, "node"};
inline constexpr FieldName kLibrary = {2, "library"};
inline constexpr FieldName kVersions = {4, "versions"};
inline constexpr FieldName kProducer = {1, "producer"};
inline constexpr FieldName kFunction = {1, "function"};
inline constexpr FieldName kSignature = {1, "signature"};
inline constexpr FieldName kNodeDef = {3, "node_def"};
inline constexpr FieldName kOp = {2, "op"};
inline constexpr FieldName kInput = {3, "input"};
inline constexpr FieldName kAttr = {5, "attr"};
// A NodeDef's, a TensorInfo's and an OpDef's.
inline constexpr FieldName kName = {1, "name"};
// AttrValue and its ListValue.
inline constexpr FieldName kList = {1, "list"};
inline constexpr FieldName kShape = {7, "shape"};
inline constexpr FieldName kTensor = {8, "tensor"};
inline constexpr FieldName kListFunc = {9, "func"};
inline constexpr FieldName kFunc = {10, "func"};
// TensorProto.
inline constexpr FieldName kDtype = {1, "dtype"};
inline constexpr FieldName kShapeOfTensor = {2, "tensor_shape"};
inline constexpr FieldName kTensorContent = {4, "tensor_content"};

// TensorShapeProto and its Dim.
inline constexpr FieldName kDim = {2, "dim"};
inline constexpr FieldName kUnknownRank = {3, "unknown_rank"};
inline constexpr FieldName kSize = {1, "size"};

inline absl::string_view FunctionName(absl::string_view function_def) {
  return FindPayload(FindPayload(function_def, kSignature.number),
                     kName.number);
}

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_FIELDS_H_
