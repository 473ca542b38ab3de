#include "shape/ops/onnx/windows.h"

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/ops/common/node.h"
#include "shape/rules/predicates.h"
#include "shape/rules/window.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

AutoPad ReadAutoPad(Context& c) {
  const absl::string_view name = c.String("auto_pad", "");
  if (name.empty() || name == "NOTSET") return AutoPad::kNotSet;
  if (name == "VALID") return AutoPad::kValid;
  c.Require(name == "SAME_UPPER" || name == "SAME_LOWER",
            "auto_pad cannot be $0", name);
  return AutoPad::kSame;
}

}  // namespace

Channels ChannelsOf(Context& c) {
  return c.Bool("channels_last", false) ? Channels::kLast : Channels::kFirst;
}

Shape Image::ToShape(Channels layout) const {
  return layout == Channels::kFirst ? Shape{batch, channels} + space
                                    : (Shape{batch} + space).Append(channels);
}

Image ReadImage(Context& c, const Shape& shape, Channels layout) {
  c.WithRankAtLeast(c.Ranked(shape), 2);
  const Image image = layout == Channels::kFirst
                          ? Image{shape[0], shape[1], shape.Slice(2)}
                          : Image{shape[0], shape[-1], shape.Slice(1, -1)};
  if (!shape.is_constant()) c.NoteImage(image.ToShape(Channels::kLast));
  return image;
}

Dim Windows::Span(int axis) const {
  return (sizes[axis] - 1) * dilations[axis] + 1;
}

rules::Window Windows::Along(int axis) const {
  return {.size = sizes[axis],
          .stride = strides[axis],
          .dilation = dilations[axis],
          .padding = auto_pad == AutoPad::kSame ? rules::Padding::kSame
                                                : rules::Padding::kValid,
          .explicit_padding = Padding(axis)};
}

Windows ReadWindows(Context& c, const Dims& sizes) {
  const int rank = sizes.size();
  const AutoPad auto_pad = ReadAutoPad(c);
  const Dims pads = auto_pad == AutoPad::kNotSet
                        ? ListOr(c, "pads", 2 * rank, 0)
                        : Dims::Filled(2 * rank, 0);
  Windows windows = {.sizes = sizes,
                     .strides = ListOr(c, "strides", rank, 1),
                     .dilations = ListOr(c, "dilations", rank, 1),
                     .auto_pad = auto_pad,
                     .before = pads.Slice(0, rank),
                     .after = pads.Slice(rank)};
  for (int axis = 0; axis < rank; ++axis) {
    rules::Expect(c, Ge(sizes[axis], 1), "the window $0 is empty", sizes);
    c.Positive(windows.strides[axis], "a stride");
    c.Positive(windows.dilations[axis], "a dilation");
  }
  return windows;
}

Dims ListOfLength(Context& c, const Dims& list, absl::string_view name,
                  int count) {
  c.Require(list.size() == count, "$0 must have $1 items, but is $2", name,
            count, list);
  return list;
}

Dims ListOr(Context& c, absl::string_view name, int count, Dim fallback) {
  Dims list = OptionalList(c, name);
  if (list.empty()) {
    rules::Expect(c, !c.has_attribute(name) || count == 0,
                  "ONNX Runtime may not load an empty list of $0", name);
    return Dims::Filled(count, fallback);
  }
  return ListOfLength(c, list, name, count);
}

}  // namespace tshape::onnx_ops
