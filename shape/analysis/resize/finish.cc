#include "shape/analysis/resize/finish.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/core/data_type.h"
#include "shape/core/pool.h"
#include "shape/graph/attribute.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/graph/lookup.h"
#include "shape/graph/traits.h"
#include "shape/infer/frame.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"

namespace tshape::resize {
namespace {

using Frames = std::vector<const Frame*>;

// For each function, the frames that count.
std::map<const Function*, Frames> FramesOf(const Inference& inference) {
  std::map<const Function*, Frames> all;
  std::set<const Frame*> seen = {inference.entry};
  for (Frames open = {inference.entry}; !open.empty();) {
    const Frame* frame = open.back();
    open.pop_back();
    all[frame->function].push_back(frame);
    for (const auto& [site, callee] : CalleesOf(*frame)) {
      if (seen.insert(callee).second) open.push_back(callee);
    }
  }
  return all;
}

class Finisher {
 public:
  Finisher(const Graph& graph, FunctionId id, const Frames& frames,
           const TraitsTable& table, Pool& pool, Plan& plan)
      : graph_(graph),
        id_(id),
        function_(graph.function(id)),
        frames_(frames),
        table_(table),
        pool_(pool),
        plan_(plan) {}

  void Run() {
    Fold();
    for (TensorId tensor = 0; tensor < function_.tensors.size(); ++tensor)
      Store(tensor);
    if (id_ != FunctionId{0}) return;
    for (size_t i = 0; i < graph_.inputs.size(); ++i)
      plan_.inputs.push_back(
          Describe(function_.parameters[i], graph_.inputs[i].name));
    for (size_t i = 0; i < graph_.outputs.size(); ++i)
      plan_.outputs.push_back(
          Describe(function_.results[i], graph_.outputs[i].name));
  }

 private:
  TensorSizes Describe(TensorId tensor, absl::string_view name) const {
    const Value& first = frames_[0]->values[tensor];
    TensorSizes result = {TensorLabel(graph_, function_, tensor),
                          std::string(name), first.ranked(),
                          ToSizes(first.dims())};
    for (const Frame* frame : frames_) {
      const Value& value = frame->values[tensor];
      result.ranked &= value.rank == first.rank;
      for (int axis = 0; result.ranked && axis < value.rank; ++axis) {
        if (value.sizes[axis] != first.sizes[axis]) result.sizes[axis] = -1;
      }
    }
    if (!result.ranked) result.sizes.clear();
    return result;
  }

  // A stored size that inference cannot confirm stays, unless one beside it is
  // out of date.
  void Store(TensorId id) {
    const Tensor& tensor = function_.tensors[id];
    if (tensor.constant != nullptr || idle_.contains(id) ||
        (tensor.producer == kNoNode && !is_parameter_[id]) ||
        tensor.dtype == DataType::kResource ||
        tensor.dtype == DataType::kVariant) {
      return;
    }
    TensorSizes now = Describe(id, tensor.name);
    const DeclaredShape& declared = tensor.declared;
    bool is_stale = now.ranked && (!declared.ranked ||
                                   declared.sizes.size() != now.sizes.size());
    for (size_t axis = 0; !is_stale && axis < now.sizes.size(); ++axis)
      is_stale =
          now.sizes[axis] != -1 && now.sizes[axis] != declared.sizes[axis];
    if (is_stale) plan_.edits.shapes.push_back({id_, id, now.sizes});
    if (!now.ranked || std::ranges::count(now.sizes, -1) != 0)
      plan_.dynamic.push_back(std::move(now));
  }

  // The integers that a tensor holds on every run.
  std::optional<Sizes> KnownIntegers(TensorId tensor) const {
    const DataType dtype = function_.tensors[tensor].dtype;
    if (dtype != DataType::kInt32 && dtype != DataType::kInt64) return {};
    std::optional<Dims> known;
    for (const Frame* frame : frames_) {
      const auto elements = ElementsOf(frame->values[tensor], pool_);
      if (!elements || elements->empty() || !Dims(*elements).is_constant() ||
          Dims(*elements) != known.value_or(Dims(*elements))) {
        return {};
      }
      known = Dims(*elements);
    }
    return known ? std::optional(ToSizes(known->dims())) : std::nullopt;
  }

  // The nodes that compute from shapes and constants alone.
  std::vector<bool> FindShapeArithmetic() const {
    std::vector<bool> found(function_.nodes.size());
    for (NodeId id = 0; id < found.size(); ++id) {
      const Node& node = function_.nodes[id];
      const Traits* traits = table_.find(graph_.operators[node.op]);
      if (traits == nullptr) continue;
      bool reads_shape = false;
      bool reads_data = false;
      for (const TensorId input : node.inputs) {
        if (input == kOmittedTensor) continue;
        const Tensor& tensor = function_.tensors[input];
        if (tensor.constant != nullptr) continue;
        (tensor.producer != kNoNode && found[tensor.producer] ? reads_shape
                                                              : reads_data) =
            true;
      }
      found[id] = traits->role == Traits::Role::kMeasure ||
                  (reads_shape && !reads_data);
    }
    return found;
  }

  // From the last node up, so that a node is idle once its users are.
  void Fold() {
    const std::vector<bool> is_arithmetic = FindShapeArithmetic();
    std::set<std::pair<NodeId, int>> edited;
    for (const Edits::Operand& edit : plan_.edits.operands) {
      if (edit.function == id_ && edit.elements)
        edited.emplace(edit.node, edit.input);
    }
    std::set<TensorId> used(function_.results.begin(), function_.results.end());
    for (auto id = static_cast<NodeId>(function_.nodes.size()); id-- > 0;) {
      const Node& node = function_.nodes[id];
      if (is_arithmetic[id] &&
          std::ranges::none_of(
              node.outputs, [&](TensorId out) { return used.contains(out); })) {
        plan_.edits.removals.push_back({id_, id});
        idle_.insert(node.outputs.begin(), node.outputs.end());
        continue;
      }
      for (int input = 0; input < node.inputs.size(); ++input) {
        const TensorId tensor = node.inputs[input];
        if (tensor == kOmittedTensor || edited.contains({id, input})) continue;
        const NodeId producer = function_.tensors[tensor].producer;
        const std::optional<Sizes> known =
            producer != kNoNode && is_arithmetic[producer]
                ? KnownIntegers(tensor)
                : std::nullopt;
        if (!known) {
          used.insert(tensor);
          continue;
        }
        const Sizes shape = Describe(tensor, "").sizes;
        plan_.edits.operands.push_back({id_, id, input, shape, known});
        plan_.changes.push_back(
            {Change::Kind::kFolded, {id_, id, input}, {}, *known, shape});
      }
    }
  }

  const Graph& graph_;
  const FunctionId id_;
  const Function& function_;
  const std::vector<bool> is_parameter_ =
      MaskOf(function_.parameters, function_);
  const Frames& frames_;
  const TraitsTable& table_;
  Pool& pool_;
  Plan& plan_;
  // The outputs of the nodes that are removed.
  std::set<TensorId> idle_;
};

}  // namespace

void Finish(const Graph& graph, const TraitsTable& table,
            const Inference& resized, Plan& plan) {
  const std::map<const Function*, Frames> frames = FramesOf(resized);
  for (int32_t id = 0; id < graph.functions.size(); ++id) {
    const auto found = frames.find(&resized.graph->functions[id]);
    if (found == frames.end()) continue;
    Finisher(graph, FunctionId{id}, found->second, table, *resized.pool, plan)
        .Run();
  }
  const auto site = [](const auto& edit) {
    return std::pair(edit.function, edit.node);
  };
  std::set<std::pair<FunctionId, NodeId>> removed;
  for (const Edits::Removal& removal : plan.edits.removals)
    removed.insert(site(removal));
  const auto is_removed = [&](const auto& edit) {
    return removed.contains(site(edit));
  };
  std::erase_if(plan.edits.operands, is_removed);
  std::erase_if(plan.edits.options, is_removed);
  std::erase_if(plan.edits.insertions, is_removed);
  std::erase_if(plan.changes,
                [&](const Change& change) { return is_removed(change.place); });
  std::ranges::stable_sort(plan.changes, {}, [&](const Change& change) {
    return site(change.place);
  });
}

}  // namespace tshape::resize
