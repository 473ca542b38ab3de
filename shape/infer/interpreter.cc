#include "shape/infer/interpreter.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "shape/core/checkpoint.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/infer/apply_rule.h"
#include "shape/infer/context.h"
#include "shape/infer/frame.h"
#include "shape/infer/ledger.h"
#include "shape/infer/program.h"
#include "shape/infer/registry.h"
#include "shape/infer/resource.h"
#include "shape/infer/schedule.h"
#include "shape/infer/shape.h"
#include "shape/infer/starter_rule.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

constexpr int kMostOperandsShown = 8;

// A size of -1 is unknown.
Value OfSizes(DataType dtype, absl::Span<const int64_t> sizes, Pool& pool) {
  const absl::Span<Dim> dims = pool.NewArray<Dim>(sizes.size());
  for (size_t axis = 0; axis < sizes.size(); ++axis)
    dims[axis] = sizes[axis] < 0 ? Dim::Unknown() : sizes[axis];
  Value value;
  value.dtype = dtype;
  value.rank =
      static_cast<int16_t>(std::min<size_t>(sizes.size(), limits::kRank + 1));
  value.sizes = dims.data();
  return value;
}

// A node with many operands, axes or options, or a long name, counts as
// several.
int64_t ExtraVisits(const Node& node, const Frame& frame) {
  constexpr int kItemsInVisit = 16;
  int64_t items = node.control_inputs.size() + node.name.size() / kItemsInVisit;
  for (const TensorId input : node.inputs)
    items +=
        1 + (input == kOmittedTensor ? 0 : frame.values[input].dims().size());
  for (const Attribute& attribute : node.attributes) {
    std::visit(
        [&](const auto& values) {
          if constexpr (requires { values.size(); }) items += values.size();
        },
        attribute.values);
  }
  return items / kItemsInVisit;
}

}  // namespace

const Frame* Interpreter::RunEntry(
    absl::Span<const std::pair<TensorId, Value>> feeds) {
  const Schedule* schedule = program_.ScheduleOf(FunctionId{0});
  if (schedule == nullptr) return nullptr;
  const Function& entry = program_.graph().entry();
  Frame& frame = NewFrame(entry);
  for (const auto& [tensor, value] : feeds) {
    frame.values[tensor] = Settle(value, entry.tensors[tensor].dtype);
    Check(frame.values[tensor]);
  }
  RunFrame(frame, *schedule, program_.DemandOf(FunctionId{0}, {}));
  if (!limit_reached_.empty()) ledger.Warn({limit_reached_});
  return program_.status().ok() ? &frame : nullptr;
}

Frame& Interpreter::NewFrame(const Function& function) {
  const absl::Span<Value> values =
      pool.NewArray<Value>(function.tensors.size());
  for (size_t i = 0; i < values.size(); ++i) {
    const Tensor& tensor = function.tensors[i];
    if (tensor.producer == kNoNode) {
      values[i] = SourceValue(tensor);
    } else if (!function.runs_every_node) {
      values[i].state = Value::State::kAbsent;
    }
  }
  return *pool.New(Frame{&function, values});
}

Value Interpreter::SourceValue(const Tensor& tensor) {
  if (tensor.constant == nullptr) {
    return tensor.stored.empty()
               ? Value(tensor.dtype, ToShape(tensor.declared), pool)
               : OfSizes(tensor.dtype, tensor.stored, pool);
  }
  Value& value =
      recent_constants_[reinterpret_cast<uintptr_t>(tensor.constant) %
                        recent_constants_.size()];
  if (value.constant != tensor.constant) {
    value = OfSizes(tensor.constant->dtype, tensor.constant->shape, pool);
    value.constant = tensor.constant;
  }
  return value;
}

void Interpreter::RunFrame(Frame& frame, const Schedule& schedule,
                           const Program::Demand* demand) {
  Activation activation{*frame.function, schedule, demand, frame};
  if (schedule.has_switches) {
    activation.tensor_guards.assign(frame.values.size(), true);
    activation.node_guards.assign(frame.function->nodes.size(), true);
  }
  stack_.push_back(&activation);
  RunSteps(schedule.steps);
  stack_.pop_back();
}

void Interpreter::RunSteps(absl::Span<const Schedule::Step> steps) {
  for (const Schedule::Step step : steps) {
    if (step.is_loop) {
      RunDataflowLoop(active().schedule.loops[step.index]);
    } else {
      RunNode(step.index);
    }
  }
}

void Interpreter::RunNode(NodeId id) {
  Checkpoint();
  Activation& here = active();
  const Node& node = here.function.nodes[id];
  here.node = id;
  if (stack_.size() > 1 || loop_depth_ > 0)
    visits_ += ExtraVisits(node, here.frame);
  if (node.kind == NodeKind::kMerge) return RunMerge(id);

  const bool runs = here.Runs(id);
  if (runs) EscapeTokensAwaitedBy(node);
  const Condition guard = here.schedule.has_switches ? GuardOf(node) : true;
  Value::State state = Value::State::kLive;
  for (const TensorId input : node.inputs) {
    if (input == kOmittedTensor) continue;
    const bool is_unused = !node.regions.empty() && here.demand != nullptr &&
                           runs && !here.demand->tensors[input];
    if (!is_unused) state = std::max(state, here.frame.values[input].state);
  }
  Outputs outputs(node.outputs.size());
  if (state == Value::State::kLive) {
    if (runs && guard.is_true()) {
      Compute(node, outputs);
    } else if (!RunAs(id, guard, [&] { Compute(node, outputs); })) {
      state = Value::State::kAbsent;
    }
  }
  if (state != Value::State::kLive) {
    for (Value& output : outputs)
      output =
          state == Value::State::kFailed ? Value::Failed() : Value::Absent();
  }
  Commit(id, outputs, state == Value::State::kAbsent ? false : guard);
  if (node.kind == NodeKind::kSwitch && state == Value::State::kLive)
    GuardSwitchOutputs(id);
}

// A token, such as a TensorArray's flow, is a float tensor whose parts record
// the writes made before it. A control edge waits for those writes, but does
// not carry the record along. So the resources that the parts refer to must
// escape.
void Interpreter::EscapeTokensAwaitedBy(const Node& node) {
  for (const NodeId control : node.control_inputs) {
    for (const TensorId output : active().function.nodes[control].outputs) {
      if (output == kOmittedTensor) continue;
      const Value& value = active().frame.values[output];
      if (IsFloat(value.dtype)) Escape(value);
    }
  }
}

bool Interpreter::RunAs(NodeId id, Condition guard,
                        absl::FunctionRef<void()> work) {
  if (active().Runs(id)) return RunIf(guard, work);
  bool may_run = false;
  const bool was_idle = std::exchange(is_idle, true);
  const Ledger::Outcome outcome =
      ledger.Silently([&] { may_run = RunIf(guard, work); });
  is_idle = was_idle;
  // Whether the runtime prunes through a call depends on how it is configured.
  if (active().schedule.runs[id] && (outcome.failed || outcome.open))
    ledger.MarkIncomplete();
  return may_run;
}

bool Interpreter::RunIf(Condition guard, absl::FunctionRef<void()> work) {
  if (guard.is_true()) {
    work();
    return true;
  }
  // A failure that is certain counts here, and leaves the outputs failed.
  const int64_t failures = ledger.failures();
  return ledger.Guarded(guard, work) || ledger.failures() != failures;
}

void Interpreter::Compute(const Node& node, Outputs& outputs) {
  const Activation& here = active();
  switch (node.kind) {
    case NodeKind::kOperator:
      RunOperator(node, outputs);
      break;
    case NodeKind::kSource:
      if (!outputs.empty() && node.outputs[0] != kOmittedTensor) {
        outputs[0] = SourceValue(here.function.tensors[node.outputs[0]]);
      }
      break;
    case NodeKind::kSwitch:
      RunSwitch(node, outputs);
      break;
    case NodeKind::kCall:
    case NodeKind::kIf:
    case NodeKind::kCase:
    case NodeKind::kLoop:
      RunRegions(node, outputs);
      break;
    default:
      if (!node.inputs.empty())
        std::ranges::fill(outputs, Gather(node.inputs.first(1))[0]);
  }
  for (size_t port = 0; port < outputs.size(); ++port) {
    const TensorId tensor = node.outputs[port];
    if (tensor == kOmittedTensor) continue;
    SettleInPlace(outputs[port], here.function.tensors[tensor].dtype);
    // A function's result that nothing uses is never computed.
    if (node.kind != NodeKind::kOperator && !node.regions.empty() &&
        here.demand != nullptr && !here.demand->tensors[tensor]) {
      ledger.Silently([&] { Check(outputs[port]); });
    } else {
      Check(outputs[port]);
    }
  }
}

void Interpreter::RunOperator(const Node& node, Outputs& outputs) {
  const Activation& here = active();
  const Operator& op = program_.graph().operators[node.op];
  const Rule* rule = program_.RuleFor(node);
  Context context(*this, op, here.function, node, here.frame.values,
                  absl::MakeSpan(outputs));
  if (rule == nullptr) {
    context.SetAsWritten();
    WarnOfNoRule(node);
    ledger.MarkIncomplete(Gap::Reason::kNoRule);
    EscapeInputsOf(node);
    return;
  }
  // A rule cannot state what it needs of a tensor whose rank was lost.
  for (const TensorId input : node.inputs) {
    if (input == kOmittedTensor) continue;
    const Value& value = here.frame.values[input];
    if (!value.ranked() && value.rank_input == Shape::kNoInput)
      ledger.MarkIncomplete(Gap::Reason::kLostRank);
  }
  // A user's rule does not say what its operator does to a resource.
  if (rule->closure != nullptr) EscapeInputsOf(node);
  ApplyRule(*rule, context);
  if (context.failed()) std::ranges::fill(outputs, Value::Failed());
  if (op.dialect->keeps_first_type) WarnOfStaleTypes(node, outputs);
}

// In a format where the types of computed tensors are optional, those that a
// file does record may be out of date.
void Interpreter::WarnOfStaleTypes(const Node& node, const Outputs& outputs) {
  for (size_t port = 0; port < outputs.size(); ++port) {
    if (node.outputs[port] == kOmittedTensor) continue;
    const DataType stored = active().function.tensors[node.outputs[port]].dtype;
    const DataType computed = outputs[port].dtype;
    if (stored == computed || stored == DataType::kUnknown ||
        computed == DataType::kUnknown)
      continue;
    ledger.Warn(
        {"it gives $0, but its output is stored as $1; the runtime does not "
         "load such a file",
         {DataTypeName(computed), DataTypeName(stored)}});
  }
}

void Interpreter::RunSwitch(const Node& node, Outputs& outputs) {
  const Activation& here = active();
  Context context(*this, program_.graph().operators[node.op], here.function,
                  node, here.frame.values, absl::MakeSpan(outputs));
  context.In(1, 0);
  std::ranges::fill(outputs, context.ok() ? context.input(0) : Value::Failed());
}

void Interpreter::WarnOfNoRule(const Node& node) {
  if (ledger.is_silent() || !warned_operators_.insert(OpName()).second) return;
  const std::string facts_of_node = Operands() + StarterAttributes(node);
  const absl::string_view comment = absl::StripPrefix(facts_of_node, "; ");
  ledger.Warn(
      {"no shape rule for the operator $0, so its outputs are $1; for --rules, "
       "start from `$2$3$4`",
       {OpName(), trusts_written_types ? "as written" : "unknown",
        StarterRule(OpName(), node), comment.empty() ? "" : "  # ", comment}});
}

void Interpreter::EscapeInputsOf(const Node& node) {
  if (is_idle) return;
  for (const TensorId input : node.inputs) {
    if (input != kOmittedTensor) Escape(active().frame.values[input]);
  }
}

void Interpreter::SettleInPlace(Value& value, DataType dtype) {
  if (!value.is_live()) return;
  if (dtype != DataType::kUnknown && dtype != value.dtype) {
    if (value.dtype != DataType::kUnknown) value = value.WithoutElements();
    value.dtype = dtype;
  }
  absl::Span<Dim> changed;
  for (int axis = 0; axis < value.rank; ++axis) {
    const Dim size = value.sizes[axis];
    if (size.is_constant()) continue;
    visits_ += size.is_unknown() && stack_.size() > 1;
    const Dim settled = size.is_unknown() ? arena.Fresh(SymbolKind::kOpaque)
                                          : facts.Simplify(size);
    if (settled == size) continue;
    if (changed.empty())
      value.sizes = (changed = pool.Copy(value.dims())).data();
    changed[axis] = settled;
  }
  // A scalar that may become a size or a branch's condition gets a symbol at
  // once, so that all its uses share it.
  if (value.rank == 0 && value.constant == nullptr &&
      (value.elements == nullptr || value.elements->is_unknown())) {
    if (value.dtype == DataType::kBool) {
      value.elements = pool.New(Undecided().indicator());
      SymbolsOf(*value.elements)[0].expr().symbol->is_free_data =
          value.is_free_data();
    } else if (value.dtype == DataType::kInt32 ||
               value.dtype == DataType::kInt64) {
      value.elements = pool.New(arena.Fresh(SymbolKind::kData, Interval{}));
    }
  }
}

// Requires what every tensor must meet, whichever rule gave its shape.
void Interpreter::Check(Value& value) {
  absl::string_view fault =
      value.rank > limits::kRank ? "more axes than a tensor can have" : "";
  Dim count = 1;
  for (const Dim size : value.dims()) {
    if (RangeOf(size).min < 0 && !ledger.Require(Ge(size, 0)))
      fault = "a negative size";
    count = size.is_constant() ? count * size : 0;
  }
  if (count.is_unknown()) fault = "2^63 elements or more";
  if (fault.empty()) return;
  ledger.Fail({"the shape $0 has $1", {value.shape(), fault}});
  value = Value::Failed();
}

void Interpreter::Commit(NodeId id, absl::Span<const Value> outputs,
                         Condition guard) {
  Activation& here = active();
  const bool is_guarded = here.schedule.has_switches;
  if (is_guarded) here.node_guards[id] = guard;
  const absl::Span<const TensorId> tensors = here.function.nodes[id].outputs;
  for (size_t port = 0; port < tensors.size(); ++port) {
    const TensorId tensor = tensors[port];
    if (!IsComputed(tensor)) continue;
    here.frame.values[tensor] = port < outputs.size() ? outputs[port] : Value();
    if (is_guarded) here.tensor_guards[tensor] = guard;
  }
}

std::vector<Value> Interpreter::Gather(
    absl::Span<const TensorId> tensors) const {
  std::vector<Value> values;
  values.reserve(tensors.size());
  for (const TensorId tensor : tensors)
    values.push_back(tensor == kOmittedTensor ? Value()
                                              : active().frame.values[tensor]);
  return values;
}

bool Interpreter::IsExhausted() const { return visits_ > limits::kNodeVisits; }

std::string Interpreter::NodePath() const {
  if (stack_.empty() || active().node == kNoNode) return "";
  std::string path;
  if (program_.graph().semantics.naming == Naming::kByNode) {
    for (const Activation* caller :
         absl::MakeConstSpan(stack_).first(stack_.size() - 1)) {
      path +=
          RegionPrefix(caller->function.nodes[caller->node], caller->region);
    }
  }
  return path + NodeLabel(program_.graph(), active().function, active().node);
}

absl::string_view Interpreter::OpName() const {
  if (stack_.empty() || active().node == kNoNode) return "";
  return program_.graph()
      .operators[active().function.nodes[active().node].op]
      .name;
}

std::string Interpreter::Operands() const {
  if (stack_.empty() || active().node == kNoNode) return "";
  const absl::Span<const TensorId> inputs =
      active().function.nodes[active().node].inputs;
  std::string text;
  for (const TensorId input : inputs.subspan(0, kMostOperandsShown)) {
    absl::StrAppend(&text, text.empty() ? "" : ", ",
                    input == kOmittedTensor
                        ? "none"
                        : Describe(active().frame.values[input], facts));
  }
  return inputs.size() > kMostOperandsShown ? text + ", ..." : text;
}

}  // namespace tshape
