#include "shape/rules/hlo_layout.h"

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/hlo_axes.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

Shape HloDot(Context& c, const Shape& lhs, const Shape& rhs,
             const HloDotAxes& lhs_axes, const HloDotAxes& rhs_axes) {
  const auto shared = [&](Dims HloDotAxes::* axes, absl::string_view what) {
    const Shape left = SizesAt(c, lhs, lhs_axes.*axes);
    return c.Merge(left, SizesAt(c, rhs, rhs_axes.*axes), what);
  };
  shared(&HloDotAxes::contracting, "the contracted sizes");
  const Shape batch = shared(&HloDotAxes::batch, "the batches");
  const Shape rows = SizesNotAt(c, lhs, lhs_axes.batch + lhs_axes.contracting);
  return batch + rows +
         SizesNotAt(c, rhs, rhs_axes.batch + rhs_axes.contracting);
}

Shape HloCommonShape(Context& c, int count, int first) {
  Shape shape = c.input(first).shape();
  for (int index = first + 1; index < first + count; ++index)
    shape = c.Merge(shape, c.input(index).shape(), "the operands' shapes");
  return shape;
}

Shape HloConcatenate(Context& c, Dim axis) {
  const Shape first = c.In(0);
  Shape others = SizesNotAt(c, first, {axis});
  Dim total = 0;
  for (int index = 0; index < c.input_count(); ++index) {
    const Shape part = c.In(index, first.rank());
    others = c.Merge(others, SizesNotAt(c, part, {axis}), "the other sizes");
    total += SizesAt(c, part, {axis})[0];
  }
  return PlaceSizes(c, {total}, {axis}, others);
}

Shape HloBroadcastInDim(Context& c, const Shape& operand, const Dims& axes,
                        const Shape& result) {
  const Shape from = c.WithRank(operand, axes.size());
  const Shape to = SizesAt(c, result, axes);
  for (int i = 0; i < to.size(); ++i) {
    c.Require(Eq(from[i], 1) || Eq(from[i], to[i]),
              "$0 does not broadcast to $1", from, result);
  }
  return result;
}

}  // namespace tshape::rules
