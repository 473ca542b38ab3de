// ONNX's conversions to and from quantized types.

#include <cstdint>

#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/formats/onnx/element_type.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/ops/onnx/scales.h"
#include "shape/ops/resizing.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

void CheckBlocks(Context& c, const Shape& x, Dim block) {
  const int axis = c.Axis(c.Int("axis", 1), x.rank());
  const Shape scale =
      c.Merge(Shape(x).Set(axis, CeilDiv(x[axis], block)), c.input(1).shape(),
              "the input's blocks and the scale's shape");
  if (c.has_input(2))
    c.Merge(scale, c.input(2).shape(), "the scale's and zero point's shapes");
  rules::Expect(c, !rules::IsEmpty(x),
                "ONNX Runtime may crash on an empty input");
  // The kernel takes a vector of one for the scale of the whole tensor.
  if (x.rank() == 1 && !c.Proves(Gt(scale[0], 1))) c.MarkIncomplete();
}

// Requires one scale, or one for each item or block along an axis.
void CheckScales(Context& c) {
  const Shape x = c.input(0).shape();
  const Shape scale = c.input(1).shape();
  if (scale.rank() == 0) RequirePerTensor(c, {2});
  const int64_t block = c.Int("block_size", 0);
  c.NonNegative(block, "the block size");
  if (block > 0 && x.ranked()) return CheckBlocks(c, x, block);
  if (scale.rank() == 0) return;
  if (!x.ranked() || !scale.ranked()) return c.MarkIncomplete();

  const Dim count = c.WithRank(scale, 1)[0];
  const int64_t axis = c.Int("axis", 1);
  if (axis >= -x.rank() && axis < x.rank()) {
    c.Require(rules::Stretches(c, count, x[axis]),
              "there are $0 scales for a size of $1", count, x[axis]);
  } else {
    c.Require(Eq(count, 1), "axis $0 is out of range for rank $1", axis,
              x.rank());
  }
  if (!c.has_input(2)) return;
  c.Merge(count, c.WithRankAtMost(c.input(2).shape(), 1).NumElements(),
          "the numbers of scales and of zero points");
}

DataType OutputTypeOr(Context& c, DataType fallback) {
  const int64_t number = c.Int("output_dtype", 0);
  return number == 0 ? fallback : onnx::ToDataType(number);
}

void QuantizeLinear(Context& c) {
  CheckScales(c);
  const DataType dtype =
      OutputTypeOr(c, c.has_input(2) ? c.input(2).dtype : DataType::kUint8);
  c.Set(0, c.Make(dtype, c.input(0).shape()));
}

void DequantizeLinear(Context& c) {
  CheckScales(c);
  c.Set(0, c.Make(OutputTypeOr(c, c.input(1).dtype), c.input(0).shape()));
}

constexpr ResizeTraits kQuantize = {.role = Role::kConvert, .scale = 1};

constexpr OpRow kOps[] = {
    {"QuantizeLinear com.microsoft.QuantizeLinear", QuantizeLinear,
     Checks::kAll, &kQuantize, &kScalesFollow},
    {"DequantizeLinear com.microsoft.DequantizeLinear", DequantizeLinear,
     Checks::kAll, &kQuantize, &kScalesFollow},
    {"DynamicQuantizeLinear", "s -> u8[s...], f32[], u8[]", Checks::kAll,
     kHoldsNoSize},
};

}  // namespace

void QuantizationOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
