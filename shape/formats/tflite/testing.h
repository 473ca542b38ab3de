#ifndef SHAPE_FORMATS_TFLITE_TESTING_H_
#define SHAPE_FORMATS_TFLITE_TESTING_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"

namespace tshape::tflite {

// The JSON of a model, from the fields of its only subgraph and further fields
// of its own.
std::string JsonModel(absl::string_view subgraph, absl::string_view rest = "");

// The JSON of a model of one operator, from the fields of its code and its own.
std::string JsonOperator(absl::string_view code, absl::string_view op);

// "[1,2,3]".
std::string JsonBytes(absl::string_view bytes);

// "axis=1 padding='SAME' type=int32 sizes=2,3 none=", with floats as "0.5f".
std::string Describe(absl::Span<const Attribute> attributes);

// The attributes of the entry's first node, or "error: " and a message.
std::string DescribeFirstNode(const absl::StatusOr<Graph>& graph);

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_TESTING_H_
