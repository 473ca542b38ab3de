// Operators that read or write a tensor at indices.

#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/onnx/arguments.h"
#include "shape/ops/resizing.h"
#include "shape/rules/gather.h"
#include "shape/rules/indices.h"
#include "shape/rules/predicates.h"
#include "shape/rules/scatter.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

using rules::Bounds;

void Gather(Context& c) {
  const int64_t axis = c.Int("axis", 0);
  const Value& data = c.input(0);
  c.Set(0, rules::Gather(c, data, c.input(1), axis, /*batch_dims=*/0,
                         Bounds::kSigned));
}

void GatherElements(Context& c) {
  const int64_t axis = c.Int("axis", 0);
  const Value& data = c.input(0);
  c.Set(0, rules::GatherElements(c, data, c.input(1), axis));
}

void GatherNd(Context& c) {
  const int64_t batch = c.Int("batch_dims", 0);
  const Value& data = c.input(0);
  const Value& indices = c.input(1);
  // The kernel overlooks an index of 0 into an empty axis, and may then crash.
  const Condition is_empty = c.Simplify(rules::IsEmpty(data.shape()));
  if (!is_empty.is_false()) c.MarkIncomplete(Gap::Reason::kIndices);
  const Bounds bounds =
      is_empty.is_false() ? Bounds::kSigned : Bounds::kNothing;
  if (batch == 0) return c.Set(0, rules::GatherNd(c, data, indices, bounds));
  rules::Expect(c, batch > 0, "batch_dims is negative");
  if (batch < 0) return c.GiveUp();
  const Shape source = c.In(0);
  const Shape picks = c.In(1);
  if (!c.Require(batch < picks.rank() && batch <= source.rank(),
                 "batch_dims $0 is out of range for ranks $1 and $2", batch,
                 source.rank(), picks.rank())) {
    return;
  }
  // The kernel does not compare the batch sizes.
  rules::Expect(c,
                rules::AreEqual(source.Slice(0, batch), picks.Slice(0, batch)),
                "the batch sizes of $0 and $1 differ", source, picks);
  const Value item = c.Make(data.dtype, source.Slice(batch));
  c.Set(0, rules::GatherNd(c, item, indices, bounds));
}

// It writes to the places that GatherElements reads.
void ScatterElements(Context& c) {
  const int64_t axis = c.Int("axis", 0);
  const Value& data = c.input(0);
  const Value& indices = c.input(1);
  c.Set(0, data.shape());
  c.Merge(indices.shape(), c.input(2).shape(),
          "the shapes of the indices and the updates");
  rules::GatherElements(c, data.WithoutElements(), indices, axis);
}

void ScatterNd(Context& c) {
  const Value& data = c.input(0);
  const Value& indices = c.input(1);
  const Value& updates = c.input(2);
  c.Set(0, c.WithRankAtLeast(data.shape(), 1));
  const Shape addressed =
      rules::RequireUpdates(c, data.shape(), indices.shape(), updates.shape());
  rules::RequireCoordinates(c, indices, addressed, Bounds::kSigned);
  if (c.String("reduction", "none") == "none")
    c.Set(0, rules::Scattered(c, data, indices, addressed.rank(), updates,
                              rules::Overwrite));
}

void TensorScatter(Context& c) {
  c.Set(0, c.input(0).shape());
  const Shape cache = c.In(0);
  Shape update = c.In(1, cache.rank());
  const int axis = c.Axis(c.Int("axis", -2), cache.rank());
  c.Require(axis != 0, "the axis must not be that of the batch");
  c.Require(Le(update[axis], cache[axis]),
            "the update $0 is longer than the cache $1", update, cache);
  if (c.has_input(2))
    c.Merge(cache[0], c.In(2, 1)[0], "the batch and the number of indices");
  c.Set(0, c.Merge(cache, update.Set(axis, cache[axis]),
                   "the shapes of the cache and the update"));
}

void OneHot(Context& c) {
  const DataType dtype = c.input(2).dtype;
  c.Set(0, c.Make(dtype, Shape::Unranked()));
  c.Require(Eq(c.In(2, 1)[0], 2), "there must be two values, for off and on");
  const Dim depth = c.Positive(NumberAsSize(c, 1), "the depth");
  Shape shape = c.In(0);
  const int axis = c.Axis(c.Int("axis", -1), shape.rank() + 1);
  ExpectRank(c, 0, 1);
  rules::Expect(c, !rules::IsEmpty(shape.Slice(0, axis)),
                "ONNX Runtime crashes on empty indices");
  c.Set(0, c.Make(dtype, shape.Insert(axis, depth)));
}

constexpr ResizeTraits Indexing(Role role, Along along,
                                absl::string_view option) {
  return {.role = role,
          .along = along,
          .axes = InOptions(option),
          .begins = InInput(1)};
}

constexpr ResizeTraits kGather =
    Indexing(Role::kLookup, Along::kListed, "axis");
constexpr ResizeTraits kGatherElements =
    Indexing(Role::kPick, Along::kListed, "axis");
constexpr ResizeTraits kGatherNd =
    Indexing(Role::kLookup, Along::kIndexed, "batch_dims");
constexpr ResizeTraits kOneHot = {
    .role = Role::kOneHot, .sizes = InInput(1), .axes = InOptionOr("axis", -1)};

constexpr OpRow kOps[] = {
    {"Gather", KeepingType<Gather>, Checks::kAll, &kGather},
    {"GatherElements", GatherElements, Checks::kAll, &kGatherElements},
    {"GatherND com.microsoft.GatherND", KeepingType<GatherNd>, Checks::kAll,
     &kGatherNd},
    {"Scatter ScatterElements", ScatterElements, Checks::kAll,
     Storage::kInPlace},
    {"ScatterND", ScatterNd, Checks::kAll, Storage::kInPlace},
    {"TensorScatter", TensorScatter, Storage::kInPlace},
    {"OneHot", OneHot, Checks::kAll, SizesAt(1), &kOneHot},
};

}  // namespace

void IndexOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
