// Sequences and optionals.

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/graph/attribute.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/costing.h"
#include "shape/ops/onnx/empty_parts.h"
#include "shape/ops/onnx/sequence_value.h"
#include "shape/rules/concat.h"
#include "shape/rules/list.h"
#include "shape/rules/predicates.h"
#include "shape/rules/rearrange.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/transform.h"

namespace tshape::onnx_ops {
namespace {

Sequence SequenceIn(Context& c) { return Sequence::In(c, c.input(0)); }

void SetSequence(Context& c, const Sequence& sequence) {
  c.Set(0, sequence.ToVariant(c));
}

// Input `index` as a position from the front, which must be below `limit`.
Dim PositionIn(Context& c, int index, Dim length, Dim limit) {
  // The kernel reads the first of any number.
  rules::RequireElements(c, c.input(index).shape(), "the position");
  const Dim position =
      c.input(index).SmallCount() > 1 ? c.Ints(index)[0] : c.Single(index);
  c.Require(Ge(position, -length) && Lt(position, limit),
            "there is no position $0 in a sequence of $1", position, length);
  return Select(c.Simplify(Lt(position, 0)), position + length, position);
}

// Whether `position` is an integer from 0 to `last`.
bool IsUpTo(Dim position, Dim last) {
  return position.is_constant() && Ge(position, 0).is_true() &&
         Le(position, last).is_true();
}

// `sequence` with one tensor more, or with one less, at an unknown place.
Sequence Changed(const Sequence& sequence, const Value& tensor, int change) {
  Sequence changed{sequence.items, sequence.length + change};
  for (int axis = 0; axis < Sequence::kTotals; ++axis) {
    changed.totals.Set(axis,
                       sequence.totals[axis] + change * tensor.shape()[axis]);
  }
  return changed;
}

void Construct(Context& c) {
  std::vector<Value> tensors(c.input_count());
  for (int i = 0; i < c.input_count(); ++i) tensors[i] = c.input(i);
  SetSequence(c, Sequence::Of(c, std::move(tensors)));
}

void Insert(Context& c) {
  const Sequence old = SequenceIn(c);
  const Value& tensor = c.input(1);
  const Dim position = c.has_input(2)
                           ? PositionIn(c, 2, old.length, old.length + 1)
                           : old.length;
  Sequence sequence = Changed(old, tensor, 1);
  sequence.items = c.Join(old.items, tensor);
  if (old.each && old.each->size() < limits::kElements &&
      IsUpTo(position, old.length)) {
    std::vector<Value>& each = sequence.each.emplace(*old.each);
    each.insert(each.begin() + position.value(), tensor);
  }
  SetSequence(c, sequence);
}

void Erase(Context& c) {
  Sequence old = SequenceIn(c);
  c.Require(Ge(old.length, 1), "the sequence is empty");
  const Dim position = c.has_input(1) ? PositionIn(c, 1, old.length, old.length)
                                      : old.length - 1;
  if (!old.each || !IsUpTo(position, old.length - 1))
    return SetSequence(c, Changed(old, old.At(c, position), -1));
  old.each->erase(old.each->begin() + position.value());
  SetSequence(c, Sequence::Of(c, *std::move(old.each)));
}

void At(Context& c) {
  const Sequence sequence = SequenceIn(c);
  c.Set(0, sequence.At(c, PositionIn(c, 1, sequence.length, sequence.length)));
}

void Length(Context& c) {
  c.Set(0, c.Make(DataType::kInt64, {}, {SequenceIn(c).length}));
}

// Consecutive parts of `input`, with these sizes on `axis`.
std::vector<Value> Parts(Context& c, const Value& input, int axis,
                         const Dims& sizes) {
  std::vector<Value> parts;
  Dim offset = 0;
  for (const Dim size : sizes) {
    parts.push_back(rules::Rearrange(
        c, input, input.shape().Set(axis, size),
        [&](Dims& index) { index.Set(axis, index[axis] + offset); }));
    if (input.SmallCount()) offset += size;
  }
  return parts;
}

Sequence SplitIntoChunks(Context& c, const Value& input, int axis, Dim chunk) {
  Shape item = input.shape();
  const Dim whole = item[axis];
  // Unlike the specification, the kernel heeds keepdims beside a scalar split.
  const bool drops_axis = !c.Bool("keepdims", true);
  if (drops_axis) {
    c.Require(Eq(chunk, 1) || Le(whole, 1) || rules::IsEmpty(item),
              "with keepdims=0, the parts must have size 1, not $0", chunk);
    if (c.has_input(1)) c.Warn("keepdims=0 drops the axis, despite the split");
  }
  const Dim length = c.Simplify(CeilDiv(whole, chunk));
  if (length.is_constant() && IsUpTo(length, limits::kElements)) {
    Dims sizes;
    for (int64_t i = 0; i < length.value(); ++i)
      sizes.Append(c.Simplify(Min(chunk, whole - i * chunk)));
    std::vector<Value> parts = Parts(c, input, axis, sizes);
    for (Value& part : parts) {
      if (drops_axis) part = c.Reshaped(part, part.shape().Erase(axis));
    }
    return Sequence::Of(c, std::move(parts));
  }
  if (drops_axis)
    return Sequence::Like(c.Make(input.dtype, item.Erase(axis)), length);
  const bool is_even = c.Proves(Eq(Mod(whole, chunk), 0));
  item.Set(axis, is_even ? chunk : Dim::Unknown());
  Sequence sequence = Sequence::Like(c.Make(input.dtype, item), length);
  sequence.totals.Set(axis, whole);
  if (!is_even) {
    sequence.chunk_axis = axis;
    sequence.chunk = chunk;
  }
  return sequence;
}

Sequence Split(Context& c) {
  const Value& input = c.input(0);
  Sequence unknown{c.Make(input.dtype, Shape::Unranked())};
  if (!input.ranked() || (c.has_input(1) && !c.input(1).ranked())) {
    c.MarkIncomplete();
    return unknown;
  }
  const int axis = c.Axis(c.Int("axis", 0), input.rank);
  const Dim count = c.has_input(1) ? c.input(1).shape().NumElements() : 0;
  if (count == 0) return SplitIntoChunks(c, input, axis, 1);
  if (c.input(1).rank == 0)
    return SplitIntoChunks(c, input, axis, c.Positive(c.Scalar(1), "a split"));
  // An empty list of sizes counts as none.
  if (!c.Proves(Ge(count, 1))) {
    c.MarkIncomplete();
    return unknown;
  }
  const Dim whole = input.shape()[axis];
  const std::optional<Dims> sizes = rules::SplitLengths(c, 1, whole);
  Sequence sequence =
      sizes ? Sequence::Of(c, Parts(c, input, axis, *sizes))
            : Sequence::Like(
                  c.Make(input.dtype, input.shape().Set(axis, Dim::Unknown())),
                  count);
  sequence.totals.Set(axis, whole);
  return sequence;
}

Value Concatenated(Context& c, const Sequence& sequence) {
  const int64_t axis = c.Int("axis");
  const bool stacks = c.Bool("new_axis", false);
  if (sequence.each && !sequence.each->empty()) {
    const auto part_at = [&](int i) -> const Value& {
      return (*sequence.each)[i];
    };
    const auto count = static_cast<int>(sequence.each->size());
    if (const std::optional<Shape> shape =
            JoinedPastEmptyParts(c, count, part_at, axis,
                                 stacks ? Joint::kNewAxis : Joint::kOldAxis))
      return c.Make(part_at(0).dtype, *shape);
    return stacks ? rules::Pack(c, count, part_at, axis)
                  : rules::Concat(c, count, part_at, axis);
  }
  Shape shape = sequence.items.shape();
  if (!shape.ranked()) {
    c.MarkIncomplete();
    return c.Make(sequence.items.dtype, shape);
  }
  const int along = c.Axis(axis, shape.rank() + (stacks ? 1 : 0));
  if (stacks) {
    shape.Insert(along, sequence.length);
  } else {
    shape.Set(along, rules::TotalRows(c, sequence.totals[along],
                                      sequence.length, {shape[along]}));
  }
  // Where a size is unknown, the tensors may differ.
  if (std::ranges::any_of(shape, &Dim::is_unknown)) c.MarkIncomplete();
  return c.Make(sequence.items.dtype, shape);
}

void Concat(Context& c) {
  const Sequence sequence = SequenceIn(c);
  c.Require(Ge(sequence.length, 1), "the sequence is empty");
  c.Set(0, Concatenated(c, sequence));
}

// Any of the tensors that a body gave. A size that
// the data decides may differ between them.
Value AnyResult(Context& c, const Value& result) {
  Shape shape = result.shape();
  for (int axis = 0; axis < shape.size(); ++axis) {
    if (DependsOnData(shape[axis])) shape.Set(axis, Dim::Unknown());
  }
  return c.Make(result.dtype, shape);
}

void Map(Context& c) {
  const int64_t mapped = c.Int("mapped", c.input_count());
  const auto body = c.One<FunctionId>("body");
  c.SetAll(Shape());
  // A tensor goes whole to each call, as does anything captured.
  std::vector<std::optional<Sequence>> sequences(c.input_count());
  Dim length = SequenceIn(c).length;
  for (int i = 0; i < c.input_count() && i < mapped; ++i) {
    if (c.input(i).dtype == DataType::kUnknown) c.GiveUp();
    if (c.input(i).dtype != DataType::kVariant) continue;
    length = c.Merge(length,
                     sequences[i].emplace(Sequence::In(c, c.input(i))).length,
                     "the lengths of the sequences");
  }
  const auto call = [&](Dim position) {
    std::vector<Value> arguments(c.input_count());
    for (int i = 0; i < c.input_count(); ++i) {
      arguments[i] = sequences[i] ? sequences[i]->At(c, position) : c.input(i);
      if (!arguments[i].is_live()) arguments[i] = Value();
    }
    std::vector<Value> results = c.Call(body, arguments);
    results.resize(c.output_count());
    return results;
  };
  if (IsUpTo(length, limits::kElements)) {
    std::vector<std::vector<Value>> outputs(c.output_count());
    for (int64_t position = 0; position < length.value() && c.ok();
         ++position) {
      const std::vector<Value> results = call(position);
      for (int port = 0; port < c.output_count(); ++port)
        outputs[port].push_back(results[port]);
    }
    for (int port = 0; port < c.output_count(); ++port)
      c.Set(port, Sequence::Of(c, std::move(outputs[port])).ToVariant(c));
    return;
  }
  // What the body requires holds only if it runs.
  const std::vector<Value> results = c.Proves(Ge(length, 1))
                                         ? call(Dim::Unknown())
                                         : std::vector<Value>(c.output_count());
  for (int port = 0; port < c.output_count(); ++port)
    c.Set(port,
          Sequence::Like(AnyResult(c, results[port]), length).ToVariant(c));
}

// An optional holds its element, and whether it has one.
enum OptionalPart { kElement, kIsPresent, kOptionalPartCount };

void Optional(Context& c) {
  const bool is_present = c.has_input(0);
  c.Set(0, c.Container({is_present ? c.input(0) : Value::Absent(),
                        c.Make(DataType::kBool, {}, {is_present ? 1 : 0})}));
}

// A tensor or a sequence counts as an optional that holds it.
std::pair<Value, Dim> ElementAndPresence(Context& c) {
  const Value& input = c.input(0);
  const absl::Span<const Value> parts = input.parts();
  if (parts.size() == kOptionalPartCount) {
    return {parts[kElement], c.Elements(parts[kIsPresent]).value_or(Dims())[0]};
  }
  const bool may_be_optional =
      parts.empty() &&
      (input.dtype == DataType::kVariant || input.dtype == DataType::kUnknown);
  if (may_be_optional) return {Value(), Dim::Unknown()};
  return {input, 1};
}

void HasElement(Context& c) {
  c.Set(0, c.Make(DataType::kBool, {},
                  {c.has_input(0) ? ElementAndPresence(c).second : 0}));
}

void GetElement(Context& c) {
  const auto [element, is_present] = ElementAndPresence(c);
  if (!is_present.is_unknown() && !DependsOnData(is_present))
    c.Require(Ne(is_present, 0), "the optional is empty");
  c.Set(0, element);
}

constexpr OpRow kOps[] = {
    {"SequenceEmpty SequenceConstruct", Construct, Checks::kAll},
    {"SequenceInsert", Insert, Checks::kAll},
    {"SequenceErase", Erase, Checks::kAll},
    {"SequenceAt", At, Checks::kAll},
    {"SequenceLength", Length, Checks::kAll},
    {"SplitToSequence", [](Context& c) { SetSequence(c, Split(c)); },
     Checks::kAll, SizesAt(1)},
    {"ConcatFromSequence", Concat, Checks::kAll},
    {"SequenceMap", Map, &kRunsUnseenCode},

    {"Optional", Optional, Checks::kAll},
    {"OptionalHasElement", HasElement, Checks::kAll},
    {"OptionalGetElement", GetElement, Checks::kAll},
};

}  // namespace

void SequenceOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
