#ifndef SHAPE_OPS_TF_INDEX_OPERANDS_H_
#define SHAPE_OPS_TF_INDEX_OPERANDS_H_

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/indices.h"

namespace tshape::tf_ops {

// What a variable holds, whether the input is its handle or a reference.
Shape VariableShape(Context& c, int index);

// How the node's `bad_indices_policy` has coordinates checked.
rules::Bounds BadIndices(Context& c);

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_INDEX_OPERANDS_H_
