#ifndef SHAPE_OPS_HLO_WINDOW_H_
#define SHAPE_OPS_HLO_WINDOW_H_

#include "shape/graph/cost_traits.h"
#include "shape/infer/context.h"

namespace tshape::hlo_ops {

// The rules that TFLite's builtins of the same names share.
void Reduce(Context& c);
void Convolution(Context& c);
extern const CostTraits kConvolutionCost;

}  // namespace tshape::hlo_ops

#endif  // SHAPE_OPS_HLO_WINDOW_H_
