#ifndef SHAPE_FORMATS_TENSORFLOW_LIKELY_OUTPUTS_H_
#define SHAPE_FORMATS_TENSORFLOW_LIKELY_OUTPUTS_H_

#include <vector>

#include "shape/formats/tensorflow/op_catalog.h"
#include "shape/graph/graph.h"

namespace tshape::tensorflow {

struct LikelyOutputs {
  // Nodes, in file order, whose tensors are the outputs.
  std::vector<NodeId> outputs;
  // Further nodes that are taken to run.
  std::vector<NodeId> targets;
};

// For a graph that does not say what its outputs are: the nodes that nothing
// consumes, once savers, initialisers, summaries, assertions, training and
// leftovers are set aside. If no such node stood at the end of a path from an
// input, then what was set aside is the graph's purpose, and runs too.
LikelyOutputs FindLikelyOutputs(const Function& graph, const OpCatalog& ops);

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_LIKELY_OUTPUTS_H_
