#ifndef SHAPE_ANALYSIS_RESIZE_SEARCH_H_
#define SHAPE_ANALYSIS_RESIZE_SEARCH_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "shape/graph/graph.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {

// The choices, by number, on which something depends.
using Blame = std::set<int>;

inline Blame operator|(Blame a, const Blame& b) {
  a.insert(b.begin(), b.end());
  return a;
}

struct Option {
  // A convention prefers a lower tier. Two options of one tier that both work
  // are an ambiguity, unless they are the same reading.
  int tier = 0;
  int reading = 0;
};

// A node in any function.
using Site = std::pair<FunctionId, NodeId>;

// The choices of a walk over a graph, with conflict-directed backjumping. The
// walk repeats itself from the entry's node that Retreat() names, and makes the
// same choices until it reaches the one that has moved on.
class Search {
 public:
  struct Choice {
    // The entry's node in which it is made.
    NodeId position;
    Site site;
    size_t index = 0;
    Option taken;
    bool has_rival = false;
    // Why the options before `index` do not work.
    Blame causes;
    // Sizes that those conflicts asked for.
    std::vector<Dim> hints;
    // Only a rival of this will do.
    std::optional<Option> rivalled;
  };

  void Begin(NodeId position);

  // `options` are in order of preference and depend on `premises`. Gives the
  // one to take, or fails.
  std::optional<size_t> Choose(Site site, absl::Span<const Option> options,
                               const Blame& premises);
  // The number that the next choice will have, and its hints.
  int next() const { return cursor_; }
  absl::Span<const Dim> hints() const;

  // Only the first failure since Begin() counts.
  void Fail(Blame blame, absl::Span<const Dim> hints = {});
  bool failed() const { return conflict_.has_value(); }
  // After a failure, moves on the latest choice to blame, unless that is
  // before `floor`.
  std::optional<NodeId> Retreat(int floor);

  // Forgets later choices, and makes choice `number` take a rival.
  void Challenge(int number);

  const std::vector<Choice>& choices() const { return choices_; }

 private:
  std::vector<Choice> choices_;
  NodeId position_ = 0;
  int cursor_ = 0;
  std::optional<Blame> conflict_;
};

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_SEARCH_H_
