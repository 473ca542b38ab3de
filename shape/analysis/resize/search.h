#ifndef SHAPE_ANALYSIS_RESIZE_SEARCH_H_
#define SHAPE_ANALYSIS_RESIZE_SEARCH_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/readings.h"
#include "shape/analysis/resize/request.h"
#include "shape/graph/graph.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {

struct Conflict {
  Blame blame;
  // Whether a size conflicts with weights or other constant data, rather than
  // with another computed tensor.
  bool is_with_weights = false;
};

// The choices of readings that a walk over a graph has made, with
// conflict-directed backjumping. After a conflict, Retreat() advances one
// choice to its next reading and names a node of the entry. The walk restarts
// there, and repeats its earlier choices up to the one that was advanced.
class Search {
 public:
  struct Choice {
    // The entry's node in which it is made.
    NodeId position;
    Site site;
    Hole hole;
    size_t index = 0;
    // Why the readings before `index` do not work.
    Conflict causes;
    // Sizes that those conflicts asked for.
    std::vector<Dim> hints;
    bool is_challenged = false;
  };

  void Begin(NodeId position);

  // Returns the reading to take. If none is left, records a conflict and
  // returns null. `premises` are the earlier choices that the readings depend
  // on.
  const Reading* Choose(Site site, Hole hole, const Blame& premises,
                        const Axes& axes);
  // The number that the next choice will have, and its hints.
  int next() const { return cursor_; }
  absl::Span<const Dim> hints() const;

  // Only the first failure since Begin() counts.
  void Fail(Conflict conflict, absl::Span<const Dim> hints = {});
  const std::optional<Conflict>& conflict() const { return conflict_; }
  // After a failure, advances the latest choice that is to blame, and returns
  // its position. Returns nullopt if there is none, or its number is below
  // `floor`.
  std::optional<NodeId> Retreat(int floor);

  // Forgets the choices of `position` and after it.
  void Forget(NodeId position);
  // Forgets later choices, and makes choice `number` take another reading.
  void Challenge(int number, size_t index);

  const std::vector<Choice>& choices() const { return choices_; }

 private:
  std::vector<Choice> choices_;
  NodeId position_ = 0;
  int cursor_ = 0;
  std::optional<Conflict> conflict_;
};

// The condition under which two readings give the same values.
Condition Agree(const Reading& a, const Reading& b, const Axes& axes);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_SEARCH_H_
