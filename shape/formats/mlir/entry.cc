#include "shape/formats/mlir/entry.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/core/pool.h"
#include "shape/core/status_macros.h"
#include "shape/formats/mlir/attributes.h"
#include "shape/formats/mlir/builder.h"
#include "shape/formats/mlir/dialect.h"
#include "shape/formats/mlir/jax_export.h"
#include "shape/formats/mlir/symbols.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/formats/mlir/tensor_types.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/mlir_types/parser.h"

namespace tshape::mlir {
namespace {

constexpr absl::string_view kBoundInput = "tf_saved_model.bound_input";

absl::string_view NameIn(absl::Span<const Attr> attributes) {
  const Attr* path = FindAttr(attributes, "tf_saved_model.index_path");
  if (path != nullptr && !path->items.empty() &&
      path->items.back().kind == Attr::Kind::kString) {
    return path->items.back().text;
  }
  for (const absl::string_view name :
       {"tf._user_specified_name", "jax.arg_info", "mhlo.name", "loc"}) {
    if (const Attr* found = FindAttr(attributes, name)) return found->text;
  }
  return "";
}

// Such a name would hide the argument that has it by its position.
bool IsPositional(absl::string_view name) {
  return absl::ConsumePrefix(&name, "arg") && !name.empty() &&
         std::ranges::all_of(name, absl::ascii_isdigit);
}

std::vector<absl::string_view> NamesOfEntryFunction(const Symbol& function) {
  const Attr* entry =
      FindAttr(function.function->attributes, "tf.entry_function");
  const Attr* inputs =
      entry != nullptr ? FindAttr(entry->items, "inputs") : nullptr;
  if (inputs == nullptr) return {};
  return absl::StrSplit(inputs->text, ',');
}

// What TensorFlow's tracing knew beyond the type, if the two agree.
DeclaredShape Narrowed(const Type& type, const Attr& traced) {
  const auto allows = [](int64_t own, int64_t size) {
    return own < 0 || own == size;
  };
  const bool narrows =
      type.kind == Type::Kind::kTensor && type.bounds == nullptr &&
      traced.kind == Attr::Kind::kShape && traced.type->ranked &&
      (!type.ranked ||
       std::ranges::equal(type.sizes, traced.type->sizes, allows));
  return narrows ? ShapeOf(*traced.type) : TensorOfType(type).declared;
}

// A key of JAX's random numbers has more axes in the module than in the export.
std::vector<absl::string_view> ExportedSizeNames(const Input& input) {
  const absl::Span<const int64_t> declared = input.declared.sizes;
  if (input.sizes.size() > declared.size()) return {};
  std::vector<absl::string_view> names(declared.size());
  for (size_t axis = 0; axis < input.sizes.size(); ++axis) {
    if (declared[axis] < 0 &&
        !std::ranges::all_of(input.sizes[axis], absl::ascii_isdigit)) {
      names[axis] = input.sizes[axis];
    }
  }
  return names;
}

class Prologue {
 public:
  Prologue(Builder& builder, const Symbol& function, bool runs_assertions)
      : builder_(builder),
        function_(function),
        runs_assertions_(runs_assertions) {}

  void operator()(const Block& block) {
    if (block.arguments.size() != function_.type->inputs().size()) {
      return builder_.Fail(*function_.function,
                           "its block does not take what its type says");
    }
    std::vector<std::vector<absl::string_view>> asserted;
    if (runs_assertions_ && function_.exported == nullptr)
      asserted = AssertedSizeNames(function_);
    asserted.resize(block.arguments.size());
    std::vector<bool> is_input(block.arguments.size());
    for (const Input& input : InputsOf(builder_.symbols(), function_)) {
      if (!input.argument) {
        AddUnusedInput(input);
        continue;
      }
      is_input[*input.argument] = true;
      AddInput(input, block.arguments[*input.argument],
               function_.exported != nullptr && runs_assertions_
                   ? ExportedSizeNames(input)
                   : asserted[*input.argument]);
    }
    for (size_t i = 0; i < block.arguments.size(); ++i) {
      const Definition& value = builder_.module().values[block.arguments[i]];
      if (is_input[i] && value.type->parts.empty()) continue;
      const Attr* bound =
          FindAttr(function_.ArgumentAttributes(i), kBoundInput);
      name_ =
          !is_input[i]
              ? value.name
              : builder_.pool().CopyText(absl::StrCat(value.name, "/content"));
      builder_.Bind(block.arguments[i],
                    Instance(*value.type, bound != nullptr ? bound->text : "",
                             limits::kNesting));
    }
  }

 private:
  void AddInput(const Input& input, ValueId value,
                std::vector<absl::string_view> size_names) {
    Pool& pool = builder_.pool();
    builder_.AddParameter(value);
    Tensor& tensor = builder_.function().tensors.back();
    tensor.declared = input.declared;
    for (absl::string_view& name : size_names) name = pool.CopyText(name);
    // Where an export counts otherwise than its module, `arg1` is the export's.
    const bool has_alias = function_.exported == nullptr ||
                           input.argument == builder_.graph().inputs.size();
    builder_.graph().inputs.push_back(
        {pool.CopyText(input.name),
         has_alias ? absl::StripPrefix(tensor.name, "%") : "",
         pool.Copy(size_names)});
  }

  void AddUnusedInput(const Input& input) {
    const absl::string_view name = builder_.pool().CopyText(input.name);
    builder_.function().parameters.push_back(
        builder_.NewTensor(*input.type, name));
    builder_.graph().inputs.push_back({name});
  }

  // A value of which all is known that its type says: a variable or a list of
  // its subtype, or a tuple of its members.
  TensorId Instance(const Type& type, absl::string_view shared_name,
                    int depth) {
    Tensors members;
    if (type.kind == Type::Kind::kTuple && depth > 0) {
      for (const Type* member : type.parts)
        members.push_back(Instance(*member, "", depth - 1));
      return Add(kHloDialect, "tuple", NodeKind::kOperator, members, type);
    }
    const bool is_resource = type.dtype == DataType::kResource;
    if (type.parts.size() != 1 || !type.sizes.empty() ||
        (!is_resource && type.dtype != DataType::kVariant)) {
      return Add(kMlirDialect, "argument", NodeKind::kSource, {}, type);
    }
    Pool& pool = builder_.pool();
    return Add(is_resource ? kTensorFlowDialect : kMlirDialect,
               is_resource ? "VarHandleOp" : "tf_type.variant",
               NodeKind::kOperator, {}, type,
               {SingleAttribute("shape", ShapeOf(*type.parts[0]), pool),
                SingleAttribute("dtype", type.parts[0]->dtype, pool),
                SingleAttribute("shared_name", shared_name, pool)});
  }

  TensorId Add(Dialect dialect, absl::string_view op, NodeKind kind,
               absl::Span<const TensorId> inputs, const Type& type,
               absl::Span<const Attribute> attributes = {}) {
    return builder_.AddHelper(name_, builder_.OperatorNamed(dialect, op), kind,
                              inputs, type, attributes);
  }

  Builder& builder_;
  const Symbol& function_;
  // Without them, sizes of one name need not be equal.
  const bool runs_assertions_;
  absl::string_view name_;
};

// A GraphDef that was imported without naming its inputs and outputs.
void AdoptPlaceholders(Graph& graph) {
  Function& entry = graph.functions[0];
  for (const Node& node : entry.nodes) {
    if (node.kind != NodeKind::kSource ||
        !graph.operators[node.op].name.starts_with("Placeholder")) {
      continue;
    }
    entry.parameters.push_back(node.outputs[0]);
    graph.inputs.push_back({absl::StripPrefix(node.name, "%"), node.name});
  }
}

// `%a`, `%a#1` or `%a:1`, by the name of a node or else of any value.
absl::StatusOr<TensorId> FindValue(Builder& builder,
                                   absl::string_view written) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(absl::StripPrefix(written, "%"),
                     absl::MaxSplits(absl::ByAnyChar(":#"), 1));
  const Function& entry = builder.graph().entry();
  const auto is_wanted = [&](absl::string_view name) {
    return !name.empty() && absl::StripPrefix(name, "%") == parts.first;
  };
  std::vector<TensorId> tensors;
  for (const Node& node : entry.nodes) {
    if (is_wanted(node.name))
      tensors.insert(tensors.end(), node.outputs.begin(), node.outputs.end());
  }
  const bool is_of_node = !tensors.empty();
  for (ValueId id = 0; !is_of_node && id < builder.places().size(); ++id) {
    const Builder::Place& place = builder.places()[id];
    if (place.function == FunctionId{0} &&
        is_wanted(builder.module().values[id].name)) {
      tensors.push_back(place.tensor);
    }
  }
  size_t port = 0;
  if ((parts.second.empty() || absl::SimpleAtoi(parts.second, &port)) &&
      port < tensors.size() && tensors[port] != kOmittedTensor) {
    return tensors[port];
  }
  return absl::NotFoundError(
      absl::StrCat("@", entry.name, " has no value '", written, "'"));
}

}  // namespace

std::vector<Input> InputsOf(const Symbols& symbols, const Symbol& function) {
  const absl::Span<const Type* const> types = function.type->inputs();
  const std::vector<absl::string_view> listed = NamesOfEntryFunction(function);
  const Attr* traced =
      FindAttr(function.function->attributes, "tf._input_shapes");
  const std::vector<absl::Span<const Attr>> wrapped =
      WrappedArguments(symbols, function);
  const auto input_at = [&](size_t i) {
    absl::string_view name = NameIn(function.ArgumentAttributes(i));
    if (name.empty() && listed.size() == types.size()) name = listed[i];
    if (name.empty() && i < wrapped.size() && !IsPositional(NameIn(wrapped[i])))
      name = NameIn(wrapped[i]);
    const bool is_traced =
        traced != nullptr && traced->items.size() == types.size();
    return Input{i, std::string(name), types[i],
                 Narrowed(*types[i], is_traced ? traced->items[i] : Attr())};
  };
  std::vector<Input> inputs;
  if (const Exported* exported = function.exported) {
    size_t next = types.size() - exported->kept_count;
    for (const Exported::Argument& argument : exported->arguments) {
      inputs.push_back(argument.is_kept
                           ? input_at(next++)
                           : Input{.type = argument.type,
                                   .declared = ShapeOf(*argument.type)});
      inputs.back().sizes = argument.sizes;
    }
  } else {
    for (size_t i = 0; i < types.size(); ++i) {
      if (FindAttr(function.ArgumentAttributes(i), kBoundInput) == nullptr)
        inputs.push_back(input_at(i));
    }
  }
  HashMap<std::string, int> uses;
  for (const Input& input : inputs) ++uses[input.name];
  for (size_t i = 0; i < inputs.size(); ++i) {
    Input& input = inputs[i];
    if (!input.name.empty() && uses[input.name] == 1) continue;
    input.name = absl::StrCat(
        "arg", function.exported != nullptr ? i : input.argument.value_or(i));
  }
  return inputs;
}

bool IsOutput(const Symbol& function, const Type& result) {
  return function.exported == nullptr || !IsToken(result);
}

absl::Status LowerEntry(Builder& builder, const Symbol& function,
                        absl::Span<const std::string> outputs) {
  Graph& graph = builder.graph();
  builder.Declare(function, Prologue(builder, function, outputs.empty()));
  TSHAPE_RETURN_IF_ERROR(builder.Finish());
  Function& entry = graph.functions[0];
  if (function.blocks().size() > 1) {
    for (const TensorId parameter : entry.parameters)
      graph.inputs.push_back({entry.tensors[parameter].name.substr(1)});
  }
  if (entry.parameters.empty()) AdoptPlaceholders(graph);
  if (entry.results.empty() && !entry.runs_every_node) {
    entry.targets.resize(entry.nodes.size());
    std::iota(entry.targets.begin(), entry.targets.end(), 0);
  }

  const absl::Span<const Type* const> types = function.type->results();
  if (types.size() == entry.results.size()) {
    const std::vector<TensorId> results = std::exchange(entry.results, {});
    for (size_t i = 0; i < results.size(); ++i) {
      if (IsOutput(function, *types[i])) entry.results.push_back(results[i]);
    }
  }

  if (!outputs.empty()) {
    entry.results.clear();
    entry.targets.clear();
    entry.runs_every_node = false;
  }
  for (const std::string& name : outputs) {
    TSHAPE_ASSIGN_OR_RETURN(entry.results.emplace_back(),
                            FindValue(builder, name));
  }
  for (size_t i = 0; i < entry.results.size(); ++i) {
    graph.outputs.push_back({builder.pool().CopyText(
        outputs.empty() ? absl::StrCat("@", i) : outputs[i])});
  }
  return absl::OkStatus();
}

}  // namespace tshape::mlir
