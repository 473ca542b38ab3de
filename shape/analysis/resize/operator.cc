#include "shape/analysis/resize/operator.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/align.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/counts.h"
#include "shape/analysis/resize/extents.h"
#include "shape/analysis/resize/paddings.h"
#include "shape/analysis/resize/parts.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/regroup.h"
#include "shape/analysis/resize/search.h"
#include "shape/analysis/resize/step.h"
#include "shape/core/data_type.h"
#include "shape/graph/graph.h"
#include "shape/graph/traits.h"
#include "shape/infer/apply_rule.h"
#include "shape/infer/findings.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/polynomial.h"

namespace tshape::resize {
namespace {

using Role = Traits::Role;

constexpr int64_t kLargestSize = std::numeric_limits<int32_t>::max();

bool Aligns(Role role) {
  return role >= Role::kBroadcast && role <= Role::kUpdate;
}

// A counted loop's bound was the size of the axis that its trips index.
void RepairBound(Step& step) {
  std::vector<Dim>& indexed = *step.scope().indexed;
  for (int input = 0; input < step.input_count(); ++input) {
    const Dims bound = step.Elements(input);
    if (bound.size() != 1 || IsFloat(step.OldInput(input).dtype)) continue;
    const auto is_bound = [&](Dim size) {
      return step.axes().Before(size) == step.OldElements(input)[0] &&
             (bound.is_constant() ||
              step.axes().After(size) == step.axes().After(bound[0]));
    };
    const auto axis = std::ranges::find_if(indexed, is_bound);
    if (axis == indexed.end()) continue;
    step.SetElements(input, {*axis}, {Convention::kTrips});
    step.scope().bounds->push_back(*axis);
  }
}

void Repair(Step& step) {
  switch (step.traits().role) {
    case Role::kPlain:
      return CheckPadding(step);
    case Role::kScale:
      return RepairScale(step);
    case Role::kSum:
      return CheckSum(step);
    case Role::kCompare:
      if (step.scope().bounds != nullptr) RepairBound(step);
      return;
    case Role::kUpdate:
      return CheckUpdate(step);
    case Role::kReshape:
      return RepairReshape(step);
    case Role::kFill:
      return RepairFill(step);
    case Role::kTile:
      return RepairTile(step);
    case Role::kResample:
      return RepairResample(step);
    case Role::kUpsample:
      return RepairUpsample(step);
    case Role::kSlice:
      return RepairSlice(step);
    case Role::kStridedSlice:
      return RepairStridedSlice(step);
    case Role::kSplit:
      return RepairSplit(step);
    case Role::kToBatch:
      return RepairToBatch(step);
    case Role::kFromBatch:
      return RepairFromBatch(step);
    case Role::kLookup:
      return CheckLookup(step);
    case Role::kRows:
      return CheckRows(step);
    case Role::kPool:
      CheckPadding(step);
      return RepairPool(step);
    case Role::kRecurrent:
      return RepairRecurrent(step);
    default:
      return;
  }
}

void CheckWeights(Step& step) {
  const Traits& traits = step.traits();
  const Axes& axes = step.axes();
  const Dim channels = step.In(traits.data)[-1];
  if (traits.has_weights && axes.Changes(channels)) {
    step.Object(axes.BlameOf(channels),
                absl::StrCat("its input goes ", step.Transition(traits.data),
                             ", but its weights are for the old last size"),
                std::string(kConvertAgain));
    step.Rename(traits.data,
                step.In(traits.data).Set(-1, step.OldIn(traits.data)[-1]));
  }
  if (Aligns(traits.role) || traits.role == Role::kLookup) return;
  for (int input = 0; input < step.input_count(); ++input) {
    const TensorId tensor = step.TensorAt(input);
    if (input == traits.data || !axes.Changes(step.In(input).dims()) ||
        step.function().tensors[tensor].is_state) {
      continue;
    }
    step.Fail(axes.BlameOf(step.In(input).dims()),
              absl::StrCat("input ", input, " goes ", step.Transition(input),
                           ", but holds parameters"),
              std::string(kConvertAgain));
  }
}

// Whether the node reduces over a batch that no reshape could have put
// elsewhere, as its author then meant it to.
bool ReducesBatch(const Step& step) {
  const Role role = step.traits().role;
  const Shape data = step.In(0);
  const std::vector<int> active = step.ActiveAxes();
  return (role == Role::kReduce || role == Role::kSum) && data.rank() > 1 &&
         step.axes().HasBatch(data[0]) && step.OldIn(0)[0] == 1 &&
         std::ranges::count(active, 0) != 0 &&
         (active.size() == data.rank() || step.axes().BlameOf(data[0]).empty());
}

// Returns whether each output must have the batch.
bool CheckRowsStayApart(Step& step) {
  const Axes& axes = step.axes();
  if (step.traits().role == Role::kMeasure) return false;
  if (ReducesBatch(step)) {
    step.Warn("it reduces over the batch, so each row depends on the others");
    return false;
  }
  for (const int axis : step.ActiveAxes()) {
    if (axes.HasBatch(step.In(step.traits().data)[axis]))
      step.FailOnBatch("mix the rows of the batch");
  }
  return std::ranges::any_of(step.inputs(), [&](const Value& input) {
    return axes.BatchAxis(input.dims()).has_value();
  });
}

RuleOutcome Apply(const Step& step, const Rule& rule,
                  absl::Span<const Value> inputs) {
  // What is declared is of the old size, and a rule such as SLICE's goes by it.
  return ApplyLoneRule(rule, step.work().graph.operators[step.node().op],
                       step.function(), step.Repaired(), inputs,
                       Declared::kHidden, *step.work().witness.arena,
                       step.pool());
}

std::vector<Value> AtNewSize(const Step& step) {
  const auto evaluate = [&](absl::Span<const Dim> dims) {
    Shape values;
    for (const Dim dim : dims) {
      const Dim after = step.axes().After(dim);
      values.Append(after.is_constant() ? after : dim);
    }
    return values;
  };
  std::vector<Value> inputs(step.inputs().begin(), step.inputs().end());
  for (Value& input : inputs) {
    if (input.ranked()) input.SetShape(evaluate(input.dims()), step.pool());
    if (input.elements == nullptr) continue;
    const Dims elements = evaluate(step.ElementsOf(input).dims());
    input.elements =
        IsFloat(input.dtype) ? nullptr : step.pool().Copy(elements).data();
  }
  return inputs;
}

// The rule's outputs as formulas of the axes, if its requirements hold.
std::vector<Value> InferOutputs(Step& step, const Rule& rule) {
  const Axes& axes = step.axes();
  RuleOutcome outcome = Apply(step, rule, step.inputs());
  std::optional<Blame> blame;
  for (const Constraint& constraint : outcome.findings.constraints) {
    const Dim holds = constraint.condition.indicator();
    if (!blame && axes.After(holds) == 0) blame = axes.BlameOf(holds);
  }
  const auto is_clear = [](const Value& output) {
    return output.is_live() && output.ranked();
  };
  if (!blame && std::ranges::all_of(outcome.outputs, is_clear))
    return std::move(outcome.outputs);

  // Integers give the better message, and some rules need them.
  outcome = Apply(step, rule, AtNewSize(step));
  for (const Diagnostic& diagnostic : outcome.findings.diagnostics) {
    if (diagnostic.severity != Severity::kError) continue;
    for (const Value& input : step.inputs()) {
      if (axes.BatchAxis(input.dims()) || !blame)
        blame = blame.value_or(Blame()) | axes.BlameOf(input.dims());
    }
    step.Fail(blame.value_or(Blame()), diagnostic.message,
              "choose other sizes");
  }
  return std::move(outcome.outputs);
}

// `size` as an axis with the batch in it, if it is whole copies of one.
std::optional<Dim> Regrouped(Axes& axes, Dim size) {
  const bool divides = IsConstantDivision(size);
  const Polynomial terms(divides ? size.expr().operands[0] : size);
  if (terms.terms().size() != 1 || terms.constant() != 0) return std::nullopt;
  const Factors* found = axes.Find(terms.terms()[0].monomial);
  if (found == nullptr) return std::nullopt;
  Factors factors = *found;
  int64_t copies = terms.terms()[0].coefficient;
  while (!factors[0].is_batch && factors[0].before == factors[0].after) {
    copies *= factors[0].before;
    factors.erase(factors.begin());
  }
  const int64_t parts = divides ? size.expr().operands[1].value() : 1;
  if (copies < 1 || copies % parts != 0) return std::nullopt;
  if (copies != parts)
    factors.insert(factors.begin(), {copies / parts, copies / parts});
  return axes.Make(std::move(factors));
}

// Gives each axis that changes a symbol of its own.
Dim Settle(Step& step, Dim size, Dim before) {
  Axes& axes = step.axes();
  const Dim after = axes.After(size);
  if (!before.is_constant()) return size;
  if (!after.is_constant() || after.value() > kLargestSize ||
      (after != before && after.value() < 1)) {
    step.Fail(axes.BlameOf(size),
              absl::StrCat("an axis of ", before.value(), " in its result ",
                           !after.is_constant() ? "cannot be followed"
                           : after.value() < 1  ? "would be empty"
                                                : "would be past int32"),
              "choose other sizes");
    return before;
  }
  if (axes.Find(size) != nullptr && axes.Before(size) == before) return size;
  if (axes.HasBatch(size)) {
    const std::optional<Dim> regrouped = Regrouped(axes, size);
    if (regrouped && axes.Before(*regrouped) == before) return *regrouped;
  }
  return axes.Derive(before.value(), after.value(), axes.BlameOf(size));
}

Value Settle(Step& step, Value value, const Value& old, bool needs_batch) {
  if (!old.ranked() || value.rank != old.rank) {
    step.Fail({},
              old.ranked() && value.ranked()
                  ? absl::StrCat("its result would have ", value.rank,
                                 " axes instead of ", old.rank)
                  : "the shape of its result is not known",
              std::string(kConvertAgain));
    return Value::Failed();
  }
  Shape shape;
  for (int axis = 0; axis < old.rank; ++axis)
    shape.Append(Settle(step, value.sizes[axis], old.sizes[axis]));
  const auto batches = std::ranges::count_if(
      shape, [&](Dim size) { return step.axes().HasBatch(size); });
  if (batches > 1 || (needs_batch && batches == 0 && !step.has_given()))
    step.FailOnBatch("mix or drop rows of the batch");
  if (value.dtype != old.dtype && value.dtype != DataType::kUnknown)
    value = value.WithoutElements();
  value.dtype = old.dtype;
  value.SetShape(shape, step.pool());
  const bool says_no_more =
      value.dims() == old.dims() && value.elements == nullptr &&
      value.constant == nullptr && !step.ElementsOf(old).is_constant();
  return says_no_more ? old : value;
}

}  // namespace

std::vector<Value> ResizeOperator(Step& step) {
  const Workspace& work = step.work();
  const Node& node = step.node();
  std::vector<Value> old = step.OldOutputs();

  const Operator& op = work.graph.operators[node.op];
  const Rule* rule = work.registry.Find(op.dialect, op.name);
  const Traits& traits = step.traits();
  // A user's rule vouches for the sizes that it accepts.
  const bool is_known = rule != nullptr && (work.traits[node.op] != nullptr ||
                                            rule->closure != nullptr);
  if (!is_known || traits.role == Role::kFixed) {
    for (int input = 0; input < step.input_count(); ++input) {
      if (!step.Changes(input)) continue;
      step.Fail(
          step.axes().BlameOf(step.In(input).dims()),
          absl::StrCat("input ", input, " goes ", step.Transition(input),
                       traits.role == Role::kFixed
                           ? absl::StrCat(", but ", traits.options[0])
                           : ", and what this operator makes of another "
                             "size is not known"),
          absl::StrCat(rule == nullptr ? "give it a rule with --rules, " : "",
                       kConvertAgain));
    }
    return old;
  }

  Repair(step);
  if (Aligns(traits.role)) AlignInputs(step);
  if (!step.IsTouched()) return old;
  CheckWeights(step);
  const bool needs_batch = CheckRowsStayApart(step);
  if (!step.ok()) return {};

  std::vector<Value> outputs = old;
  if (!step.result()) {
    outputs = InferOutputs(step, *rule);
  } else if (!outputs.empty()) {
    outputs[0] = Value(old[0].dtype, *step.result(), step.pool());
    if (traits.role == Role::kReshape && outputs[0].SmallCount() &&
        !step.inputs().empty())
      outputs[0].elements = step.inputs()[0].elements;
  }
  for (size_t port = 0; port < outputs.size() && step.ok(); ++port) {
    if (node.outputs[port] != kOmittedTensor &&
        !Identical(outputs[port], old[port])) {
      outputs[port] = Settle(step, outputs[port], old[port], needs_batch);
    } else if (needs_batch && port == 0 && !step.has_given()) {
      step.FailOnBatch("mix or drop rows of the batch");
    }
  }
  return outputs;
}

}  // namespace tshape::resize
