#ifndef SHAPE_FORMATS_TENSORFLOW_TEST_SUPPORT_H_
#define SHAPE_FORMATS_TENSORFLOW_TEST_SUPPORT_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"

// Small models in few words, and what was read from them as text.
namespace tshape::tensorflow {

// Text format for nodes that are written one to a line, or between semicolons:
//
//   sum = AddN(a, b:1, ^c) N{i: 2} T{type: DT_INT32}
//
// A node without attributes gets T and dtype of DT_FLOAT.
std::string Nodes(absl::string_view lines, absl::string_view field = "node");

// A library's entry for a function of float32 `inputs` (a comma-separated list)
// and one output, `result`. `more` is further text for the FunctionDef.
std::string FunctionText(absl::string_view name, absl::string_view inputs,
                         absl::string_view lines, absl::string_view result,
                         absl::string_view more = "");

// Reads text, which the graph then keeps alive.
absl::StatusOr<Graph> ReadText(std::string text,
                               const ReadOptions& options = {});

// "inputs -> outputs", then " ^target" for each target; or the error.
std::string PortsText(const absl::StatusOr<Graph>& graph);

// Such as "sum(a:0, b:1, ^c) -> int32".
std::string NodeText(const Function& function, absl::string_view name);

const Node& NodeNamed(const Function& function, absl::string_view name);

// Values between commas, with a shape as "[2,-1]" or "*".
std::string ValuesText(const Attribute* attribute);
std::string ShapeText(DeclaredShape shape);

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_TEST_SUPPORT_H_
