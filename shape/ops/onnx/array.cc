// Operators that tell, change or fill a shape.

#include <algorithm>
#include <cstdint>

#include "absl/types/span.h"
#include "shape/core/checked.h"
#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/graph/constant.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/findings.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/costing.h"
#include "shape/ops/onnx/arguments.h"
#include "shape/ops/resizing.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/elementwise.h"
#include "shape/rules/extremes.h"
#include "shape/rules/permute.h"
#include "shape/rules/predicates.h"
#include "shape/rules/range.h"
#include "shape/rules/repeat.h"
#include "shape/rules/reshape.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

void ShapeOf(Context& c) {
  const Shape sizes =
      c.input(0).shape().Slice(c.Int("start", 0), c.Int("end", kInt64Max));
  Value result = rules::ShapeOf(c, c.Make(DataType::kUnknown, sizes));
  result.dtype = DataType::kInt64;
  c.Set(0, result);
}

void Size(Context& c) {
  Value result = rules::SizeOf(c, c.input(0));
  result.dtype = DataType::kInt64;
  c.Set(0, result);
}

// A 0 in `target` stands for the input's size at that axis.
Dims WithCopiedSizes(Context& c, const Shape& input, Dims target) {
  for (int axis = 0; axis < target.size(); ++axis) {
    const Dim size = target[axis];
    const Condition copies = c.Simplify(Eq(size, 0));
    if (copies.is_false()) continue;
    if (input.ranked() && axis >= input.rank()) {
      c.Require(!copies, "the 0 at axis $0 of $1 copies no size of $2", axis,
                target, input);
    } else if (copies.is_true()) {
      target.Set(axis, input[axis]);
    } else if (!c.Proves(!copies || Eq(input[axis], 0))) {
      target.Set(axis, Select(copies, input[axis], size));
    }
  }
  return target;
}

void Reshape(Context& c) {
  Dims target = c.op_version() < 5 ? c.IntList("shape") : c.Vector(1);
  const Value& input = c.input(0);
  if (!c.Bool("allowzero", false))
    target = WithCopiedSizes(c, input.shape(), target);
  if (std::ranges::count(target, -1) != 0) {
    for (const Dim size : target) {
      c.Require(Ne(size, 0),
                "the -1 in $0 has no one value, as another size is 0", target);
    }
  }
  c.Set(0, rules::Reshape(c, input, target));
}

void Flatten(Context& c) {
  const int64_t axis = c.Int("axis", 1);
  const Shape shape = c.input(0).shape();
  if (!shape.ranked()) {
    c.MarkIncomplete(Gap::Reason::kLostRank);
    return c.Set(0, Shape{axis == 0 ? 1 : Dim::Unknown(), Dim::Unknown()});
  }
  c.Require(axis >= -shape.rank() && axis <= shape.rank(),
            "axis $0 is out of range for rank $1", axis, shape.rank());
  rules::Expect(c, axis >= 0 || c.op_version() >= 11,
                "ONNX Runtime may not load a negative axis below opset 11");
  c.Set(0, c.Reshaped(c.input(0), {shape.Slice(0, axis).NumElements(),
                                   shape.Slice(axis).NumElements()}));
}

void Squeeze(Context& c) {
  const Dims axes = c.Ranked(ListArgument(c, "axes", 1));
  const Value& input = c.input(0);
  if (axes.size() == 1 && !axes.is_constant() && input.rank > 1) {
    c.MarkIncomplete();
    return c.Set(0, c.Reshaped(input, Shape::Filled(input.rank - 1)));
  }
  const Value result = rules::Squeeze(c, input, axes);
  if (axes.empty() && c.has_input(1) && result.rank != input.rank) {
    c.Warn(
        "with an empty list of axes, ONNX Runtime drops every size of 1, "
        "and ONNX's own inference none");
  }
  c.Set(0, result);
}

void Unsqueeze(Context& c) {
  if (c.op_version() >= 13) c.WithRankAtMost(c.input(1).shape(), 1);
  const Dims axes = c.op_version() < 13 ? c.IntList("axes") : c.Ints(1);
  const Shape input = c.In(0);
  const int rank = input.rank() + axes.size();
  const Dims counts = rules::CountAxes(c, axes, rank);
  if (!counts.is_constant())
    return c.Set(0, c.Reshaped(c.input(0), Shape::Filled(rank)));
  Shape shape;
  int next = 0;
  for (const Dim count : counts) {
    c.Require(Le(count, 1), "the axes $0 name one twice", axes);
    shape.Append(count == 0 ? input[next++] : 1);
  }
  c.Set(0, c.Reshaped(c.input(0), shape));
}

// PyTorch's ones() and zeros() are floats, even where they go on to count
// positions. So a tensor of one whole number keeps it as its extremes.
Value Repeated(Context& c, const Value& source, const Shape& shape) {
  Value result = rules::Repeat(c, source, shape);
  if (!IsFloat(source.dtype) || source.SmallCount() != 1) return result;
  const Value whole = rules::Cast(c, source, DataType::kInt64);
  if (c.Elements(rules::Cast(c, whole, source.dtype)) == c.Elements(source) &&
      whole.elements != nullptr)
    result.extremes = rules::ExtremesOfAll(c, whole);
  return result;
}

void Expand(Context& c) {
  ExpectRank(c, 1, 1, 1);
  const Shape target = rules::AsShape(c, c.Ints(1));
  const Value& input = c.input(0);
  c.Set(0, Repeated(c, input, rules::Broadcast(c, input.shape(), target)));
}

void Tile(Context& c) {
  Value input = c.input(0);
  const Dims multiples = rules::VectorPerAxis(c, 1, input);
  c.Set(0, rules::Tile(c, input, multiples));
}

// The first version repeats one axis, and its operands may be floats.
void TileOneAxis(Context& c) {
  const Shape shape = c.In(0);
  const Dim multiple = NumberAsSize(c, 1);
  const int axis = c.Axis(NumberAsSize(c, 2), shape.rank());
  c.Set(0, rules::Tile(c, c.input(0),
                       Dims::Filled(shape.rank(), 1).Set(axis, multiple)));
}

Value FillValue(Context& c) {
  if (!c.has_attribute("value")) return rules::Number(c, DataType::kFloat32, 0);
  const absl::Span<const Constant> values = c.List<Constant>("value");
  if (!c.Require(values.size() == 1, "the attribute value must be a tensor"))
    return {};
  const Shape shape = ToShape({true, values[0].shape});
  c.Require(Eq(shape.NumElements(), 1), "the value must have one element");
  Value value = c.Make(values[0].dtype, shape);
  value.constant = values.data();
  return value;
}

void ConstantOfShape(Context& c) {
  const Value value = FillValue(c);
  c.Set(0, c.Make(value.dtype, Shape::Unranked()));
  c.WithRankAtLeast(c.input(0).shape(), 1);
  ExpectRank(c, 0, 1, 1);
  const Shape shape = rules::AsShape(c, c.Ints(0));
  if (c.ok()) c.Set(0, Repeated(c, c.Reshaped(value, {}), shape));
}

void Range(Context& c) {
  for (int index = 0; index < 3; ++index) {
    RequireScalarLike(c, index);
    ExpectRank(c, index, 0, 0);
  }
  c.Set(0, rules::RangeOrEmpty(c));
}

// The step may be left out, and is then 1.
void MicrosoftRange(Context& c) {
  if (c.has_input(2)) return Range(c);
  c.Set(0, Shape{IsInteger(c.input(0).dtype) ? Max(c.Single(1) - c.Single(0), 0)
                                             : Dim::Unknown()});
}

void EyeLike(Context& c) {
  const DataType dtype = TypeArgument(c, c.input(0).dtype);
  c.Set(0, c.Make(dtype, c.In(0, 2)));
}

void Trilu(Context& c) {
  if (c.has_input(1)) RequireScalarLike(c, 1);
  c.Set(0, c.WithRankAtLeast(c.input(0).shape(), 2));
}

constexpr ResizeTraits kReshape = {.role = Role::kReshape,
                                   .sizes = InInput(1),
                                   .keeps_zeros = InOptions("allowzero")};
constexpr ResizeTraits kFlatten = {.role = Role::kFlatten,
                                   .axes = InOptionOr("axis", 1)};
constexpr ResizeTraits kExpand = {
    .role = Role::kExpand, .sizes = InInput(1), .number = 0};
constexpr ResizeTraits kTile = {.role = Role::kTile, .sizes = InInput(1)};
// The limit is a size where the range counts from 0 in steps of 1.
constexpr ResizeTraits kRange = {.role = Role::kOneHot, .sizes = InInput(1)};
constexpr ResizeTraits kTriangle = {.along = Along::kLastTwo, .number = 1};

constexpr OpRow kOps[] = {
    {"Shape", ShapeOf, Checks::kAll, &kResizing<Role::kMeasure>,
     &kReadsOnlyShapes},
    {"Size", Size, Checks::kAll, &kResizing<Role::kMeasure>, &kReadsOnlyShapes},
    {"Reshape", KeepingType<Reshape>, Checks::kAll, Storage::kView, SizesAt(1),
     &kReshape},
    {"Flatten", Flatten, Checks::kAll, Storage::kView, &kFlatten},
    {"Squeeze", KeepingType<Squeeze>, Checks::kAll, Storage::kView, SizesAt(1),
     kHoldsNoSize},
    {"Unsqueeze", KeepingType<Unsqueeze>, Checks::kAll, Storage::kView,
     SizesAt(1), kHoldsNoSize},
    {"Expand", KeepingType<Expand>, Checks::kAll, SizesAt(1), &kExpand},
    {"Tile", KeepingType<TileOneAxis>, SizesAt(1, 2)},
    {"Tile", KeepingType<Tile>, Since{6}, Checks::kAll, SizesAt(1), &kTile},
    {"ConstantOfShape", ConstantOfShape, Checks::kAll, SizesAt(0),
     &kFillsShape},
    {"Range", Range, Checks::kAll, SizesAt(0, 1, 2), &kRange},
    {"com.microsoft.Range", MicrosoftRange, SizesAt(0, 1, 2)},
    {"EyeLike", EyeLike, Checks::kAll,
     &kResizing<Role::kPlain, Along::kLastTwo>, &kReadsOnlyShapes},
    {"Trilu com.microsoft.Trilu", Trilu, Checks::kAll, Storage::kInPlace,
     &kTriangle},
};

}  // namespace

void ArrayOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
