#include "shape/analysis/resize/settle.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/step.h"
#include "shape/core/data_type.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/apply_rule.h"
#include "shape/infer/findings.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/polynomial.h"
#include "shape/symbolic/print.h"
#include "shape/symbolic/transform.h"

namespace tshape::resize {
namespace {

constexpr int64_t kLargestSize = std::numeric_limits<int32_t>::max();

// To the inputs as they are, or in other terms.
RuleOutcome Apply(const Step& step, const Rule& rule,
                  std::optional<Terms> terms = {}) {
  std::vector<Value> inputs(step.inputs().begin(), step.inputs().end());
  for (Value& input : inputs) {
    if (!terms) break;
    const Dims elements = step.axes().In(*terms, step.ElementsOf(input));
    if (input.ranked())
      input.SetShape(step.axes().In(*terms, input.shape()), step.pool());
    input.extremes = nullptr;
    if (input.elements == nullptr) continue;
    input.elements =
        IsFloat(input.dtype) ? nullptr : step.pool().Copy(elements).data();
  }
  // What is declared is of the old size, and a rule such as SLICE's goes by it.
  return ApplyLoneRule(rule, step.work().graph.operators[step.node().op],
                       step.function(), step.Repaired(), inputs,
                       Declared::kHidden, *step.work().request.arena,
                       step.pool());
}

// Integers give the better message. Empty if the rule has none.
std::string ErrorAtRequest(const Step& step, const Rule& rule) {
  for (const Diagnostic& diagnostic :
       Apply(step, rule, Terms::kRequested).findings.diagnostics) {
    if (diagnostic.severity == Severity::kError) return diagnostic.message;
  }
  return "";
}

Blame BlameOfInputs(const Step& step) {
  Blame blame;
  for (const Value& input : step.inputs())
    blame.merge(step.axes().BlameOf(input.dims()));
  return blame;
}

std::vector<Value> InferOutputs(Step& step, const Rule& rule,
                                const std::vector<Value>& old) {
  const Axes& axes = step.axes();
  RuleOutcome outcome = Apply(step, rule);
  for (const Constraint& constraint : outcome.findings.constraints) {
    const Condition holds = constraint.condition;
    if (!axes.Changes(holds.indicator())) continue;
    Blame blame = axes.BlameOf({holds.indicator()});
    if (axes.HasBatch(holds.indicator())) blame = BlameOfInputs(step);
    step.Require(holds, blame, [&] {
      const std::string error = ErrorAtRequest(step, rule);
      return error.empty()
                 ? absl::StrCat("it needs ",
                                ToString(axes.In(Terms::kRequested, holds)))
                 : error;
    });
  }
  // Many symbols may be too many for one formula, and some rules need integers.
  std::vector<Value>& outputs = outcome.outputs;
  for (const Terms terms : {Terms::kLifted, Terms::kOpen}) {
    std::vector<Value> plainer;
    for (size_t port = 0; port < outputs.size(); ++port) {
      Shape shape = outputs[port].shape();
      const auto is_lost = [&](int axis) {
        return old[port].sizes[axis].is_constant() &&
               !IsKnownFromInputs(axes.Lifted(shape[axis])) &&
               (port > 0 || step.DecisionOn(axis) == nullptr ||
                step.DecisionOn(axis)->size.is_unknown());
      };
      for (int axis = 0; axis < old[port].rank; ++axis) {
        if (shape.ranked() && !is_lost(axis)) continue;
        if (plainer.empty()) plainer = Apply(step, rule, terms).outputs;
        if (!shape.ranked()) shape = (outputs[port] = plainer[port]).shape();
        shape.Set(axis, plainer[port].shape()[axis]);
        outputs[port].SetShape(shape, step.pool());
      }
    }
  }
  if (std::ranges::count(outputs, Value::State::kFailed, &Value::state) != 0)
    step.Fail(BlameOfInputs(step), ErrorAtRequest(step, rule), kOtherSizes);
  return std::move(outputs);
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
  while (!factors[0].is_batch && factors[0].size == factors[0].before) {
    copies *= factors[0].before;
    factors.erase(factors.begin());
  }
  const int64_t parts = divides ? size.expr().operands[1].value() : 1;
  if (copies < 1 || copies % parts != 0) return std::nullopt;
  if (copies != parts)
    factors.insert(factors.begin(), {copies / parts, copies / parts});
  return axes.Make(std::move(factors));
}

// `size` without the cases that concern tiny inputs alone, which it rules out.
Dim Resolve(Step& step, Dim size) {
  if (!size.is_formula() || !size.expr().has_choice) return size;
  const Axes& axes = step.axes();
  Dim plain = size;
  if (size.expr().is_condition()) {
    plain = axes.Old(size);
  } else if (Is(size, ExprKind::kMin) || Is(size, ExprKind::kMax)) {
    for (const Dim operand : size.expr().operands) {
      if (axes.HoldsInGeneral(Eq(operand, size))) plain = operand;
    }
  }
  const Condition holds = Eq(plain, size);
  if (plain == size || !axes.HoldsInGeneral(holds) ||
      axes.Old(holds.indicator()) != 1 ||
      axes.In(Terms::kRequested, holds).is_false()) {
    return size.expr().is_condition() ? size : MapOperands(size, [&](Dim part) {
      return Resolve(step, part);
    });
  }
  step.work().log->needs.push_back({holds, step.site()});
  return Resolve(step, plain);
}

Dim Settle(Step& step, Dim size, Dim before, const Step::Decision* decision) {
  Axes& axes = step.axes();
  if (decision != nullptr && !decision->size.is_unknown())
    size = decision->size;
  if (!before.is_constant() || (size == before && decision == nullptr))
    return size;
  const bool is_chosen = decision != nullptr && !decision->blame.empty();
  const Blame blame = is_chosen ? decision->blame : axes.BlameOf({size});
  const bool is_axis =
      axes.Find(size) != nullptr && axes.Old(size) == before && !is_chosen;
  const Dim lifted =
      is_axis ? axes.Lifted(size) : Resolve(step, axes.Lifted(size));
  const auto say = [&](const char* what) {
    return absl::StrCat("an axis of ", before.value(), " in its result ", what);
  };
  const Dim requested = axes.In(Terms::kRequested, lifted);
  if (!IsKnownFromInputs(requested) ||
      (requested.is_constant() && requested.value() > kLargestSize)) {
    step.Fail({},
              say(requested.is_constant() ? "would be past int32"
                                          : "cannot be followed"),
              requested.is_constant()
                  ? kOtherSizes
                  : "this is a limit of tshape, and no fault of the sizes");
    return before;
  }
  if (before != 0 && !std::ranges::count(step.Data(), size))
    step.Require(Ge(lifted, 1), blame, [&] { return say("would be empty"); });
  if (is_axis) return size;
  if (axes.HasBatch(size)) {
    const std::optional<Dim> regrouped = Regrouped(axes, size);
    if (regrouped && axes.Old(*regrouped) == before) return *regrouped;
  }
  return axes.Derive(before.value(), lifted, blame);
}

Value Settle(Step& step, Value value, const Value& old, bool is_first,
             bool needs_batch) {
  if (!old.ranked() || value.rank != old.rank) {
    step.Fail({},
              old.ranked() && value.ranked()
                  ? absl::StrCat("its result would have ", value.rank,
                                 " axes instead of ", old.rank)
                  : "the shape of its result is not known",
              kConvertAgain);
    return Value::Failed();
  }
  Shape shape;
  for (int axis = 0; axis < old.rank; ++axis) {
    shape.Append(Settle(step, value.sizes[axis], old.sizes[axis],
                        is_first ? step.DecisionOn(axis) : nullptr));
  }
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

std::vector<Value> SettleOutputs(Step& step, const Rule& rule,
                                 bool needs_batch) {
  const std::vector<Value> old = step.OldOutputs();
  std::vector<Value> outputs =
      step.result() ? old : InferOutputs(step, rule, old);
  if (step.result() && !outputs.empty()) {
    outputs[0] = Value(old[0].dtype, *step.result(), step.pool());
    if (step.traits().role == ResizeTraits::Role::kReshape &&
        outputs[0].SmallCount() && !step.inputs().empty())
      outputs[0].elements = step.inputs()[0].elements;
  }
  for (size_t port = 0; port < outputs.size() && step.ok(); ++port) {
    if (step.node().outputs[port] == kOmittedTensor) continue;
    if (old[port].ranked() || !Identical(outputs[port], old[port])) {
      outputs[port] = Settle(
          step, outputs[port], old[port], port == 0,
          needs_batch && (port == 0 || !Identical(outputs[port], old[port])));
    } else if (needs_batch && port == 0 && !step.has_given()) {
      step.FailOnBatch("mix or drop rows of the batch");
    }
  }
  return outputs;
}

}  // namespace tshape::resize
