#include "shape/analysis/resize/solver.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/search.h"
#include "shape/analysis/resize/step.h"
#include "shape/analysis/resize/walk.h"
#include "shape/core/limits.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/graph/traits.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"

namespace tshape::resize {
namespace {

bool HaveSameEffect(const Change& a, const Change& b) {
  return a.kind == b.kind && a.place == b.place && a.after == b.after;
}

std::vector<Value> NewInputs(Workspace& work) {
  std::vector<Value> values;
  for (size_t i = 0; i < work.request.inputs.size(); ++i) {
    const TensorId tensor = work.graph.entry().parameters[i];
    Value& value = values.emplace_back(work.witness.entry->values[tensor]);
    Shape shape;
    for (const int64_t size : work.request.inputs[i]) {
      const int64_t before = value.sizes[shape.size()].value();
      const bool is_batch = shape.empty() && before == 1 && size != 1;
      if (is_batch && work.batch && work.axes.After(*work.batch) == size) {
        shape.Append(*work.batch);
      } else {
        shape.Append(work.axes.Make({{before, size, is_batch}}));
      }
      if (is_batch && !work.batch) work.batch = shape[0];
    }
    if (shape != value.shape())
      value = {value.dtype, shape, *work.witness.pool};
  }
  return values;
}

class Solver {
 public:
  explicit Solver(Workspace& work)
      : work_(work),
        walk_(work, NewInputs(work)),
        found_(walk_.position_count()) {}

  Solution Run() && {
    // A node that blocks is passed over, so that the next one shows.
    while (!Continue(0, 0) && furthest_ && !IsExhausted()) {
      work_.waived.insert(furthest_->site);
      solution_.blockers.push_back(furthest_->remark);
      if (solution_.blockers.size() >= limits::kResizeBlockers) break;
      work_.search = {};
    }
    Collect();
    if (solution_.blockers.empty()) FindAmbiguities();
    if (IsExhausted()) {
      solution_.blockers.push_back(
          {.message = "the model has too many readings to try them all",
           .remedy = "settle some with --set"});
    }
    return std::move(solution_);
  }

 private:
  bool IsExhausted() const { return walk_.steps() > limits::kResizeSteps; }

  // Walks to the end, changing no choice before number `floor`. Of the
  // conflicts on the way, the furthest is the one that no choice avoids.
  bool Continue(NodeId position, int floor) {
    furthest_.reset();
    std::pair<NodeId, int64_t> reach = {kNoNode, 0};
    while (position < walk_.position_count() && !IsExhausted()) {
      const int64_t start = walk_.steps();
      walk_.Visit(position, found_[position]);
      if (!work_.search.failed()) {
        ++position;
        continue;
      }
      const std::pair here(position, walk_.steps() - start);
      if (work_.trouble && here > reach) {
        reach = here;
        furthest_ = work_.trouble;
      }
      position = work_.search.Retreat(floor).value_or(kNoNode);
      if (position == kNoNode) return false;
    }
    return !IsExhausted();
  }

  void Collect() {
    Log& all = solution_.log;
    std::map<FunctionId, const std::vector<Change>*> visited;
    std::set<FunctionId> torn;
    for (const Log& log : found_) {
      Append(log.changes, all.changes);
      Append(log.warnings, all.warnings);
      Append(log.stale, all.stale);
      for (const auto& [function, changes] : log.visits) {
        const auto [earlier, is_first] = visited.emplace(function, &changes);
        if (is_first) Append(changes, all.changes);
        if (!std::ranges::equal(*earlier->second, changes, HaveSameEffect))
          torn.insert(function);
      }
    }
    if (!solution_.blockers.empty()) return;
    for (const FunctionId function : torn) {
      solution_.blockers.push_back(
          {.message = absl::StrCat(
               "subgraph ", work_.graph.function(function).number,
               " is run from several places that need different changes"),
           .remedy = std::string(kConvertAgain)});
    }
    MergeSharedConstants();
  }

  // A constant is stretched before its conversion, for all that use the result.
  void MergeSharedConstants() {
    std::vector<Change> merged;
    const std::vector<Change>& changes = solution_.log.changes;
    for (const Change& change : changes) {
      if (!change.is_converted) {
        merged.push_back(change);
        continue;
      }
      const Place& place = change.place;
      if (std::ranges::count(merged, place, &Change::place) != 0) continue;
      merged.push_back(change);
      const Function& function = work_.graph.function(place.function);
      const TensorId tensor = function.nodes[place.node].outputs[0];
      const auto uses = std::ranges::count(function.results, tensor) +
                        std::ssize(work_.UsersOf(place.function, tensor));
      if (uses != std::ranges::count_if(changes, [&](const Change& other) {
            return HaveSameEffect(change, other);
          })) {
        solution_.blockers.push_back(RemarkOn(
            work_.graph, {place.function, place.node},
            "the operators that share its result need it in different shapes",
            std::string(kConvertAgain)));
      }
    }
    solution_.log.changes = std::move(merged);
  }

  // Any other solution first differs at some choice. Trying the latest first
  // leaves all that comes before the next as it was.
  void FindAmbiguities() {
    const Search solved = work_.search;
    std::set<Site> reported;
    for (int number = static_cast<int>(solved.choices().size()) - 1;
         number >= 0; --number) {
      const Search::Choice& choice = solved.choices()[number];
      if (!choice.has_rival || reported.contains(choice.site)) continue;
      work_.search = solved;
      work_.search.Challenge(number);
      if (!Continue(choice.position, number)) continue;
      reported.insert(choice.site);
      solution_.blockers.push_back(Ambiguity(choice));
    }
    std::ranges::reverse(solution_.blockers);
  }

  // Of the solution and the rival that has just been found.
  Remark Ambiguity(const Search::Choice& choice) const {
    std::vector<Change> rival = found_[choice.position].changes;
    for (const auto& visit : found_[choice.position].visits)
      Append(visit.second, rival);
    std::map<std::string, std::array<Sizes, 2>> readings;
    int reading = 0;
    for (const auto* changes :
         {&solution_.log.changes, &std::as_const(rival)}) {
      for (const Change& change : *changes) {
        if (Site(change.place.function, change.place.node) != choice.site ||
            change.kind != Change::Kind::kValues) {
          continue;
        }
        readings
            .try_emplace(Label(work_.graph, change.place),
                         std::array{change.before, change.before})
            .first->second[reading] = change.after;
      }
      ++reading;
    }
    std::array<std::string, 2> flags;
    for (const auto& [label, values] : readings) {
      for (const int i : {0, 1})
        absl::StrAppend(&flags[i], " --set ", label, "=",
                        absl::StrJoin(values[i], ","));
    }
    return RemarkOn(
        work_.graph, choice.site,
        "more than one reading of its sizes fits the rest of the model",
        flags[0] == flags[1] ? std::string(kConvertAgain)
                             : absl::StrCat("say which is meant, such as",
                                            flags[0], " or", flags[1]));
  }

  template <typename T>
  static void Append(const std::vector<T>& items, std::vector<T>& all) {
    all.insert(all.end(), items.begin(), items.end());
  }

  Workspace& work_;
  Walk walk_;
  // By position.
  std::vector<Log> found_;
  std::optional<Workspace::Trouble> furthest_;
  Solution solution_;
};

}  // namespace

Solution Solve(const Graph& graph, const Registry& registry,
               const TraitsTable& table, const Request& request,
               Inference& witness) {
  Workspace work{graph, registry, request, witness};
  for (const Operator& op : graph.operators)
    work.traits.push_back(table.find(op));
  return Solver(work).Run();
}

}  // namespace tshape::resize
