#include "shape/ops/tf/pooling.h"

#include <cmath>
#include <cstdint>

#include "absl/types/span.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/signature.h"
#include "shape/ops/tf/image_layout.h"
#include "shape/rules/image.h"
#include "shape/rules/window.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

// The window of a pool, from attributes or from the last two inputs.
struct PoolWindow {
  PoolWindow(Context& c, int rank) : layout(c, rank) {
    const bool has_attributes = c.has_attribute("ksize");
    sizes = has_attributes ? c.IntList("ksize") : Listed(c, -2);
    strides = has_attributes ? c.IntList("strides") : Listed(c, -1);
  }

  // Any rank will do. With elements past counting, the window is unknown.
  Dims Listed(Context& c, int index) const {
    const Dim count = c.input(index).shape().NumElements();
    c.Require(Eq(count, layout.rank()), "expected a window of $0 axes, not $1",
              layout.rank(), count);
    return count.is_constant() ? c.Ints(index) : Dims::Filled(layout.rank());
  }

  ImageLayout layout;
  Dims sizes;
  Dims strides;
};

// A 2-D pool ignores its stride along the channels.
Shape PoolSpace(Context& c, const PoolWindow& pool, const Shape& image) {
  const ImageLayout& layout = pool.layout;
  const Dims sizes = layout.Spatial(pool.sizes, "window sizes");
  Dims strides = pool.strides;
  if (layout.rank() == 4) strides.Set(HasChannelsFirst(c) ? 1 : -1, 1);
  const rules::Sliding sliding = layout.Sliding(strides, {});
  for (const Dim size : sizes) c.Positive(size, "a window's size");
  if (!sliding.explicit_paddings.empty()) {
    const Dims paddings = c.IntList("explicit_paddings");
    for (int i = 0; i < paddings.size(); ++i) {
      c.Require(Lt(paddings[i], pool.sizes[i / 2]),
                "a padding of $0 must be smaller than its window of $1",
                paddings[i], pool.sizes[i / 2]);
    }
  }
  return rules::Slide(c, image, sizes, sliding);
}

template <int kRank>
Shape Pooled(Context& c) {
  PoolWindow pool(c, kRank);
  const Shape image = pool.layout.In(0);
  return pool.layout.Restore(PoolSpace(c, pool, image));
}

template <int kRank>
void SpatialPool(Context& c) {
  c.Set(0, Pooled<kRank>(c));
}

// It may pool the channels instead of space, and then ignores other strides.
void MaxPool(Context& c) {
  PoolWindow pool(c, 4);
  Shape image = pool.layout.In(0);
  const Dims sizes = pool.layout.ChannelsLast(pool.sizes);
  const Dim depth = sizes[-1];
  if (depth == 1 || sizes.size() != 4 ||
      c.Proves(Ne(sizes[1], 1) || Ne(sizes[2], 1))) {
    c.Set(0, pool.layout.Restore(PoolSpace(c, pool, image)));
    return;
  }
  if (!c.Proves(Ne(depth, 1))) {
    c.MarkIncomplete();
    c.Set(0, pool.layout.Restore(Shape::Filled(4).Set(0, image[0])));
    return;
  }
  c.Positive(depth, "a window's size");
  c.Require(Eq(sizes[0], 1) && Eq(sizes[1], 1) && Eq(sizes[2], 1),
            "the window $0 spans both channels and space", pool.sizes);
  c.Merge(depth, pool.layout.ChannelsLast(pool.strides)[-1],
          "the window and the stride along the channels");
  c.Require(Eq(Mod(image[-1], depth), 0),
            "a window of $0 does not divide $1 channels", depth, image[-1]);
  c.Set(0, pool.layout.Restore(image.Set(-1, FloorDiv(image[-1], depth))));
}

void MaxPoolWithArgmax(Context& c) {
  rules::RequireElements(c, c.In(0, 4), "the input");
  c.SetAll(Pooled<4>(c));
}

template <int kRank>
void QuantizedPool(Context& c) {
  ApplySignature(c, "_, [], [] -> _, [], []");
  SpatialPool<kRank>(c);
}

// Inputs 1 and 2 are the output, its argmax or its gradient.
template <int kRank>
void MaxPoolGrad(Context& c) {
  const Shape output = Pooled<kRank>(c);
  rules::RequireGradient(c, output, c.In(1, kRank));
  rules::RequireGradient(c, output, c.In(2, kRank));
  c.Set(0, c.In(0, kRank));
}

// One of inputs 1 and 2 is the gradient of the input's gradient.
template <int kRank, int kGradient>
void MaxPoolGradGrad(Context& c) {
  const Shape output = Pooled<kRank>(c);
  const Shape input = c.In(0, kRank);
  rules::RequireGradient(c, input, c.In(kGradient, kRank));
  c.Set(0, c.Merge(output, c.In(3 - kGradient, kRank),
                   "the computed and the given output shapes"));
  if (kRank == 5) rules::RequireElements(c, output, "the output");
}

// The kernels do not compare the gradient with the output. They only stay
// inside the input.
template <int kRank>
void AvgPoolGrad(Context& c) {
  PoolWindow pool(c, kRank);
  const Shape input = rules::ListedShape(c, 0, kRank);
  const Shape gradient = pool.layout.In(1);
  c.Set(0, input);
  if (kRank == 4 && !c.Proves(!rules::HasNoElements(input))) {
    c.MarkIncomplete();
    return;
  }
  const Shape image = pool.layout.ChannelsLast(input);
  const Shape output = PoolSpace(c, pool, image);
  Condition matches = true;
  for (int axis = 0; axis < kRank; ++axis)
    matches = matches && Eq(output[axis], gradient[axis]);
  if (c.Proves(matches)) return;
  if (c.Proves(!matches)) {
    c.Warn("the gradient $0 does not have the output's shape $1", gradient,
           output);
  }
  if (kRank == 4) {
    c.MarkIncomplete();
  } else {
    c.Merge(image[0], gradient[0], "the batches");
    c.Merge(image[-1], gradient[-1], "the channels");
  }
  const Dims strides = pool.layout.ChannelsLast(pool.strides);
  const Condition is_idle = rules::HasNoElements(gradient.Slice(0, -1));
  for (int axis = 1; axis < kRank - 1; ++axis) {
    c.Require(is_idle || Le((gradient[axis] - 1) * strides[axis], image[axis]),
              "the gradient $0 is too large for the input $1", gradient, image);
  }
}

// The kernel takes the floor of a float32 quotient. That is a formula where the
// ratio is so near a simple fraction that rounding restores the fraction.
Dim FractionalSize(Context& c, Dim size, double ratio) {
  constexpr int kLargestDenominator = 100;
  constexpr double kRoundingSlack = 0x1p-25;
  constexpr double kFloatPrecision = 0x1p-24;
  if (size.is_constant()) {
    return static_cast<int64_t>(static_cast<float>(size.value()) /
                                static_cast<float>(ratio));
  }
  for (int denominator = 1; denominator <= kLargestDenominator; ++denominator) {
    const double numerator = std::round(ratio * denominator);
    const double excess = ratio * denominator / numerator - 1;
    if (excess > -kFloatPrecision && excess < kRoundingSlack)
      return FloorDiv(size * denominator, static_cast<int64_t>(numerator));
  }
  return c.Fresh(size, 1);
}

void FractionalPool(Context& c) {
  constexpr double kLargestRatio = 0x1p31;
  Shape image = c.In(0, 4);
  const absl::Span<const double> ratios = c.List<double>("pooling_ratio");
  if (!c.Require(ratios.size() == 4 && ratios[0] == 1 && ratios[3] == 1,
                 "expected pooling ratios of the form [1,y,x,1]")) {
    return;
  }
  for (int axis = 0; axis < 4; ++axis) {
    const double ratio = ratios[axis];
    if (!c.Require(ratio >= 1 && ratio < kLargestRatio,
                   "a pooling ratio is out of range") ||
        !c.Require(Ge(image[axis], static_cast<int64_t>(std::ceil(ratio))),
                   "the size $0 is less than its pooling ratio", image[axis])) {
      return;
    }
    if (ratio != 1) image.Set(axis, FractionalSize(c, image[axis], ratio));
  }
  c.Set(0, image);
  c.Set(1, Shape{image[1] + 1});
  c.Set(2, Shape{image[2] + 1});
}

void FractionalMaxPoolGrad(Context& c) {
  ApplySignature(c,
                 "[b,h,w,c], [n,y,x,d], _, [rows], [columns] -> [b,h,w,c] "
                 "where b*h*w*c >= 1, n*y*x*d >= 1, rows*columns <= b*h*w*c");
  // It pools again, and compares values.
  c.MarkIncomplete();
}

void FractionalAvgPoolGrad(Context& c) {
  const Shape input = rules::ListedShape(c, 0, 4);
  const Shape gradient = c.In(1, 4);
  rules::RequireElements(c, input, "the input");
  rules::RequireElements(c, gradient, "the gradient");
  for (const int axis : {1, 2}) {
    const Dim length = c.input(axis + 1).shape().NumElements();
    c.Require(Gt(length, gradient[axis]),
              "a pooling sequence of $0 is too short for a size of $1", length,
              gradient[axis]);
  }
  c.Set(0, input);
}

constexpr OpBinding kOps[] = {
    {"AvgPool", SpatialPool<4>},
    {"AvgPool3D MaxPool3D", SpatialPool<5>},
    {"MaxPool MaxPoolV2", MaxPool},
    {"MaxPoolWithArgmax", MaxPoolWithArgmax},
    {"QuantizedAvgPool QuantizedMaxPool", QuantizedPool<4>},
    {"_QuantizedMaxPool3D", QuantizedPool<5>},
    {"FractionalAvgPool FractionalMaxPool", FractionalPool},

    {"AvgPoolGrad", AvgPoolGrad<4>},
    {"AvgPool3DGrad", AvgPoolGrad<5>},
    {"MaxPoolGrad MaxPoolGradV2 MaxPoolGradWithArgmax", MaxPoolGrad<4>},
    {"MaxPool3DGrad", MaxPoolGrad<5>},
    {"MaxPoolGradGrad MaxPoolGradGradV2", MaxPoolGradGrad<4, 2>},
    {"MaxPoolGradGradWithArgmax", MaxPoolGradGrad<4, 1>},
    {"MaxPool3DGradGrad", MaxPoolGradGrad<5, 2>},
    {"FractionalAvgPoolGrad", FractionalAvgPoolGrad},
    {"FractionalMaxPoolGrad", FractionalMaxPoolGrad},
};

}  // namespace

OpTable PoolingOps() { return kOps; }

}  // namespace tshape::tf_ops
