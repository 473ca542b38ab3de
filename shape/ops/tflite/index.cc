// Operators that read, write, group or find elements by index.

#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/costing.h"
#include "shape/ops/resizing.h"
#include "shape/ops/tflite/versions.h"
#include "shape/rule_language/text_rule.h"
#include "shape/rules/gather.h"
#include "shape/rules/indices.h"
#include "shape/rules/predicates.h"
#include "shape/rules/reduce.h"
#include "shape/rules/scatter.h"
#include "shape/rules/search.h"
#include "shape/rules/segment.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/transform.h"

namespace tshape::tflite_ops {
namespace {

void Gather(Context& c) {
  if (c.input(0).dtype == DataType::kString) c.In(0, 1);
  const Value result = rules::Gather(c, c.input(0), c.input(1),
                                     c.Int("axis", 0), c.Int("batch_dims", 0));
  c.Set(0, result);
  // The kernel may check the indices although there is nothing to gather.
  if (!c.Proves(rules::IsEmpty(c.input(1).shape()) ||
                !rules::IsEmpty(c.input(0).shape())))
    c.MarkIncomplete();
}

void GatherNd(Context& c) {
  const Value& indices = c.input(1);
  c.Set(0, rules::GatherNd(c, c.input(0), indices, rules::Bounds::kOffset));
  c.Require(rules::IsEmpty(c.In(1)) || !rules::IsEmpty(c.In(0)),
            "cannot gather from an empty tensor");
  rules::RequireNoNegativeIndex(c, indices);
}

void EmbeddingLookup(Context& c) {
  const Dim count = c.In(0, 1)[0];
  Shape table = c.InAtLeast(1, 2);
  rules::RequireIndices(c, c.input(0), table[0], Eq(table[0], 0));
  c.Set(0, table.Set(0, count));
}

void EmbeddingLookupSparse(Context& c) {
  ApplyTextRule(c, "[n], [n,rank], [rank], [n], [_,_,...] ->");
  const Shape table = c.In(4);
  rules::RequireIndices(c, c.input(0), table[0]);
  c.Set(0, c.Vector(2).Slice(0, -1) + table.Slice(1));
}

void HashtableLookup(Context& c) {
  if (c.input(2).dtype == DataType::kString) c.In(2, 1);
  ApplyTextRule(
      c, "[n], [keys], [keys,row...] -> [n,row...], [n] where keys >= 1");
}

void OneHot(Context& c) {
  const Dim depth = c.Single(1);
  for (const int index : {2, 3}) {
    c.Require(Eq(c.input(index).shape().NumElements(), 1),
              "input $0 must have one element", index);
  }
  // At a computed depth of 0, the runtime has been seen to crash further on.
  if (!c.Proves(Ge(depth, 1))) c.MarkIncomplete();
  c.Set(0, rules::OneHot(c, c.input(0), depth, c.Int("axis", 0), c.input(2),
                         c.input(3)));
}

void Where(Context& c) {
  c.WithRankAtLeast(c.input(0).shape(), 1);
  c.Set(0, rules::Where(c, c.input(0)));
}

void Unique(Context& c) {
  c.In(0, 1);
  rules::Unique(c, c.input(0), 0);
}

void TopK(Context& c) {
  Dim k = c.Single(1);
  if (!k.is_unknown() && !DependsOnData(k)) {
    NeedLiteRtUnless(c, Ge(k, 0), "2.1.5", "a negative k");
    rules::Expect(c, Ne(k, 0), "the kernel may crash where k is 0");
    k = c.Simplify(Max(k, 0));
  }
  rules::TopK(c, c.input(0).shape(), k);
}

void SegmentSum(Context& c) {
  Shape shape = c.InAtLeast(0, 1);
  const Value& ids = c.input(1);
  const Dim count =
      c.Merge(shape[0], c.InAtLeast(1, 1)[0], "the numbers of rows and of ids");
  if (ids.rank != 1) {
    c.MarkIncomplete();
    c.Set(0, shape.Set(0, rules::CountUpTo(c, count)));
    return;
  }
  rules::RequireSorted(c, ids);
  Dim previous = -1;
  for (const Dim id : c.Elements(ids).value_or(Dims())) {
    c.Require(Le(id, previous + 1), "segment $0 is skipped", previous + 1);
    previous = id;
  }
  c.Set(0, shape.Set(0, rules::RowsReached(c, ids, count)));
}

template <rules::Reducer kReducer>
void UnsortedSegment(Context& c) {
  c.WithRankAtMost(c.input(2).shape(), 1);
  const Dim count = c.Single(2);
  rules::RequireBelow(c, c.input(1), count);
  rules::Expect(c, c.input(1).rank != 0, "the ids are a scalar");
  c.Set(0, rules::UnsortedSegments(c, kReducer, c.input(0), c.input(1), count));
}

void ScatterNd(Context& c) {
  const Value& updates = c.input(1);
  const Value zeros =
      rules::Zeros(c, updates.dtype, rules::IntsOrUnranked(c, 2));
  rules::Expect(c, !rules::IsEmpty(zeros.shape()), "the result $0 is empty",
                zeros.shape());
  c.Set(0, rules::ScatterNd(c, zeros, c.input(0), updates, rules::Accumulate,
                            rules::Bounds::kOffset));
}

void SparseToDense(Context& c) {
  const Shape shape = rules::IntsOrUnranked(c, 1);
  c.Set(0, shape);
  c.Require(Eq(c.input(3).shape().NumElements(), 1),
            "the default must be one value");
  const Shape indices = c.WithRankAtMost(c.In(0), 2);
  const Shape values = c.WithRankAtMost(c.In(2), 1);
  c.Merge(indices.rank() == 2 ? indices[1] : 1, c.In(1, 1)[0],
          "the numbers of coordinates and of sizes");
  // TFLite 2.19 has this check the wrong way round.
  const Dim count = indices.rank() == 0 ? 1 : indices[0];
  if (values.rank() == 0) {
    NeedLiteRtUnless(c, Eq(count, 1), "2.1.6",
                     "a scalar value for other than one index");
  } else {
    rules::RequireSource(c, 2, {count});
    rules::Expect(c, Eq(count, values[0]), "there are $0 indices for $1 values",
                  count, values[0]);
  }
  // The kernel writes wherever an index points.
  if (!c.input(0).is_free_data()) c.MarkIncomplete();
  rules::Expect(c, Eq(count, 0) || !rules::IsEmpty(shape),
                "no index is in range for the shape $0", shape);
}

void MatrixSetDiag(Context& c) {
  const Shape matrices = c.InAtLeast(0, 2);
  c.Set(0, matrices);
  const Shape expected =
      matrices.Slice(0, -2).Append(Min(matrices[-2], matrices[-1]));
  const Shape given = c.input(1).shape();
  rules::RequireSource(c, 1, matrices);
  rules::Expect(c, Eq(given.NumElements(), expected.NumElements()),
                "the diagonals have the shape $0, not $1", given, expected);
}

void LshProjection(Context& c) {
  const Shape seeds = c.In(0, 2);
  c.Require(Le(seeds[1], 32), "a hash has at most 32 bits, not $0", seeds[1]);
  const absl::string_view type = c.String("type", "UNKNOWN");
  c.Require(type == "SPARSE" || type == "DENSE", "the projection's type is $0",
            type);
  c.Set(0, Shape{type == "DENSE" ? seeds.NumElements() : seeds[0]});
  const Dim count = c.Positive(c.InAtLeast(1, 1)[0], "the number of inputs");
  if (c.has_input(2))
    c.Merge(count, c.In(2, 1)[0], "the numbers of inputs and of weights");
}

void SkipGram(Context& c) {
  rules::RequireSource(c, 0, {});
  c.Set(0, Shape{c.Fresh()});
}

constexpr ResizeTraits kGather = {.role = Role::kLookup,
                                  .along = Along::kListed,
                                  .axes = InOptions("axis"),
                                  .begins = InInput(1)};
constexpr ResizeTraits kGatherNd = {
    .role = Role::kLookup, .along = Along::kIndexed, .begins = InInput(1)};
constexpr ResizeTraits kEmbeddingLookup = {.role = Role::kLookup,
                                           .along = Along::kFirst,
                                           .data = 1,
                                           .begins = InInput(0)};
constexpr ResizeTraits kOneHot = {
    .role = Role::kOneHot, .sizes = InInput(1), .axes = InOptions("axis")};
constexpr ResizeTraits kTopK = {
    .role = Role::kLocate, .along = Along::kLast, .sizes = InInput(1)};

constexpr OpRow kOps[] = {
    {"GATHER", Gather, Checks::kAll, Prepare::kFolds, &kGather},
    {"GATHER_ND", GatherNd, Checks::kAll, &kGatherNd},
    {"EMBEDDING_LOOKUP", EmbeddingLookup, Checks::kAll, &kEmbeddingLookup},
    {"EMBEDDING_LOOKUP_SPARSE", EmbeddingLookupSparse, Checks::kAll,
     Prepare::kNothing, &kCostVaries},
    {"HASHTABLE_LOOKUP", HashtableLookup, Checks::kAll},
    {"ONE_HOT", OneHot, Checks::kAll, SizesAt(1), &kOneHot},
    {"WHERE", Where, Checks::kAll, SizesAt(0)},
    {"UNIQUE", Unique, Checks::kAll, Prepare::kNothing},
    {"TOPK_V2", TopK, Checks::kAll, SizesAt(1), Prepare::kDeclared, &kTopK},
    {"SEGMENT_SUM", SegmentSum, Checks::kAll, SizesAt(0, 1)},
    {"UNSORTED_SEGMENT_SUM", UnsortedSegment<rules::Reducer::kSum>,
     Checks::kAll, SizesAt(1, 2)},
    {"UNSORTED_SEGMENT_PROD", UnsortedSegment<rules::Reducer::kProduct>,
     Checks::kAll, SizesAt(1, 2)},
    {"UNSORTED_SEGMENT_MIN UNSORTED_SEGMENT_MAX",
     UnsortedSegment<rules::Reducer::kOther>, Checks::kAll, SizesAt(1, 2)},
    {"SCATTER_ND", ScatterNd, Checks::kAll, SizesAt(2)},
    {"SPARSE_TO_DENSE", SparseToDense, Checks::kAll, SizesAt(1)},
    {"MATRIX_DIAG", "[batch...,n] -> [batch...,n,n]", kHoldsNoSize},
    {"MATRIX_SET_DIAG", MatrixSetDiag},
    {"LSH_PROJECTION", LshProjection, Checks::kAll, &kCostVaries},
    {"SKIP_GRAM", SkipGram, Checks::kAll},
};

}  // namespace

void IndexOps(TableSink add) { add(kTfLiteDialect, kOps); }

}  // namespace tshape::tflite_ops
