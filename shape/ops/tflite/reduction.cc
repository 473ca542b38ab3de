// Reductions, scans, softmax and ranges.

#include <optional>

#include "shape/core/data_type.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/value.h"
#include "shape/ops/resizing.h"
#include "shape/ops/tflite/quantized.h"
#include "shape/rules/predicates.h"
#include "shape/rules/range.h"
#include "shape/rules/reduce.h"
#include "shape/rules/search.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tflite_ops {
namespace {

using enum rules::Reducer;

// A quantized SUM of an empty input returns before it checks its axes. So an
// axis that is out of range requires such an input.
bool MaySumNothingQuantized(Context& c, const Value& axes) {
  const Value& input = c.input(0);
  const Condition is_empty = rules::IsEmpty(input.shape());
  if (!IsInteger(input.dtype) || BitWidth(input.dtype) > 16 ||
      c.Proves(!is_empty))
    return false;
  const std::optional<Dims> listed = c.Elements(axes);
  if (!listed || !input.ranked() || !IsInteger(axes.dtype)) {
    c.MarkIncomplete();
    return true;
  }
  for (const Dim axis : *listed) {
    c.Require(is_empty || (Ge(axis, -input.rank) && Lt(axis, input.rank)),
              "axis $0 is out of range", axis);
  }
  return true;
}

template <rules::Reducer kReducer>
void Reduce(Context& c) {
  const Value x = AsNumbers(c.input(0));
  const Value& axes = c.input(1);
  // The axes of a scalar are never read.
  if (x.rank == 0) return c.Set(0, x);
  // On an empty input, the quantized kernel returns before it sizes its result.
  const DataType dtype = c.input(0).dtype;
  if (kReducer == kProduct &&
      (dtype == DataType::kInt8 || dtype == DataType::kInt16) &&
      !c.IsConstant(1) && !c.Proves(!rules::IsEmpty(x.shape())))
    return c.GiveUp();
  const bool keep_dims = c.Bool("keep_dims", false);
  // With keep_dims only the evaluation checks the axes, and MEAN drops its
  // error.
  const bool allows_stray_axes =
      keep_dims && (kReducer == kMean ||
                    (kReducer == kSum && MaySumNothingQuantized(c, axes)));
  c.Set(0, rules::Reduce(c, kReducer, x, axes,
                         {.keep_dims = keep_dims,
                          .allows_repeated_axes = true,
                          .allows_stray_axes = allows_stray_axes}));
}

void ArgExtreme(Context& c) {
  const Dim axis = c.Single(1);
  const Shape input = c.In(0);
  const Dim length = rules::SetPlaceOfExtreme(c, input, axis);
  // The fast kernel for a last axis of floats always reads its first element.
  if (c.input(0).dtype == DataType::kFloat32 && axis.is_constant() && c.ok() &&
      input.Slice(axis.value()).Slice(1).NumElements() == 1)
    rules::RequireSource(c, 0, rules::WithoutAxis(c, input, axis));
  rules::Expect(c, Ge(length, 1), "axis $0 of $1 is empty", axis, input);
}

void Softmax(Context& c) {
  rules::Softmax(c);
  const Shape input = c.input(0).shape();
  const Condition has_classes =
      Ge(input[-1], 1) || rules::IsEmpty(input.Slice(0, -1));
  if (IsFloat(c.input(0).dtype) && !c.IsConstant(0))
    c.Require(has_classes, "the kernel crashes on an empty last axis");
  rules::Expect(c, has_classes, "the last axis is empty");
}

// Unlike SOFTMAX, it checks no rank, and reads a scalar's last size.
void LogSoftmax(Context& c) {
  if (c.input(0).rank != 0) return Softmax(c);
  rules::Expect(c, false, "the kernel may crash on a scalar");
  c.Set(0, Shape());
}

void Cumsum(Context& c) {
  const Dim axis = c.Single(1);
  const rules::ScanOptions options = {c.Bool("exclusive", false),
                                      c.Bool("reverse", false)};
  c.Set(0, rules::Scan(c, kSum, c.input(0), axis, options));
}

void Range(Context& c) {
  for (int i = 0; i < 3; ++i) c.In(i, 0);
  c.Set(0, rules::Range(c));
}

constexpr OpRow kOps[] = {
    {"SUM", Reduce<kSum>, Checks::kAll, SizesAt(1),
     &kResizingOnAxes<Role::kSum>},
    {"REDUCE_PROD", Reduce<kProduct>, Checks::kAll, SizesAt(1), Prepare::kFolds,
     &kResizingOnAxes<Role::kReduce>},
    {"REDUCE_MIN", Reduce<kMin>, Checks::kAll, SizesAt(1),
     &kResizingOnAxes<Role::kReduce>},
    {"REDUCE_MAX", Reduce<kMax>, Checks::kAll, SizesAt(1),
     &kResizingOnAxes<Role::kReduce>},
    {"MEAN", Reduce<kMean>, Checks::kAll, SizesAt(1),
     &kResizingOnAxes<Role::kReduce>},
    {"REDUCE_ALL", Reduce<kAll>, Checks::kAll, SizesAt(1),
     &kResizingOnAxes<Role::kReduce>},
    {"REDUCE_ANY", Reduce<kAny>, Checks::kAll, SizesAt(1),
     &kResizingOnAxes<Role::kReduce>},
    {"ARG_MAX ARG_MIN", ArgExtreme, Checks::kAll, SizesAt(1),
     &kResizingOnAxes<Role::kLocate>},
    {"CUMSUM", Cumsum, Checks::kAll, &kResizingOnAxes<Role::kPlain>},
    {"SOFTMAX", Softmax, Checks::kAll, Storage::kInPlace,
     &kResizing<Role::kSoftmax, Along::kLast>},
    {"LOG_SOFTMAX", LogSoftmax, Checks::kAll,
     &kResizing<Role::kPlain, Along::kLast>},
    {"RANGE", Range, Checks::kAll, SizesAt(0, 1, 2), Prepare::kFolds,
     kHoldsNoSize},
};

}  // namespace

void ReductionOps(TableSink add) { add(kTfLiteDialect, kOps); }

}  // namespace tshape::tflite_ops
