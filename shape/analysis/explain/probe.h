#ifndef SHAPE_ANALYSIS_EXPLAIN_PROBE_H_
#define SHAPE_ANALYSIS_EXPLAIN_PROBE_H_

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "shape/analysis/explain/calls.h"
#include "shape/graph/graph.h"
#include "shape/infer/apply_rule.h"
#include "shape/symbolic/dim.h"

namespace tshape::explain {

// Two equal integers need have nothing to do with each other. So this asks a
// node's rule again, with a symbol in place of each integer of its inputs, and
// sees which of them come out.
class Prober {
 public:
  explicit Prober(Calls& calls) : calls_(calls) {}

  // What an integer of an operator's output is computed from. Nothing if the
  // rule does not show it.
  std::optional<std::vector<Slot>> SourcesOf(const Slot& slot);

  // The sizes in the first requirement that a node is seen to break.
  std::vector<Slot> Clashing(const Call* call, NodeId id);

 private:
  // Which integers become symbols.
  struct Variation {
    // The shapes of the inputs whose elements are unknown, if negative.
    int input = -1;
    bool elements = false;
    // A size of 1 often has a meaning of its own.
    bool ones = false;
  };

  struct Probe {
    RuleOutcome outcome;
    std::vector<Dim> symbols;
    std::vector<Slot> slots;
  };

  std::vector<Variation> VariationsOf(const Call* call, NodeId id,
                                      bool ones) const;
  const Probe& Run(const Call* call, NodeId id, Variation variation);
  Dim Vary(const Slot& slot, bool ones, Probe& probe);
  Value VaryShape(Value value, Slot slot, bool ones, Probe& probe);
  bool IsBroken(Dim condition, const Probe& probe) const;

  Calls& calls_;
  // Symbols from 1 on and from 2 on, which all probes share.
  std::vector<Dim> symbols_[2];
  absl::node_hash_map<std::tuple<const Call*, NodeId, int, bool, bool>, Probe>
      probes_;
};

}  // namespace tshape::explain

#endif  // SHAPE_ANALYSIS_EXPLAIN_PROBE_H_
