#ifndef SHAPE_INFER_FRAME_H_
#define SHAPE_INFER_FRAME_H_

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "shape/graph/graph.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/facts.h"

namespace tshape {

// How often a loop runs its body.
struct Trips {
  // An integer, a formula of the inputs, or a symbol that data decides.
  Dim count = Dim::Unknown();
  // The symbol for the trip's number, counted from 0, as the values inside the
  // loop use it.
  Dim index = Dim::Unknown();
};

// What inference found for one function, on one set of arguments. Calls with
// identical arguments may share a frame.
struct Frame {
  struct Callee {
    NodeId node;
    // Which of the node's regions it is.
    int region;
    const Frame* frame;
    const Callee* earlier;
  };

  struct Loop {
    // For a loop that is written as dataflow, the first of its Enter nodes.
    NodeId node;
    Trips trips;
    const Loop* earlier;
  };

  const Function* function;
  // One for each tensor.
  absl::Span<Value> values;
  // A linked list, the latest call first. A loop infers its regions several
  // times; for each node and region, the latest frame is the one to report.
  const Callee* callees = nullptr;
  // A linked list too. For each node, the latest entry is the one to report.
  const Loop* loops = nullptr;
};

// The latest frame of each region that `frame` calls, keyed by node and region.
std::map<std::pair<NodeId, int>, const Frame*> CalleesOf(const Frame& frame);

// `entry` and every frame below it, even those of a loop's earlier trips.
std::vector<const Frame*> AllFrames(const Frame& entry);

// The node's name, followed by its name in the source program if it has one. In
// a format that numbers its nodes, "function:node", such as "0:12".
std::string NodeLabel(const Graph& graph, const Function& function, NodeId id);

// "node:port", or the tensor's own name if Semantics::names_tensors. In a
// format that numbers its tensors, "function:tensor", such as "0:7".
std::string TensorLabel(const Graph& graph, const Function& function,
                        TensorId id);

// What the names of the nodes in a region start with: "caller/", "loop/body/".
std::string RegionPrefix(const Node& node, int region);

// "f32[batch,3]".
std::string Describe(const Value& value, Facts& facts);

}  // namespace tshape

#endif  // SHAPE_INFER_FRAME_H_
