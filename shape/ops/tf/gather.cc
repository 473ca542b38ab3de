// Operators that read a tensor at indices.

#include "shape/rules/gather.h"

#include <cstdint>

#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/tf/compilers.h"
#include "shape/ops/tf/operands.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

void Gather(Context& c) {
  c.Set(0, rules::Gather(c, c.input(0), c.input(1), 0));
}

void GatherV2(Context& c) {
  const Dim axis = c.Scalar(2);
  c.Set(0,
        rules::Gather(c, c.input(0), c.input(1), axis, c.Int("batch_dims", 0)));
}

void ResourceGather(Context& c) {
  const int64_t batch = c.Int("batch_dims", 0);
  c.NonNegative(batch, "batch_dims");
  const Shape params = c.Ranked(VariableShape(c, 0));
  if (batch == 0) {
    c.Set(0,
          rules::Gather(c, c.Make(c.output_dtype(0), params), c.input(1), 0));
    // Unlike GatherV2, this kernel checks the indices of an empty result too.
    rules::RequireIndices(c, c.input(1), params[0]);
    return;
  }
  // This kernel does not compare the batch sizes.
  const Shape indices = c.In(1);
  if (!c.Require(batch <= params.rank(),
                 "batch_dims $0 is out of range for rank $1", batch,
                 params.rank())) {
    return;
  }
  c.MarkIncomplete();
  c.Set(0, params.Slice(0, batch) + indices.Slice(batch) +
               params.Slice(batch + 1));
}

void GatherNdFrom(Context& c, const Value& params) {
  c.Set(0, rules::GatherNd(c, params, c.input(1), BadIndices(c)));
  c.Require(
      rules::IsEmpty(c.In(1).Slice(0, -1)) || !rules::IsEmpty(params.shape()),
      "cannot gather from an empty tensor");
}

void GatherNd(Context& c) { GatherNdFrom(c, c.input(0)); }

void ResourceGatherNd(Context& c) {
  GatherNdFrom(c, c.Make(c.output_dtype(0), VariableShape(c, 0)));
}

void OneHot(Context& c) {
  const int64_t axis = c.Int("axis", -1);
  c.Require(axis >= -1, "axis $0 is out of range", axis);
  const Dim depth = c.Scalar(1);
  c.In(2, 0);
  c.In(3, 0);
  c.Set(0, rules::OneHot(c, c.input(0), depth, axis, c.input(2), c.input(3)));
}

constexpr OpRow kOps[] = {
    {"Gather", Gather, Checks::kAll},
    {"GatherV2", GatherV2, Checks::kAll, SizesAt(2)},
    {"ResourceGather", ResourceGather, Checks::kAll},
    {"GatherNd", GatherNd, Checks::kAll},
    {"ResourceGatherNd", ResourceGatherNd, Checks::kAll},
    {"OneHot", OneHot, Checks::kAll, SizesAt(1), &kXlaNeedsExactSizes},
};

}  // namespace

void GatherOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
