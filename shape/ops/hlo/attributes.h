#ifndef SHAPE_OPS_HLO_ATTRIBUTES_H_
#define SHAPE_OPS_HLO_ATTRIBUTES_H_

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"

// What several of StableHLO's families read of a node.
namespace tshape::hlo_ops {

// A list of integers, which is left out when it is empty.
Dims List(Context& c, absl::string_view name);

// The written shape of an output, where that is the operator's specification.
Shape Specified(Context& c, int port = 0);

// A whole rule: each output is as specified, and data decides what is left
// open.
void AsSpecified(Context& c);

// A whole rule: each output is the input at its position.
void Forward(Context& c);

}  // namespace tshape::hlo_ops

#endif  // SHAPE_OPS_HLO_ATTRIBUTES_H_
