#include "shape/ops/onnx/arguments.h"

#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/formats/onnx/element_type.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/rules/elementwise.h"
#include "shape/rules/predicates.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {

Dims ListArgument(Context& c, absl::string_view name, int index) {
  if (c.has_attribute(name)) return c.IntList(name);
  if (!c.has_input(index)) return {};
  return rules::IntsOrUnranked(c, index);
}

void RequireScalarLike(Context& c, int index) {
  const Shape shape = c.WithRankAtMost(c.input(index).shape(), 1);
  c.Require(Eq(shape.NumElements(), 1), "input $0 must have one element",
            index);
}

Dim NumberAsSize(Context& c, int index) {
  RequireScalarLike(c, index);
  if (!IsFloat(c.input(index).dtype)) return c.Single(index);
  const Value size = rules::Cast(c, c.input(index), DataType::kInt64);
  const Dim element = c.Elements(size).value_or(Dims())[0];
  return element.is_unknown() ? c.Fresh() : element;
}

void ExpectRank(Context& c, int index, int least, int most) {
  if (!c.has_input(index) || !c.input(index).ranked()) return;
  const int rank = c.input(index).rank;
  rules::Expect(c, rank >= least && rank <= most,
                "ONNX Runtime may not load a node whose input $0 has rank $1",
                index, rank);
}

Dims FirstAxes(int count) {
  Dims axes;
  for (int axis = 0; axis < count; ++axis) axes.Append(axis);
  return axes;
}

DataType TypeArgument(Context& c, DataType fallback) {
  return c.has_attribute("dtype") ? onnx::ToDataType(c.Int("dtype")) : fallback;
}

}  // namespace tshape::onnx_ops
