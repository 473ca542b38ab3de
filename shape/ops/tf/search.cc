// Operators that find, rank and tell apart elements.

#include "shape/rules/search.h"

#include <algorithm>
#include <optional>

#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/tf/compilers.h"
#include "shape/rules/indices.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

void Where(Context& c) {
  // The kernel for a CPU takes no scalar.
  if (c.input(0).rank == 0) c.MarkIncomplete();
  c.Set(0, rules::Where(c, c.input(0)));
}

void Unique(Context& c) {
  c.In(0, 1);
  rules::Unique(c, c.input(0), 0);
}

void UniqueV2(Context& c) {
  const Dim axis_count = c.In(1, 1)[0];
  c.Require(Le(axis_count, 1), "at most one axis may be given, not $0",
            axis_count);
  const Dims axes = c.Vector(1);
  if (axes.empty()) {
    Unique(c);
  } else {
    rules::Unique(c, c.input(0), c.Axis(axes[0], c.In(0).rank()));
  }
}

void ListDiff(Context& c) {
  const Dim length = c.In(0, 1)[0];
  const bool keeps_all = c.In(1, 1)[0] == 0;
  const std::optional<Dims> all = rules::KnownIntegers(c, c.input(0));
  const std::optional<Dims> removed = rules::KnownIntegers(c, c.input(1));
  if (!all || !removed) {
    c.SetAll({keeps_all ? length : rules::CountUpTo(c, length)});
    return;
  }
  Dims kept;
  Dims places;
  for (int i = 0; i < all->size(); ++i) {
    if (std::ranges::find(*removed, (*all)[i]) != removed->end()) continue;
    kept.Append((*all)[i]);
    places.Append(i);
  }
  c.Set(0, c.Make(c.input(0).dtype, {kept.size()}, kept));
  c.Set(1, c.Make(c.output_dtype(1), {kept.size()}, places));
}

void TopK(Context& c) { rules::TopK(c, c.input(0).shape(), c.Int("k")); }

void TopKV2(Context& c) { rules::TopK(c, c.input(0).shape(), c.Scalar(1)); }

void ApproxTopK(Context& c) {
  Shape shape = c.InAtLeast(0, 1);
  const int axis = c.Axis(c.Int("reduction_dimension", -1), shape.rank());
  const Dim k = rules::TopKShape(c, {shape[axis]}, c.Int("k"))[0];
  if (c.Bool("aggregate_to_topk", true)) {
    shape.Set(axis, k);
  } else if (!c.Proves(Le(shape[axis], shape.rank() == 1 ? 1024 : 128))) {
    // Past one tile, the compiler chooses how many candidates to keep.
    shape.Set(axis, Dim::Unknown());
  }
  c.SetAll(shape);
}

void NthElement(Context& c) {
  const Dim n = c.NonNegative(c.Scalar(1), "n");
  const Shape shape = c.InAtLeast(0, 1);
  c.Require(Lt(n, shape[-1]), "n is $0, but the last size is $1", n, shape[-1]);
  c.Set(0, shape.Slice(0, -1));
}

void UnravelIndex(Context& c) {
  const Dim rank = c.In(1, 1)[0];
  const Shape indices = c.WithRankAtMost(c.In(0), 1);
  c.Require(!rules::IsEmpty(indices), "the indices must not be empty");
  if (const std::optional<Dims> sizes = c.ElementsToCheck(c.input(1))) {
    for (const Dim size : *sizes) c.Positive(size, "a size");
    rules::RequireBelow(c, c.input(0), sizes->NumElements());
  } else if (!rank.is_constant()) {
    // With no sizes, the only index is 0.
    c.MarkIncomplete();
  }
  c.Set(0, Shape{rank} + indices);
}

constexpr OpRow kOps[] = {
    {"Where", Where, Checks::kAll, &kXlaBoundsSize},
    {"Unique UniqueWithCounts", Unique, Checks::kAll, &kXlaBoundsSize},
    {"UniqueV2 UniqueWithCountsV2", UniqueV2, Checks::kAll, &kXlaBoundsSize},
    {"ListDiff", ListDiff, Checks::kAll},
    {"TopK", TopK},
    {"TopKV2", TopKV2, Checks::kAll, SizesAt(1)},
    {"ApproxTopK", ApproxTopK},
    {"NthElement", NthElement, Checks::kAll},
    {"LowerBound UpperBound", "[batch,_], [batch,n] -> [batch,n]",
     Checks::kAll},
    {"UnravelIndex", UnravelIndex},
};

}  // namespace

void SearchOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
