#ifndef SHAPE_RULES_WINDOW_H_
#define SHAPE_RULES_WINDOW_H_

#include <cstdint>

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

enum class Padding : uint8_t {
  kValid,  // None, but what is explicit.
  kSame,   // Enough for a window at each stride.
};

// What comes of a window that is larger than its padded input.
enum class Oversize : uint8_t {
  // TensorFlow and TFLite divide a negative length towards zero: the result is
  // empty if the window is less than two strides too large, else an error.
  kTruncates,
  // XLA: the result is empty.
  kEmpties,
};

// A window that slides along one axis.
struct Window {
  Dim size = 1;
  Dim stride = 1;
  Dim dilation = 1;
  Padding padding = Padding::kValid;
  // Before and after, added up. May be negative. Counts only with kValid.
  Dim explicit_padding = 0;
  Oversize oversize = Oversize::kTruncates;
};

// The span of `size` elements that stand `dilation` apart; 0 for none.
Dim DilatedSize(Dim size, Dim dilation);

// How many places the window takes along an axis of `input` elements. Requires
// a positive stride and dilation.
Dim WindowCount(Context& c, Dim input, const Window& window);

// How a window moves along the spatial axes of an image, with an item for each.
// An empty list stands for the default of Window.
struct Sliding {
  Dims strides;
  Dims dilations;
  Padding padding = Padding::kValid;
  Dims explicit_paddings;
};

// `image` is [batch, space..., channels], and `sizes` is a window over its
// space. Returns it with the count of windows along each spatial axis, and
// warns where that makes it empty.
Shape Slide(Context& c, Shape image, const Dims& sizes, const Sliding& sliding);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_WINDOW_H_
