#include "shape/analysis/resize/finish.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/fold.h"
#include "shape/analysis/resize/frames.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/restate.h"
#include "shape/analysis/resize/survey.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/core/data_type.h"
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
#include "shape/symbolic/transform.h"

namespace tshape::resize {
namespace {

class Finisher {
 public:
  // `instance` is empty unless a size stays open.
  Finisher(const Workspace& work, FunctionId id, const Frames& frames,
           const Frames& instance, const Inference& resized,
           const std::set<TensorId>& idle, Plan& plan)
      : graph_(work.graph),
        id_(id),
        function_(graph_.function(id)),
        edited_(*frames[0]->function),
        frames_(frames),
        instance_(instance),
        resized_(resized),
        idle_(idle),
        plan_(plan) {}

  void Run() {
    for (TensorId id = 0; id < edited_.tensors.size(); ++id) {
      if (!HasShapeOfItsOwn(id)) continue;
      const Shape shape = ShapeIn(frames_, id);
      if (graph_.semantics.recorded == Recorded::kSizes) Store(id, shape);
      if (id < function_.tensors.size() && IsShown(id) &&
          !(shape.ranked() && std::ranges::all_of(shape, IsKnownFromInputs)))
        plan_.dynamic.push_back(Describe(id, edited_.tensors[id].name));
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

  bool HasShapeOfItsOwn(TensorId id) const {
    const Tensor& tensor = edited_.tensors[id];
    return tensor.constant == nullptr && !idle_.contains(id) &&
           (tensor.producer != kNoNode || is_parameter_[id]) &&
           tensor.dtype != DataType::kResource &&
           tensor.dtype != DataType::kVariant;
  }

  // Where tensors go by their names, one without is only the engine's.
  bool IsShown(TensorId id) const {
    return !graph_.semantics.names_tensors ||
           (!edited_.tensors[id].name.empty() &&
            frames_[0]->values[id].is_live());
  }

  // A stored size that inference cannot confirm stays, unless one beside it is
  // out of date.
  void Store(TensorId id, const Shape& shape) {
    const Tensor& tensor = edited_.tensors[id];
    const bool is_new = id >= function_.tensors.size();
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
  // The outputs of the nodes that are removed.
  const std::set<TensorId>& idle_;
  Plan& plan_;
};

}  // namespace

void Finish(const Workspace& work, absl::Span<const Shape> inputs,
            const Inference& resized, const Inference* instance, Plan& plan) {
  const std::vector<Frames> frames = FramesOf(resized);
  const std::vector<Frames> instances = instance == nullptr
                                            ? std::vector<Frames>(frames.size())
                                            : FramesOf(*instance);
  const std::vector<std::set<TensorId>> idle =
      FoldShapes(work, frames, *resized.pool, plan);
  for (int32_t id = 0; id < frames.size(); ++id) {
    if (!frames[id].empty())
      Finisher(work, FunctionId{id}, frames[id], instances[id], resized,
               idle[id], plan)
          .Run();
  }
  if (work.graph.semantics.recorded == Recorded::kHints)
    RestateShapes(work.graph, inputs, instance == nullptr ? frames : instances,
                  plan.edits);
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
