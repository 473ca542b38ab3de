#include "shape/formats/tflite/changes.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/core/status_macros.h"
#include "shape/formats/tflite/bytes.h"
#include "shape/formats/tflite/operand_data.h"
#include "shape/formats/tflite/schema.h"
#include "shape/formats/tflite/tensors.h"
#include "shape/formats/tflite/views.h"
#include "shape/graph/attribute.h"

namespace tshape::tflite {
namespace {

using Sizes = absl::Span<const int64_t>;
using reflection::BaseType;

constexpr absl::string_view kControlDependencies = "model_control_dependencies";

absl::Status CheckShape(const Tensor& old, Sizes sizes, int64_t least) {
  if (sizes.size() > limits::kRank ||
      absl::c_any_of(sizes, [&](int64_t size) { return size < least; })) {
    return absl::InvalidArgumentError(
        absl::StrCat("[", absl::StrJoin(sizes, ","), "] is no shape for it"));
  }
  for (const int64_t size : sizes) {
    if (Fits(size, 4, /*is_signed=*/true)) continue;
    return absl::FailedPreconditionError(
        absl::StrCat("the size ", size, " does not fit TFLite's int32"));
  }
  const Sizes before = old.declared.sizes;
  for (size_t axis = 0; axis < before.size(); ++axis) {
    if (old.HasScalesAlong(axis) &&
        (axis >= sizes.size() || sizes[axis] != before[axis])) {
      return absl::FailedPreconditionError(
          absl::StrCat("it has quantization scales along axis ", axis,
                       ", whose size therefore cannot change"));
    }
  }
  return absl::OkStatus();
}

class SubgraphPlanner {
 public:
  SubgraphPlanner(const fb::Model& model, const Graph& graph, FunctionId id)
      : model_(model),
        graph_(graph),
        function_(graph.function(id)),
        subgraph_(*model.subgraphs()->Get(function_.number)),
        marks_ranks_(MarksRanks(subgraph_)) {}

  absl::Status Add(const Edits::StoredShape& edit) {
    if (edit.tensor < 0 || edit.tensor >= std::ssize(function_.tensors)) {
      return absl::InvalidArgumentError("there is no such tensor");
    }
    const Tensor& old = function_.tensors[edit.tensor];
    const std::vector<int64_t> sizes = edit.Over(old.declared);
    std::vector<int64_t> instance = sizes;
    for (size_t axis = 0; axis < sizes.size(); ++axis) {
      if (sizes[axis] >= 0) continue;
      const bool was_dynamic =
          old.stored.size() == sizes.size() && old.declared.sizes[axis] < 0;
      instance[axis] = was_dynamic ? old.stored[axis] : 1;
      if (edit.instance.size() == sizes.size() && edit.instance[axis] > 0)
        instance[axis] = edit.instance[axis];
    }
    if (old.declared.ranked == edit.sizes.has_value() &&
        old.declared.sizes == Sizes(sizes) &&
        (edit.instance.empty() || old.stored == Sizes(instance))) {
      return absl::OkStatus();
    }
    if (old.constant != nullptr) {
      return absl::InvalidArgumentError("a constant's shape follows its data");
    }
    TSHAPE_RETURN_IF_ERROR(CheckShape(old, sizes, -1));
    if (!edit.instance.empty())
      TSHAPE_RETURN_IF_ERROR(CheckShape(old, instance, -1));
    TensorChange change = {.origin = edit.tensor,
                           .shape = {instance.begin(), instance.end()},
                           .has_rank = edit.sizes && marks_ranks_};
    if (std::ranges::count(sizes, -1) != 0)
      change.shape_signature.assign(sizes.begin(), sizes.end());
    // Without `has_rank`, only this tells an unknown rank from a scalar.
    if (!edit.sizes && !marks_ranks_) change.shape_signature = {-1};
    changes_.tensors[edit.tensor] = std::move(change);
    return absl::OkStatus();
  }

  absl::Status Add(const Edits::Operand& edit) {
    TSHAPE_ASSIGN_OR_RETURN(const TensorId id,
                            FindInput(edit.node, edit.input));
    const Node* node = &function_.nodes[edit.node];
    const Tensor& old = function_.tensors[id];
    const bool keeps_shape =
        old.constant != nullptr && old.constant->shape == Sizes(edit.shape);
    if (keeps_shape && !edit.elements && !edit.number) return absl::OkStatus();
    TSHAPE_RETURN_IF_ERROR(CheckShape(old, edit.shape, 0));
    TSHAPE_ASSIGN_OR_RETURN(std::string data, OperandData(old, edit));
    if (keeps_shape && old.constant->data == data) return absl::OkStatus();
    if (!edited_inputs_.insert({edit.node, edit.input}).second) {
      return absl::InvalidArgumentError("it is edited twice");
    }
    constants_[{id, edit.shape, std::move(data)}].push_back(&edit);

    // The runtime prefers the operand, but delegates and viewers read this.
    if (Builtin(*node) == fb::BuiltinOperator::RESHAPE && edit.input == 1 &&
        edit.elements &&
        !ValuesOf<int64_t>(FindAttribute(node->attributes, "new_shape"))
             .empty()) {
      return Add(
          Edits::Option{edit.function, edit.node, "new_shape", *edit.elements});
    }
    return absl::OkStatus();
  }

  absl::Status Add(const Edits::Option& edit) {
    TSHAPE_ASSIGN_OR_RETURN(const Node* node, FindNode(edit.node));
    const Attribute* old = FindAttribute(node->attributes, edit.name);
    if (old == nullptr) {
      old = FindAttribute(graph_.operators[node->op].defaults, edit.name);
    }
    if (old != nullptr && edit.word.empty() &&
        ValuesOf<int64_t>(old) == Sizes(edit.values)) {
      return absl::OkStatus();
    }
    const reflection::Object* type = OptionsSlot::Of(Builtin(*node)).type();
    const reflection::Field* field =
        type != nullptr ? type->fields()->LookupByKey(edit.name.c_str())
                        : nullptr;
    if (field == nullptr || field->deprecated()) {
      return absl::FailedPreconditionError(
          "only the options of a builtin operator's table can be changed");
    }
    if (!edit.word.empty()) return AddWord(edit, *field);
    const bool is_list = field->type()->base_type() == BaseType::Vector;
    const BaseType element =
        is_list ? field->type()->element() : field->type()->base_type();
    if (!flatbuffers::IsInteger(element) ||
        (!is_list && edit.values.size() != 1)) {
      return absl::InvalidArgumentError("it takes another kind of value");
    }
    const bool is_signed = element == BaseType::Byte ||
                           element == BaseType::Int ||
                           element == BaseType::Long;
    for (const int64_t value : edit.values) {
      if (Fits(value, flatbuffers::GetTypeSize(element), is_signed)) continue;
      return absl::FailedPreconditionError(
          absl::StrCat(value, " does not fit its type"));
    }
    changes_.operators[edit.node].options[field] = edit.values;
    return absl::OkStatus();
  }

  absl::Status AddWord(const Edits::Option& edit,
                       const reflection::Field& field) {
    const reflection::Type& type = *field.type();
    if (flatbuffers::IsInteger(type.base_type()) && type.index() >= 0) {
      for (const auto* value : *Schema().enums()->Get(type.index())->values()) {
        if (View(value->name()) != edit.word) continue;
        changes_.operators[edit.node].options[&field] = {value->value()};
        return absl::OkStatus();
      }
    }
    return absl::InvalidArgumentError("it takes another kind of value");
  }

  absl::Status Add(const Edits::Insertion& edit) {
    TSHAPE_ASSIGN_OR_RETURN(const TensorId id,
                            FindInput(edit.node, edit.input));
    const auto builtin = absl::c_find_if(
        fb::EnumValuesBuiltinOperator(), [&](fb::BuiltinOperator one) {
          return fb::EnumNameBuiltinOperator(one) == edit.op.name;
        });
    if (builtin == std::end(fb::EnumValuesBuiltinOperator())) {
      return absl::InvalidArgumentError("only a builtin can be inserted");
    }
    const Tensor& old = function_.tensors[id];
    if (old.scaled_axis != Tensor::kNoAxis || old.constant != nullptr ||
        old.is_state) {
      return absl::FailedPreconditionError(
          "a constant, a state or a tensor with scales along an axis cannot be "
          "rearranged");
    }
    TSHAPE_RETURN_IF_ERROR(CheckShape(old, edit.result_shape, 0));
    if (edited_inputs_.contains({edit.node, edit.input})) {
      return absl::InvalidArgumentError("it is edited twice");
    }
    const std::vector<int64_t> shape = edit.OperandShape();
    TSHAPE_ASSIGN_OR_RETURN(
        std::string data,
        OperandData({.dtype = DataType::kInt32},
                    {.shape = shape, .elements = edit.operand}));
    const TensorId operand = next_tensor_++;
    const TensorId result = next_tensor_++;
    changes_.tensors[operand] = {.origin = kOmittedTensor,
                                 .shape = shape,
                                 .has_rank = marks_ranks_,
                                 .name = NewName(id, operand),
                                 .data = std::move(data)};
    changes_.tensors[result] = {.origin = id,
                                .shape = edit.result_shape,
                                .has_rank = marks_ranks_,
                                .name = NewName(id, result)};
    const int64_t source =
        std::exchange(InputsOf(edit.node)[edit.input], result);
    changes_.insertions.insert(
        {edit.node, {*builtin, {source, operand}, result}});
    return absl::OkStatus();
  }

  absl::Status Add(const Edits::Removal& edit) {
    TSHAPE_RETURN_IF_ERROR(FindNode(edit.node).status());
    changes_.removals.insert(edit.node);
    return absl::OkStatus();
  }

  // Gives each new constant its tensor: the old one if nothing else uses that.
  SubgraphChanges Finish() && {
    std::map<TensorId, int64_t> uses = CountUses();

    while (!constants_.empty()) {
      auto constant = constants_.extract(constants_.begin());
      auto& [old, shape, data] = constant.key();
      uses[old] -= std::ssize(constant.mapped());
      const TensorId id = uses[old] == 0 ? old : next_tensor_++;
      TensorChange& change = changes_.tensors[id];
      change = {.origin = old,
                .shape = std::move(shape),
                .has_rank = marks_ranks_,
                .data = std::move(data)};
      if (id == old) continue;
      change.name = NewName(old, id);
      for (const Edits::Operand* edit : constant.mapped()) {
        InputsOf(edit->node)[edit->input] = id;
      }
    }
    return std::move(changes_);
  }

 private:
  absl::StatusOr<const Node*> FindNode(NodeId id) const {
    if (id < 0 || id >= std::ssize(function_.nodes)) {
      return absl::InvalidArgumentError("there is no such operator");
    }
    return &function_.nodes[id];
  }

  absl::StatusOr<TensorId> FindInput(NodeId id, int input) const {
    TSHAPE_ASSIGN_OR_RETURN(const Node* node, FindNode(id));
    if (input < 0 || input >= std::ssize(node->inputs) ||
        node->inputs[input] == kOmittedTensor) {
      return absl::InvalidArgumentError("there is no such input");
    }
    return node->inputs[input];
  }

  std::vector<int64_t>& InputsOf(NodeId node) {
    const auto before = function_.nodes[node].inputs;
    std::vector<int64_t>& inputs = changes_.operators[node].inputs;
    if (inputs.empty()) inputs.assign(before.begin(), before.end());
    return inputs;
  }

  std::string NewName(TensorId old, TensorId id) const {
    return absl::StrCat(function_.tensors[old].name, "/resized_", id);
  }

  fb::BuiltinOperator Builtin(const Node& node) const {
    return BuiltinOf(*model_.operator_codes()->Get(node.op));
  }

  // Every mention of a tensor's index in the file.
  std::map<TensorId, int64_t> CountUses() const {
    std::map<TensorId, int64_t> uses;
    const auto count = [&](absl::Span<const TensorId> ids) {
      for (const TensorId id : ids) ++uses[id];
    };
    // The reader does not bound how often these are shared.
    std::set<const void*> intermediates;
    count(View(subgraph_.inputs()));
    count(View(subgraph_.outputs()));
    for (const fb::Operator* op : View(subgraph_.operators())) {
      count(View(op->inputs()));
      count(View(op->outputs()));
      if (intermediates.insert(op->intermediates()).second)
        count(View(op->intermediates()));
    }
    for (const fb::Tensor* tensor : View(subgraph_.tensors())) {
      const fb::QuantizationParameters* held = tensor->quantization();
      if (held == nullptr) continue;
      if (const auto* details = held->details_as_BlockwiseQuantization()) {
        count({details->scales(), details->zero_points()});
      }
      if (const auto* details = held->details_as_MultiAxisQuantization()) {
        count({details->scales(), details->zero_points()});
      }
    }
    for (const fb::SignatureDef* signature : View(model_.signature_defs())) {
      if (signature->subgraph_index() != function_.number) continue;
      for (const auto* maps : {signature->inputs(), signature->outputs()}) {
        for (const fb::TensorMap* map : View(maps)) ++uses[map->tensor_index()];
      }
    }
    return uses;
  }

  const fb::Model& model_;
  const Graph& graph_;
  const Function& function_;
  const fb::SubGraph& subgraph_;
  // Marking one tensor's rank would turn all unmarked scalars into unknowns.
  bool marks_ranks_;
  TensorId next_tensor_ = static_cast<TensorId>(function_.tensors.size());
  SubgraphChanges changes_;
  std::set<std::pair<NodeId, int>> edited_inputs_;
  // The edits that ask for each (old tensor, shape, data).
  std::map<std::tuple<TensorId, std::vector<int64_t>, std::string>,
           std::vector<const Edits::Operand*>>
      constants_;
};

std::string Subject(const Edits::StoredShape& edit) {
  return absl::StrCat("tensor ", edit.tensor);
}
std::string Subject(const Edits::Operand& edit) {
  return absl::StrCat("input ", edit.input, " of operator ", edit.node);
}
std::string Subject(const Edits::Insertion& edit) {
  return absl::StrCat("input ", edit.input, " of operator ", edit.node);
}
std::string Subject(const Edits::Removal& edit) {
  return absl::StrCat("operator ", edit.node);
}
std::string Subject(const Edits::Option& edit) {
  return absl::StrCat("option ", edit.name, " of operator ", edit.node);
}

}  // namespace

absl::StatusOr<Changes> PlanChanges(const fb::Model& model, const Graph& graph,
                                    const Edits& edits) {
  std::map<FunctionId, SubgraphPlanner> planners;
  const auto add_all = [&](const auto& list) -> absl::Status {
    for (const auto& edit : list) {
      if (static_cast<size_t>(edit.function) >= graph.functions.size()) {
        return absl::InvalidArgumentError("an edit names no function");
      }
      const absl::Status status =
          planners.try_emplace(edit.function, model, graph, edit.function)
              .first->second.Add(edit);
      if (status.ok()) continue;
      return {status.code(),
              absl::StrCat("cannot change ", Subject(edit), " in subgraph ",
                           graph.function(edit.function).number, ": ",
                           status.message())};
    }
    return absl::OkStatus();
  };
  TSHAPE_RETURN_IF_ERROR(add_all(edits.shapes));
  TSHAPE_RETURN_IF_ERROR(add_all(edits.operands));
  TSHAPE_RETURN_IF_ERROR(add_all(edits.options));
  TSHAPE_RETURN_IF_ERROR(add_all(edits.insertions));
  TSHAPE_RETURN_IF_ERROR(add_all(edits.removals));
  if ((!edits.insertions.empty() || !edits.removals.empty()) &&
      absl::c_any_of(View(model.metadata()), [](const fb::Metadata* entry) {
        return View(entry->name()) == kControlDependencies;
      })) {
    return absl::FailedPreconditionError(
        absl::StrCat("operators cannot be added or removed, as the metadata ",
                     kControlDependencies, " refers to them by number"));
  }

  Changes changes;
  for (auto& [id, planner] : planners) {
    SubgraphChanges planned = std::move(planner).Finish();
    if (planned.tensors.empty() && planned.operators.empty() &&
        planned.removals.empty())
      continue;
    changes[graph.function(id).number] = std::move(planned);
  }
  return changes;
}

}  // namespace tshape::tflite
