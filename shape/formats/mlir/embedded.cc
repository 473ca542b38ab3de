#include "shape/formats/mlir/embedded.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/core/pool.h"
#include "shape/core/status_macros.h"
#include "shape/formats/mlir/attributes.h"
#include "shape/formats/mlir/builder.h"
#include "shape/formats/mlir/choose_lowering.h"
#include "shape/formats/mlir/dialect.h"
#include "shape/formats/mlir/file.h"
#include "shape/formats/mlir/lowerings.h"
#include "shape/formats/mlir/opening.h"
#include "shape/formats/mlir/tensor_types.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/mlir_types/parser.h"

namespace tshape::mlir {
namespace {

struct Carrier {
  absl::string_view op;
  absl::string_view attribute;
  absl::string_view entry;
  // Whether the runtime holds the inputs to the types of the arguments. All the
  // module's types then hold, whatever the model is given.
  bool checks_inputs;
  // If not, an empty one is no fault.
  bool needs_module;
};

constexpr Carrier kCarriers[] = {
    {"XlaCallModule", "module", "main", true, true},
    {"_XlaHostComputeMlir", "host_mlir_module", "host_func", false, false},
};

const Carrier* CarrierFor(const Operator& op) {
  const Carrier* found = std::ranges::find(kCarriers, op.name, &Carrier::op);
  return op.dialect == kTensorFlowDialect && found != std::end(kCarriers)
             ? found
             : nullptr;
}

template <typename T>
absl::Span<const T> ListOf(const Node& node, absl::string_view name) {
  return ValuesOf<T>(FindAttribute(node.attributes, name));
}

Host HostOf(const Node& node) {
  constexpr int64_t kFirstVersionWithAssertions = 7;
  const auto version = ListOf<int64_t>(node, "version");
  const auto disabled = ListOf<absl::string_view>(node, "disabled_checks");
  return {.functions = ListOf<FunctionId>(node, "function_list"),
          .skips_shape_assertions =
              (!version.empty() && version[0] < kFirstVersionWithAssertions) ||
              std::ranges::count(disabled, "shape_assertions") != 0};
}

// Builds a function of the node's inputs that calls the module's entry. Before
// the inputs, that may take the platform's number and, up to version 4, sizes.
// It may take and give tokens anywhere.
class Adapter {
 public:
  Adapter(const Carrier& carrier, const Node& node, Builder& builder)
      : carrier_(carrier), node_(node), builder_(builder) {}

  absl::StatusOr<Function> Around(FunctionId id, const Type& type) && {
    const Function& callee = builder_.graph().function(id);
    std::vector<TensorId> arguments;
    // Of the arguments that are no tokens.
    std::vector<size_t> positions;
    for (const Type* input : type.inputs()) {
      if (!IsToken(*input)) positions.push_back(arguments.size());
      Tensor argument = TensorOfType(*input);
      argument.name = pool_.CopyText(absl::StrCat("%arg", arguments.size()));
      arguments.push_back(Add(argument));
    }
    const auto sizes = ListOf<absl::string_view>(node_, "dim_args_spec");
    const auto tokens = std::ranges::count_if(
        type.results(), [](const Type* result) { return IsToken(*result); });
    if (positions.size() < sizes.size() + node_.inputs.size() ||
        type.results().size() != tokens + node_.outputs.size()) {
      return absl::InvalidArgumentError(
          "its entry does not take the node's inputs and give its outputs");
    }
    const size_t first_input = positions.size() - node_.inputs.size();
    for (size_t i = first_input; i < positions.size(); ++i) {
      TensorId& argument = arguments[positions[i]];
      adapter_.parameters.push_back(argument);
      if (carrier_.checks_inputs) argument = Checked(argument);
    }
    for (size_t i = 0; i < sizes.size(); ++i) {
      TensorId& argument = arguments[positions[first_input - sizes.size() + i]];
      TSHAPE_ASSIGN_OR_RETURN(
          argument, SizeAt(sizes[i], adapter_.tensors[argument].dtype));
    }

    std::vector<TensorId> results;
    for (const Type* result : type.results()) {
      results.push_back(Add({.producer = next_node()}));
      if (!IsToken(*result)) adapter_.results.push_back(results.back());
    }
    adapter_.name = callee.name;
    adapter_.nodes.push_back(
        {.name = callee.name,
         .op = builder_.OperatorNamed(kMlirDialect, "func.call"),
         .kind = NodeKind::kCall,
         .inputs = pool_.Copy(arguments),
         .outputs = pool_.Copy(results),
         .attributes = carrier_.checks_inputs
                           ? TrustingWrittenTypes(true, pool_)
                           : absl::Span<const Attribute>(),
         .regions = {pool_.New(id), 1}});
    return std::move(adapter_);
  }

 private:
  NodeId next_node() const {
    return static_cast<NodeId>(adapter_.nodes.size());
  }

  TensorId Add(const Tensor& tensor) {
    adapter_.tensors.push_back(tensor);
    return static_cast<TensorId>(adapter_.tensors.size() - 1);
  }

  TensorId Apply(int32_t op, absl::string_view label, TensorId input,
                 DataType dtype, absl::Span<const Attribute> attributes) {
    const TensorId output = Add({.dtype = dtype, .producer = next_node()});
    adapter_.nodes.push_back(
        {.name = pool_.CopyText(absl::StrCat(label, next_node())),
         .op = op,
         .inputs = {pool_.New(input), 1},
         .outputs = {pool_.New(output), 1},
         .attributes = pool_.Copy(attributes)});
    return output;
  }

  TensorId Checked(TensorId input) {
    const Tensor tensor = adapter_.tensors[input];
    return Apply(builder_.OperatorNamed(kTensorFlowDialect, "EnsureShape"),
                 "input", input, tensor.dtype,
                 {SingleAttribute("shape", tensor.declared, pool_)});
  }

  // "1.0" is the size of the second input's first axis.
  absl::StatusOr<TensorId> SizeAt(absl::string_view place, DataType dtype) {
    const std::pair<absl::string_view, absl::string_view> parts =
        absl::StrSplit(place, absl::MaxSplits('.', 1));
    size_t input = 0;
    int64_t axis = 0;
    if (!absl::SimpleAtoi(parts.first, &input) ||
        !absl::SimpleAtoi(parts.second, &axis) ||
        input >= adapter_.parameters.size()) {
      return absl::InvalidArgumentError("dim_args_spec names no input's axis");
    }
    const TensorId size =
        Apply(builder_.OperatorNamed(kHloDialect, "get_dimension_size"), "size",
              adapter_.parameters[input], DataType::kInt32,
              {SingleAttribute("dimension", axis, pool_)});
    return Apply(builder_.OperatorNamed(kHloDialect, "convert"), "size", size,
                 dtype, {});
  }

  const Carrier& carrier_;
  const Node& node_;
  Builder& builder_;
  Pool& pool_ = builder_.pool();
  Function adapter_{.runs_every_node = true};
};

absl::Status Open(const Carrier& carrier, absl::string_view module, Node& node,
                  Graph& graph) {
  if (!OpensAsMlir(module))
    return absl::InvalidArgumentError("it is neither MLIR text nor bytecode");
  TSHAPE_ASSIGN_OR_RETURN(const File file, File::Parse(module, carrier.entry));
  TSHAPE_ASSIGN_OR_RETURN(const Entry entry, file.ChooseEntry(carrier.entry));
  Builder builder(entry.part->module, entry.part->symbols, LoweringOf, graph,
                  HostOf(node));
  const FunctionId callee = builder.Declare(*entry.symbol);
  TSHAPE_RETURN_IF_ERROR(builder.Finish());
  TSHAPE_ASSIGN_OR_RETURN(
      Function adapter,
      Adapter(carrier, node, builder).Around(callee, *entry.symbol->type));
  adapter.number = static_cast<int32_t>(graph.functions.size());
  node.kind = NodeKind::kCall;
  node.regions = {graph.pool->New(FunctionId{adapter.number}), 1};
  graph.functions.push_back(std::move(adapter));
  return absl::OkStatus();
}

}  // namespace

void OpenEmbeddedModules(Graph& graph) {
  if (std::ranges::none_of(graph.operators, CarrierFor)) return;
  int64_t budget = limits::kEmbeddedExpansion * std::ssize(graph.source);
  // Modules inside those that are added here stay closed.
  for (size_t i = 0, count = graph.functions.size(); i < count; ++i) {
    for (Node& node : graph.functions[i].nodes) {
      const Carrier* carrier = CarrierFor(graph.operators[node.op]);
      if (carrier == nullptr || node.kind != NodeKind::kOperator) continue;
      const auto module = ListOf<absl::string_view>(node, carrier->attribute);
      if (module.size() != 1 || (module[0].empty() && !carrier->needs_module))
        continue;
      budget -= std::ssize(module[0]);
      const size_t before = graph.functions.size();
      const absl::Status status =
          budget >= 0 ? Open(*carrier, module[0], node, graph)
                      : absl::ResourceExhaustedError(
                            "too many nodes share their modules");
      if (status.ok()) continue;
      graph.functions.resize(before);
      graph.warnings.push_back(absl::StrCat(
          "the module of ", node.name, " is not followed: ", status.message()));
    }
  }
}

}  // namespace tshape::mlir
