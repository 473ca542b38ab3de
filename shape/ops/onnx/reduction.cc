// Reductions, and running sums and products.

#include <algorithm>
#include <optional>

#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/common/node.h"
#include "shape/ops/onnx/arguments.h"
#include "shape/ops/resizing.h"
#include "shape/rules/extremes.h"
#include "shape/rules/indices.h"
#include "shape/rules/predicates.h"
#include "shape/rules/reduce.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

using enum rules::Reducer;

// Nothing if the node passes its input on.
std::optional<Value> ReducedAxes(Context& c, int rank) {
  if (c.has_input(1) && c.input(1).shape().NumElements() != 0)
    return c.input(1);
  Dims axes = OptionalList(c, "axes");
  if (axes.empty() && c.Bool("noop_with_empty_axes", false))
    return std::nullopt;
  if (axes.empty()) axes = FirstAxes(rank);
  return c.Make(DataType::kInt64, {axes.size()}, axes);
}

// The kernel has a path of its own for an empty input, which ignores axes that
// are negative or out of range, and noop_with_empty_axes.
std::optional<Value> AxesOfEmptyInput(Context& c, int rank,
                                      const std::optional<Value>& given) {
  const std::optional<Dims> listed =
      given ? rules::KnownIntegers(c, *given) : FirstAxes(rank);
  if (!listed) return std::nullopt;
  Dims axes;
  for (const Dim axis : *listed) {
    if (axis.value() >= 0 && axis.value() < rank) axes.Append(axis);
    if (axis.value() < -rank || axis.value() >= rank) c.MarkIncomplete();
  }
  if (!given || axes.size() != listed->size()) {
    c.Warn(
        "the input is empty, so ONNX Runtime reduces the axes $0, against the "
        "specification",
        axes);
  }
  return c.Make(DataType::kInt64, {axes.size()}, axes);
}

void Reduce(Context& c, rules::Reducer reducer) {
  const Value& x = c.input(0);
  const bool keep_dims = c.Bool("keepdims", true);
  std::optional<Value> axes = ReducedAxes(c, x.rank);
  const Condition is_empty = c.Simplify(rules::IsEmpty(x.shape()));
  if (is_empty.is_true()) {
    ExpectRank(c, 1, 1, 1);
    axes = AxesOfEmptyInput(c, x.rank, axes);
    if (!axes) {
      c.MarkIncomplete();
      return c.Set(0, keep_dims ? Shape::Filled(x.rank) : Shape::Unranked());
    }
  } else {
    if (c.has_input(1)) c.In(1, 1);
    if (!is_empty.is_false() &&
        !(axes && c.Proves(Ge(rules::BoundsOf(c, *axes).least, 0))))
      c.MarkIncomplete(Gap::Reason::kUnfollowed, !is_empty);
  }
  // The kernel does not look at the axes of a scalar, but the loader does.
  if (x.rank == 0 && axes) {
    rules::Expect(c, Eq(axes->shape().NumElements(), 0),
                  "a scalar has no axis to reduce");
  }
  if (!axes || x.rank == 0)
    return c.Set(0, reducer == kOther ? x.WithoutElements() : x);
  if (!x.ranked() && !keep_dims && axes->shape().NumElements() == 0)
    return c.Set(0, Shape());
  if (x.dtype == DataType::kBool)
    reducer = reducer == kMin ? kAll : reducer == kMax ? kAny : kOther;
  c.Set(0,
        rules::Reduce(c, reducer, x, *axes,
                      {.keep_dims = keep_dims, .allows_repeated_axes = true}));
}

template <rules::Reducer kReducer>
void Reduce(Context& c) {
  Reduce(c, kReducer);
}

template <rules::Reducer kReducer>
void Scan(Context& c) {
  const Value& x = c.input(0);
  c.Set(0, x.shape());
  if (c.Proves(rules::IsEmpty(x.shape()))) return;
  // The kernel reads the first of any number of axes.
  c.WithRankAtMost(c.input(1).shape(), 1);
  const Dim axis = c.Ints(1)[0];
  const rules::ScanOptions options = {c.Bool("exclusive", false),
                                      c.Bool("reverse", false)};
  c.Set(0, rules::Scan(c, kReducer, x, axis, options));
}

// NOLINTBEGIN(google-readability-casting): it takes the argument for a cast.
template <Role kRole>
constexpr ResizeTraits kOverAxes = {
    .role = kRole, .along = Along::kListedOrAll, .axes = InList("axes", 1)};
// NOLINTEND(google-readability-casting)

constexpr OpRow kOps[] = {
    {"ReduceSum", Reduce<kSum>, Checks::kAll, SizesAt(1),
     &kOverAxes<Role::kSum>},
    {"ReduceProd", Reduce<kProduct>, Checks::kAll, SizesAt(1),
     &kOverAxes<Role::kReduce>},
    {"ReduceMin", Reduce<kMin>, Checks::kAll, SizesAt(1),
     &kOverAxes<Role::kReduce>},
    {"ReduceMax", Reduce<kMax>, Checks::kAll, SizesAt(1),
     &kOverAxes<Role::kReduce>},
    {"ReduceMean", Reduce<kMean>, Checks::kAll, SizesAt(1),
     &kOverAxes<Role::kReduce>},
    {"ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceSumSquare",
     Reduce<kOther>, Checks::kAll, SizesAt(1), &kOverAxes<Role::kSum>},
    {"CumSum", Scan<kSum>, Checks::kAll, &kResizingOnAxes<Role::kSum>},
    {"CumProd", Scan<kProduct>, &kResizingOnAxes<Role::kPlain>},
};

}  // namespace

void ReductionOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
