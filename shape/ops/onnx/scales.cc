#include "shape/ops/onnx/scales.h"

#include <initializer_list>

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {

void RequirePerTensor(Context& c, std::initializer_list<int> inputs) {
  for (const int index : inputs) {
    if (!c.has_input(index)) continue;
    const Shape shape = c.WithRankAtMost(c.input(index).shape(), 1);
    if (shape.rank() != 1) continue;
    c.Require(Eq(shape[0], 1), "input $0 must have one item, but has $1", index,
              shape[0]);
  }
}

void RequirePerChannel(Context& c, std::initializer_list<int> inputs,
                       Dim channels) {
  for (const int index : inputs) {
    if (!c.has_input(index)) continue;
    const Shape shape = c.WithRankAtMost(c.input(index).shape(), 1);
    if (shape.rank() != 1) continue;
    c.Require(rules::Stretches(c, shape[0], channels),
              "input $0 must have one item or $1, but has $2", index, channels,
              shape[0]);
  }
}

void RequirePerColumn(Context& c, std::initializer_list<int> inputs,
                      const Shape& matrices) {
  for (const int index : inputs) {
    if (!c.has_input(index)) continue;
    const Shape shape = c.input(index).shape();
    if (!matrices.ranked()) {
      c.MarkIncomplete();
    } else if (shape.rank() > 1) {
      rules::Expect(c, Ge(matrices[-2], 1),
                    "ONNX Runtime crashes on matrices without rows");
      c.Merge(shape, Shape(matrices).Set(-2, 1),
              "the shapes of a scale or zero point and of the matrices' rows");
    } else if (matrices.rank() == 2) {
      RequirePerChannel(c, {index}, matrices[1]);
    } else {
      RequirePerTensor(c, {index});
    }
  }
}

}  // namespace tshape::onnx_ops
