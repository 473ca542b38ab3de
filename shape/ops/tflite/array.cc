// Operators that tell, change or fill a shape.

#include <algorithm>
#include <cstdint>

#include "shape/core/data_type.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/common/node.h"
#include "shape/ops/costing.h"
#include "shape/ops/resizing.h"
#include "shape/ops/tflite/versions.h"
#include "shape/rules/predicates.h"
#include "shape/rules/repeat.h"
#include "shape/rules/reshape.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/transform.h"

namespace tshape::tflite_ops {
namespace {

void ShapeOf(Context& c) { c.Set(0, rules::ShapeOf(c, c.input(0))); }

void Rank(Context& c) { c.Set(0, rules::RankOf(c, c.input(0))); }

// A converter that knew the batch to be 1 writes a target such as [1,-1,4],
// which hides any other batch in the -1 axis. The first axis is taken for a
// batch only if it is a free size of a feature map, or if it alone explains why
// the result has outgrown the file's.
void WarnOfFoldedBatch(Context& c, const Dims& target, const Shape& result) {
  const Shape input = c.input(0).shape();
  const int64_t axis = std::ranges::find(target, -1) - target.begin();
  if (target[0] != 1 || axis == target.size() || input.rank() < target.size())
    return;
  const Dim batch = c.Simplify(input[0]);
  if (batch == 1 || batch == 0 || DependsOnData(batch)) return;
  const Dim before = WrittenShape(c)[axis];
  const bool is_feature_map =
      Is(batch, ExprKind::kSymbol) && input.rank() == 4 && target.size() < 4;
  if (is_feature_map || c.Proves(Eq(result[axis], batch * before))) {
    c.Warn(
        "the constant target $0 assumes a batch of 1, and folds the batch of "
        "$1 into axis $2 of $3",
        target, input, axis, result);
  }
}

void Reshape(Context& c) {
  const bool has_operand = c.has_input(1) &&
                           c.input(1).dtype == DataType::kInt32 &&
                           c.In(1).rank() == 1;
  Dims target = has_operand ? c.Ints(1) : OptionalList(c, "new_shape");
  if (!has_operand && target == Dims{0}) target = {};
  const Value result = rules::Reshape(c, c.input(0), target);
  if (!has_operand || c.IsConstant(1))
    WarnOfFoldedBatch(c, target, result.shape());
  c.Set(0, result);
}

void Squeeze(Context& c) {
  c.Set(0, rules::Squeeze(c, c.input(0), OptionalList(c, "squeeze_dims")));
}

void ExpandDims(Context& c) {
  c.Set(0, rules::ExpandDims(c, c.input(0), c.Single(1)));
}

void Bitcast(Context& c) {
  c.Set(0, rules::Bitcast(c, c.input(0), c.output_dtype(0)));
}

void Fill(Context& c) {
  c.In(1, 0);
  c.Set(0, rules::Fill(c, c.input(1), rules::AsShape(c, c.Vector(0))));
}

void ZerosLike(Context& c) {
  const Value& input = c.input(0);
  c.Set(0, rules::Fill(c, rules::Number(c, input.dtype, 0), input.shape()));
}

void Tile(Context& c) {
  Value input = c.input(0);
  const Dims multiples = rules::IntsPerAxis(c, 1, input);
  c.Set(0, rules::Tile(c, input, multiples));
}

void BroadcastTo(Context& c) {
  const Shape target = rules::AsShape(c, c.Vector(1));
  NeedLiteRtAboveRank(c, target.rank(), 8, "2.1.6");
  // The kernel copies the input once even into an empty result.
  if (!c.Proves(!rules::IsEmpty(target))) c.MarkIncomplete();
  c.Set(0, rules::BroadcastElements(c, c.input(0), target));
}

constexpr ResizeTraits kReshape = {.role = Role::kReshape,
                                   .sizes = {.input = 1,
                                             .options = {"new_shape"},
                                             .is_list = true,
                                             .takes_int32 = true}};
constexpr ResizeTraits kTile = {.role = Role::kTile, .sizes = InInput(1)};
constexpr ResizeTraits kBroadcastTo = {
    .role = Role::kFill, .sizes = InInput(1), .number = 0};

constexpr OpRow kOps[] = {
    {"SHAPE", ShapeOf, Checks::kAll, Prepare::kMeasures,
     &kResizing<Role::kMeasure>, &kReadsOnlyShapes},
    {"RANK", Rank, Checks::kAll, Prepare::kMeasures, &kResizing<Role::kMeasure>,
     &kReadsOnlyShapes},
    {"RESHAPE", Reshape, Checks::kAll, Storage::kView, SizesAt(1),
     Prepare::kFolds, &kReshape},
    {"SQUEEZE", Squeeze, Checks::kAll, Storage::kView, kHoldsNoSize},
    {"EXPAND_DIMS", ExpandDims, Checks::kAll, Storage::kView, SizesAt(1),
     kHoldsNoSize},
    {"BITCAST", Bitcast, Checks::kAll, Storage::kView, kHoldsNoSize},
    {"FILL", Fill, Checks::kAll, SizesAt(0), &kFillsShape},
    {"ZEROS_LIKE", ZerosLike, Checks::kAll, kHoldsNoSize, &kReadsOnlyShapes},
    {"TILE", Tile, Checks::kAll, SizesAt(1), Prepare::kFolds, &kTile},
    {"BROADCAST_TO", BroadcastTo, Checks::kAll, SizesAt(1), &kBroadcastTo},
    {"BROADCAST_ARGS", rules::BroadcastShapeOperands, Checks::kAll,
     Prepare::kFolds, kHoldsNoSize},
};

}  // namespace

void ArrayOps(TableSink add) { add(kTfLiteDialect, kOps); }

}  // namespace tshape::tflite_ops
