#include "shape/formats/tensorflow/test_support.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/formats/tensorflow/reader.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/testing/seed.h"

namespace tshape::tensorflow {
namespace {

std::vector<absl::string_view> Words(absl::string_view text) {
  return absl::StrSplit(text, absl::ByAnyChar(", ="), absl::SkipEmpty());
}

std::string Attributes(absl::string_view text) {
  if (text.empty()) text = "T{type: DT_FLOAT} dtype{type: DT_FLOAT}";
  std::string out;
  int depth = 0;
  bool in_name = false;
  for (const char c : text) {
    if (depth == 0 && c == ' ') continue;
    if (depth == 0 && !std::exchange(in_name, c != '{')) out += "attr { key: '";
    if (c == '{' && depth++ == 0) out += "' value ";
    out += c;
    if (c == '}' && --depth == 0) out += " } ";
  }
  return out;
}

std::string Text(int64_t value) { return absl::StrCat(value); }
std::string Text(double value) { return absl::StrCat(value); }
std::string Text(absl::string_view value) {
  return absl::StrCat("'", value, "'");
}
std::string Text(DataType type) { return std::string(DataTypeName(type)); }
std::string Text(DeclaredShape shape) { return ShapeText(shape); }
std::string Text(const Constant& constant) {
  return Text(constant.dtype) + ShapeText({true, constant.shape});
}
std::string Text(FunctionId id) {
  return absl::StrCat("#", static_cast<int32_t>(id));
}

}  // namespace

std::string Nodes(absl::string_view lines, absl::string_view field) {
  std::string text;
  for (const absl::string_view line :
       absl::StrSplit(lines, absl::ByAnyChar(";\n"), absl::SkipWhitespace())) {
    const std::vector<absl::string_view> parts =
        absl::StrSplit(line, absl::ByAnyChar("()"));
    const std::vector<absl::string_view> head = Words(parts.at(0));
    absl::StrAppend(&text, field, " { name: '", head.at(0), "' op: '",
                    head.at(1), "' ");
    for (const absl::string_view input : Words(parts.at(1))) {
      absl::StrAppend(&text, "input: '", input, "' ");
    }
    absl::StrAppend(&text, Attributes(absl::StripAsciiWhitespace(parts.at(2))),
                    "}\n");
  }
  return text;
}

std::string FunctionText(absl::string_view name, absl::string_view inputs,
                         absl::string_view lines, absl::string_view result,
                         absl::string_view more) {
  std::string text = absl::StrCat("function { signature { name: '", name, "'");
  for (const absl::string_view input : Words(inputs)) {
    absl::StrAppend(&text, " input_arg { name: '", input, "' type: DT_FLOAT }");
  }
  absl::StrAppend(&text, " output_arg { name: 'out' type: DT_FLOAT } }\n",
                  Nodes(lines, "node_def"), "ret { key: 'out' value: '", result,
                  "' } ", more, "}\n");
  return text;
}

absl::StatusOr<Graph> ReadText(std::string text, const ReadOptions& options) {
  const auto bytes = std::make_shared<const std::string>(
      AsSeed("tensorflow", std::move(text)));
  absl::StatusOr<Graph> graph = Read(*bytes, options);
  if (graph.ok()) graph->owners.push_back(bytes);
  return graph;
}

std::string PortsText(const absl::StatusOr<Graph>& graph) {
  if (!graph.ok()) return std::string(graph.status().message());
  std::vector<std::string> words;
  for (const Port& port : graph->inputs) words.emplace_back(port.name);
  words.emplace_back("->");
  for (const Port& port : graph->outputs) words.emplace_back(port.name);
  for (const NodeId id : graph->entry().targets) {
    words.push_back(absl::StrCat("^", graph->entry().nodes[id].name));
  }
  return absl::StrJoin(words, " ");
}

const Node& NodeNamed(const Function& function, absl::string_view name) {
  return function.nodes.at(
      std::ranges::find(function.nodes, name, &Node::name) -
      function.nodes.begin());
}

std::string NodeText(const Function& function, absl::string_view name) {
  const Node& node = NodeNamed(function, name);
  std::vector<std::string> inputs;
  for (const TensorId id : node.inputs) {
    const Tensor& tensor = function.tensors[id];
    if (tensor.producer == kNoNode) {
      inputs.emplace_back(tensor.name);
      continue;
    }
    const Node& from = function.nodes[tensor.producer];
    inputs.push_back(absl::StrCat(
        from.name, ":",
        std::ranges::find(from.outputs, id) - from.outputs.begin()));
  }
  for (const NodeId id : node.control_inputs) {
    inputs.push_back(absl::StrCat("^", function.nodes[id].name));
  }
  std::string text =
      absl::StrCat(name, "(", absl::StrJoin(inputs, ", "), ") ->");
  for (const TensorId id : node.outputs) {
    absl::StrAppend(&text, " ", Text(function.tensors[id].dtype));
  }
  return text;
}

std::string ShapeText(DeclaredShape shape) {
  return shape.ranked ? absl::StrCat("[", absl::StrJoin(shape.sizes, ","), "]")
                      : "*";
}

std::string ValuesText(const Attribute* attribute) {
  if (attribute == nullptr) return "absent";
  std::vector<std::string> items;
  std::visit(
      [&](const auto& values) {
        if constexpr (requires { values.begin(); }) {
          for (const auto& value : values) items.push_back(Text(value));
        }
      },
      attribute->values);
  return absl::StrJoin(items, ",");
}

}  // namespace tshape::tensorflow
