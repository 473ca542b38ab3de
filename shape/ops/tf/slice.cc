// Operators that cut tensors and join them.

#include "shape/rules/slice.h"

#include "shape/core/data_type.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/common/subscripts.h"
#include "shape/ops/tf/compilers.h"
#include "shape/ops/tf/operands.h"
#include "shape/rules/concat.h"
#include "shape/rules/predicates.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

void Slice(Context& c) {
  Value input = c.input(0);
  const Dims begin = rules::VectorPerAxis(c, 1, input);
  const Dims given = rules::VectorPerAxis(c, 2, input);
  const Shape shape = input.shape();
  for (const Dim start : begin) c.NonNegative(start, "the start of a slice");
  c.Require(rules::EndsWithin(c, shape, begin, given),
            "a slice of $0 at $1 does not fit in $2", given, begin, shape);
  c.Set(0, rules::Block(c, input, begin,
                        rules::SliceSizes(c, shape, begin, given)));
}

Value Subscripted(Context& c, const Value& input) {
  return rules::StridedSlice(c, input, ReadSubscripts(c));
}

void StridedSlice(Context& c) { c.Set(0, Subscripted(c, c.input(0))); }

void StridedSliceGrad(Context& c) {
  const Value result =
      c.Make(DataType::kUnknown, rules::AsShape(c, c.Vector(0)));
  c.Set(0, result);
  c.Merge(Subscripted(c, result).shape(), c.input(4).shape(),
          "the slice and its gradient");
}

// The new value broadcasts to the slice, unless that is empty, and may have
// more leading sizes of 1.
void RequireAssignable(Context& c, const Value& target) {
  const Shape slice = Subscripted(c, target.WithoutElements()).shape();
  const Shape value = c.In(4);
  Condition fits = true;
  for (int axis = -value.rank(); axis < 0; ++axis) {
    const Dim size = -axis > slice.rank() ? 1 : slice[axis];
    fits = fits && (Eq(value[axis], size) || Eq(value[axis], 1));
  }
  c.Require(fits || rules::IsEmpty(slice),
            "the value $0 does not broadcast to the slice $1", value, slice);
}

void StridedSliceUpdate(Context& c) {
  c.Set(0, c.input(0).WithoutElements());
  RequireAssignable(c, c.input(0));
}

void ResourceStridedSliceAssign(Context& c) {
  RequireAssignable(c, c.Make(DataType::kUnknown, VariableShape(c, 0)));
}

Dim ConcatAxis(Context& c, int index) {
  c.WithRankAtMost(c.input(index).shape(), 1);
  NoteLaxRank(c, index, 0, 0);
  return c.Single(index);
}

void Concat(Context& c) {
  c.Set(0, rules::Concat(c, 1, c.input_count() - 1, ConcatAxis(c, 0)));
}

void ConcatV2(Context& c) {
  c.Set(0, rules::Concat(c, 0, c.input_count() - 1, ConcatAxis(c, -1)));
}

void ConcatOffset(Context& c) {
  const Dim axis = c.Scalar(0);
  Dim length = c.In(1, 1)[0];
  for (int i = 2; i < c.input_count(); ++i)
    length = c.Merge(length, c.In(i, 1)[0], "the ranks");
  c.SetAll({length});
  const Dims first = c.Ints(1);
  const int along = c.Axis(axis, first.size());
  Dims offsets = Dims::Filled(first.size(), 0);
  for (int port = 0; port < c.output_count() && c.ok(); ++port) {
    const Dims sizes = c.Ints(port + 1);
    c.Merge(Dims(first).Erase(along), Dims(sizes).Erase(along),
            "the sizes of the other axes");
    c.Set(port, c.Make(DataType::kUnknown, {first.size()}, offsets));
    offsets.Set(along, offsets[along] + sizes[along]);
  }
}

void RequireRow(Context& c, const Shape& whole, int index, Dim row) {
  c.WithRankAtLeast(whole, 1);
  c.Require(Lt(row, whole[0]), "$0 has no row $1", whole, row);
  c.Merge(Shape(whole).Set(0, 1), c.input(index).shape(), "the rows");
}

void ParallelConcat(Context& c) {
  const Shape shape = c.ShapeAttribute("shape");
  for (int i = 0; i < c.input_count(); ++i) RequireRow(c, shape, i, i);
  c.Set(0, shape);
}

void ParallelConcatUpdate(Context& c) {
  RequireRow(c, c.input(0).shape(), 1, c.Int("loc"));
  c.Set(0, c.input(0).shape());
}

void Pack(Context& c) { c.Set(0, rules::Pack(c, c.Int("axis", 0))); }

void Unpack(Context& c) { rules::Unpack(c, c.input(0), c.Int("axis", 0)); }

void Split(Context& c) { rules::SplitEvenly(c, c.input(1), c.Scalar(0)); }

void SplitV(Context& c) {
  NoteLaxRank(c, 2, 0, 0);
  c.In(1, 1);
  const Dims sizes = rules::CountedInts(c, 1, c.output_count());
  if (sizes.size() == 1) c.NonNegative(sizes[0], "the size of the only part");
  rules::Split(c, c.input(0), c.Single(2), sizes);
}

constexpr OpRow kOps[] = {
    {"Slice", Slice, Checks::kAll, SizesAt(1, 2)},
    {"StridedSlice", StridedSlice, Checks::kAll, SizesAt(1, 2, 3)},
    {"StridedSliceGrad", StridedSliceGrad, Checks::kAll, SizesAt(0, 1, 2, 3)},
    {"StridedSliceAssign TensorStridedSliceUpdate", StridedSliceUpdate,
     Checks::kAll},
    {"ResourceStridedSliceAssign", ResourceStridedSliceAssign, Checks::kAll},
    {"Concat", Concat, Checks::kAll, SizesAt(0)},
    {"ConcatV2", ConcatV2, Checks::kAll, SizesAt(SizeInputs::kLast),
     &kXlaReadsAll},
    {"ConcatOffset", ConcatOffset, Checks::kAll},
    {"ParallelConcat", ParallelConcat},
    {"_ParallelConcatStart", "-> [$shape...]"},
    {"_ParallelConcatUpdate", ParallelConcatUpdate},
    {"Pack", Pack, Checks::kAll, &kXlaReadsAll},
    {"Unpack", Unpack, Checks::kAll},
    {"Split", Split, Checks::kAll, SizesAt(0)},
    {"SplitV", SplitV, Checks::kAll, SizesAt(1, 2), &kXlaNeedsSizes},
};

}  // namespace

void SliceOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
