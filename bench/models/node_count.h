#ifndef BENCH_MODELS_NODE_COUNT_H_
#define BENCH_MODELS_NODE_COUNT_H_

#include <cstddef>

#include "shape/graph/graph.h"

namespace tshape::bench {

// What a cost is divided by: a function's nodes count once, however often it
// runs.
inline size_t NodeCount(const Graph& graph) {
  size_t count = 0;
  for (const Function& function : graph.functions)
    count += function.nodes.size();
  return count;
}

}  // namespace tshape::bench

#endif  // BENCH_MODELS_NODE_COUNT_H_
