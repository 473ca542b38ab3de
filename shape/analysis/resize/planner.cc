#include "shape/analysis/resize/planner.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/constraints.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/cut.h"
#include "shape/analysis/resize/doubts.h"
#include "shape/analysis/resize/emit.h"
#include "shape/analysis/resize/finish.h"
#include "shape/analysis/resize/nearest.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/preview.h"
#include "shape/analysis/resize/request.h"
#include "shape/analysis/resize/solver.h"
#include "shape/analysis/resize/step.h"
#include "shape/analysis/resize/witnesses.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/core/hash_table.h"
#include "shape/core/status_macros.h"
#include "shape/graph/attribute.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/graph/resize_vocabulary.h"
#include "shape/graph/semantics.h"
#include "shape/infer/context.h"
#include "shape/infer/engine.h"
#include "shape/infer/findings.h"
#include "shape/infer/frame.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/print.h"
#include "shape/symbolic/transform.h"

namespace tshape::resize {
namespace {

bool AreIntegers(const Shapes& shapes) {
  return std::ranges::all_of(shapes, &Shape::is_constant);
}

// The walk and the folding take the nodes as they are listed.
bool IsInOrder(const Function& function) {
  for (NodeId id = 0; id < function.nodes.size() && !function.runs_every_node;
       ++id) {
    for (const TensorId input : function.nodes[id].inputs) {
      if (input != kOmittedTensor && function.tensors[input].producer >= id)
        return false;
    }
  }
  return true;
}

class Planner {
 public:
  Planner(const Graph& graph, const Registry& registry, Request request)
      : graph_(graph),
        entry_(graph.entry()),
        registry_(registry),
        vocabulary_(*graph.semantics.resize),
        request_(std::move(request)),
        is_cut_(request_.cuts ? FindUnneeded(entry_)
                              : std::vector<bool>(entry_.nodes.size())),
        start_(StoredSizes(graph, request_.inputs)) {}

  absl::StatusOr<Plan> Run() {
    Plan plan = {.blockers = CheckInputs()};
    if (!std::ranges::all_of(graph_.functions, IsInOrder)) {
      plan.blockers.push_back(
          {.message = "a node is listed before one whose result it takes",
           .remedy = "sort the model's nodes first"});
    }
    if (plan.is_refused()) return plan;
    TSHAPE_RETURN_IF_ERROR(FindPinnedSizes());
    Nearest nearest;
    TSHAPE_ASSIGN_OR_RETURN(plan, PlanFor(request_.inputs, &nearest));
    if (!plan.is_refused()) return plan;
    // Other sizes may raise doubts that these did not, so each is planned.
    for (const Shapes& inputs : nearest.inputs) {
      TSHAPE_ASSIGN_OR_RETURN(Plan other, PlanFor(inputs, nullptr));
      if (other.is_refused() || !other.doubts.empty()) continue;
      plan.clear_sizes = nearest.rules;
      plan.nearest.push_back(std::move(other.inputs));
    }
    if (!plan.is_guess)
      std::ranges::transform(plan.doubts, std::back_inserter(plan.blockers),
                             ToRemark);
    return plan;
  }

 private:
  const Tensor& Input(size_t i) const {
    return entry_.tensors[entry_.parameters[i]];
  }

  std::vector<Remark> CheckInputs() const {
    std::vector<Remark> blockers;
    for (size_t i = 0; i < request_.inputs.size(); ++i) {
      const Shape& sizes = request_.inputs[i];
      const Shape& old = start_[i];
      const auto block = [&](absl::string_view why) {
        blockers.push_back(
            {.message = absl::StrCat("the input '", graph_.inputs[i].name,
                                     "' cannot go from ", ToString(old), " to ",
                                     ToString(sizes), ": ", why)});
      };
      if (old.size() != sizes.size()) block("the number of axes must stay");
      for (int axis = 0; axis < old.size() && old.size() == sizes.size();
           ++axis) {
        if (old[axis] == sizes[axis]) continue;
        if (old[axis] == 0 || sizes[axis] == 0) block("one of them is empty");
        if (Input(i).HasScalesAlong(axis))
          block("it has a quantization scale for each place along that axis");
      }
    }
    return blockers;
  }

  // Where a file stores no size for an open axis, a constant may still pin it.
  absl::Status FindPinnedSizes() {
    Shapes symbols = start_;
    for (Shape& shape : symbols) {
      for (int axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis].is_unknown())
          shape.Set(axis, request_.arena->Fresh(SymbolKind::kInput,
                                                Interval::AtLeast(1)));
      }
    }
    if (symbols == start_) return absl::OkStatus();
    TSHAPE_ASSIGN_OR_RETURN(const Inference open, InferAt(graph_, symbols));
    AddPinnedSizes(open, symbols, start_);
    return absl::OkStatus();
  }

  // Whether the inputs that grow from 1 along their second axis have steps
  // along the first, which is then no batch.
  bool PutsStepsFirst(Inference& witness, const Shapes& old,
                      const Shapes& inputs) {
    Shapes longer = old;
    for (size_t i = 0; i < old.size() && vocabulary_.may_put_steps_first; ++i) {
      if (old[i][0] == 1 && inputs[i][0] != 1) return false;
      if (old[i][1] == 1 && inputs[i][1] != 1 && old[i][0].is_constant() &&
          old[i][0] != 1)
        longer[i].Set(0, 2 * old[i][0]);
    }
    if (longer == old) return false;
    Workspace probe{graph_, registry_, vocabulary_, request_, witness};
    Solve(probe, longer, is_cut_);
    return probe.has_steps;
  }

  // Every inference has its formulas in the request's arena, and gives it back.
  absl::StatusOr<Inference> InferAt(const Graph& graph, const Shapes& inputs,
                                    std::vector<Condition> assumptions = {}) {
    Question question = {.arena = std::move(request_.arena),
                         .assumptions = std::move(assumptions)};
    for (size_t i = 0; i < inputs.size(); ++i)
      question.feeds.push_back({entry_.parameters[i], "", inputs[i]});
    TSHAPE_ASSIGN_OR_RETURN(Inference inference,
                            Infer(graph, registry_, std::move(question)));
    request_.arena = std::move(inference.arena);
    return inference;
  }

  absl::StatusOr<Plan> PlanFor(const Shapes& inputs, Nearest* nearest) {
    std::optional<Plan> refusal;
    Plan broken;
    std::vector<Shapes> witnesses =
        ListWitnesses(graph_, start_, inputs, request_.keeps_sizes);
    const size_t listed = witnesses.size();
    for (size_t next = 0; next < witnesses.size(); ++next) {
      const Shapes sizes = witnesses[next];
      TSHAPE_ASSIGN_OR_RETURN(Inference witness, InferAt(graph_, sizes));
      for (const Diagnostic& found : witness.findings.diagnostics) {
        if (found.severity != Severity::kError || next > 0) continue;
        broken.blockers.push_back(
            {found.node, found.op, found.message,
             witnesses.size() == 1 && sizes == start_
                 ? "the model does not run even at its own sizes"
                 : std::string(kOtherSizes)});
      }
      if (witness.has_errors() || !IsCredible(witness, start_, sizes)) continue;
      Workspace work{graph_, registry_, vocabulary_, request_, witness};
      work.puts_steps_first = PutsStepsFirst(witness, sizes, inputs);
      TSHAPE_ASSIGN_OR_RETURN(Plan plan, PlanFrom(work, inputs, sizes,
                                                  refusal ? nullptr : nearest));
      // Another witness must not hide a doubt.
      if (plan.blockers.empty() && !(refusal && plan.is_refused())) return plan;
      if (!refusal || next >= listed) refusal = std::move(plan);
      // A reshape can be regrouped only where all its sizes are integers.
      if (Shapes one = WithOneRow(witness, sizes);
          std::ranges::count(witnesses, one) == 0)
        witnesses.push_back(std::move(one));
    }
    if (refusal) return *std::move(refusal);
    if (!broken.is_refused()) {
      broken.blockers.push_back(
          {.message = "the model runs neither at these sizes nor at its own",
           .remedy = std::string(kConvertAgain)});
    }
    return broken;
  }

  absl::StatusOr<Plan> PlanFrom(Workspace& work, const Shapes& inputs,
                                const Shapes& old, Nearest* nearest) {
    Solution solution = Solve(work, inputs, is_cut_);
    Plan refusal = {std::move(solution.blockers), std::move(solution.doubts),
                    request_.guesses};
    if (!refusal.blockers.empty() &&
        refusal.blockers.size() == solution.blocked.size() &&
        solution.blocked.back() < entry_.nodes.size()) {
      for (const TensorId tensor : SuggestCut(entry_, solution.blocked))
        refusal.cut.push_back({TensorLabel(graph_, entry_, tensor),
                               std::string(entry_.tensors[tensor].name)});
    }
    if (refusal.is_refused()) {
      if (nearest != nullptr && solution.blocked.empty() && AreIntegers(inputs))
        *nearest = FindNearest(work, inputs, solution.log.needs);
      return refusal;
    }
    Plan plan = refusal;
    plan.warnings = std::move(solution.log.warnings);
    for (const Answer& answer : request_.answers) {
      // Another answer may have removed what raised that doubt.
      if (work.used_answers.contains(&answer) ||
          answer.reading == NameOf(Convention::kPlain))
        continue;
      plan.warnings.push_back(
          {.message = absl::StrCat("no doubt takes the reading '",
                                   answer.reading, "' that --set gives")});
    }
    Emit(work, solution.log, plan);
    if (request_.cuts) plan.edits.cut = {FindUnusedInputs(entry_, is_cut_)};
    for (NodeId id = 0; id < is_cut_.size(); ++id) {
      if (is_cut_[id]) plan.edits.removals.push_back({FunctionId{0}, id});
    }
    if (plan.blockers.empty())
      TSHAPE_RETURN_IF_ERROR(Complete(work, solution.log, inputs, old, plan));
    if (plan.blockers.empty()) return plan;
    refusal.blockers = std::move(plan.blockers);
    return refusal;
  }

  // Solved, with the nodes that need them.
  Findings ConstraintsOf(const Workspace& work, const Log& log) const {
    Findings findings;
    HashSet<Dim> seen;
    for (const Need& need : log.needs) {
      const Condition condition =
          work.axes.In(Terms::kRequested, need.condition);
      if (!need.is_doubt && condition.indicator().is_formula() &&
          seen.insert(condition.indicator()).second)
        findings.constraints.push_back(
            {condition, RemarkOn(graph_, need.site, "").node});
    }
    SolveConstraints(findings);
    return findings;
  }

  // An edit that does not do what the walk took it to do must not be written.
  void CheckAgainstWalk(const Workspace& work, const Log& log,
                        const Inference& resized, Plan& plan) const {
    for (const Log::Result& result : log.results) {
      if (result.function != FunctionId{0}) continue;
      const Shape planned =
          work.axes.In(Terms::kRequested, result.value.shape());
      const Shape found = resized.entry->values[result.tensor].shape();
      const auto may_agree = [](Dim a, Dim b) { return !Eq(a, b).is_false(); };
      if (planned.rank() != found.rank() ||
          std::ranges::equal(planned, found, may_agree))
        continue;
      const NodeId node = entry_.tensors[result.tensor].producer;
      if (node == kNoNode) continue;
      plan.blockers.push_back(RemarkOn(
          graph_, {FunctionId{0}, node},
          absl::StrCat("its result should become ", ToString(planned),
                       ", but no edit makes it other than ", ToString(found)),
          kConvertAgain));
      return;
    }
  }

  // Infers the edited model, which checks the edits and gives every shape.
  absl::Status Complete(const Workspace& work, const Log& log,
                        const Shapes& inputs, const Shapes& old, Plan& plan) {
    const Graph preview = Preview(graph_, plan.edits, log.results);
    Findings needed = ConstraintsOf(work, log);
    std::vector<Condition> assumptions;
    assumptions.reserve(needed.constraints.size());
    for (const Constraint& constraint : needed.constraints)
      assumptions.push_back(constraint.condition);
    TSHAPE_ASSIGN_OR_RETURN(Inference resized,
                            InferAt(preview, inputs, assumptions));
    for (const Constraint& found : resized.findings.constraints) {
      if (!found.node.empty() && IsKnownFromInputs(found.condition.indicator()))
        needed.constraints.push_back(
            {found.condition, LabelInOriginal(graph_, found.node)});
    }
    if (needed.diagnostics.empty()) SolveConstraints(needed);
    for (Diagnostic found : resized.findings.diagnostics) {
      found.node = LabelInOriginal(graph_, found.node);
      plan.edits.warned.push_back(found.node);
      needed.diagnostics.push_back(std::move(found));
    }
    for (const Diagnostic& found : needed.diagnostics) {
      if (found.severity == Severity::kWarning &&
          std::ranges::count(work.witness.findings.diagnostics, found.op,
                             &Diagnostic::op) != 0) {
        continue;
      }
      plan.blockers.push_back(
          {found.node, found.op, found.message, std::string(kOtherSizes)});
    }
    for (const Constraint& constraint : needed.constraints) {
      plan.constraints.push_back(
          {.node = constraint.node, .message = ToString(constraint.condition)});
      resized.facts->Assume(constraint.condition);
    }
    Shapes instance = inputs;
    bool stays = request_.settings.empty() && !request_.cuts;
    for (size_t i = 0; i < inputs.size(); ++i) {
      const Shape& start = start_[i];
      stays &= inputs[i] == ToShape(Input(i).declared);
      for (int axis = 0; axis < inputs[i].size(); ++axis) {
        const Dim size = inputs[i][axis];

        if (size.is_constant()) continue;
        instance[i].Set(axis, old[i][axis].is_constant()  ? old[i][axis]
                              : start[axis].is_constant() ? start[axis]
                                                          : 1);
        if (const Dim only = resized.facts->Simplify(size);
            only.is_constant()) {
          plan.blockers.push_back(
              {.message = absl::StrCat("the model works only with ",
                                       ToString(size), " == ", only.value()),
               .remedy = "give that size as an integer"});
        }
      }
    }
    if (plan.blockers.empty()) CheckAgainstWalk(work, log, resized, plan);
    if (!plan.blockers.empty()) return absl::OkStatus();
    std::optional<Inference> sample;
    const bool stores_sizes = graph_.semantics.recorded == Recorded::kSizes;
    if (stores_sizes ? instance != inputs : !assumptions.empty()) {
      TSHAPE_ASSIGN_OR_RETURN(
          sample, InferAt(preview, stores_sizes ? instance : inputs));
    }
    Finish(work, inputs, resized, sample ? &*sample : nullptr, plan);
    // An exporter that stores no sizes leaves shapes to fold, even at fixed
    // ones.
    if (stays && (stores_sizes || plan.changes.empty())) {
      plan.changes.clear();
      plan.edits = {};
    }
    return absl::OkStatus();
  }

  const Graph& graph_;
  const Function& entry_;
  const Registry& registry_;
  const ResizeVocabulary& vocabulary_;
  Request request_;
  const std::vector<bool> is_cut_;
  // The sizes that the inputs run with unless they are resized.
  Shapes start_;
};

}  // namespace

absl::StatusOr<Plan> MakePlan(const Graph& graph, const Registry& registry,
                              Request request) {
  if (request.inputs.size() != graph.inputs.size()) {
    return absl::InvalidArgumentError(
        absl::StrCat("the model has ", graph.inputs.size(), " inputs, not ",
                     request.inputs.size()));
  }
  return Planner(graph, registry, std::move(request)).Run();
}

}  // namespace tshape::resize
