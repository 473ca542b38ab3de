// The standard's own Attention and RotaryEmbedding.

#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/graph/cost_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/resizing.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/extremes.h"
#include "shape/rules/multiply_adds.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

struct Heads {
  Shape ToShape() const { return {batch, count, length, size}; }

  Dim batch;
  Dim count;
  Dim length;
  Dim size;
};

// `shape` is [batch, heads, length, size], or [batch, length, heads * size]
// with the number of heads in an attribute.
Heads ReadHeads(Context& c, const Shape& shape, absl::string_view attribute) {
  c.Require(shape.rank() == 3 || shape.rank() == 4,
            "expected rank 3 or 4, but the input is $0", shape);
  if (shape.rank() == 4) return {shape[0], shape[1], shape[2], shape[3]};
  const Dim count = c.Positive(c.Int(attribute), "the number of heads");
  return {shape[0], count, shape[1], FloorDiv(shape[2], count)};
}

void CheckMask(Context& c, const Shape& mask, const Shape& scores,
               Dim key_heads) {
  c.WithRankAtMost(c.WithRankAtLeast(mask, 2), 4);
  if (!mask.ranked()) return;
  c.Merge(mask[-1], scores[-1], "the lengths of the mask and of all keys");
  if (mask.rank() == 4) rules::BroadcastTo(c, {mask[0]}, {scores[0]});
  if (mask.rank() == 2) return;
  // Some releases of ONNX Runtime want the keys' heads, and some the queries'.
  c.Require(rules::Stretches(c, mask[-3], scores[1]) || Eq(mask[-3], key_heads),
            "the mask has $0 heads, but the queries have $1", mask[-3],
            scores[1]);
  if (!c.Proves(Eq(mask[-3], 1) || Eq(key_heads, scores[1])))
    c.MarkIncomplete();
}

// Input `index` holds the earlier keys or values. Returns how many.
Dim PastLength(Context& c, int index, Heads heads) {
  if (!c.has_input(index)) return 0;
  const Shape past = c.In(index, 4);
  heads.length = past[2];
  c.Merge(past, heads.ToShape(), "the shapes of a cache and of its new part");
  return past[2];
}

void Attention(Context& c) {
  const Shape query = c.In(0);
  const Shape key = c.In(1, query.rank());
  const Shape value = c.In(2, query.rank());
  Heads q = ReadHeads(c, query, "q_num_heads");
  Heads k = ReadHeads(c, key, "kv_num_heads");
  Heads v = ReadHeads(c, value, "kv_num_heads");
  constexpr absl::string_view kBatches = "the batches of the inputs";
  q.batch = c.Merge(c.Merge(q.batch, k.batch, kBatches), v.batch, kBatches);
  const Shape mask = c.has_input(3) ? c.input(3).shape() : Shape::Unranked();
  if (query.rank() == 4) {
    c.Merge(k.count, v.count, "the heads of the keys and of the values");
    c.Merge(q.size, k.size, "the head sizes of the queries and of the keys");
    c.Merge(k.length, v.length, "the lengths of the keys and of the values");
    c.Merge(mask[-2], q.length, "the lengths of the mask and of the queries");
    if (const int64_t count = c.Int("q_num_heads", 0); count > 0)
      c.Merge(q.count, count, "the queries' heads and q_num_heads");
    if (const int64_t count = c.Int("kv_num_heads", 0); count > 0)
      c.Merge(k.count, count, "the keys' heads and kv_num_heads");
  } else {
    c.Require(Eq(Mod(query[2], q.count), 0) && Eq(Mod(value[2], v.count), 0),
              "the hidden sizes $0 and $1 do not make $2 and $3 heads",
              query[2], value[2], q.count, v.count);
    const Shape wanted = {k.batch, v.length, k.count * q.size};
    rules::Expect(c, rules::AreEqual(key, wanted),
                  "the keys are $0, but the other inputs need $1", key, wanted);
    k.size = q.size;
    v.length = k.length;
  }
  c.Require(Eq(Mod(q.count, c.Positive(k.count, "the keys' heads")), 0),
            "$0 heads of queries cannot share $1 of keys", q.count, k.count);
  c.Require(c.has_input(4) == c.has_input(5),
            "the earlier keys and values must be given together");
  const Dim past = c.Merge(PastLength(c, 4, k), PastLength(c, 5, v),
                           "the lengths of the two caches");
  k.length = v.length = past + k.length;
  const Shape scores = {q.batch, q.count, q.length, k.length};
  // From opset 24 the lengths of the keys may stand in for the mask's end.
  if (c.has_input(3) && !c.has_input(6)) CheckMask(c, mask, scores, k.count);
  if (c.has_input(6)) c.MarkIncomplete();
  rules::Expect(
      c, !rules::IsEmpty(scores + Shape{q.size, v.size}) && Gt(k.length, past),
      "ONNX Runtime may refuse an empty input");
  rules::Expect(c, !c.has_input(4) || c.output_count() >= 3,
                "ONNX Runtime needs the outputs that continue the caches");

  c.Set(0, query.rank() == 4 ? Shape{q.batch, q.count, q.length, v.size}
                             : Shape{q.batch, q.length, q.count * v.size});
  c.Set(1, k.ToShape());
  c.Set(2, c.Make(c.input(2).dtype, v.ToShape()));
  c.Set(3, scores);
}

void RotaryEmbedding(Context& c) {
  const Shape x = c.input(0).shape();
  c.Set(0, x);
  if (!x.ranked()) return c.MarkIncomplete();
  if (!c.Proves(!rules::IsEmpty(x))) c.MarkIncomplete();
  const Heads heads = ReadHeads(c, x, "num_heads");
  const int64_t given = c.Int("rotary_embedding_dim", 0);
  const Dim rotated = given > 0 ? given : heads.size;
  c.Require(Le(rotated, heads.size), "$0 items of a head of $1 cannot rotate",
            rotated, heads.size);
  const int rank = c.has_input(3) ? 2 : 3;
  const Shape table = c.Merge(c.In(1, rank), c.In(2, rank),
                              "the shapes of the cosines and of the sines");
  c.Merge(table[-1], FloorDiv(rotated, 2),
          "the width of the cosines and half of the rotated size");
  const Shape positions = c.has_input(3) ? c.In(3, 2) : table.Slice(0, 2);
  c.Merge(positions, {heads.batch, heads.length},
          "the positions' shape and the input's batch and length");
  if (c.has_input(3)) {
    c.Require(Le(heads.length, table[0]),
              "a length of $0 is more than the $1 rows of the cosines",
              heads.length, table[0]);
    // The kernel reads the rows unchecked.
    const Extremes bounds = rules::BoundsOf(c, c.input(3));
    if (!c.input(3).is_free_data() &&
        !c.Proves(Ge(bounds.least, 0) && Lt(bounds.greatest, table[0])))
      c.MarkIncomplete();
  }
}

constexpr ResizeTraits kAttention = AttendingWith(1, 2, 3, 4, 5);

constexpr CostTraits kAttentionCost =
    CostTraits{[](Context& c, const Shape& result) {
      const Dim past = c.has_input(4) ? c.In(4)[2] : 0;
      return rules::AttentionMacs(c.In(0), result, past + c.In(1)[-2]);
    }}.WithSettings(3, 6);
constexpr CostTraits kRotationCost = CostTraits{}.WithSettings(1, 2, 3);

constexpr OpRow kOps[] = {
    {"Attention", Attention, Checks::kAll, &kAttention, &kAttentionCost},
    {"RotaryEmbedding", RotaryEmbedding, Checks::kAll,
     &kResizingWith<Along::kAllButFirst, 1, 2, 3>, &kRotationCost},
};

}  // namespace

void TransformerOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
