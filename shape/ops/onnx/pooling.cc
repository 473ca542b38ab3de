// ONNX's pools, with the quantized ones, and MaxUnpool.

#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/onnx/arguments.h"
#include "shape/ops/onnx/scales.h"
#include "shape/ops/onnx/windows.h"
#include "shape/ops/resizing.h"
#include "shape/rules/predicates.h"
#include "shape/rules/size_operands.h"
#include "shape/rules/window.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

Image ReadPooled(Context& c, const Shape& shape, Channels layout) {
  const Image image = ReadImage(c, c.WithRankAtLeast(shape, 3), layout);
  c.Require(!rules::IsEmpty(shape) || Eq(image.batch, 0),
            "only the batch may be empty, but the input is $0", shape);
  rules::Expect(c, image.space.size() <= 3,
                "ONNX Runtime pools at most 3 axes");
  return image;
}

// The kernel divides `slack`, the size that one window leaves over, towards
// zero. So a window that is too large by less than a stride still counts.
Dim CountRoundingDown(Context& c, Dim slack, Dim stride) {
  const Dim count = FloorDiv(slack, stride) + 1;
  if (stride == 1 || c.Proves(Ge(slack, 0))) return count;
  return Max(count, c.Simplify(Min(CeilDiv(slack, stride) + 1, 1)));
}

Dim CountWindows(Context& c, Dim size, const Windows& windows, int axis) {
  const Dim stride = windows.strides[axis];
  const Dim span = windows.Span(axis);
  Dim padded = size + windows.Padding(axis);
  const bool is_same = windows.auto_pad == AutoPad::kSame;
  if (is_same) {
    const Dim count = rules::WindowCount(c, size, windows.Along(axis));
    if (span == windows.sizes[axis]) return count;
    c.Warn(
        "ONNX Runtime pads as if the window were not dilated, so the result "
        "may be smaller than the specification has it");
    padded = (count - 1) * stride + windows.sizes[axis];
  }
  const Dim slack = padded - span;
  c.Require(Gt(slack, -2 * stride),
            "a window of size $0 does not fit in a size of $1", span, padded);
  if (Lt(slack, 0).is_true())
    c.Warn("a window of size $0 is larger than a size of $1", span, padded);
  if (!c.Bool("ceil_mode", false)) return CountRoundingDown(c, slack, stride);

  const Dim count = CeilDiv(slack, stride) + 1;
  if (is_same) return count;
  // No window starts in the padding at the end.
  const Dim kept =
      CeilDiv(Min(slack + stride, size + windows.before[axis]), stride);
  if (c.op_version() < 22 && c.Proves(Lt(kept, count))) {
    c.Warn(
        "ONNX Runtime drops the last of $0 windows, which the specification "
        "does only from opset 22",
        count);
  }
  return kept;
}

Shape Pooled(Context& c, Channels layout) {
  const Windows windows = ReadWindows(c, c.IntList("kernel_shape"));
  Image image = ReadPooled(c, c.In(0, windows.sizes.size() + 2), layout);
  for (int axis = 0; axis < image.space.size(); ++axis) {
    c.Positive(windows.sizes[axis], "a window's size");
    rules::Expect(
        c,
        Lt(Max(windows.before[axis], windows.after[axis]), windows.sizes[axis]),
        "ONNX Runtime refuses a padding that is as large as the window");
    image.space.Set(axis, CountWindows(c, image.space[axis], windows, axis));
  }
  return image.ToShape(layout);
}

template <Channels kLayout>
void Pool(Context& c) {
  const Shape output = Pooled(c, kLayout);
  c.Set(0, output);
  c.Set(1, c.Make(DataType::kInt64, output));
}

void QLinearAveragePool(Context& c) {
  RequirePerTensor(c, {1, 2, 3, 4});
  for (const int index : {1, 2, 3, 4}) ExpectRank(c, index, 0, 0);
  const Shape output = Pooled(c, ChannelsOf(c));
  rules::Expect(c, !rules::IsEmpty(output),
                "ONNX Runtime may crash on an empty result");
  c.Set(0, output);
}

Shape ToOnePoint(Image image, Channels layout) {
  image.space = Dims::Filled(image.space.size(), 1);
  return image.ToShape(layout);
}

void GlobalPool(Context& c) {
  c.Set(0,
        ToOnePoint(ReadPooled(c, c.In(0), Channels::kFirst), Channels::kFirst));
}

void QLinearGlobalAveragePool(Context& c) {
  RequirePerTensor(c, {1, 2, 3, 4});
  const Channels layout = ChannelsOf(c);
  const Image image = ReadImage(c, c.InAtLeast(0, 3), layout);
  rules::Expect(c, !rules::IsEmpty(image.ToShape()),
                "ONNX Runtime may refuse an empty image");
  c.Set(0, ToOnePoint(image, layout));
}

void MaxUnpool(Context& c) {
  const Windows windows = ReadWindows(c, c.IntList("kernel_shape"));
  Image image = ReadImage(
      c, c.Merge(c.In(0, windows.sizes.size() + 2), c.input(1).shape(),
                 "the shapes of the input and of its indices"));
  for (int axis = 0; axis < image.space.size(); ++axis) {
    image.space.Set(axis, (image.space[axis] - 1) * windows.strides[axis] +
                              windows.sizes[axis] - windows.Padding(axis));
  }
  const Shape least = image.ToShape();
  if (!c.has_input(2)) return c.Set(0, least);
  const Shape wanted = rules::IntsOrUnranked(c, 2);
  c.Require(Ge(wanted.NumElements(), least.NumElements()),
            "the output shape $0 has fewer elements than $1", wanted, least);
  c.Set(0, wanted);
}

constexpr ResizeTraits PoolTraits(ResizeTraits::Reduction reduction) {
  return {.role = Role::kPool,
          .along = Along::kAllButFirst,
          .channel_axis = 1,
          .pads = InList("pads"),
          .window = InList("kernel_shape"),
          .strides = InList("strides"),
          .dilations = InList("dilations"),
          .rounds_up = InOptions("ceil_mode"),
          .lists_ends_last = true,
          .reduction = reduction,
          .voided_by = {"channels_last"}};
}

constexpr ResizeTraits kAveragePool =
    PoolTraits(ResizeTraits::Reduction::kMean);
constexpr ResizeTraits kMaxPool = PoolTraits(ResizeTraits::Reduction::kLargest);
constexpr ResizeTraits kOtherPool = PoolTraits(ResizeTraits::Reduction::kNone);
constexpr ResizeTraits kGlobalPool = {.role = Role::kReduce,
                                      .along = Along::kAllButTwo,
                                      .voided_by = {"channels_last"}};

constexpr OpRow kOps[] = {
    {"AveragePool", Pool<Channels::kFirst>, Checks::kAll, &kAveragePool},
    {"MaxPool", Pool<Channels::kFirst>, Checks::kAll, &kMaxPool},
    {"LpPool", Pool<Channels::kFirst>, Checks::kAll, &kOtherPool},
    {"com.microsoft.MaxpoolWithMask com.microsoft.nchwc.AveragePool "
     "com.microsoft.nchwc.MaxPool",
     Pool<Channels::kFirst>},
    {"com.microsoft.NhwcMaxPool", Pool<Channels::kLast>, Checks::kAll},
    {"com.microsoft.QLinearAveragePool", QLinearAveragePool, Checks::kAll,
     &kOtherPool},
    {"GlobalLpPool", GlobalPool, Checks::kAll,
     &kResizing<Role::kSum, Along::kAllButTwo>},
    {"GlobalAveragePool GlobalMaxPool", GlobalPool, Checks::kAll, &kGlobalPool},
    {"com.microsoft.nchwc.GlobalAveragePool com.microsoft.nchwc.GlobalMaxPool",
     GlobalPool},
    {"com.microsoft.QLinearGlobalAveragePool", QLinearGlobalAveragePool,
     Checks::kAll, &kGlobalPool},
    {"MaxUnpool", MaxUnpool, SizesAt(2)},
};

}  // namespace

void PoolingOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
