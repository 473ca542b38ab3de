// Calls, branches and loops whose parts are functions.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/hash/hash.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/graph/attribute.h"
#include "shape/graph/dialect.h"
#include "shape/graph/graph.h"
#include "shape/infer/element.h"
#include "shape/infer/frame.h"
#include "shape/infer/interpreter.h"
#include "shape/infer/join.h"
#include "shape/infer/ledger.h"
#include "shape/infer/loop.h"
#include "shape/infer/program.h"
#include "shape/infer/resource.h"
#include "shape/infer/resource_table.h"
#include "shape/infer/schedule.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

using Values = std::vector<Value>;

size_t HashOfAll(absl::Span<const Value> values) {
  size_t hash = 0;
  for (const Value& value : values) hash = absl::HashOf(hash, HashOf(value));
  return hash;
}

// The one integer or bool that `value` holds.
Dim SoleElement(const Value& value, Pool& pool) {
  const auto elements =
      IsFloat(value.dtype) ? std::nullopt : ElementsOf(value, pool);
  return elements && elements->size() == 1 ? elements->front() : Dim::Unknown();
}

// Returns the condition under which a runtime with
// DialectSpec::sizes_loops_by_body wrongly takes a loop to keep its shapes.
// Such a runtime does not notice when the first trip turns a first size from 0
// to 1, or from 1 to 0; a scalar's first size counts as 0. It goes wrong if
// every change of shape is of that kind.
Condition RuntimeOverlooksChange(const Values& before, const Values& after) {
  const auto first = [](const Value& value) {
    return value.rank == 0 ? Dim(0) : value.shape()[0];
  };
  Condition changes = false;
  Condition overlooks = true;
  for (size_t i = 0; i < after.size(); ++i) {
    if (!after[i].is_live()) return false;
    if (!before[i].ranked() || !after[i].ranked()) continue;
    Condition same = before[i].rank == after[i].rank;
    for (int axis = 0; axis < before[i].rank && !same.is_false(); ++axis)
      same = same && Eq(before[i].sizes[axis], after[i].sizes[axis]);
    const Condition is_step = Eq(first(before[i]) + first(after[i]), 1);
    overlooks = overlooks && (same || is_step);
    changes = changes || (!same && is_step);
  }
  return changes && overlooks;
}

// Whether every shape inside the loop follows from the model's inputs, and so
// not from the trip. It looks at the loop's latest frames, which stand for an
// arbitrary trip.
bool HasFixedShapes(const Frame& caller, NodeId loop, Facts& facts,
                    int64_t& visits) {
  const Frame::Callee* body = caller.callees;
  const Frame::Callee* test = body != nullptr ? body->earlier : nullptr;
  if (test == nullptr || test->node != loop || test->region != 0 ||
      body->node != loop || body->region != 1)
    return false;
  const auto is_fixed = [&](const Value& value) {
    return value.ranked() && std::ranges::all_of(value.dims(), [&](Dim size) {
             return IsKnownFromInputs(size) ||
                    IsKnownFromInputs(facts.Simplify(size));
           });
  };
  constexpr int kValuesInVisit = 8;
  for (const Frame::Callee* part : {test, body}) {
    for (const Frame* frame : AllFrames(*part->frame)) {
      visits += 1 + frame->values.size() / kValuesInVisit;
      if (!std::ranges::all_of(frame->values, is_fixed)) return false;
    }
  }
  return true;
}

}  // namespace

void Interpreter::RunRegions(const Node& node, Outputs& outputs) {
  Values inputs = Gather(node.inputs);
  // An input can be absent or failed here only if the regions do not use it.
  std::ranges::replace_if(
      inputs, [](const Value& input) { return !input.is_live(); }, Value());
  const size_t regions = node.regions.size();
  Values results;
  if (node.kind == NodeKind::kCall && regions == 1) {
    // A call may lead into a program of another format, or back out of it.
    const auto trusts = ValuesOf<int64_t>(
        FindAttribute(node.attributes, "trusts written types"));
    const bool outside = trusts_written_types;
    if (!trusts.empty()) trusts_written_types = trusts[0] != 0;
    results = CallRegion(node.regions[0], 0, inputs);
    trusts_written_types = outside;
  } else if (node.kind == NodeKind::kLoop && regions == 2) {
    results = RunOrRecallLoop(node, inputs);
  } else if (!inputs.empty() &&
             (node.kind == NodeKind::kIf
                  ? regions == 2
                  : node.kind == NodeKind::kCase && regions > 0)) {
    results = RunBranches(node, inputs);
  } else {
    ledger.Fail({"it lacks a function or the input that chooses one"});
    results.assign(outputs.size(), Value::Failed());
  }
  if (node.kind != NodeKind::kCall && node.kind != NodeKind::kLoop &&
      program_.DialectOf(node)->prepares_idle_regions)
    ledger.MarkIncomplete();
  std::copy_n(results.begin(), std::min(results.size(), outputs.size()),
              outputs.begin());
}

Values Interpreter::InferAndNoteLoop(NodeId id, absl::Span<const Value> initial,
                                     const LoopCode& code) {
  Frame& frame = active().frame;
  LoopResult result = InferLoop(*this, initial, code);
  frame.loops = pool.New(Frame::Loop{id, result.trips, frame.loops});
  return std::move(result.values);
}

// A loop's body is inferred several times, so the work would multiply at each
// level of a nest. But an inner loop usually starts from the same values each
// time, and then gives the same results.
Values Interpreter::RunOrRecallLoop(const Node& node, const Values& inputs) {
  if (resources.first_loop_symbol == ResourceTable::kNoLoop) {
    loop_memos_.clear();
    return RunLoop(node, inputs);
  }
  const Activation& here = active();
  const CallPath path = PresentPath();
  if (const auto found = loop_memos_.find(path); found != loop_memos_.end()) {
    const LoopMemo& memo = found->second;
    if (memo.demand == here.demand && ledger.IsOpen(memo.scope) &&
        std::ranges::equal(memo.inputs, inputs, Identical)) {
      for (Frame::Callee callee : std::views::reverse(memo.callees)) {
        callee.earlier = here.frame.callees;
        here.frame.callees = pool.New(callee);
      }
      here.frame.loops =
          pool.New(Frame::Loop{here.node, memo.trips, here.frame.loops});
      visits_ += std::ssize(memo.callees);
      if (memo.has_gap) ledger.RepeatGap();
      return memo.results;
    }
  }

  const auto effects = [this] {
    return std::tuple(ledger.requirements(), ledger.failures(),
                      resources.activity());
  };
  const auto before = effects();
  const int64_t gaps_before = ledger.gaps();
  const Frame::Callee* const callees_before = here.frame.callees;
  // A symbol that the loop makes may have another value the next time.
  const auto has_no_new_symbol =
      [this, first = arena.symbol_count()](const Value& result) {
        return Identical(result, ForgetSymbolsSince(first, result, pool));
      };
  Values results = RunLoop(node, inputs);
  if (effects() != before || !std::ranges::all_of(results, has_no_new_symbol))
    return results;
  LoopMemo memo = {.inputs = inputs,
                   .demand = here.demand,
                   .scope = ledger.scope(),
                   .results = results,
                   .trips = here.frame.loops->trips,
                   .has_gap = ledger.gaps() != gaps_before};
  for (const Frame::Callee* callee = here.frame.callees;
       callee != callees_before; callee = callee->earlier) {
    memo.callees.push_back(*callee);
  }
  loop_memos_[path] = std::move(memo);
  return results;
}

Interpreter::CallPath Interpreter::PresentPath() const {
  CallPath path;
  path.reserve(stack_.size());
  for (const Activation* caller : stack_) {
    path.emplace_back(&caller->function.nodes[caller->node],
                      caller == &active() ? 0 : caller->region);
  }
  return path;
}

Values Interpreter::RunLoop(const Node& node, const Values& inputs) {
  std::optional<Condition> entered;
  const auto test = [&](absl::Span<const Value> values) {
    const Values verdict = CallRegion(node.regions[0], 0, values);
    const Condition goes_on = Truth(verdict.empty() ? Value() : verdict[0]);
    if (!entered) entered = facts.Simplify(goes_on);
    return goes_on;
  };
  Values after_one_trip;
  const auto step = [&](absl::Span<const Value> values) {
    Values next = CallRegion(node.regions[1], 1, values);
    next.resize(values.size());
    if (after_one_trip.empty()) after_one_trip = next;
    return next;
  };
  Values results = InferAndNoteLoop(active().node, inputs, {test, step});
  if (FindAttribute(node.attributes, "output_shapes") == nullptr &&
      !std::ranges::equal(inputs, results, {}, &Value::shape, &Value::shape))
    ledger.MarkIncomplete();
  const Dialect dialect = program_.DialectOf(node);
  // A runtime that prepares or compiles the body may fail on shapes that
  // inference did not check. That cannot happen if the body certainly runs,
  // with the same shapes on every trip.
  if (dialect->prepares_idle_regions &&
      (dialect->sizes_loops_by_body || entered != Condition(true) ||
       IsExhausted() ||
       !HasFixedShapes(active().frame, active().node, facts, visits_)))
    ledger.MarkIncomplete();
  if (!dialect->sizes_loops_by_body) return results;
  if (entered != Condition(true)) {
    const Frame::Callee* const reported = active().frame.callees;
    ledger.Silently([&] { after_one_trip = step(inputs); });
    active().frame.callees = reported;
  }
  JoinPreparedShapes(inputs, after_one_trip, results);
  return results;
}

void Interpreter::JoinPreparedShapes(const Values& inputs,
                                     const Values& prepared, Values& results) {
  const Condition overlooks =
      facts.Simplify(RuntimeOverlooksChange(inputs, prepared));
  if (overlooks.is_false()) return;
  if (overlooks.is_true()) {
    ledger.Warn(
        {"its body changes a first size between 0 and 1, which the runtime "
         "overlooks unless the body has a dynamic tensor; its results then "
         "have the shapes of one trip"});
  }
  for (size_t i = 0; i < results.size(); ++i) {
    if (prepared[i].shape() != results[i].shape())
      results[i] = Join(Undecided(), prepared[i], results[i], facts, pool);
  }
}

Values Interpreter::RunBranches(const Node& node,
                                absl::Span<const Value> inputs) {
  std::vector<Condition> choices;
  if (node.kind == NodeKind::kIf) {
    const Condition truth = Truth(inputs[0]);
    choices = {truth, !truth};
  } else {
    choices = Choices(inputs[0], node.regions.size());
  }
  const int64_t failures = ledger.failures();
  std::vector<Branch> taken;
  for (int region = 0; region < choices.size(); ++region) {
    visits_ += 1 + inputs.size() + node.outputs.size();
    if (IsExhausted() && !MayEnter(inputs)) return {};
    Values results;
    const auto call = [&] {
      results = CallRegion(node.regions[region], region, inputs.subspan(1));
    };
    if (infers_untaken_branches && facts.Simplify(choices[region]).is_false()) {
      ledger.Guarded(Undecided(), call);
    } else if (ledger.Guarded(choices[region], call)) {
      results.resize(node.outputs.size());
      taken.push_back({choices[region], std::move(results)});
    }
  }
  DropBranchThatFailsLater(taken);
  if (taken.empty() && ledger.failures() == failures)
    ledger.Fail({"every branch fails"});
  if (ledger.failures() != failures)
    return Values(node.outputs.size(), Value::Failed());

  Values joined = std::move(taken.back().results);
  for (taken.pop_back(); !taken.empty(); taken.pop_back()) {
    const auto& [choice, results] = taken.back();
    for (size_t port = 0; port < joined.size(); ++port)
      joined[port] = Join(choice, results[port], joined[port], facts, pool);
  }
  return joined;
}

// PyTorch exports `squeeze(axis)` as a branch on whether that size is 1. A join
// would lose the rank, and with it every later check.
void Interpreter::DropBranchThatFailsLater(std::vector<Branch>& branches) {
  constexpr int64_t kMostVisits = limits::kNodeVisits / 16;
  const auto keeps_rank = [](const Value& a, const Value& b) {
    return !a.ranked() || !b.ranked() || a.rank == b.rank;
  };
  if (branches.size() != 2 || is_looking_ahead_ || is_idle ||
      active().schedule.has_switches || visits_ > kMostVisits ||
      std::ranges::equal(branches[0].results, branches[1].results, keeps_rank))
    return;
  const bool first_fails = FailsLater(branches[0]);
  if (first_fails == FailsLater(branches[1])) return;
  const auto failing = branches.begin() + (first_fails ? 0 : 1);
  if (ledger.Require(!failing->choice)) branches.erase(failing);
}

bool Interpreter::FailsLater(const Branch& branch) {
  Activation& here = active();
  const std::vector<Schedule::Step>& steps = here.schedule.steps;
  const auto present = std::ranges::find_if(steps, [&](Schedule::Step step) {
    return !step.is_loop && step.index == here.node;
  });
  visits_ += std::ssize(steps) + std::ssize(here.frame.values);
  if (present == steps.end()) return false;
  Values values(here.frame.values.begin(), here.frame.values.end());
  Frame frame{&here.function, absl::MakeSpan(values)};
  Activation ahead{here.function, here.schedule, here.demand, frame};
  stack_.back() = &ahead;
  is_looking_ahead_ = true;
  const Ledger::Outcome outcome = ledger.Silently([&] {
    facts.Assume(branch.choice);
    Commit(here.node, branch.results, true);
    RunSteps(absl::MakeConstSpan(steps).subspan(present - steps.begin() + 1));
  });
  is_looking_ahead_ = false;
  stack_.back() = &here;
  return outcome.failed;
}

Values Interpreter::CallRegion(FunctionId id, int region,
                               absl::Span<const Value> arguments) {
  const Function& function = program_.graph().function(id);
  if (arguments.size() != function.parameters.size()) {
    ledger.Fail(
        {"the function $0 takes $1 arguments, not $2",
         {function.name, function.parameters.size(), arguments.size()}});
    return Values(function.results.size(), Value::Failed());
  }
  Activation& caller = active();
  caller.region = region;
  const Program::Mask wanted = program_.ResultsWanted(
      caller.function.nodes[caller.node], region, caller.demand);
  const Frame* frame =
      InferFunction(id, program_.DemandOf(id, wanted), arguments);
  if (frame == nullptr) return Values(function.results.size());
  caller.frame.callees =
      pool.New(Frame::Callee{caller.node, region, frame, caller.frame.callees});
  Values results;
  results.reserve(function.results.size());
  for (const TensorId result : function.results)
    results.push_back(frame->values[result]);
  return results;
}

const Frame* Interpreter::InferFunction(FunctionId id,
                                        const Program::Demand* demand,
                                        absl::Span<const Value> arguments) {
  const std::pair key(id, HashOfAll(arguments));
  if (const auto found = memos_.find(key); found != memos_.end()) {
    const Memo& memo = found->second;
    if (memo.demand == demand && ledger.IsOpen(memo.scope) &&
        std::ranges::equal(memo.arguments, arguments, Identical))
      return memo.frame;
  }
  const Function& function = program_.graph().function(id);
  const auto is_same = [&](const Activation* outer) {
    return &outer->function == &function;
  };
  if (id == FunctionId{0} ||
      std::ranges::count_if(stack_, is_same) >= limits::kRecursion) {
    ledger.Warn(
        {"the function $0 calls itself too deeply to follow", {function.name}});
    ledger.MarkIncomplete();
    for (const Value& argument : arguments) Escape(argument);
    return nullptr;
  }
  const Schedule* schedule =
      MayEnter(arguments) ? program_.ScheduleOf(id) : nullptr;
  if (schedule == nullptr) return nullptr;

  const auto effects = [this] {
    return std::tuple(arena.symbol_count(), resources.activity(),
                      ledger.failures());
  };
  const auto before = effects();
  // Each finding inside the call stores the call's path, so a long path costs
  // more.
  constexpr int kPathBytesInVisit = 512;
  visits_ +=
      VisitsToEnter() + (function.nodes.size() + function.tensors.size()) *
                            (1 + PathBytes() / kPathBytesInVisit);
  Frame& frame = NewFrame(function);
  for (size_t i = 0; i < arguments.size(); ++i) {
    const TensorId parameter = function.parameters[i];
    frame.values[parameter] =
        Settle(arguments[i], function.tensors[parameter].dtype);
  }
  RunFrame(frame, *schedule, demand);
  // The frame can be reused while this scope is open, since the call's
  // requirements are recorded in it. A call that made a symbol is not reused,
  // as the next call's data may differ.
  if (effects() == before)
    memos_[key] = {pool.Copy(arguments), demand, &frame, ledger.scope()};
  return &frame;
}

bool Interpreter::MayEnter(absl::Span<const Value> values) {
  if (!IsExhausted() && stack_.size() + loop_depth_ <= limits::kCallDepth &&
      PathBytes() <= limits::kCallPathBytes)
    return true;
  const absl::string_view why =
      IsExhausted()
          ? "the model has too many calls and loop trips to follow them all"
          : "calls and loops are nested too deeply to follow";
  ledger.Warn({why});
  if (!is_idle) limit_reached_ = why;
  ledger.MarkIncomplete();
  for (const Value& value : values) Escape(value);
  return false;
}

int64_t Interpreter::VisitsToEnter() const {
  // A deeper call has a longer guard, and so costs more.
  constexpr int kVisitsForLevel = 8;
  return kVisitsForLevel * (std::ssize(stack_) + loop_depth_);
}

size_t Interpreter::PathBytes() const {
  size_t bytes = 0;
  for (const Activation* caller : stack_)
    bytes += caller->function.nodes[caller->node].name.size();
  return bytes;
}

Condition Interpreter::Truth(const Value& value) {
  const Node& node = active().function.nodes[active().node];
  const bool takes_any_shape = program_.DialectOf(node)->takes_any_condition;
  if (!takes_any_shape && value.is_live() &&
      !ledger.Require(Eq(value.shape().NumElements(), 1))) {
    ledger.Fail({"a condition must have one element, but has the shape $0",
                 {value.shape()}});
  }
  const bool counts = takes_any_shape && value.rank != 0;
  const Dim element =
      counts ? value.shape().NumElements() : SoleElement(value, pool);
  return element.is_formula() && element.expr().is_condition()
             ? Condition::FromIndicator(element)
             : OrUndecided(AsCondition(element));
}

std::vector<Condition> Interpreter::Choices(const Value& selector, int count) {
  Dim index = SoleElement(selector, pool);
  if (index.is_unknown()) index = arena.Fresh(SymbolKind::kOpaque, Interval{});
  std::vector<Condition> choices;
  for (int way = 0; way + 1 < count; ++way) choices.push_back(Eq(index, way));
  choices.push_back(count == 2 ? !choices[0]
                               : Lt(index, 0) || Ge(index, count - 1));
  for (Condition& choice : choices) choice = OrUndecided(choice);
  return choices;
}

Condition Interpreter::Undecided() {
  return Ne(arena.Fresh(SymbolKind::kOpaque, Interval{0, 1}), 0);
}

}  // namespace tshape
