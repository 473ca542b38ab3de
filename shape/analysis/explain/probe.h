#ifndef SHAPE_ANALYSIS_EXPLAIN_PROBE_H_
#define SHAPE_ANALYSIS_EXPLAIN_PROBE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "shape/analysis/explain/calls.h"
#include "shape/core/hash_table.h"
#include "shape/graph/graph.h"
#include "shape/infer/apply_rule.h"
#include "shape/symbolic/dim.h"

namespace tshape::explain {

// Finds which of a node's input sizes an integer output size came from.
// Comparing values would not do, as two equal integers may be unrelated. So
// this applies the node's rule again, with a symbol in place of each integer of
// its inputs, and sees which symbols appear in the output.
class Prober {
 public:
  explicit Prober(Calls& calls) : calls_(calls) {}

  // The input sizes and elements that an integer in an operator's output is
  // computed from. Nothing if the rule does not reveal them.
  std::optional<std::vector<Slot>> SourcesOf(const Slot& slot);

  // The sizes in the first requirement that a node is seen to break.
  std::vector<Slot> Clashing(const Call* call, NodeId id);

 private:
  static constexpr int kNoInput = -1;
  static constexpr int kEveryInput = -2;

  // Which integers become symbols.
  struct Variation {
    // The shapes of inputs with unknown elements are always varied. In
    // addition, this input's shape is varied or, with `elements`, its elements.
    int input = kNoInput;
    bool elements = false;
    // Integers below this are kept, as 0 and 1 often have special meanings.
    int least = 2;
  };

  struct Probe {
    const RuleOutcome* outcome = nullptr;
    absl::InlinedVector<Dim, 16> symbols;
    absl::InlinedVector<Slot, 16> slots;
  };

  std::optional<std::vector<Slot>> SourcesAmong(const Slot& slot, int least);
  std::vector<Variation> VariationsOf(const Call* call, NodeId id,
                                      int least) const;
  Probe Run(const Call* call, NodeId id, Variation variation);
  Dim Vary(const Slot& slot, int least, Probe& probe);
  Value VaryShape(Value value, Slot slot, int least, Probe& probe);
  bool IsBroken(Dim condition, const Probe& probe) const;

  Calls& calls_;
  // The symbols to use, by Variation::least. All probes share them.
  std::vector<Dim> symbols_[3];
  // A cache, keyed by a hash of all that the rule sees. Layers repeat, and with
  // symbols for their sizes even more of them look the same.
  StableHashMap<size_t, RuleOutcome> outcomes_;
};

}  // namespace tshape::explain

#endif  // SHAPE_ANALYSIS_EXPLAIN_PROBE_H_
