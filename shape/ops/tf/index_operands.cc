#include "shape/ops/tf/index_operands.h"

#include "absl/strings/match.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/rules/indices.h"

namespace tshape::tf_ops {

Shape VariableShape(Context& c, int index) {
  const Value& input = c.input(index);
  return absl::StartsWith(c.op_name(), "Resource") ? c.Load(input).shape()
                                                   : input.shape();
}

rules::Bounds BadIndices(Context& c) {
  return c.String("bad_indices_policy", "") == "IGNORE"
             ? rules::Bounds::kNothing
             : rules::Bounds::kEachAxis;
}

}  // namespace tshape::tf_ops
