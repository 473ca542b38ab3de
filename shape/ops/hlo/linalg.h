#ifndef SHAPE_OPS_HLO_LINALG_H_
#define SHAPE_OPS_HLO_LINALG_H_

#include "shape/graph/cost_traits.h"
#include "shape/infer/context.h"

namespace tshape::hlo_ops {

// The rules that TFLite's builtins of the same names share.
void DotGeneral(Context& c);
extern const CostTraits kDotGeneralCost;

}  // namespace tshape::hlo_ops

#endif  // SHAPE_OPS_HLO_LINALG_H_
