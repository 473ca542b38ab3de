#ifndef SHAPE_FORMATS_TFLITE_SIGNATURES_H_
#define SHAPE_FORMATS_TFLITE_SIGNATURES_H_

#include <cstddef>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/graph/graph.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {

using TensorMaps = flatbuffers::Vector<flatbuffers::Offset<fb::TensorMap>>;

absl::Status CheckTensorMap(const fb::TensorMap& map, size_t tensor_count);

// The signature named `key`. If `key` is empty: "serving_default", else the
// first signature of subgraph 0, else null.
absl::StatusOr<const fb::SignatureDef*> FindSignature(const fb::Model& model,
                                                      absl::string_view key);

// Fills in the inputs and outputs of `graph`, whose entry has been read.
// `signature` may be null.
absl::Status NamePorts(const fb::SignatureDef* signature, Graph& graph);

// Each name is an output's, a tensor's, or "subgraph:tensor".
absl::Status ReplaceOutputs(absl::Span<const std::string> names, Graph& graph);

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_SIGNATURES_H_
