#ifndef SHAPE_ANALYSIS_EXPLAIN_CALLS_H_
#define SHAPE_ANALYSIS_EXPLAIN_CALLS_H_

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/explain/answers.h"
#include "shape/core/hash_table.h"
#include "shape/graph/graph.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/frame.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

namespace tshape::explain {

// A frame, with one chain of calls by which the entry reaches it.
struct Call {
  const Function& function() const { return *frame->function; }
  const Node& node(NodeId id) const { return function().nodes[id]; }

  const Frame* frame;
  // Null for the entry.
  const Call* caller = nullptr;
  NodeId site = kNoNode;
  int region = 0;
};

// One number of a tensor in one call.
struct Slot {
  const Value& value() const { return call->frame->values[tensor]; }
  const Tensor& declaration() const { return call->function().tensors[tensor]; }
  Slot Of(TensorId other) const { return {call, other, part}; }

  friend bool operator==(const Slot&, const Slot&) = default;
  template <typename H>
  friend H AbslHashValue(H state, const Slot& slot) {
    return H::combine(std::move(state), slot.call, slot.tensor, slot.part.kind,
                      slot.part.index);
  }

  const Call* call;
  TensorId tensor;
  Part part;
};

struct OperatorFacts {
  const Rule* rule;
  OpTraits traits;
};

// The calls of an inference, each created when it is first asked for. Calls
// share frames, so there can be far too many to list.
class Calls {
 public:
  Calls(const Inference& inference, const Registry& registry);

  const Inference& inference() const { return inference_; }
  const OperatorFacts& FactsOf(const Node& node) const {
    return operators_[node.op];
  }

  const Call* entry() const { return &calls_.front(); }
  // Null if the region was not inferred.
  const Call* Enter(const Call* caller, NodeId site, int region);
  // One for each frame, callers first.
  std::vector<const Call*> Distinct();
  // Given a call of another inference of the same graph, the call at the same
  // place in this one, or null.
  const Call* Counterpart(const Call* other);
  // A tensor inside a call, by its id or name.
  std::optional<Slot> FindInner(absl::string_view name);

  // The input of the model that the tensor is, or null.
  const PortInfo* InputAt(const Slot& slot) const;
  // The elements of an integer tensor, some of which may be unknown. Empty if
  // it has another type, or its elements are not followed.
  absl::Span<const Dim> IntegersOf(const Value& value) const;
  // Unknown if the tensor has no such part.
  Dim DimAt(const Slot& slot) const;

  Mention MentionNode(const Call* call, NodeId id) const;
  Mention MentionTensor(const Slot& slot) const;

 private:
  using Callees = std::map<std::pair<NodeId, int>, const Frame*>;

  const Callees& CalleesIn(const Call* call);
  std::string Prefix(const Call* call) const;

  const Inference& inference_;
  std::vector<OperatorFacts> operators_;
  HashMap<TensorId, const PortInfo*> inputs_;
  std::deque<Call> calls_;
  std::map<const Frame*, Callees> callees_;
  HashMap<std::pair<const Call*, std::pair<NodeId, int>>, const Call*> entered_;
};

// What the variable behind a handle holds, or null.
const Value* StoredIn(const Value& handle);

}  // namespace tshape::explain

#endif  // SHAPE_ANALYSIS_EXPLAIN_CALLS_H_
