#include "shape/analysis/size_choice.h"

#include <cstdint>
#include <optional>

#include "shape/core/data_type.h"
#include "shape/infer/schedule.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

Dim SelectorOf(const Inference& inference, const Frame& frame, const Node& node,
               int input) {
  if (input >= node.inputs.size() || node.inputs[input] == kOmittedTensor)
    return Dim::Unknown();
  const Value& value = frame.values[node.inputs[input]];
  // Such a runtime asks of any other tensor only whether it is empty.
  const bool needs_scalar =
      inference.graph->operators[node.op].dialect->takes_any_condition;
  return value.elements == nullptr || value.SmallCount() != 1 ||
                 IsFloat(value.dtype) || (needs_scalar && value.rank != 0)
             ? Dim::Unknown()
             : value.elements[0];
}

Dim TripsOf(const Frame& frame, NodeId id) {
  const Frame::Loop* loop = frame.loops;
  while (loop != nullptr && loop->node != id) loop = loop->earlier;
  return loop != nullptr ? loop->trips.count : Dim::Unknown();
}

}  // namespace

std::optional<SizeChoice> ChoiceAt(const Inference& inference,
                                   const Frame& frame, NodeId id) {
  const Node& node = frame.function->nodes[id];
  SizeChoice choice = {Dim::Unknown(),
                       static_cast<int32_t>(node.regions.size())};
  switch (node.kind) {
    case NodeKind::kIf:
      choice.way = Eq(SelectorOf(inference, frame, node, 0), 0).indicator();
      break;
    case NodeKind::kCase:
      choice.way = SelectorOf(inference, frame, node, 0);
      break;
    case NodeKind::kLoop:
      choice.way = Min(TripsOf(frame, id), 1);
      break;
    case NodeKind::kSwitch:
      if (IsLoopSwitch(*frame.function, node)) break;
      choice = {SelectorOf(inference, frame, node, 1),
                static_cast<int32_t>(node.outputs.size())};
      break;
    default:
      return std::nullopt;
  }
  choice.way = inference.facts->Simplify(choice.way);
  if (!choice.way.is_formula() || DependsOnData(choice.way))
    return std::nullopt;
  return choice;
}

}  // namespace tshape
