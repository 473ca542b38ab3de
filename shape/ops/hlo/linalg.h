#ifndef SHAPE_OPS_HLO_LINALG_H_
#define SHAPE_OPS_HLO_LINALG_H_

#include "shape/infer/context.h"
#include "shape/infer/registry.h"

namespace tshape::hlo_ops {

// Products, factorizations, Fourier transforms and batch normalization.
OpTable LinalgOps();
// Those of CHLO, and the custom calls among them.
OpTable LinalgCalls();

// The rules that TFLite's builtins of the same names share.
void DotGeneral(Context& c);

}  // namespace tshape::hlo_ops

#endif  // SHAPE_OPS_HLO_LINALG_H_
