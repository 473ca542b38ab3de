#ifndef SHAPE_FORMATS_TENSORFLOW_SIGNATURE_DEF_H_
#define SHAPE_FORMATS_TENSORFLOW_SIGNATURE_DEF_H_

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/formats/tensorflow/model_file.h"
#include "shape/graph/signature_listing.h"
#include "shape/schema/tf_object_graph.upb.h"
#include "shape/schema/tf_tensor.upb.h"

namespace tshape::tensorflow {

// Inputs and outputs come sorted by key.
absl::StatusOr<ListedSignature> ReadSignature(const NamedSignature& signature);

// A null `shape` is taken for an unknown rank.
absl::StatusOr<ListedValue> ListedTensor(
    absl::string_view name, int dtype, std::optional<absl::string_view> shape);

// The Python class of a type spec, such as "RaggedTensorSpec".
std::string TypeSpecName(const tf_TypeSpecProto* spec);

// Gives a sparse tensor the specs of its three parts.
void MakeSparse(ListedValue& tensor);

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_SIGNATURE_DEF_H_
