#include "shape/analysis/resize/solver.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/doubts.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/readings.h"
#include "shape/analysis/resize/search.h"
#include "shape/analysis/resize/step.h"
#include "shape/analysis/resize/walk.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/core/checked.h"
#include "shape/core/limits.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/facts.h"

namespace tshape::resize {
namespace {

std::vector<Value> NewInputs(Workspace& work, absl::Span<const Shape> inputs) {
  std::vector<Value> values;
  // What the leading 1s become.
  std::vector<Dim> batches;
  for (int i = 0; i < inputs.size(); ++i) {
    values.push_back(
        work.witness.entry->values[work.graph.entry().parameters[i]]);
    if (values[i].shape()[0] == 1) batches.push_back(inputs[i][0]);
  }
  for (int i = 0; i < inputs.size(); ++i) {
    Value& value = values[i];
    const Shape old = value.shape();
    Shape shape = inputs[i];
    // A recurrent layer's state is [layers, batch, width].
    const bool is_state = work.vocabulary.may_put_steps_first &&
                          shape.rank() > 2 && shape[0] == old[0] &&
                          std::ranges::count(batches, shape[1]) != 0;
    const int batch_axis = shape.rank() > 1 &&
                                   (work.puts_steps_first || is_state) &&
                                   (old[0] != 1 || shape[0] == 1)
                               ? 1
                               : 0;
    for (int axis = 0; axis < shape.size(); ++axis) {
      if (shape[axis] == old[axis]) continue;
      const bool is_batch = axis == batch_axis && old[axis] == 1;
      shape.Set(axis, work.axes.MakeInput(i, axis, old[axis].value(),
                                          shape[axis], is_batch));
      if (is_batch && !work.batch) work.batch = shape[axis];
    }
    if (shape != old) value = {value.dtype, shape, *work.witness.pool};
  }
  return values;
}

template <typename T>
void Append(const std::vector<T>& items, std::vector<T>& all) {
  all.insert(all.end(), items.begin(), items.end());
}

class Solver {
 public:
  Solver(Workspace& work, const std::vector<Value>& inputs,
         const std::vector<bool>& is_cut)
      : work_(work),
        walk_(work, inputs, is_cut),
        found_(walk_.position_count()) {
    for (size_t i = 0; i < inputs.size(); ++i)
      solution_.log.results.push_back(
          {FunctionId{0}, work.graph.entry().parameters[i], inputs[i]});
  }

  Solution Run() && {
    // A node that blocks is passed over, so that the next one shows.
    bool is_complete = false;
    for (NodeId from = 0; solution_.blockers.size() < limits::kResizeBlockers;
         from = earliest_) {
      work_.search.Forget(from);
      is_complete = Continue(from, 0, kInt64Max);
      if (is_complete || !furthest_ ||
          !work_.waived.insert(furthest_->site).second)
        break;
      solution_.blockers.push_back(furthest_->remark);
      solution_.blocked.push_back(furthest_position_);
      if (walk_.is_exhausted()) break;
    }
    if (is_complete) {
      Collect();
      Judge();
    } else if (solution_.blockers.empty()) {
      solution_.blockers.push_back(
          {.message = "the model has too many readings to try them all",
           .remedy = "settle some with --set"});
    }
    return std::move(solution_);
  }

 private:
  // Walks to the end, changing no choice before number `floor`. Of the
  // conflicts on the way, the furthest is the one that no choice avoids.
  bool Continue(NodeId position, int floor, int64_t last_step) {
    furthest_.reset();
    earliest_ = position;
    std::pair<NodeId, int64_t> reach = {kNoNode, 0};
    for (bool has_moved = false; position < walk_.position_count();) {
      const int64_t start = walk_.steps();
      if (start > last_step || walk_.is_exhausted()) return false;
      walk_.Visit(position, found_[position]);
      if (!work_.search.conflict()) {
        ++position;
        continue;
      }
      const std::pair here(position, walk_.steps() - start);
      if (work_.trouble && here > reach) {
        reach = here;
        furthest_ = work_.trouble;
        furthest_position_ = position;
      }
      earliest_ = std::exchange(has_moved, true) ? std::min(earliest_, position)
                                                 : position;
      const std::optional<NodeId> back = work_.search.Retreat(floor);
      if (!back) return false;
      earliest_ = std::min(earliest_, position = *back);
    }
    return true;
  }

  void Collect() {
    Log& all = solution_.log;
    const Axes& axes = work_.axes;
    // Each visit would compute an open size from tensors of its own.
    const auto are_alike = [&](const Repair& a, const Repair& b) {
      const Dims after = axes.In(Terms::kOpen, a.after);
      return a.change.kind == b.change.kind &&
             a.change.place == b.change.place && after.is_constant() &&
             after == axes.In(Terms::kOpen, b.after);
    };
    std::map<FunctionId, const std::vector<Repair>*> visited;
    std::set<FunctionId> torn;
    for (const Log& log : found_) {
      Append(log.repairs, all.repairs);
      Append(log.warnings, all.warnings);
      Append(log.needs, all.needs);
      Append(log.results, all.results);
      if (!all.misfit) all.misfit = log.misfit;
      for (const auto& [function, repairs] : log.visits) {
        const auto [earlier, is_first] = visited.emplace(function, &repairs);
        if (is_first) Append(repairs, all.repairs);
        if (!is_first &&
            !std::ranges::equal(*earlier->second, repairs, are_alike))
          torn.insert(function);
      }
    }
    if (all.misfit) solution_.blockers.push_back(*all.misfit);
    if (!solution_.blockers.empty()) return;
    for (const FunctionId function : torn) {
      solution_.blockers.push_back(
          {.message = absl::StrCat(
               "subgraph ", work_.graph.function(function).number,
               " is run from several places that need different changes"),
           .remedy = std::string(kConvertAgain)});
    }
  }

  // Whether the rest of the model works with another reading at that choice.
  // One that cannot be shown to fail is taken to work.
  bool Survives(int number, size_t index, NodeId position) {
    constexpr int64_t kLeastSteps = 24;
    work_.challenged = work_.search.choices()[number].hole.topic;
    work_.search.Challenge(number, index);
    const int64_t last_step =
        std::max(challenge_steps_, walk_.steps() + kLeastSteps);
    if (Continue(position, number + 1, last_step)) return true;
    const std::optional<Conflict>& conflict = work_.search.conflict();
    return !conflict || conflict->blame.empty() || walk_.steps() > last_step ||
           walk_.is_exhausted();
  }

  // Any other solution first differs at some choice. Trying the latest first
  // leaves all that comes before the next as it was.
  void Judge() {
    const Axes& axes = work_.axes;
    std::vector<Need>& needs = solution_.log.needs;
    Facts facts;
    for (const Need& need : needs) {
      const Condition requested = axes.In(Terms::kRequested, need.condition);
      if (requested.indicator().is_formula()) facts.Assume(requested);
    }

    challenge_steps_ = walk_.steps() + limits::kResizeSteps / 32 +
                       8 * int64_t{walk_.position_count()};
    std::vector<OpenHole> open;
    for (int number = static_cast<int>(work_.search.choices().size());
         number-- > 0;) {
      const Search::Choice choice = work_.search.choices()[number];
      const std::vector<Reading>& readings = choice.hole.readings;
      const Reading& taken = readings[choice.index];
      if (taken.answer != nullptr) continue;
      std::vector<Reading> working = {taken};
      for (size_t i = 0; i < readings.size(); ++i) {
        const Reading& rival = readings[i];
        const auto is_listed = [&](const Reading& one) {
          return &one != working.data() &&
                 axes.In(Terms::kRequested, Agree(one, rival, axes)).is_true();
        };
        if (rival.tier > taken.tier || std::ranges::any_of(working, is_listed))
          continue;
        const Condition agree = Agree(taken, rival, axes);
        const Condition requested =
            facts.Simplify(axes.In(Terms::kRequested, agree));
        const bool mostly_agrees = axes.HoldsInGeneral(agree);
        if (mostly_agrees) needs.push_back({agree, choice.site});
        const bool is_settled =
            mostly_agrees && !requested.is_false() &&
            (work_.vocabulary.settles_by_constraint || !rival.can_be_written());
        if (requested.is_true() || is_settled) continue;
        if (mostly_agrees || !rival.can_be_written() ||
            choice.hole.topic >= Topic::kRemainder ||
            Survives(number, i, choice.position)) {
          working.push_back(rival);
          if (!mostly_agrees)
            needs.push_back({agree, choice.site, /*is_doubt=*/true});
        }
      }
      if (working.size() == 1) continue;
      open.push_back({choice.site, choice.hole});
      open.back().hole.readings = std::move(working);
    }
    std::ranges::reverse(open);
    solution_.doubts = GroupDoubts(work_, open);
  }

  Workspace& work_;
  Walk walk_;
  // By position.
  std::vector<Log> found_;
  // Of the last Continue(): its furthest conflict, and the earliest position
  // that a conflict has touched.
  std::optional<Workspace::Trouble> furthest_;
  NodeId furthest_position_ = 0;
  NodeId earliest_ = 0;
  // The count of the walk's steps past which each challenge gets only a few.
  int64_t challenge_steps_ = 0;
  Solution solution_;
};

}  // namespace

Solution Solve(Workspace& work, absl::Span<const Shape> inputs,
               const std::vector<bool>& is_cut) {
  for (const Operator& op : work.graph.operators)
    work.traits.push_back(work.registry.TraitsOf(op).resize);
  const std::vector<Value> values = NewInputs(work, inputs);
  // The file was made for these sizes, so there is nothing to read into it.
  if (work.axes.variables().empty() && work.request.settings.empty()) return {};
  return Solver(work, values, is_cut).Run();
}

}  // namespace tshape::resize
