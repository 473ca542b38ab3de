#ifndef SHAPE_INFER_NODE_READER_H_
#define SHAPE_INFER_NODE_READER_H_

#include <vector>

#include "shape/core/pool.h"
#include "shape/graph/cost_traits.h"
#include "shape/graph/graph.h"
#include "shape/infer/frame.h"
#include "shape/infer/inference.h"
#include "shape/infer/resource_table.h"
#include "shape/infer/vacuum.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/facts.h"

namespace tshape {

// Runs a CostTraits::Count on a node of a finished inference, through the same
// Context that rules use. The count sees copies of the values, so the inference
// does not change.
class NodeReader {
 public:
  explicit NodeReader(const Inference& inference)
      : graph_(*inference.graph),
        resources_(pool_),
        vacuum_(*inference.arena, pool_, facts_, resources_) {}

  // Unknown if `count` fails or gives up.
  Dim Read(CostTraits::Count count, const Frame& frame, Node node);

 private:
  const Graph& graph_;
  Pool pool_;
  Facts facts_;
  ResourceTable resources_;
  Vacuum vacuum_;
  // The present node's inputs. They are members only so that their memory is
  // reused.
  Function function_;
  std::vector<TensorId> inputs_;
  std::vector<Value> values_;
};

}  // namespace tshape

#endif  // SHAPE_INFER_NODE_READER_H_
