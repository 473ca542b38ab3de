// Operators that cut a block out of a tensor.

#include "shape/rules/slice.h"

#include <cstdint>
#include <limits>

#include "shape/core/checked.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/common/node.h"
#include "shape/ops/onnx/arguments.h"
#include "shape/ops/resizing.h"
#include "shape/rules/permute.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

constexpr int64_t kInt32Max = std::numeric_limits<int32_t>::max();

// Where the kernel steps down, it reads two bounds otherwise than Python does.
void AdjustDescent(Context& c, Dim size, Dim& start, Dim& end) {
  if (end == kInt64Max || end == kInt32Max) {
    c.Warn(
        "with a negative step, ONNX Runtime takes an end of $0 to mean the "
        "whole way; by the specification the slice is empty",
        end);
    end = kInt64Min;
  }
  // A start before the first element is that element.
  if (start.is_constant() && start.value() <= -kInt32Max) {
    start = 0;
  } else if (!c.Proves(Ge(start, -1))) {
    start = c.Simplify(Max(start, -size));
  }
}

void Slice(Context& c) {
  const Shape shape = c.Ranked(c.WithRankAtLeast(c.input(0).shape(), 1));
  const Dims starts = ListArgument(c, "starts", 1);
  const Dims ends = ListArgument(c, "ends", 2);
  const int count = starts.size();
  const Dims axes = c.has_attribute("axes") || c.has_input(3)
                        ? ListArgument(c, "axes", 3)
                        : FirstAxes(count);
  const Dims steps =
      c.has_input(4) ? rules::IntsOrUnranked(c, 4) : Dims::Filled(count, 1);
  if (!starts.ranked() || !ends.ranked() || !steps.ranked() ||
      !axes.is_constant()) {
    c.MarkIncomplete();
    return c.Set(0, Shape::Filled(shape.rank()));
  }
  c.Require(
      ends.size() == count && axes.size() == count && steps.size() == count,
      "there must be as many starts as ends, axes and steps");
  for (const Dim uses : rules::CountAxes(c, axes, shape.rank()))
    c.Require(Le(uses, 1), "the axes $0 name one twice", axes);
  rules::Subscripts subscripts = {.begin = Dims::Filled(shape.rank(), 0),
                                  .end = Dims::Filled(shape.rank(), kInt64Max),
                                  .strides = Dims::Filled(shape.rank(), 1)};
  for (int i = 0; i < count; ++i) {
    const int axis = c.Axis(axes[i], shape.rank());
    Dim start = starts[i];
    Dim end = ends[i];
    if (c.Proves(Lt(steps[i], 0))) {
      AdjustDescent(c, shape[axis], start, end);
    } else if (!c.Proves(Ge(steps[i], 0))) {
      start = Dim::Unknown();
    }
    subscripts.begin.Set(axis, start);
    subscripts.end.Set(axis, end);
    subscripts.strides.Set(axis, steps[i]);
  }
  c.Set(0, rules::StridedSlice(c, c.input(0), subscripts));
}

// The border is left, top, right and bottom. `scale` is the size of the result.
void Crop(Context& c) {
  Shape shape = c.In(0, 4);
  const Dims border = c.IntList("border");
  const Dims scale = OptionalList(c, "scale");
  c.Require(border.size() == 4, "the border must have four sides");
  for (const int i : {0, 1}) {
    const Dim rest = shape[2 + i] - border[1 - i];
    const Dim size = scale.empty() ? rest - border[3 - i] : scale[i];
    c.Require(Le(border[3 - i], rest) && (scale.empty() || Le(size, rest)),
              "the crop is larger than the size $0", shape[2 + i]);
    shape.Set(2 + i, size);
  }
  c.Set(0, shape);
}

constexpr ResizeTraits kSlice = {.role = Role::kSlice,
                                 .axes = InList("axes", 3),
                                 .begins = InList("starts", 1),
                                 .ends = InList("ends", 2),
                                 .strides = InList("", 4)};

constexpr OpRow kOps[] = {
    {"Slice DynamicSlice", KeepingType<Slice>, Checks::kAll, SizesFrom(1),
     &kSlice},
    {"Crop", Crop},
};

}  // namespace

void SliceOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
