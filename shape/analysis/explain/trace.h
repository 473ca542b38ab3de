#ifndef SHAPE_ANALYSIS_EXPLAIN_TRACE_H_
#define SHAPE_ANALYSIS_EXPLAIN_TRACE_H_

#include <optional>
#include <vector>

#include "shape/analysis/explain/answers.h"
#include "shape/analysis/explain/calls.h"
#include "shape/analysis/explain/probe.h"
#include "shape/analysis/explain/symbols.h"
#include "shape/graph/graph.h"
#include "shape/symbolic/dim.h"

namespace tshape::explain {

// Walks from a size back to where it comes from.
class Tracer {
 public:
  // One step back from a slot.
  struct Link {
    // Whether the number starts here, at least in part.
    std::optional<Origin::Kind> origin;
    std::vector<Slot> sources;
  };

  explicit Tracer(Calls& calls)
      : calls_(calls), prober_(calls), births_(calls) {}

  Trace Follow(const Slot& start);
  TensorExplanation Explain(Slot tensor);
  // The first places where a rank or a size stops being a formula of the
  // inputs.
  std::vector<Loss> Losses();
  // Whether the data really decides `symbol`. If not, it stands for something
  // that inference cannot compute.
  bool IsDecidedByData(Dim symbol);

  // The parts of Follow(), for a caller that traces every size at once.
  Link Back(const Slot& slot);
  // Whether the slot's node changes the number that `link` leads back to.
  bool IsStep(const Slot& slot, const Link& link) const;

  Prober& prober() { return prober_; }

 private:
  Link BackFromParameter(const Slot& slot);
  Link BackThroughControlFlow(const Slot& slot, NodeId id);
  Link Join(const Slot& slot, std::vector<Slot> ways, Origin::Kind kind);
  Link BackFromHandle(const Slot& slot, const Node& node);
  Link BackFromInteger(const Slot& slot, const Node& node);
  Link BackFromFormula(const Slot& slot, const Node& node);
  std::optional<Slot> UnknownInput(const Slot& slot, const Node& node) const;

  Dim SizeAt(const Slot& slot) const;
  bool Agree(const Slot& a, const Slot& b) const;
  Origin MakeOrigin(Origin::Kind kind, const Slot& slot) const;

  Calls& calls_;
  Prober prober_;
  Births births_;
};

}  // namespace tshape::explain

#endif  // SHAPE_ANALYSIS_EXPLAIN_TRACE_H_
