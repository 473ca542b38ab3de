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

#include "absl/strings/ascii.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/fold.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/survey.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/graph/attribute.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/graph/lookup.h"
#include "shape/graph/semantics.h"
#include "shape/infer/frame.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/print.h"
#include "shape/symbolic/transform.h"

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

// What a file that holds formulas calls the open sizes.
class SizeNames {
 public:
  // An axis whose name was not chosen keeps the file's own text for it.
  SizeNames(const Graph& graph, absl::Span<const Shape> inputs) {
    for (const Shape& shape : inputs) {
      for (const Dim size : shape) Spell(size);
    }
    for (size_t i = 0; i < inputs.size(); ++i) {
      const absl::Span<const absl::string_view> texts =
          graph.inputs[i].size_names;
      for (int axis = 0; axis < inputs[i].size() && axis < texts.size();
           ++axis) {
        const Dim size = inputs[i][axis];
        if (IsInputSymbol(size) &&
            IsNamedAfter(*size.expr().symbol, texts[axis]) &&
            taken_.emplace(texts[axis]).second)
          names_[size] = texts[axis];
      }
    }
  }

  // Empty for an integer, and for a size that only a run decides.
  std::string Spell(Dim size) {
    constexpr size_t kLongestFormula = 1000;
    if (!size.is_formula() || !IsKnownFromInputs(size)) return "";
    const auto [name, is_new] = names_.try_emplace(size);
    if (!is_new) return name->second;
    const std::string text = ToString(size);
    if (text.size() <= kLongestFormula && taken_.insert(text).second)
      name->second = text;
    return name->second;
  }

 private:
  // "batch size" gives the symbol batch_size.
  static bool IsNamedAfter(const Symbol& symbol, absl::string_view text) {
    const auto stands_for = [](char ours, char theirs) {
      return ours == (absl::ascii_isalnum(theirs) ? theirs : '_');
    };
    return !text.empty() && (symbol.has_default_name ||
                             std::ranges::equal(symbol.name, text, stands_for));
  }

  HashMap<Dim, std::string> names_;
  std::set<std::string> taken_;
};

// By function, whether its format lets shapes be folded in it.
std::vector<bool> FindFoldable(const Workspace& work) {
  const Graph& graph = work.graph;
  std::vector<bool> folds(graph.functions.size(), true);
  const auto folds_into = work.vocabulary.folds_into;
  std::vector<FunctionId> closed;
  for (const Function& function : graph.functions) {
    for (const Node& node : function.nodes) {
      if (folds_into != nullptr && !node.regions.empty() &&
          !folds_into(graph, node, -1))
        closed.insert(closed.end(), node.regions.begin(), node.regions.end());
    }
  }
  while (!closed.empty()) {
    const auto id = static_cast<size_t>(closed.back());
    closed.pop_back();
    if (!folds[id]) continue;
    folds[id] = false;
    for (const Node& node : graph.functions[id].nodes)
      closed.insert(closed.end(), node.regions.begin(), node.regions.end());
  }
  return folds;
}

class Finisher {
 public:
  // `instance` is empty unless a size stays open.
  Finisher(const Workspace& work, FunctionId id, const Frames& frames,
           const Frames& instance, const Inference& resized, SizeNames& names,
           Plan& plan)
      : graph_(work.graph),
        id_(id),
        function_(graph_.function(id)),
        edited_(*frames[0]->function),
        frames_(frames),
        instance_(instance),
        resized_(resized),
        names_(names),
        plan_(plan) {}

  // `idle` has the outputs of the nodes that are removed.
  void Run(std::set<TensorId> idle) {
    idle_ = std::move(idle);
    for (TensorId tensor = 0; tensor < edited_.tensors.size(); ++tensor) {
      if (!plan_.edits.drops_other_shapes) {
        Store(tensor);
      } else if (tensor < function_.tensors.size()) {
        Restate(tensor);
      }
    }
    if (id_ != FunctionId{0}) return;
    for (size_t i = 0; i < graph_.inputs.size(); ++i) {
      if (!plan_.edits.cut ||
          !std::ranges::count(plan_.edits.cut->unused_inputs,
                              function_.parameters[i]))
        plan_.inputs.push_back(
            Describe(function_.parameters[i], graph_.inputs[i].name));
    }
    for (size_t i = 0; i < graph_.outputs.size(); ++i) {
      const Port& port = graph_.outputs[i];
      TensorSizes& output =
          plan_.outputs.emplace_back(Describe(function_.results[i], port.name));
      // An output that was chosen by its number is named after its tensor.
      if (output.id == port.name && !port.alias.empty())
        output.name = port.alias;
    }
  }

 private:
  TensorSizes Describe(TensorId tensor, absl::string_view name) const {
    Shape shape = ShapeIn(frames_, tensor);
    for (int axis = 0; axis < shape.size(); ++axis)
      shape.Set(axis, resized_.facts->Readable(shape[axis]));
    return {TensorLabel(graph_, function_, tensor), std::string(name),
            shape.ranked(), ToSizes(shape), ToFormulas(shape)};
  }

  // A stored size that inference cannot confirm stays, unless one beside it is
  // out of date.
  void Store(TensorId id) {
    const Tensor& tensor = edited_.tensors[id];
    const bool is_new = id >= function_.tensors.size();
    if (tensor.constant != nullptr || idle_.contains(id) ||
        (tensor.producer == kNoNode && !is_parameter_[id]) ||
        tensor.dtype == DataType::kResource ||
        tensor.dtype == DataType::kVariant) {
      return;
    }
    const Shape shape = ShapeIn(frames_, id);
    const Sizes sizes = ToSizes(shape);
    const DeclaredShape declared =
        is_new ? DeclaredShape() : function_.tensors[id].declared;
    bool is_stale =
        is_new || (shape.ranked() &&
                   (!declared.ranked || declared.sizes.size() != sizes.size()));
    for (int axis = 0; !is_stale && axis < shape.size(); ++axis) {
      // With open sizes, an unknown size may vary, unless the preview still has
      // its old shape because no change reaches it.
      is_stale = sizes[axis] != declared.sizes[axis] &&
                 (sizes[axis] != -1 || IsKnownFromInputs(shape[axis]) ||
                  (!instance_.empty() && !tensor.declared.ranked));
    }
    if (is_stale ||
        (!instance_.empty() && !tensor.declared.ranked && shape.ranked())) {
      plan_.edits.shapes.push_back(
          {id_, id, shape.ranked() ? std::optional(sizes) : std::nullopt,
           instance_.empty() ? Sizes() : ToSizes(ShapeIn(instance_, id))});
    }
    if (!is_new &&
        !(shape.ranked() && std::ranges::all_of(shape, IsKnownFromInputs)))
      plan_.dynamic.push_back(Describe(id, tensor.name));
  }

  // For a format whose shapes are hints: all of them are written anew. A name
  // must stand for one size in every run, so none rests on a constraint.
  void Restate(TensorId id) {
    const Tensor& tensor = function_.tensors[id];
    const Value& value = frames_[0]->values[id];
    if (idle_.contains(id) || !value.is_live() ||
        value.dtype == DataType::kVariant)
      return;
    const Shape shape = ShapeIn(instance_.empty() ? frames_ : instance_, id);
    Edits::StoredShape& edit =
        plan_.edits.shapes.emplace_back(Edits::StoredShape{
            .function = id_, .tensor = id, .dtype = value.dtype});
    if (shape.ranked()) edit.sizes = ToSizes(shape);
    for (const Dim size : shape) edit.formulas.push_back(names_.Spell(size));
    const Shape assumed = ShapeIn(frames_, id);
    if (!tensor.name.empty() &&
        !(assumed.ranked() && std::ranges::all_of(assumed, IsKnownFromInputs)))
      plan_.dynamic.push_back(Describe(id, tensor.name));
  }

  const Graph& graph_;
  const FunctionId id_;
  const Function& function_;
  // The same function in the preview.
  const Function& edited_;
  const std::vector<bool> is_parameter_ = MaskOf(edited_.parameters, edited_);
  const Frames& frames_;
  const Frames& instance_;
  const Inference& resized_;
  SizeNames& names_;
  Plan& plan_;
  std::set<TensorId> idle_;
};

}  // namespace

void Finish(const Workspace& work, absl::Span<const Shape> inputs,
            const Inference& resized, const Inference* instance, Plan& plan) {
  std::map<const Function*, Frames> frames = FramesOf(resized);
  std::map<const Function*, Frames> instances;
  if (instance != nullptr) instances = FramesOf(*instance);
  const std::vector<bool> folds = FindFoldable(work);
  FoldMemory memory = {DefinedNames(work.graph)};
  for (const Function& function : work.graph.functions) {
    for (const Node& node : function.nodes) {
      if (node.kind == NodeKind::kIf && work.vocabulary.inlines_branches)
        memory.branches.insert(node.regions.begin(), node.regions.end());
    }
  }
  SizeNames names(work.graph, inputs);
  HashMap<TensorId, size_t> positions;
  for (size_t i = 0; i < inputs.size(); ++i)
    positions[work.graph.entry().parameters[i]] = i;
  plan.edits.drops_other_shapes =
      work.graph.semantics.recorded == Recorded::kHints;
  // A branch comes after its function, which needs to know what it still reads.
  for (auto id = static_cast<int32_t>(work.graph.functions.size()); id-- > 0;) {
    const Function* function = &resized.graph->functions[id];
    if (frames.contains(function))
      Finisher(work, FunctionId{id}, frames[function], instances[function],
               resized, names, plan)
          .Run(folds[id] ? FoldShapes(work, FunctionId{id}, frames[function],
                                      *resized.pool, memory, plan)
                         : std::set<TensorId>());
  }
  // An input has its own sizes, even those that must equal another's.
  for (Edits::StoredShape& edit : plan.edits.shapes) {
    if (!plan.edits.drops_other_shapes || edit.function != FunctionId{0})
      continue;
    const auto input = positions.find(edit.tensor);
    if (input == positions.end()) continue;
    edit.sizes = ToSizes(inputs[input->second]);
    edit.formulas.clear();
    for (const Dim size : inputs[input->second])
      edit.formulas.push_back(names.Spell(size));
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
  std::erase_if(plan.edits.inputs, is_removed);
  std::erase_if(plan.edits.options, is_removed);
  std::erase_if(plan.changes, [&](const Change& change) {
    return is_removed(change.place) && change.kind < Change::Kind::kReduction;
  });
  std::ranges::stable_sort(plan.changes, {}, [&](const Change& change) {
    return site(change.place);
  });
}

}  // namespace tshape::resize
