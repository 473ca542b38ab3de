#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/string_view.h"
#include "bench/models/formats.h"
#include "bench/models/model_file.h"
#include "bench/models/network.h"
#include "shape/prototext/to_wire.h"

namespace tshape::bench {
namespace {

// In the order of Op. $y is the result, $x the inputs and $f the callee; $c is
// the channels, $n the trips and $W a window's attributes. $K, $B and $M hold
// the elements of a kernel, a bias and a matrix.
constexpr absl::string_view kSteps[] = {
    R"(
  node { op_type: "Constant" output: "$y_k" attribute { name: "value" type: TENSOR t { data_type: 1 dims: [$c, $c, 3, 3] $K } } }
  node { op_type: "Transpose" $x output: "$y_i" attribute { name: "perm" type: INTS ints: [0, 3, 1, 2] } }
  node { op_type: "Conv" input: ["$y_i", "$y_k"] output: "$y_o" $W }
  node { op_type: "Transpose" input: "$y_o" output: "$y" attribute { name: "perm" type: INTS ints: [0, 2, 3, 1] } })",
    R"(
  node { op_type: "Transpose" $x output: "$y_i" attribute { name: "perm" type: INTS ints: [0, 3, 1, 2] } }
  node { op_type: "MaxPool" input: "$y_i" output: "$y_o" $W }
  node { op_type: "Transpose" input: "$y_o" output: "$y" attribute { name: "perm" type: INTS ints: [0, 2, 3, 1] } })",
    R"(
  node { op_type: "Constant" output: "$y_k" attribute { name: "value" type: TENSOR t { data_type: 1 dims: $c $B } } }
  node { op_type: "Add" $x input: "$y_k" output: "$y" })",
    R"(
  node { op_type: "Tanh" $x output: "$y" })",
    R"(
  node { op_type: "Add" $x output: "$y" })",
    R"(
  node { op_type: "Concat" $x output: "$y" attribute { name: "axis" type: INT i: 0 } })",
    R"(
  node { op_type: "Shape" $x output: "$y_s" }
  node { op_type: "Reshape" $x input: "$y_s" output: "$y" })",
    R"(
  node { op_type: "Transpose" $x output: "$y" attribute { name: "perm" type: INTS ints: [0, 2, 1, 3] } })",
    R"(
  node { op_type: "Constant" output: "$y_k" attribute { name: "value" type: TENSOR t { data_type: 1 dims: [$c, $c] $M } } }
  node { op_type: "MatMul" $x input: "$y_k" output: "$y" })",
    R"(
  node { domain: "local" op_type: "f$f" $x output: "$y" })",
    R"(
  node { op_type: "Constant" output: "$y_k" attribute { name: "value_int" type: INT i: $n } }
  node { op_type: "Loop" input: ["$y_k", ""] $x output: "$y" attribute { name: "body" type: GRAPH g {
    name: "body"
    input { name: "$y_trip" type { tensor_type { elem_type: 7 shape {} } } }
    input { name: "$y_go" type { tensor_type { elem_type: 9 shape {} } } }
    input { name: "$y_i" }
    node { domain: "local" op_type: "f$f" input: "$y_i" output: "$y_o" }
    output { name: "$y_go" }
    output { name: "$y_o" } } } })"};
static_assert(std::size(kSteps) == static_cast<size_t>(Op::kLoop) + 1);

constexpr absl::string_view kWindow = R"(
    attribute { name: "kernel_shape" type: INTS ints: [3, 3] }
    attribute { name: "pads" type: INTS ints: [1, 1, 1, 1] }
    attribute { name: "strides" type: INTS ints: [$s, $s] })";

constexpr absl::string_view kOpsets =
    R"(opset_import { version: 17 } opset_import { domain: "local" version: 1 })";

// Large ones are in a data file, which is not written.
std::string Floats(int64_t count) {
  const int64_t bytes = count * int64_t{sizeof(float)};
  if (bytes < ModelFile::kLeastHole)
    return absl::StrCat("raw_data: '", std::string(bytes, '?'), "'");
  return "data_location: EXTERNAL external_data { key: 'location' value: 'w' }";
}

std::string Nodes(const Routine& routine, int64_t channels) {
  std::string text;
  int value = routine.parameters;
  for (const Step& step : routine.steps) {
    std::string inputs;
    for (const int input : step.inputs)
      absl::StrAppend(&inputs, "input: 'v", input, "' ");
    text += absl::StrReplaceAll(
        kSteps[static_cast<int>(step.op)],
        {{"$y", absl::StrCat("v", value++)},
         {"$x", inputs},
         {"$f", absl::StrCat(step.callee)},
         {"$c", absl::StrCat(channels)},
         {"$n", absl::StrCat(kTrips)},
         {"$W",
          absl::StrReplaceAll(kWindow, {{"$s", absl::StrCat(step.stride)}})},
         {"$K", Floats(channels * channels * 3 * 3)},
         {"$B", Floats(channels)},
         {"$M", Floats(channels * channels)}});
  }
  return text;
}

}  // namespace

ModelFile ToOnnx(const Network& network) {
  const auto port = [&](absl::string_view field, int value) {
    return absl::StrCat(" ", field, " { name: 'v", value,
                        "' type { tensor_type { elem_type: 1 shape { dim {} "
                        "dim {} dim {} dim { dim_value: ",
                        network.channels, " } } } } }");
  };
  const Routine& entry = network.routines[0];
  std::string text = absl::StrCat("ir_version: 8 graph { name: 'main'",
                                  Nodes(entry, network.channels));
  for (int value = 0; value < entry.parameters; ++value)
    text += port("input", value);
  for (const int value : entry.results) text += port("output", value);
  absl::StrAppend(&text, "} ", kOpsets);
  for (size_t i = 1; i < network.routines.size(); ++i) {
    const Routine& routine = network.routines[i];
    absl::StrAppend(&text, " functions { domain: 'local' name: 'f", i,
                    "' input: 'v0' output: 'v", routine.results[0], "'",
                    Nodes(routine, network.channels), kOpsets, "}");
  }
  return {.bytes = TextToWire(text, "onnx.ModelProto").value()};
}

}  // namespace tshape::bench
