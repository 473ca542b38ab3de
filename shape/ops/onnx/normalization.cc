// ONNX's normalizations.

#include <cstdint>

#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/formats/onnx/element_type.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/resizing.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

void BatchNormalization(Context& c) {
  const Shape x = c.WithRankAtLeast(c.input(0).shape(), 1);
  Shape statistics = {x.rank() == 1 ? 1 : x[1]};
  if (c.op_version() >= 7 && !c.Bool("spatial", true))
    statistics = statistics + x.Slice(2);
  for (int index = 1; index <= 4; ++index) {
    statistics = c.Merge(statistics, c.input(index).shape(),
                         "the channels of the input and of a parameter");
  }
  c.Set(0, x.rank() > 1 ? Shape(x).Set(1, statistics[0]) : x);
  for (int port = 1; port < c.output_count(); ++port)
    c.Set(port, c.Make(c.input(3).dtype, statistics));
}

void InstanceNormalization(Context& c) {
  Shape x = c.WithRankAtLeast(c.input(0).shape(), 3);
  for (const int index : {1, 2}) {
    x.Set(1, c.Merge(x[1], c.In(index, 1)[0],
                     "the channels of the input and of a parameter"));
  }
  c.Set(0, x);
}

// ONNX Runtime runs the operator's definition, which reshapes and broadcasts.
void GroupNormalization(Context& c) {
  const Shape x = c.input(0).shape();
  if (x.rank() < 2) return c.Set(0, x);
  const Dim groups = c.Positive(c.Int("num_groups"), "the number of groups");
  const Condition is_empty = rules::IsEmpty(x);
  c.Require(Eq(Mod(x[1], groups), 0) || is_empty,
            "$0 groups cannot share $1 channels", groups, x[1]);
  const Dim wanted = c.op_version() < 21 ? groups : x[1];
  for (const int index : {1, 2}) {
    const Dim count = c.input(index).shape().NumElements();
    c.Require(rules::Stretches(c, count, wanted) || is_empty,
              "input $0 must have $1 items, but has $2", index, wanted, count);
  }
  // Its last Reshape takes a size of 0 to mean another.
  c.Set(0, c.Proves(is_empty) ? Shape::Filled(x.rank()) : x);
}

void GroupNorm(Context& c) {
  Shape x = c.In(0, 4);
  const int axis = c.Bool("channels_last", true) ? 3 : 1;
  for (const int index : {1, 2}) {
    x.Set(axis, c.Merge(x[axis], c.In(index, 1)[0],
                        "the channels of the input and of a parameter"));
  }
  const Dim groups = c.Positive(c.Int("groups"), "the number of groups");
  c.Require(Eq(Mod(x[axis], groups), 0), "$0 groups cannot share $1 channels",
            groups, x[axis]);
  c.SetAll(x);
}

// The result has the type of the scale. Further outputs are statistics.
void LayerNormalization(Context& c) {
  const Shape x = c.input(0).shape();
  Shape statistics = Shape::Unranked();
  if (x.ranked()) {
    const int axis = c.Axis(c.Int("axis", -1), x.rank());
    rules::RequireElements(c, x.Slice(axis), "what is normalized");
    statistics = x.Slice(0, axis) + Shape::Filled(x.rank() - axis, 1);
  }
  for (const int index : {1, 2}) {
    if (c.has_input(index)) rules::BroadcastTo(c, c.input(index).shape(), x);
  }
  c.Set(0, c.Make(c.input(1).dtype, x));
  constexpr int64_t kFloat = 1;
  const DataType stashed = onnx::ToDataType(c.Int("stash_type", kFloat));
  for (int port = 1; port < c.output_count(); ++port)
    c.Set(port, c.Make(stashed, statistics));
}

void LpNormalization(Context& c) {
  const Shape x = c.input(0).shape();
  if (x.ranked()) c.Axis(c.Int("axis", -1), x.rank());
  c.Set(0, x);
}

void Lrn(Context& c) {
  const Shape x = c.input(0).shape();
  rules::Expect(c, x.ranked() ? x.rank() == 4 : Condition::Unknown(),
                "ONNX Runtime takes only an input of rank 4");
  rules::Expect(c, !rules::IsEmpty(x),
                "ONNX Runtime may crash on an empty input");
  rules::Expect(c, c.Int("size", 1) % 2 == 1,
                "ONNX Runtime takes only an odd size");
  c.Set(0, x);
}

// NOLINTBEGIN(google-readability-casting): it takes the argument for a cast.
template <Along kAlong>
constexpr ResizeTraits kPerChannel = {.along = kAlong,
                                      .pinned_axes = 1,
                                      .channel_axis = 1,
                                      .voided_by = {"training_mode"}};
// NOLINTEND(google-readability-casting)
constexpr ResizeTraits kFromAxis = {.along = Along::kFromListed,
                                    .axes = InOptionOr("axis", -1)};

constexpr OpRow kOps[] = {
    {"BatchNormalization", BatchNormalization, Checks::kAll,
     &kPerChannel<Along::kNone>},
    {"InstanceNormalization", InstanceNormalization, Checks::kAll,
     &kPerChannel<Along::kAllButFirst>},
    {"GroupNormalization", GroupNormalization,
     &kPerChannel<Along::kAllButFirst>},
    {"com.microsoft.GroupNorm com.microsoft.SkipGroupNorm", GroupNorm},
    {"LayerNormalization RMSNormalization SimplifiedLayerNormalization",
     LayerNormalization, Checks::kAll, &kFromAxis},
    {"LpNormalization", LpNormalization, &kFromAxis},
    {"LRN", Lrn, Checks::kAll, &kPerChannel<Along::kAllButFirst>},
    {"MeanVarianceNormalization", "T[s...] -> T[s...]"},
};

}  // namespace

void NormalizationOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
