#ifndef SHAPE_OPS_HLO_PROGRAM_H_
#define SHAPE_OPS_HLO_PROGRAM_H_

#include "shape/infer/registry.h"

namespace tshape::hlo_ops {

// Tuples, random numbers, barriers and code that inference does not see.
OpTable ProgramOps();
// Assertions, and the custom calls among the above.
OpTable ProgramCalls();

}  // namespace tshape::hlo_ops

#endif  // SHAPE_OPS_HLO_PROGRAM_H_
