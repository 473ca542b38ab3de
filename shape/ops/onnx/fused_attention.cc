// The attention operators of the domain com.microsoft. Forms that only the
// kernels for GPUs take follow their specification, and are gaps.

#include <cstdint>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/graph/attribute.h"
#include "shape/graph/cost_traits.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/costing.h"
#include "shape/ops/onnx/arguments.h"
#include "shape/ops/resizing.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/multiply_adds.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/transform.h"

namespace tshape::onnx_ops {
namespace {

// The sizes of the attention scores.
struct Scores {
  Shape shape() const { return {batch, heads, queries, keys}; }

  Dim batch;
  Dim heads;
  Dim queries;
  // Those of the past too.
  Dim keys;
};

Dim Heads(Context& c, absl::string_view name = "num_heads") {
  return c.Positive(c.Int(name), "the number of heads");
}

// Requires that an input has this shape, where an unknown size stands for any.
// `what` is a plural.
Shape InputLike(Context& c, int index, const Shape& expected,
                absl::string_view what) {
  Shape shape = c.In(index, expected.rank());
  for (int axis = 0; axis < expected.rank(); ++axis) {
    if (!expected[axis].is_unknown())
      shape.Set(axis, c.Merge(expected[axis], shape[axis], what));
  }
  return shape;
}

constexpr Dim kAny = Dim::Unknown();

void CheckAttentionBias(Context& c, int index, const Scores& scores) {
  if (!c.has_input(index)) return;
  const Shape bias =
      InputLike(c, index, {kAny, kAny, scores.queries, scores.keys},
                "the sizes of the scores and of their bias");
  rules::BroadcastTo(c, bias.Slice(0, 2), {scores.batch, scores.heads});
}

// The masks that Attention takes and MultiHeadAttention does not.
enum class Masks : bool { kFew, kAll };

void CheckMask(Context& c, int index, const Scores& scores, Masks masks) {
  if (!c.has_input(index)) return;
  const Shape mask = c.input(index).shape();
  if (!mask.ranked()) return c.MarkIncomplete();
  const bool takes_all = masks == Masks::kAll;
  const Dim batch = scores.batch;
  constexpr absl::string_view kWhat = "the sizes of the scores and of the mask";
  constexpr absl::string_view kMisfit =
      "a mask of $0 does not fit scores of $1";
  if (mask.rank() == 1) {
    c.Require(Eq(mask[0], batch) || Eq(mask[0], 3 * batch + 2) ||
                  (takes_all && Eq(mask[0], 2 * batch)),
              kMisfit, mask, scores.shape());
  } else if (mask.rank() == 2 && takes_all) {
    // A mask of one column is ignored.
    c.Meet(mask[0], batch);
    c.Meet(mask[1], scores.keys);
    c.Require((Eq(mask[0], batch) && Eq(mask[1], scores.keys)) ||
                  (Eq(mask[1], 1) && (Eq(mask[0], batch) || Eq(mask[0], 1))),
              kMisfit, mask, scores.shape());
  } else if (mask.rank() == 2) {
    InputLike(c, index, {batch, scores.keys}, kWhat);
  } else if (mask.rank() == 4 && takes_all) {
    c.MarkIncomplete();
  } else {
    InputLike(c, index, {batch, scores.queries, scores.keys}, kWhat);
  }
}

// The widths of the keys, which the queries share, and of the values.
struct Widths {
  Dim key;
  Dim value;
};

// Of one matrix, input 1, that projects `input` to queries, keys and values.
Widths ProjectedWidths(Context& c, Dim input, Dim heads) {
  Dim total = InputLike(c, 1, {input, kAny},
                        "the widths of the input and of the weights")[1];
  if (c.has_input(2)) {
    total =
        InputLike(c, 2, {total}, "the widths of the weights and the bias")[0];
  } else {
    c.MarkIncomplete();
  }
  const auto given = ValuesOf<int64_t>(c.FindAttribute("qkv_hidden_sizes"));
  if (given.empty()) {
    c.Require(Eq(Mod(total, 3), 0),
              "a width of $0 does not split into queries, keys and values",
              total);
    return {FloorDiv(total, 3), FloorDiv(total, 3)};
  }
  if (!c.Require(given.size() == 3, "qkv_hidden_sizes must have 3 sizes"))
    return {};
  for (const int64_t width : given) {
    c.Require(Eq(Mod(width, heads), 0),
              "a width of $0 does not split into $1 heads", width, heads);
  }
  c.Merge(given[0], given[1], "the widths of the queries and of the keys");
  c.Merge(Dim(given[0]) + given[1] + given[2], total,
          "the sum of qkv_hidden_sizes and the width of the weights");
  return {given[1], given[2]};
}

// Where the operators that project their own input have their other operands.
struct SelfOperands {
  int mask;
  int past;
};

// Returns the sizes of the scores.
Scores SelfAttention(Context& c, SelfOperands at, DataType dtype) {
  const Shape input = c.In(0, 3);
  Scores scores{input[0], Heads(c), input[1], input[1]};
  const Widths widths = ProjectedWidths(c, input[2], scores.heads);
  Shape present = {2, scores.batch, scores.heads, input[1],
                   FloorDiv(widths.value, scores.heads)};
  if (c.has_input(at.past)) {
    c.Merge(widths.key, widths.value,
            "with a past, the widths of the keys and of the values");
    const Shape past = InputLike(c, at.past, Shape(present).Set(3, kAny),
                                 "the sizes of the past and of the present");
    if (c.Bool("past_present_share_buffer", false)) {
      c.MarkIncomplete();
      scores.keys = kAny;
      present = past;
    } else {
      scores.keys += past[3];
      present = Shape(past).Set(3, scores.keys);
    }
  }
  rules::Expect(c, !c.has_input(at.past) || c.output_count() >= 2,
                "ONNX Runtime needs the output that continues the past");
  if (c.output_count() >= 2) {
    rules::Expect(c, Eq(widths.key, widths.value),
                  "ONNX Runtime may crash on a present whose keys and values "
                  "differ in width");
  }
  CheckMask(c, at.mask, scores, Masks::kAll);
  c.Set(0, c.Make(dtype, {scores.batch, scores.queries, widths.value}));
  c.Set(1, c.Make(dtype, present));
  return scores;
}

void Attention(Context& c) {
  constexpr SelfOperands kAt = {.mask = 3, .past = 4};
  constexpr int kBias = 5;
  CheckAttentionBias(c, kBias, SelfAttention(c, kAt, c.input(0).dtype));
  if ((c.has_input(kAt.past) && c.has_input(kBias)) ||
      c.Bool("do_rotary", false))
    c.MarkIncomplete();
}

void QuantizedAttention(Context& c) {
  SelfAttention(c, {.mask = 5, .past = 8}, c.input(2).dtype);
}

void PackedAttention(Context& c) {
  const Shape input = c.In(0, 2);
  c.Set(0, Shape{input[0], ProjectedWidths(c, input[1], Heads(c)).value});
}

void PackedMultiHeadAttention(Context& c) {
  const Shape query = c.In(0);
  // Packed, it is [tokens, heads, 3, head size].
  c.Set(0, Shape{query[0],
                 query.rank() == 4 ? query[1] * query[3] : c.In(2, 2)[1]});
}

// Checks the query, the key and the value, in any of their layouts. Leaves the
// past out of `scores`.
Widths SeparateOperands(Context& c, Scores& scores) {
  constexpr absl::string_view kKeys = "the sizes of the query and of the key";
  constexpr absl::string_view kValues = "the sizes of the key and of the value";
  const Dim heads = Heads(c);
  if (!c.has_input(1)) {
    c.MarkIncomplete();
    const Shape packed = c.InAtLeast(0, 3);
    scores = {packed[0], heads, packed[1], packed[1]};
    const Dim width = FloorDiv(packed.Slice(2).NumElements(), 3);
    return {width, width};
  }
  const Shape query = c.In(0, 3);
  const Dim head_size = FloorDiv(query[2], heads);
  scores = {query[0], heads, query[1], kAny};
  c.Require(Eq(Mod(query[2], heads), 0),
            "a width of $0 does not split into $1 heads", query[2], heads);
  const int rank = c.In(1).rank();
  if (rank == 5) {
    c.MarkIncomplete();
    scores.keys =
        InputLike(c, 1, {query[0], kAny, heads, 2, head_size}, kKeys)[1];
    return {query[2], query[2]};
  }
  if (rank == 4) {
    const Shape key =
        InputLike(c, 1, {query[0], heads, kAny, head_size}, kKeys);
    scores.keys = InputLike(c, 2, key, kValues)[2];
    return {query[2], query[2]};
  }
  const Shape key = InputLike(c, 1, {query[0], kAny, query[2]}, kKeys);
  const Shape value = InputLike(c, 2, {key[0], key[1], kAny}, kValues);
  c.Require(Eq(Mod(value[2], heads), 0),
            "a width of $0 does not split into $1 heads", value[2], heads);
  scores.keys = value[1];
  return {key[2], value[2]};
}

// Where the operators that take projected inputs have their other operands.
struct MultiHeadOperands {
  int bias;
  int mask;
  int attention_bias;
  // The past values follow the past keys, and then their used length.
  int past;
};

void MultiHead(Context& c, MultiHeadOperands at) {
  Scores scores;
  const Widths widths = SeparateOperands(c, scores);
  if (c.has_input(at.bias)) {
    InputLike(c, at.bias, {2 * widths.key + widths.value},
              "the widths of the bias and of all three inputs");
  }
  Shape present = {scores.batch, scores.heads, scores.keys,
                   FloorDiv(widths.key, scores.heads)};
  if (c.has_input(at.past) || c.has_input(at.past + 1)) {
    const Shape past = InputLike(c, at.past, Shape(present).Set(2, kAny),
                                 "the sizes of the past and of the present");
    InputLike(c, at.past + 1, past, "the sizes of the past keys and values");
    if (c.has_input(at.past + 2)) {
      // The past is a buffer, which the present shares.
      c.MarkIncomplete();
      scores.keys += c.Single(at.past + 2);
      present = past;
    } else {
      scores.keys += past[2];
      present = Shape(past).Set(2, scores.keys);
    }
  }
  if (!c.has_input(at.past + 2)) {
    CheckMask(c, at.mask, scores, Masks::kFew);
    CheckAttentionBias(c, at.attention_bias, scores);
  }
  rules::Expect(
      c, !rules::IsEmpty(scores.shape() + Shape{widths.key, widths.value}),
      "ONNX Runtime may crash on an empty input");
  c.Set(0, Shape{scores.batch, scores.queries, widths.value});
  c.Set(1, present);
  c.Set(2, present.Set(3, FloorDiv(widths.value, scores.heads)));
  // The specification lets the scores have a type of their own.
  c.Set(3, c.Make(DataType::kUnknown, scores.shape()));
}

void MultiHeadAttention(Context& c) {
  MultiHead(c, {.bias = 3, .mask = 4, .attention_bias = 5, .past = 6});
}

void DecoderMultiHeadAttention(Context& c) {
  MultiHead(c, {.bias = 10, .mask = 3, .attention_bias = 4, .past = 5});
}

// The query, key and value of an operator with fewer heads for the latter two,
// which may be packed into the query. Returns the size of a head.
Dim GroupedHeadSize(Context& c, const Shape& query, Dim heads, Dim kv_heads) {
  c.Require(Eq(Mod(heads, kv_heads), 0), "$0 heads do not split into $1 groups",
            heads, kv_heads);
  const bool is_packed = !c.has_input(1);
  const Dim head_size =
      FloorDiv(query[-1], is_packed ? heads + 2 * kv_heads : heads);
  c.Require(Eq(Mod(head_size, 8), 0),
            "the size of a head must be a multiple of 8, not $0", head_size);
  return head_size;
}

// For an input whose further axes the kernel ignores.
Shape LeadingAxes(Context& c, int index, int count) {
  const Shape shape = c.WithRankAtLeast(c.input(index).shape(), count);
  return shape.ranked() ? shape.Slice(0, count) : Shape::Filled(count);
}

void CheckGroupedRotation(Context& c, int cosines, Dim head_size, Dim total) {
  if (!c.has_input(cosines) && !c.has_input(cosines + 1)) return;
  c.Require(Eq(Mod(head_size, 16), 0),
            "to rotate, the size of a head must be a multiple of 16, not $0",
            head_size);
  for (const int index : {cosines, cosines + 1}) {
    const Shape cache = LeadingAxes(c, index, 2);
    if (!DependsOnData(total)) {
      c.Require(Ge(cache[0], total),
                "a cache of $0 positions is too short for $1", cache[0], total);
    }
    c.Require(Le(2 * cache[1], head_size) && Eq(Mod(cache[1], 8), 0),
              "a cache of $0 angles does not fit heads of $1", cache[1],
              head_size);
  }
  c.Merge(LeadingAxes(c, cosines, 2)[1], LeadingAxes(c, cosines + 1, 2)[1],
          "the numbers of cosines and of sines");
}

void GroupQueryAttention(Context& c) {
  enum { kPast = 3, kTotal = 6, kCosines, kPositions = 9, kBias };
  const Shape query = c.In(0, 3);
  const Dim total = c.Single(kTotal);
  const Scores scores{query[0], Heads(c), query[1], total};
  const Dim kv_heads = Heads(c, "kv_num_heads");
  const Dim head_size = GroupedHeadSize(c, query, scores.heads, kv_heads);
  if (c.has_input(1)) {
    c.Require(Eq(Mod(query[2], scores.heads), 0) || rules::IsEmpty(query),
              "a width of $0 does not split into $1 heads", query[2],
              scores.heads);
    const Shape key = InputLike(c, 1, {query[0], kAny, kAny},
                                "the sizes of the query and of the key");
    InputLike(c, 2, key, "the sizes of the key and of the value");
    rules::Expect(c, Eq(key[1], query[1]) && Eq(key[2], kv_heads * head_size),
                  "a key of $0 does not fit a query of $1", key, query);
  }
  Value present =
      c.Make(c.input(0).dtype, {query[0], kv_heads, total, head_size});
  if (c.has_input(kPast) || c.has_input(kPast + 1)) {
    // A quantized cache may hold two elements in one.
    const bool is_packed = c.Int("kv_cache_bit_width", 0) == 4;
    Shape past = InputLike(
        c, kPast, {query[0], kv_heads, kAny, is_packed ? kAny : head_size},
        "the sizes of the past and of the present");
    InputLike(c, kPast + 1, past, "the sizes of the past keys and values");
    // The past may be a buffer with room to spare, which the present shares.
    present = c.Make(c.input(kPast).dtype, past.Set(2, Max(past[2], total)));
  }
  // With free data for a total, these are no conditions on the sizes.
  if (!DependsOnData(total)) {
    c.Require(Eq(query[0], 1) || Eq(query[1], 1) || Eq(query[1], total),
              "after a past, a batch of $0 takes one token at a time, not $1",
              query[0], query[1]);
  }
  CheckGroupedRotation(c, kCosines, head_size, total);
  if (c.has_input(kPositions)) {
    c.Merge(query[0], LeadingAxes(c, kPositions, 2)[0],
            "the batches of the query and of its positions");
  }
  if (c.has_input(kBias)) {
    const Shape bias = LeadingAxes(c, kBias, 4);
    rules::BroadcastTo(c, bias.Slice(0, 2), {scores.batch, scores.heads});
    c.Merge(query[1], bias[2], "the lengths of the query and of the bias");
  }
  c.Set(0, Shape{query[0], query[1],
                 c.has_input(1) ? query[2] : scores.heads * head_size});
  c.Set(1, present);
  c.Set(2, present);
  c.Set(3, scores.shape());
}

// For the operators whose caches are buffers that they update in place.
void BufferedAttention(Context& c) {
  Shape query = c.InAtLeast(0, 2);
  const Dim heads = Heads(c);
  const Dim head_size =
      GroupedHeadSize(c, query, heads, Heads(c, "kv_num_heads"));
  c.Set(0, c.has_input(1) ? query : query.Set(-1, heads * head_size));
  c.Set(1, c.input(3).WithoutElements());
  c.Set(2, c.input(4).WithoutElements());
}

void RotaryEmbedding(Context& c) {
  const Shape input = c.WithRankAtMost(c.InAtLeast(0, 3), 4);
  const Dim length = input[-2];
  const Shape cache = c.Merge(c.In(2, 2), c.In(3, 2),
                              "the shapes of the cosines and the sines");
  // One position alone is that of the first token.
  if (c.In(1).rank() <= 1) {
    c.Require(Eq(c.In(1).NumElements(), 1),
              "the positions must be one, or one for each token");
  } else {
    InputLike(c, 1, {input[0], length},
              "the sizes of the input and of its positions");
  }
  if (!c.Bool("is_packed_batching", false)) {
    c.Require(Le(length, cache[0]),
              "a cache of $0 positions is too short for $1", cache[0], length);
  }
  if (const int64_t rotated = c.Int("rotary_embedding_dim", 0); rotated > 0) {
    const Dim width = input.rank() == 4 ? input[1] * input[3] : input[2];
    const Dim head_size = FloorDiv(width, Heads(c));
    c.Require(Le(rotated, head_size),
              "cannot rotate $0 elements of a head of $1", rotated, head_size);
    c.Require(Eq(cache[1], FloorDiv(head_size, 2)) || Eq(cache[1], rotated / 2),
              "a cache of $0 angles does not fit heads of $1", cache[1],
              head_size);
  }
  c.Set(0, input);
}

// The projection, and then the attention. A shared buffer does not tell how
// much of the past is used.
template <int kPast>
Dim SelfAttentionMacs(Context& c, const Shape& result) {
  const Shape input = c.In(0);
  const Shape weights = c.In(1);
  const Dim past = !c.has_input(kPast) ? 0
                   : c.Bool("past_present_share_buffer", false)
                       ? Dim::Unknown()
                       : c.In(kPast)[3];
  const Shape queries = {input[0], input[1],
                         FloorDiv(weights[1] - result[2], 2)};
  return rules::WeighingMacs(input, weights, 0) +
         rules::AttentionMacs(queries, result, past + input[1]);
}

template <int kPast>
Dim MultiHeadMacs(Context& c, const Shape& result) {
  if (!c.has_input(1)) return rules::AttentionMacs(result, result, c.In(0)[1]);
  const Shape key = c.In(1);
  const Dim past = !c.has_input(kPast)      ? 0
                   : c.has_input(kPast + 2) ? c.Single(kPast + 2)
                                            : c.In(kPast)[2];
  return rules::AttentionMacs(c.In(0), result,
                              past + key[key.rank() == 4 ? 2 : 1]);
}

constexpr ResizeTraits kSelfAttention = AttendingWith(3, 5);
constexpr ResizeTraits kMultiHead = AttendingWith(1, 2, 4, 5, 6, 7);

constexpr CostTraits kSelfCost =
    CostTraits{SelfAttentionMacs<4>}.WithSettings(3, 6);
constexpr CostTraits kQuantizedSelfCost =
    CostTraits{SelfAttentionMacs<8>}.WithSettings(3, 4, 5, 6, 7);
constexpr CostTraits kMultiHeadCost =
    CostTraits{MultiHeadMacs<6>}.WithSettings(4, 8);
constexpr CostTraits kDecoderMultiHeadCost =
    CostTraits{MultiHeadMacs<5>}.WithSettings(3, 7);
// Input 6 is the number of keys, the past ones too.
constexpr CostTraits kGroupQueryCost =
    CostTraits{[](Context& c, const Shape& result) {
      return rules::AttentionMacs(result, result, c.Single(6));
    }}.WithSettings(5, 7, 8, 9);
constexpr CostTraits kRotationCost = CostTraits{}.WithSettings(1, 2, 3);

constexpr OpRow kOps[] = {
    {"com.microsoft.Attention", Attention, Checks::kAll, &kSelfAttention,
     &kSelfCost},
    {"com.microsoft.DecoderMaskedSelfAttention", Attention, &kSelfCost},
    {"com.microsoft.QAttention", QuantizedAttention, &kQuantizedSelfCost},
    {"com.microsoft.MultiHeadAttention", KeepingType<MultiHeadAttention>,
     Checks::kAll, &kMultiHead, &kMultiHeadCost},
    {"com.microsoft.DecoderMaskedMultiHeadAttention", DecoderMultiHeadAttention,
     &kDecoderMultiHeadCost},
    {"com.microsoft.GroupQueryAttention", GroupQueryAttention, SizesAt(6),
     &kGroupQueryCost},
    {"com.microsoft.SparseAttention com.microsoft.PagedAttention",
     BufferedAttention, &kCostVaries},
    {"com.microsoft.RotaryEmbedding", KeepingType<RotaryEmbedding>,
     Checks::kAll, &kResizingWith<Along::kAllButFirst, 1>, &kRotationCost},

    {"com.microsoft.PackedAttention", PackedAttention, &kCostVaries},
    {"com.microsoft.PackedMultiHeadAttention", PackedMultiHeadAttention,
     &kCostVaries},
    {"com.microsoft.RemovePadding",
     "T[b,s,h], [b] -> T[?<=b*s,h], i32[b,s], i32[b + 1], i32[1]"},
    {"com.microsoft.RestorePadding", "T[_,h], [b,s] -> T[b,s,h]"},
    {"com.microsoft.DecoderAttention",
     "T[s,b,h] -> T[s,b,h], T[b,$num_heads,_,h//$num_heads]*", &kCostVaries},
    {"com.microsoft.LongformerAttention", "T[b,s,h] -> T[b,s,h]", &kCostVaries},
};

}  // namespace

void FusedAttentionOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
