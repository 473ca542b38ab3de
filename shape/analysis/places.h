#ifndef SHAPE_ANALYSIS_PLACES_H_
#define SHAPE_ANALYSIS_PLACES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/graph/graph.h"
#include "shape/infer/frame.h"

namespace tshape {

// The nodes and tensors of a run, with its calls inlined: a function that is
// called twice has two scopes, and its nodes have two names.
struct Places {
  // The entry, or one run of one of a node's regions.
  struct Scope {
    const Frame* frame;
    // Into `scopes`; the entry, which is the first, has no caller.
    int32_t caller = 0;
    NodeId node = kNoNode;
    int region = 0;
  };

  struct Step {
    int32_t scope;
    NodeId node;
  };

  const Node& NodeOf(Step step) const {
    return scopes[step.scope].frame->function->nodes[step.node];
  }
  absl::string_view OpOf(Step step) const {
    return graph->operators[NodeOf(step).op].name;
  }

  // As the findings name nodes.
  std::string NameOf(Step step) const;
  // As Inference::ForEachTensor names tensors.
  std::string NameOfTensor(int32_t scope, TensorId tensor) const;

  const Graph* graph = nullptr;
  std::vector<Scope> scopes;
};

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_PLACES_H_
