// ONNX's operators that sample an image at other points.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/graph/cost_traits.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/element.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/common/node.h"
#include "shape/ops/onnx/arguments.h"
#include "shape/ops/onnx/windows.h"
#include "shape/ops/resizing.h"
#include "shape/rules/predicates.h"
#include "shape/rules/scale.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

// The axes that the scales or the sizes are for.
Dims ResizedAxes(Context& c, int rank) {
  Dims axes;
  for (const Dim given : OptionalList(c, "axes")) {
    const Dim axis = c.Axis(given, rank);
    c.Require(std::ranges::count(axes, axis) == 0, "axis $0 is listed twice",
              axis);
    rules::Expect(c, Ge(given, 0), "ONNX Runtime fails on a negative axis");
    axes.Append(axis);
  }
  if (!axes.empty()) return axes;
  for (int axis = 0; axis < rank; ++axis) axes.Append(axis);
  return axes;
}

// Input 0, which may learn its rank from a list of `count` items.
Shape Resized(Context& c, Dim count) {
  const bool has_rank = c.input(0).ranked() || !OptionalList(c, "axes").empty();
  if (has_rank) return c.In(0);
  return c.In(0, static_cast<int>(std::clamp<int64_t>(c.Known(count), -1,
                                                      limits::kRank + 1)));
}

// The kernel interpolates along only some axes of some ranks. It takes an axis
// whose scale is not 1 as changed, so `changed` is not 0 for those.
void SetResized(Context& c, const Shape& input, const Shape& output,
                const Dims& changed) {
  const int rank = input.rank();
  const auto keeps = [&](int axis) { return Eq(changed[axis], 0); };
  const Condition keeps_outer = keeps(0) && keeps(1);
  if (rank == 4 && c.Proves(keeps_outer)) ReadImage(c, input);
  const absl::string_view mode = c.String("mode", "nearest");
  if (mode == "linear" || mode == "cubic") {
    const bool is_linear = mode == "linear";
    Condition is_supported = rank == 2 || (rank == 3 && is_linear);
    if (rank == 4) is_supported = keeps_outer || (keeps(0) && keeps(3));
    if (rank == 5 && is_linear) is_supported = keeps_outer;
    rules::Expect(c, is_supported,
                  "ONNX Runtime does not resize $0 to $1 in the mode $2", input,
                  output, mode);
    if (rank == 4 && !is_linear && !c.Proves(keeps_outer)) c.MarkIncomplete();
  }
  c.Set(0, output);
}

// An unknown scale is one that the data decides.
void ResizeBy(Context& c, const Shape& input, const Dims& scales) {
  const Dims axes = ResizedAxes(c, input.rank());
  c.Require(scales.size() == axes.size(), "there are $0 scales for $1 axes",
            scales.size(), axes.size());
  const bool only_grows = c.op_name() == "Upsample";
  Shape output = input;
  Dims changed = Dims::Filled(input.rank(), 0);
  for (int i = 0; i < axes.size(); ++i) {
    const int64_t axis = axes[i].value();
    if (const std::optional<double> scale = AsFloat(scales[i])) {
      changed.Set(axis, *scale == 1 ? 0 : 1);
      c.Require(only_grows ? *scale >= 1 : *scale > 0,
                "the scale of axis $0 must be $1", axis,
                only_grows ? "at least 1" : "positive");
    } else {
      changed.Set(axis, Dim::Unknown());
      c.MarkIncomplete();
    }
    output.Set(axis, scales[i].is_unknown()
                         ? c.Fresh()
                         : rules::ScaleSize(c, input[axis], scales[i]));
  }
  SetResized(c, input, output, changed);
}

void ResizeByInput(Context& c, int index) {
  const Value& scales = c.input(index);
  const Dim count = scales.shape().NumElements();
  const Shape input = Resized(c, count);
  const int wanted = ResizedAxes(c, input.rank()).size();
  c.Require(Eq(count, wanted), "there are $0 scales for $1 axes", count,
            wanted);
  const std::optional<Dims> elements =
      scales.dtype == DataType::kFloat32 ? c.Elements(scales) : std::nullopt;
  ResizeBy(c, input, elements.value_or(Dims::Filled(wanted)));
}

// All axes take the least or the greatest of their scales. The kernel rounds in
// float32, and no formula says to which side a half then falls.
Dims KeepAspectRatio(const Dims& old, const Dims& sizes, bool takes_least) {
  if (old.size() == 1) return sizes;
  if (!old.is_constant() || !sizes.is_constant() ||
      std::ranges::count(old, 0) > 0) {
    return Dims::Filled(old.size());
  }
  const auto as_float = [](Dim size) {
    return static_cast<float>(size.value());
  };
  float scale = as_float(sizes[0]) / as_float(old[0]);
  for (int i = 1; i < old.size(); ++i) {
    const float other = as_float(sizes[i]) / as_float(old[i]);
    scale = takes_least ? std::min(scale, other) : std::max(scale, other);
  }
  Dims kept;
  for (const Dim size : old) {
    const float scaled = std::round(scale * as_float(size));
    kept.Append(std::abs(scaled) < 0x1p62F ? static_cast<int64_t>(scaled)
                                           : Dim::Unknown());
  }
  return kept;
}

void ResizeToInput(Context& c, int index) {
  const Shape input = Resized(c, c.input(index).shape().NumElements());
  const Dims axes = ResizedAxes(c, input.rank());
  Dims sizes = rules::CountedInts(c, index, axes.size());
  Dims old;
  for (const Dim axis : axes) old.Append(input[axis.value()]);
  const absl::string_view policy =
      c.String("keep_aspect_ratio_policy", "stretch");
  if (policy != "stretch") {
    c.Require(policy == "not_larger" || policy == "not_smaller",
              "keep_aspect_ratio_policy cannot be $0", policy);
    c.MarkIncomplete();
    // The kernel leaves an axis as it is if the list counts it from the end.
    sizes = OptionalList(c, "axes").empty() || OptionalList(c, "axes") == axes
                ? KeepAspectRatio(old, sizes, policy == "not_larger")
                : Dims::Filled(axes.size());
  }
  Shape output = input;
  Dims changed = Dims::Filled(input.rank(), 0);
  for (int i = 0; i < axes.size(); ++i) {
    changed.Set(axes[i].value(), sizes[i] - old[i]);
    if (policy == "stretch" && sizes[i] != old[i]) {
      c.Require((Ge(old[i], 1) && Ge(sizes[i], 1)) ||
                    (Eq(old[i], 0) && Eq(sizes[i], 0)),
                "a size of $0 cannot be resized to $1", old[i], sizes[i]);
    }
    output.Set(axes[i].value(), sizes[i]);
  }
  SetResized(c, input, output, changed);
}

// The region of interest never changes a size, although the specification
// multiplies by its extent.
void Resize(Context& c) {
  const auto count = [&](int index) {
    return c.has_input(index) ? c.input(index).shape().NumElements() : 0;
  };
  const bool crops =
      c.String("coordinate_transformation_mode", "") == "tf_crop_and_resize";
  if (crops) c.MarkIncomplete();
  // On an empty input the kernel survives a negative axis, and ignores it.
  const Shape input = c.input(0).shape();
  if (std::ranges::any_of(OptionalList(c, "axes"),
                          [](Dim axis) { return axis.value() < 0; }) &&
      !c.Proves(!rules::IsEmpty(input))) {
    c.MarkIncomplete();
    return c.Set(0, Shape::Filled(c.Ranked(input).rank()));
  }
  rules::Expect(
      c,
      !c.Bool("antialias", false) || c.String("mode", "nearest") != "nearest",
      "ONNX Runtime refuses antialias in the mode nearest");
  if (count(3) != 0) {
    c.Require(Eq(count(2), 0), "both scales and sizes are given");
    // Only of a constant does the loader believe that it is empty.
    if (c.has_input(2) && !c.IsConstant(2)) c.MarkIncomplete();
    return ResizeToInput(c, 3);
  }
  c.Require(count(2) != 0, "neither scales nor sizes are given");
  rules::Expect(c, !c.has_input(3),
                "ONNX Runtime refuses empty sizes beside scales");
  if (crops) {
    c.Warn(
        "ONNX Runtime scales the whole input's size, where the specification "
        "scales that of the region");
  }
  ResizeByInput(c, 2);
}

void ResizeByScales(Context& c) { ResizeByInput(c, 1); }

void UpsampleByAttribute(Context& c) {
  Dims scales;
  if (c.has_attribute("height_scale")) {
    for (const double scale :
         {1.0, 1.0, c.Float("height_scale"), c.Float("width_scale")})
      scales.Append(FloatElement(scale));
  } else {
    for (const double scale : c.List<double>("scales"))
      scales.Append(FloatElement(scale));
  }
  ResizeBy(c, c.In(0, scales.size()), scales);
}

void GridSample(Context& c) {
  const Shape grid = c.InAtLeast(1, 3);
  Image image = ReadImage(c, c.In(0, grid.rank()));
  const absl::string_view mode = c.String("mode", "nearest");
  const bool is_old = c.op_version() < 20;
  rules::Expect(c, mode == "nearest" || absl::StartsWith(mode, "bi") == is_old,
                "this version has no mode $0", mode);
  const bool takes_volumes = !is_old && mode != "cubic";
  rules::Expect(c, grid.rank() == 4 || (grid.rank() == 5 && takes_volumes),
                "ONNX Runtime does not sample $0 axes in this version and mode",
                image.space.size());
  c.Merge(grid[-1], image.space.size(),
          "the grid's last size and the number of spatial axes");
  image.batch =
      c.Merge(image.batch, grid[0], "the batches of the input and of the grid");
  image.space = grid.Slice(1, -1);
  c.Set(0, image.ToShape());
}

void AffineGrid(Context& c) {
  const Shape theta = c.In(0, 3);
  const Dims size = c.Vector(1);
  c.Require(size.size() == 4 || size.size() == 5,
            "the size must have 4 or 5 items, but is $0", size);
  const int rank = size.size() - 2;
  const Shape wanted = {size[0], rank, rank + 1};
  rules::Expect(c, rules::AreEqual(theta, wanted),
                "the matrices are $0, but the size needs $1", theta, wanted);
  c.Set(0, (Shape{size[0]} + size.Slice(2)).Append(rank));
}

constexpr ResizeTraits kByGrid = {.role = Role::kResample,
                                  .along = Along::kAllButFirst,
                                  .channel_axis = 1,
                                  .companions = InputsAt(1)};
constexpr ResizeTraits kByScales = {
    .role = Role::kResample, .channel_axis = 1, .factors = 1};
constexpr ResizeTraits kResize = {.role = Role::kResample,
                                  .channel_axis = 1,
                                  .factors = 2,
                                  .sizes = InList("", 3),
                                  .axes = InList("axes")};

constexpr CostTraits kAffineGridCost = {[](Context& c, const Shape& grid) {
  return grid.NumElements() * c.In(0)[-1];
}};

constexpr OpRow kOps[] = {
    {"Upsample", UpsampleByAttribute, Checks::kAll, &kByScales},
    {"Upsample", ResizeByScales, Checks::kAll, SizesAt(1), Since{9},
     &kByScales},
    {"Resize", ResizeByScales, Checks::kAll, SizesAt(1), &kByScales},
    {"Resize", Resize, Checks::kAll, SizesAt(2, 3), Since{11}, &kResize},
    {"com.microsoft.nchwc.Upsample",
     "T[b,c,h,w] -> T[b,c,h*$scales[2],w*$scales[3]]"},
    {"GridSample com.microsoft.GridSample", GridSample, Checks::kAll, &kByGrid},
    {"AffineGrid", AffineGrid, SizesAt(1), &kAffineGridCost},
};

}  // namespace

void ResamplingOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
