// Operators that write to a tensor or a variable at indices.

#include "shape/rules/scatter.h"

#include "shape/core/data_type.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/tf/compilers.h"
#include "shape/ops/tf/operands.h"
#include "shape/rules/indices.h"
#include "shape/rules/predicates.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

void Scatter(Context& c) {
  c.Set(0, c.input(0));
  const Shape target = c.Ranked(c.WithRankAtLeast(VariableShape(c, 0), 1));
  rules::RequireIndices(c, c.input(1), target[0]);
  const Shape updates = c.In(2);
  if (updates.rank() == 0) return;
  c.Merge(updates, c.In(1) + target.Slice(1),
          "the updates and the rows that they address");
}

// Unlike the kernel for references, this leaves a row's sizes unchecked.
void ResourceScatter(Context& c) {
  const Shape target = c.Ranked(VariableShape(c, 0));
  if (target.rank() > 0) rules::RequireIndices(c, c.input(1), target[0]);
  const Shape indices = c.In(1);
  const Shape updates = c.In(2);
  if (updates.rank() == 0) return;
  c.WithRank(updates, indices.rank() + target.rank() - 1);
  if (!c.Proves(!rules::IsEmpty(indices))) {
    c.MarkIncomplete();
    return;
  }
  const Shape row = rules::AfterPrefix(c, updates, indices);
  rules::Expect(c, Eq(row.NumElements(), target.Slice(1).NumElements()),
                "rows of $0 are written to rows of $1", row, target.Slice(1));
}

// What every kernel of the ScatterNd family does. To them a vector of indices
// is a list of row numbers, not one point.
Value ScatterInto(Context& c, const Value& target, Value indices,
                  const Value& updates, rules::Combine combine) {
  c.WithRankAtLeast(target.shape(), 1);
  if (indices.rank == 1)
    indices = c.Reshaped(indices, indices.shape().Append(1));
  const Value result =
      rules::ScatterNd(c, target, indices, updates, combine, BadIndices(c));
  const Condition no_indices = rules::IsEmpty(indices.shape());
  const Condition no_updates = rules::IsEmpty(updates.shape());
  c.Require((no_indices && no_updates) ||
                !(no_indices || no_updates || rules::IsEmpty(target.shape())),
            "the indices and updates must both be empty if any operand is");
  return result;
}

// The kernels that make a new tensor read the indices as points first.
void ScatterIntoCopy(Context& c, const Value& target, int indices,
                     rules::Combine combine) {
  const Value& updates = c.input(indices + 1);
  if (c.input(indices).rank == 1)
    rules::RequireUpdates(c, target.shape(), c.In(indices), updates.shape());
  c.Set(0, ScatterInto(c, target, c.input(indices), updates, combine));
}

void ScatterNd(Context& c) {
  const Value zeros =
      rules::Zeros(c, c.input(1).dtype, rules::IntsOrUnranked(c, 2));
  ScatterIntoCopy(c, zeros, 0, rules::Accumulate);
}

template <rules::Combine kCombine>
void TensorScatter(Context& c) {
  ScatterIntoCopy(c, c.input(0), 1, kCombine);
}

Dim Subtract(Dim element, Dim update) { return element - update; }

void ScatterNdIntoVariable(Context& c) {
  const Value target = c.Make(DataType::kUnknown, VariableShape(c, 0));
  ScatterInto(c, target, c.input(1), c.input(2), rules::Overwrite);
  c.Set(0, c.input(0));
}

void ScatterNdNonAliasingAdd(Context& c) {
  // The importer reads a vector of indices as one point.
  if (c.input(1).rank == 1) c.MarkIncomplete();
  c.Set(0,
        ScatterInto(c, c.input(0), c.input(1), c.input(2), rules::Accumulate));
}

constexpr OpRow kOps[] = {
    {"ScatterUpdate ScatterAdd ScatterSub ScatterMul ScatterDiv ScatterMin "
     "ScatterMax",
     Scatter, Checks::kAll},
    {"ResourceScatterUpdate ResourceScatterAdd ResourceScatterSub "
     "ResourceScatterMul ResourceScatterDiv ResourceScatterMin "
     "ResourceScatterMax",
     ResourceScatter},
    {"ScatterNd", ScatterNd, Checks::kAll, SizesAt(2), &kXlaNeedsExactSizes},
    {"TensorScatterUpdate", TensorScatter<rules::Overwrite>, Checks::kAll,
     Storage::kInPlace},
    {"TensorScatterAdd", TensorScatter<rules::Accumulate>, Checks::kAll,
     Storage::kInPlace},
    {"TensorScatterSub", TensorScatter<Subtract>, Checks::kAll,
     Storage::kInPlace},
    {"TensorScatterMin", TensorScatter<Min>, Checks::kAll, Storage::kInPlace},
    {"TensorScatterMax", TensorScatter<Max>, Checks::kAll, Storage::kInPlace},
    {"ScatterNdUpdate ScatterNdAdd ScatterNdSub ScatterNdMin ScatterNdMax "
     "ResourceScatterNdUpdate ResourceScatterNdAdd ResourceScatterNdSub "
     "ResourceScatterNdMin ResourceScatterNdMax",
     ScatterNdIntoVariable},
    {"ScatterNdNonAliasingAdd", ScatterNdNonAliasingAdd, Checks::kAll},
    // The row numbers wrap around.
    {"InplaceUpdate InplaceAdd InplaceSub",
     "[rows,row...], [n], [n,row...] -> [rows,row...]", Checks::kAll},
};

}  // namespace

void ScatterOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
