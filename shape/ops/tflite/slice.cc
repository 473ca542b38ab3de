// Operators that cut tensors and join them.

#include "shape/rules/slice.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/common/node.h"
#include "shape/ops/common/subscripts.h"
#include "shape/ops/resizing.h"
#include "shape/ops/tflite/versions.h"
#include "shape/rules/concat.h"
#include "shape/rules/predicates.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/transform.h"

namespace tshape::tflite_ops {
namespace {

constexpr absl::string_view kOutside = "a slice of $0 at $1 does not fit in $2";

// The runtime neither checks nor resizes an output whose stored shape is
// static.
void KeepStoredSlice(Context& c, const Shape& stored, const Value& slice) {
  const Shape sizes = slice.shape();
  Condition agree = sizes.rank() == stored.rank();
  for (int axis = 0; axis < stored.rank(); ++axis) {
    if (!DependsOnData(sizes[axis]))
      agree = agree && Eq(sizes[axis], stored[axis]);
  }
  if (!c.Proves(agree)) {
    c.MarkIncomplete();
    c.Warn("the slice is $0, but the runtime keeps the stored shape $1", sizes,
           stored);
  }
  if (sizes == stored) c.Set(0, slice);
}

void Slice(Context& c) {
  NeedLiteRtAboveRank(c, c.input(0).rank, 5, "2.2");
  const Shape stored = WrittenShape(c);
  const bool is_static = stored.is_constant() && !stored.empty();
  const Dim items = c.In(1, 1)[0];
  c.Merge(items, c.In(2, 1)[0], "the lengths of begin and size");
  if (is_static) c.Set(0, stored);
  Value input = c.input(0);
  // Items past the last axis are ignored, so their number tells no rank.
  if (!input.ranked()) return c.GiveUp();
  // The kernel reads past the end of lists that are too short.
  if (c.Proves(Lt(items, input.rank))) {
    c.Warn("there are $0 sizes for the axes of $1", items, input.shape());
    c.MarkIncomplete();
    if (!is_static) c.Set(0, Shape::Filled(input.rank));
    return;
  }
  const bool has_spare = c.Proves(Gt(items, input.rank));
  if (!has_spare && !c.Proves(Eq(items, input.rank))) return c.GiveUp();
  const Dims begin = has_spare ? c.Ints(1) : rules::IntsPerAxis(c, 1, input);
  const Dims given = rules::CountedInts(c, 2, begin.size());
  const Shape shape = input.shape();
  Condition fits = rules::EndsWithin(c, shape, begin, given);
  if (!is_static) c.Require(fits, kOutside, given, begin, shape);
  for (const Dim start : begin.Slice(0, shape.rank()))
    fits = fits && Ge(start, 0);
  rules::Expect(c, fits, kOutside, given, begin, shape);
  const Value slice =
      rules::Block(c, input, begin, rules::SliceSizes(c, shape, begin, given));
  if (is_static) return KeepStoredSlice(c, stored, slice);
  c.Set(0, slice);
}

void StridedSlice(Context& c) {
  // The kernel does not count the strides.
  const Dim items =
      c.Merge(c.In(1, 1)[0], c.In(2, 1)[0], "the lengths of begin and end");
  if (c.Proves(Ne(items, c.In(3, 1)[0]))) {
    c.Warn("there are $0 strides for $1 subscripts", c.In(3, 1)[0], items);
    return c.GiveUp();
  }
  rules::Subscripts subscripts = ReadSubscripts(c);
  // It heeds these bits even past the last subscript, as far as there are axes.
  const int64_t stray = (subscripts.new_axis_mask | subscripts.ellipsis_mask) >>
                        subscripts.begin.size();
  if (stray != 0 &&
      std::countr_zero(static_cast<uint64_t>(stray)) < c.In(0).rank()) {
    c.Warn("a mask has bits for more than $0 subscripts", items);
    return c.GiveUp();
  }
  subscripts.is_strict = false;
  subscripts.end_is_length = c.Bool("offset", false);
  // The kernel sizes its output by one reading of such ends, and copies by
  // another.
  if (subscripts.end_is_length) c.MarkIncomplete();
  const Value slice = rules::StridedSlice(c, c.input(0), subscripts);
  NeedLiteRtAboveRank(c, std::max<int>(c.input(0).rank, slice.rank), 5, "2.2");
  c.Set(0, slice);
}

void DynamicUpdateSlice(Context& c) {
  Value input = c.input(0);
  const Dims begin = rules::VectorPerAxis(c, 2, input);
  c.Set(0, rules::UpdateSlice(c, input, c.input(1), begin));
}

void Concatenation(Context& c) {
  const int64_t axis = c.Int("axis", 0);
  c.Require(c.String("fused_activation_function", "NONE") == "NONE",
            "a fused activation is not supported");
  const bool starts_with_scalar =
      c.input(0).rank == 0 || (!c.input(0).ranked() && c.input(-1).rank == 0);
  if (!starts_with_scalar || axis != 0)
    return c.Set(0, rules::Concat(c, 0, c.input_count(), axis));
  // Scalars are stacked, but only if the runtime has their values before it
  // runs.
  for (int i = 0; i < c.input_count(); ++i) c.In(i, 0);
  for (int i = 0; i < c.input_count(); ++i) {
    if (!c.IsConstant(i)) c.GiveUp();
  }
  c.Set(0, rules::Pack(c, 0));
}

void RequireCount(Context& c, absl::string_view option, int count) {
  c.Require(c.Int(option, 0) == count, "$0 is $1, but there are $2 tensors",
            option, c.Int(option, 0), count);
}

void Pack(Context& c) {
  RequireCount(c, "values_count", c.input_count());
  c.Set(0, rules::Pack(c, c.Int("axis", 0)));
}

void Unpack(Context& c) {
  RequireCount(c, "num", c.output_count());
  for (const Dim size : c.In(0)) c.Positive(size, "each size of the input");
  rules::Unpack(c, c.input(0), c.Int("axis", 0));
}

// The kernels read the first element, whatever the shape.
Dim SplitAxis(Context& c, int index) {
  RequireCount(c, "num_splits", c.output_count());
  return c.input(index).ranked() ? c.Ints(index)[0] : Dim::Unknown();
}

void Split(Context& c) { rules::SplitEvenly(c, c.input(1), SplitAxis(c, 0)); }

void SplitV(Context& c) {
  const Dim axis = SplitAxis(c, 2);
  c.In(1, 1);
  rules::Split(c, c.input(0), axis, rules::CountedInts(c, 1, c.output_count()));
}

constexpr ResizeTraits kSlice = {
    .role = Role::kSlice, .sizes = InInput(2), .begins = InInput(1)};
constexpr ResizeTraits kStridedSlice = {
    .role = Role::kSlice,
    .begins = InInput(1),
    .ends = InInput(2),
    .strides = InInput(3),
    .masks = {"begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask",
              "shrink_axis_mask", "offset"}};
constexpr ResizeTraits kUpdateSlice = {.role = Role::kUpdate,
                                       .begins = InInput(2)};
constexpr ResizeTraits kConcatenation = {.role = Role::kJoin,
                                         .axes = InOptions("axis")};
constexpr ResizeTraits kPack = {.role = Role::kStack,
                                .axes = InOptions("axis")};
constexpr ResizeTraits kUnpack = {.role = Role::kUnstack,
                                  .axes = InOptions("axis")};
constexpr ResizeTraits kSplit = {
    .role = Role::kSplit, .data = 1, .axes = InInput(0)};
constexpr ResizeTraits kSplitV = {
    .role = Role::kSplit, .sizes = InInput(1), .axes = InInput(2)};

constexpr OpRow kOps[] = {
    {"SLICE", Slice, Checks::kAll, SizesAt(1, 2), Prepare::kDeclared, &kSlice},
    {"STRIDED_SLICE", StridedSlice, Checks::kAll,
     SizesAt(1, 2, 3).WaivedBy("offset"), Prepare::kFolds, &kStridedSlice},
    {"DYNAMIC_UPDATE_SLICE", DynamicUpdateSlice, Checks::kAll,
     Storage::kInPlace, &kUpdateSlice},
    {"CONCATENATION", Concatenation, Checks::kAll, Prepare::kFolds,
     &kConcatenation},
    {"PACK", Pack, Checks::kAll, &kPack},
    {"UNPACK", Unpack, Checks::kAll, &kUnpack},
    {"SPLIT", Split, Checks::kAll, SizesAt(0), &kSplit},
    {"SPLIT_V", SplitV, Checks::kAll, SizesAt(1, 2), &kSplitV},
};

}  // namespace

void SliceOps(TableSink add) { add(kTfLiteDialect, kOps); }

}  // namespace tshape::tflite_ops
