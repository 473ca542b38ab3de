// Operators that tell, change or fill a shape.

#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/costing.h"
#include "shape/ops/tf/compilers.h"
#include "shape/ops/tf/operands.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/list.h"
#include "shape/rules/repeat.h"
#include "shape/rules/reshape.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

// Kernels still take a scalar for a vector of one size.
Dims VectorOrScalar(Context& c, int index) {
  c.WithRankAtMost(c.input(index).shape(), 1);
  NoteLaxRank(c, index, 1, 1);
  return c.Ints(index);
}

void Shapes(Context& c) {
  for (int port = 0; port < c.output_count(); ++port)
    c.Set(port, rules::ShapeOf(c, c.input(port)));
}

void Rank(Context& c) { c.Set(0, rules::RankOf(c, c.input(0))); }

void Size(Context& c) { c.Set(0, rules::SizeOf(c, c.input(0))); }

// Where one size of the input is open in the file, TensorFlow's shape function
// solves for it. Grappler then takes the node for an identity, and drops it.
bool MayBeOptimizedAway(const Shape& input, const Dims& target) {
  if (input.rank() != target.size() || !input.is_constant() ||
      !target.is_constant())
    return false;
  int differences = 0;
  for (int axis = 0; axis < target.size(); ++axis) {
    if (input[axis].value() < 1 || target[axis].value() < 1) return false;
    differences += input[axis] != target[axis];
  }
  return differences == 1;
}

void Reshape(Context& c) {
  const Dims target = VectorOrScalar(c, 1);
  const Shape input = c.input(0).shape();
  if (c.IsConstant(1) && MayBeOptimizedAway(input, target)) {
    c.FailUnlessRemoved(
        "cannot reshape $0 to $1; if the file leaves only that size open, "
        "TensorFlow's default optimizer may remove the node, and pass $0 on",
        input, target);
  }
  c.Set(0, rules::Reshape(c, c.input(0), target));
}

void Squeeze(Context& c) {
  c.Set(0, rules::Squeeze(c, c.input(0), c.IntList("squeeze_dims")));
}

void ExpandDims(Context& c) {
  c.Set(0, rules::ExpandDims(c, c.input(0), c.Single(1)));
}

void Bitcast(Context& c) {
  c.Set(0, rules::Bitcast(c, c.input(0), c.output_dtype(0)));
}

void Fill(Context& c) {
  const Shape value = c.WithRankAtMost(c.input(1).shape(), 1);
  c.Require(Eq(value.NumElements(), 1), "the value must be a scalar");
  NoteLaxRank(c, 1, 0, 0);
  c.Set(0, rules::Fill(c, c.input(1), rules::AsShape(c, VectorOrScalar(c, 0))));
}

void Empty(Context& c) {
  const Shape shape = rules::AsShape(c, c.Vector(0));
  const Value element =
      c.Bool("init", false) ? rules::Number(c, c.output_dtype(0), 0) : Value();
  c.Set(0, rules::Fill(c, element, shape));
}

// A list of zeros has as many items as its model, of the same shapes.
template <int kNumber>
void FillLike(Context& c) {
  const Value& input = c.input(0);
  if (input.dtype == DataType::kVariant)
    return c.Set(0, rules::WithOtherItems(c, input));
  c.Set(0,
        rules::Fill(c, rules::Number(c, input.dtype, kNumber), input.shape()));
}

void Tile(Context& c) {
  Value input = c.input(0);
  const Dims multiples = rules::VectorPerAxis(c, 1, input);
  for (const Dim multiple : multiples) c.NonNegative(multiple, "a multiple");
  c.Set(0, rules::Tile(c, input, multiples));
}

void TileGrad(Context& c) {
  Value input = c.input(0);
  const Dims multiples = rules::VectorPerAxis(c, 1, input);
  Shape shape = input.shape();
  for (int axis = 0; axis < shape.rank(); ++axis) {
    const Dim multiple = c.Positive(multiples[axis], "a multiple");
    c.Require(Eq(Mod(shape[axis], multiple), 0),
              "the size $0 is not a multiple of $1", shape[axis], multiple);
    shape.Set(axis, FloorDiv(shape[axis], multiple));
  }
  c.Set(0, shape);
}

void BroadcastTo(Context& c) {
  c.Set(0, rules::BroadcastElements(c, c.input(0),
                                    rules::AsShape(c, c.Vector(1))));
}

// The axes, of `rank`, at which `shape` has a size of 1 or none; but no axis at
// all unless the shapes `differ`.
Value BroadcastAxes(Context& c, const Dims& shape, int rank, Condition differ) {
  Dims axes;
  Dim count = 0;
  for (int axis = 0; axis < rank; ++axis) {
    const Dim size = rank - axis > shape.size() ? 1 : shape[axis - rank];
    const Condition is_listed = c.Simplify(differ && Eq(size, 1));
    count += is_listed.indicator();
    if (!is_listed.is_false()) axes.Append(axis);
  }
  return c.Make(DataType::kUnknown, {count}, axes);
}

void BroadcastGradientArgs(Context& c) {
  const Dim most = rules::BroadcastRank(c);
  // Ints() gives up on lists of any other length.
  if (!c.Simplify(most).is_constant() ||
      c.Proves(Gt(most, limits::kElements))) {
    c.Set(0, Shape{c.Fresh(most)});
    c.Set(1, Shape{c.Fresh(most)});
  }
  const Dims a = c.Ints(0);
  const Dims b = c.Ints(1);
  const int rank = rules::Broadcast(c, a, b).rank();
  Condition differ = a.size() != b.size();
  for (int axis = 0; axis < a.size() && !differ.is_true(); ++axis)
    differ = differ || c.Simplify(Ne(a[axis], b[axis]));
  c.Set(0, BroadcastAxes(c, a, rank, differ));
  c.Set(1, BroadcastAxes(c, b, rank, differ));
}

constexpr OpRow kOps[] = {
    {"Shape ShapeN", Shapes, Checks::kAll, &kReadsOnlyShapes},
    {"Rank", Rank, Checks::kAll, &kReadsOnlyShapes},
    {"Size", Size, Checks::kAll, &kReadsOnlyShapes},
    {"Reshape", Reshape, Checks::kAll, Storage::kView, SizesAt(1),
     &kXlaReshape},
    {"Squeeze", Squeeze, Checks::kAll, Storage::kView, &kXlaReadsAll},
    {"ExpandDims", ExpandDims, Checks::kAll, Storage::kView, SizesAt(1),
     &kXlaReadsAll},
    {"Bitcast", Bitcast, Checks::kAll, Storage::kView},
    {"Fill", Fill, Checks::kAll, SizesAt(0), &kXlaNeedsSizes},
    {"Empty", Empty, Checks::kAll, SizesAt(0)},
    {"ZerosLike", FillLike<0>, Checks::kAll, Storage::kInPlace,
     &kReadsOnlyShapes},
    {"OnesLike", FillLike<1>, Checks::kAll, Storage::kInPlace,
     &kReadsOnlyShapes},
    {"ImmutableConst", "-> [$shape...]", Checks::kAll},
    {"Tile", Tile, Checks::kAll, SizesAt(1), &kXlaNeedsSizes},
    {"TileGrad", TileGrad},
    {"BroadcastTo", BroadcastTo, Checks::kAll, SizesAt(1), &kXlaBroadcast},
    {"BroadcastArgs", rules::BroadcastShapeOperands, Checks::kAll},
    {"BroadcastGradientArgs", BroadcastGradientArgs, Checks::kAll,
     SizesAt(0, 1)},
};

}  // namespace

void ArrayOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
