#include "shape/rules/matmul.h"

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/broadcast.h"

namespace tshape::rules {

Shape MatMul(Context& c, const Shape& a, const Shape& b, bool transpose_a,
             bool transpose_b) {
  c.WithRankAtLeast(a, 2);
  c.WithRankAtLeast(b, 2);
  c.Merge(a[transpose_a ? -2 : -1], b[transpose_b ? -1 : -2],
          "the inner sizes");
  if (!a.ranked() || !b.ranked()) return Shape::Unranked();
  return Broadcast(c, a.Slice(0, -2), b.Slice(0, -2)) +
         Shape{a[transpose_a ? -1 : -2], b[transpose_b ? -2 : -1]};
}

}  // namespace tshape::rules
