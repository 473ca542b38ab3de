#ifndef SHAPE_OPS_ONNX_WINDOWS_H_
#define SHAPE_OPS_ONNX_WINDOWS_H_

#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/window.h"
#include "shape/symbolic/dim.h"

// What ONNX's convolutions and pools share: their images, and the attributes
// that move a window over one.
namespace tshape::onnx_ops {

enum class Channels : bool { kFirst, kLast };

// By the attribute `channels_last`.
Channels ChannelsOf(Context& c);

// A tensor that is [batch, channels, space...] or [batch, space..., channels].
struct Image {
  Shape ToShape(Channels layout = Channels::kFirst) const;

  Dim batch;
  Dim channels;
  Dims space;
};

// Requires a batch and channels, and notes the image.
Image ReadImage(Context& c, const Shape& shape,
                Channels layout = Channels::kFirst);

enum class AutoPad : uint8_t { kNotSet, kValid, kSame };

// The attributes of a node, with an item for each spatial axis.
struct Windows {
  // The size that the window covers, once it is dilated.
  Dim Span(int axis) const;
  Dim Padding(int axis) const { return before[axis] + after[axis]; }
  rules::Window Along(int axis) const;

  Dims sizes;
  Dims strides;
  Dims dilations;
  AutoPad auto_pad = AutoPad::kNotSet;
  // Zeros unless auto_pad is kNotSet.
  Dims before;
  Dims after;
};

Windows ReadWindows(Context& c, const Dims& sizes);

// Requires that `list` has `count` items.
Dims ListOfLength(Context& c, const Dims& list, absl::string_view name,
                  int count);

// A list attribute of `count` items. One that is missing or empty is filled
// with `fallback`.
Dims ListOr(Context& c, absl::string_view name, int count, Dim fallback);

}  // namespace tshape::onnx_ops

#endif  // SHAPE_OPS_ONNX_WINDOWS_H_
