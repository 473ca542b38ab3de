#include "shape/binding/resize_settings.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "shape/analysis/resize/axis_data.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/readings.h"
#include "shape/analysis/resize/request.h"
#include "shape/core/data_type.h"
#include "shape/core/invalid.h"
#include "shape/core/limits.h"
#include "shape/core/sizes.h"
#include "shape/core/status_macros.h"
#include "shape/files/file_bytes.h"
#include "shape/formats/npy.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/graph/resize_vocabulary.h"
#include "shape/graph/semantics.h"
#include "shape/infer/registry.h"

namespace tshape {
namespace {

using resize::Setting;
using resize::Site;

absl::Status Misspelt(const Graph& graph) {
  return Invalid("expected ",
                 graph.semantics.naming == Naming::kByNumber
                     ? "SUBGRAPH:OPERATOR:INPUT=VALUES, as in 0:12:1=4,49,8"
                     : "NODE:INPUT=VALUES, as in flatten:1=4,49,8",
                 ", or an answer to a doubt, as in resize=scale");
}

std::vector<Site> FindNamed(const Graph& graph, absl::string_view name) {
  std::vector<Site> sites;
  for (int32_t id = 0; id < graph.functions.size(); ++id) {
    const std::vector<Node>& nodes = graph.functions[id].nodes;
    for (NodeId node = 0; node < nodes.size(); ++node) {
      if (!name.empty() && nodes[node].name == name)
        sites.emplace_back(FunctionId{id}, node);
    }
  }
  return sites;
}

// The nodes of that name, or the one of those numbers.
absl::StatusOr<std::vector<Site>> ParseSites(const Graph& graph,
                                             absl::string_view text) {
  if (graph.semantics.naming != Naming::kByNumber) {
    std::vector<Site> named = FindNamed(graph, text);
    if (named.empty()) return Invalid("no node is called '", text, "'");
    return named;
  }
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits(':', 1));
  int32_t number = 0;
  NodeId id = 0;
  if (!absl::SimpleAtoi(parts.first, &number) ||
      !absl::SimpleAtoi(parts.second, &id))
    return Misspelt(graph);
  const auto found =
      std::ranges::find(graph.functions, number, &Function::number);
  if (found == graph.functions.end())
    return Invalid("the signature does not run a subgraph ", number);
  if (id < 0 || id >= std::ssize(found->nodes))
    return Invalid("the subgraph has ", found->nodes.size(), " operators");
  return std::vector{
      Site(static_cast<FunctionId>(found - graph.functions.begin()), id)};
}

// `text` is a node, perhaps with an axis after a dot.
absl::Status AddSites(const Graph& graph, absl::string_view text,
                      resize::Answer& answer) {
  int axis = resize::Answer::kEveryAxis;
  if (const size_t dot = text.rfind('.');
      dot != absl::string_view::npos && FindNamed(graph, text).empty()) {
    int number = 0;
    if (absl::SimpleAtoi(text.substr(dot + 1), &number)) {
      axis = number;
      text = text.substr(0, dot);
    }
  }
  TSHAPE_ASSIGN_OR_RETURN(const std::vector<Site> sites,
                          ParseSites(graph, text));
  for (const Site& site : sites) answer.sites.emplace(site, axis);
  return absl::OkStatus();
}

bool IsReading(absl::string_view text) {
  const absl::string_view name =
      text.substr(0, text.find_first_of("0123456789"));
  for (int i = 0; i < static_cast<int>(resize::Convention::kLost); ++i) {
    if (name == NameOf(static_cast<resize::Convention>(i))) return true;
  }
  return false;
}

absl::StatusOr<resize::Answer> ParseAnswer(const Graph& graph,
                                           absl::string_view subject,
                                           absl::string_view reading) {
  resize::Answer answer = {.reading = std::string(reading)};
  if (resize::IsTopic(subject) || subject == resize::kDataTopic) {
    answer.topic = subject;
  } else if (!FindNamed(graph, subject).empty()) {
    TSHAPE_RETURN_IF_ERROR(AddSites(graph, subject, answer));
  } else {
    for (const absl::string_view site : absl::StrSplit(subject, ','))
      TSHAPE_RETURN_IF_ERROR(AddSites(graph, site, answer));
  }
  if (!IsReading(reading))
    return Invalid("'", reading, "' is the name of no reading");
  return answer;
}

std::vector<absl::string_view> ItemsOf(absl::string_view text) {
  return absl::StrSplit(text, absl::ByAnyChar("[](){}, "), absl::SkipEmpty());
}

absl::Status ParseIntegers(absl::string_view text, Setting& setting) {
  for (const absl::string_view item : ItemsOf(text)) {
    int32_t value = 0;
    if (!absl::SimpleAtoi(item, &value))
      return Invalid("'", item, "' is no int32");
    setting.values.push_back(value);
  }
  return setting.values.empty() ? Invalid("it has no values")
                                : absl::OkStatus();
}

absl::Status ParseOption(const Graph& graph, const Node& node,
                         const Registry& registry, absl::string_view text,
                         Setting& setting) {
  const Operator& op = graph.operators[node.op];
  TSHAPE_RETURN_IF_ERROR(ParseIntegers(text, setting));
  const ResizeTraits* traits = registry.TraitsOf(op).resize;
  if (setting.place.option != graph.semantics.resize->padding ||
      (traits != nullptr && traits->pads.exists())) {
    return ValuesOf<int64_t>(
               FindAttribute(node.attributes, setting.place.option))
                   .empty()
               ? Invalid("this ", op.name, " has no such integer option")
               : absl::OkStatus();
  }
  if (traits == nullptr || traits->role != ResizeTraits::Role::kConvolve ||
      !traits->strides.options[2].empty())
    return Invalid("only the padding of a 2-D convolution can be set");
  return setting.values.size() == 4 && std::ranges::min(setting.values) >= 0
             ? absl::OkStatus()
             : Invalid("it takes a top, bottom, left and right, none negative");
}

absl::Status ParseData(const Tensor& tensor, absl::string_view text,
                       Setting& setting) {
  const Constant& constant = *tensor.constant;
  if (tensor.scaled_axis != Tensor::kNoAxis)
    return Invalid(
        "a constant with several quantization scales cannot be replaced");
  if (absl::ConsumePrefix(&text, "@")) {
    TSHAPE_ASSIGN_OR_RETURN(const FileBytes file, OpenFile(std::string(text)));
    TSHAPE_ASSIGN_OR_RETURN(NpyArray array, ReadNpy(file.bytes));
    // Leading axes of 1 are easily added or left out.
    while (array.shape.size() > constant.shape.size() && array.shape[0] == 1)
      array.shape.erase(array.shape.begin());
    while (array.shape.size() < constant.shape.size() &&
           constant.shape.rbegin()[array.shape.size()] == 1)
      array.shape.insert(array.shape.begin(), 1);
    if (array.shape.size() != constant.shape.size() || array.elements.empty()) {
      return Invalid("its shape is ", resize::Bracketed(array.shape),
                     ", but the constant has ", constant.shape.size(),
                     " axes, none empty");
    }
    setting.values = std::move(array.shape);
    setting.numbers = std::move(array.elements);
    return absl::OkStatus();
  }
  for (const absl::string_view item : ItemsOf(text)) {
    if (!absl::SimpleAtod(item, &setting.numbers.emplace_back()))
      return Invalid("'", item, "' is no number");
  }
  setting.values.assign(constant.shape.begin(), constant.shape.end());
  const int64_t count = CheckedProduct(constant.shape).value_or(0);
  return count > 0 && count == std::ssize(setting.numbers)
             ? absl::OkStatus()
             : Invalid("it takes ", count, " numbers, or @FILE.npy");
}

absl::Status ParseInput(const Graph& graph, const Registry& registry,
                        absl::string_view text, Setting& setting) {
  const Function& function = graph.function(setting.place.function);
  const Node& node = function.nodes[setting.place.node];
  const absl::string_view op = graph.operators[node.op].name;
  const int input = setting.place.input;
  if (input < 0 || input >= std::ssize(node.inputs) ||
      node.inputs[input] == kOmittedTensor)
    return Invalid(op, " has no such input");
  const Tensor* tensor = &function.tensors[node.inputs[input]];
  // A file need not give the type or the shape of a tensor that is computed.
  if (tensor->dtype == DataType::kUnknown &&
      registry.TraitsOf(graph.operators[node.op]).size_inputs.Has(node, input))
    return ParseIntegers(text, setting);
  if (!text.starts_with('@') && (tensor->dtype == DataType::kInt32 ||
                                 tensor->dtype == DataType::kInt64)) {
    TSHAPE_RETURN_IF_ERROR(ParseIntegers(text, setting));
    const DeclaredShape shape =
        tensor->constant != nullptr
            ? DeclaredShape{true, tensor->constant->shape}
            : tensor->declared;
    const int64_t count = CheckedProduct(shape.sizes).value_or(-1);
    if (!shape.ranked || count < 0 || count > limits::kElements)
      return Invalid("that input of ", op, " holds no sizes");
    return count == std::ssize(setting.values)
               ? absl::OkStatus()
               : Invalid("it takes ", count, " integers");
  }
  if (tensor->producer != kNoNode) {
    const Node& producer = function.nodes[tensor->producer];
    const ResizeTraits* traits =
        registry.TraitsOf(graph.operators[producer.op]).resize;
    if (traits != nullptr && traits->role == ResizeTraits::Role::kConvert &&
        !producer.inputs.empty() && producer.inputs[0] != kOmittedTensor) {
      tensor = &function.tensors[producer.inputs[0]];
    }
  }
  if (tensor->constant == nullptr)
    return Invalid("that input of ", op, " holds no sizes, and is no constant");
  return ParseData(*tensor, text, setting);
}

absl::Status Add(const Graph& graph, const Registry& registry,
                 absl::string_view text, resize::Request& request) {
  const std::pair<absl::string_view, absl::string_view> sides =
      absl::StrSplit(text, absl::MaxSplits('=', 1));
  const absl::string_view subject = absl::StripAsciiWhitespace(sides.first);
  const absl::string_view value = absl::StripAsciiWhitespace(sides.second);
  const size_t colon = subject.rfind(':');
  const bool is_answer =
      graph.semantics.naming == Naming::kByNumber
          ? std::ranges::count(subject, ':') != 2 ||
                absl::StrContains(subject, ',')
          : colon == absl::string_view::npos || IsReading(value);
  if (is_answer) {
    if (value.empty() || !absl::ascii_isalpha(value[0])) return Misspelt(graph);
    TSHAPE_ASSIGN_OR_RETURN(request.answers.emplace_back(),
                            ParseAnswer(graph, subject, value));
    return absl::OkStatus();
  }
  const absl::string_view operand =
      absl::StripAsciiWhitespace(subject.substr(colon + 1));
  if (operand.empty()) return Misspelt(graph);
  TSHAPE_ASSIGN_OR_RETURN(const std::vector<Site> sites,
                          ParseSites(graph, subject.substr(0, colon)));
  if (sites.size() > 1) return Invalid("several nodes have that name");
  const Site site = sites[0];
  Setting setting = {{site.first, site.second}};
  if (absl::SimpleAtoi(operand, &setting.place.input)) {
    TSHAPE_RETURN_IF_ERROR(ParseInput(graph, registry, value, setting));
  } else {
    setting.place = {site.first, site.second, 0, std::string(operand)};
    const Node& node = graph.function(site.first).nodes[site.second];
    TSHAPE_RETURN_IF_ERROR(ParseOption(graph, node, registry, value, setting));
  }
  if (std::ranges::count(request.settings, setting.place, &Setting::place) != 0)
    return Invalid(Label(graph, setting.place), " is set twice");
  request.settings.push_back(std::move(setting));
  return absl::OkStatus();
}

}  // namespace

absl::Status AddSetting(const Graph& graph, const Registry& registry,
                        absl::string_view text, resize::Request& request) {
  const absl::Status status = Add(graph, registry, text, request);
  if (status.ok()) return absl::OkStatus();
  return {status.code(),
          absl::StrCat("setting '", text, "': ", status.message())};
}

}  // namespace tshape
