#ifndef SHAPE_ANALYSIS_SIZE_CHOICE_H_
#define SHAPE_ANALYSIS_SIZE_CHOICE_H_

#include <cstdint>
#include <optional>

#include "shape/graph/graph.h"
#include "shape/infer/frame.h"
#include "shape/infer/inference.h"
#include "shape/symbolic/dim.h"

namespace tshape {

// A branch, a switch or a loop at which the inputs' sizes decide what runs.
struct SizeChoice {
  // A formula of the inputs: the one region that runs, or the one output of a
  // switch that lives. A value out of range means the last. For a loop it is 0
  // if only the condition runs, and else 1.
  Dim way;
  int32_t ways;
};

// Nothing for another kind of node, or if data decides, or the way is fixed.
std::optional<SizeChoice> ChoiceAt(const Inference& inference,
                                   const Frame& frame, NodeId id);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_SIZE_CHOICE_H_
