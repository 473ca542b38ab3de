#include "shape/rules/window.h"

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {
namespace {

Dim ItemOr(const Dims& list, int index, Dim fallback) {
  return list.empty() ? fallback : list[index];
}

}  // namespace

Dim DilatedSize(Dim size, Dim dilation) {
  return dilation == 1 ? size : Max((size - 1) * dilation + 1, 0);
}

Dim WindowCount(Context& c, Dim input, const Window& window) {
  const Dim stride = c.Positive(window.stride, "a stride");
  const Dim dilation = c.Positive(window.dilation, "a dilation");
  if (window.padding == Padding::kSame)
    return stride == 1 ? input : CeilDiv(input, stride);

  const bool truncates = window.oversize == Oversize::kTruncates;
  const Dim span = truncates ? (window.size - 1) * dilation + 1
                             : DilatedSize(window.size, dilation);
  // The integers come first, as each step makes a formula.
  const Dim length = input + (window.explicit_padding + stride - span);
  if (truncates) {
    if (const Condition fits = Ge(length, 1 - stride); !fits.is_true()) {
      c.Require(fits, "a window of size $0 does not fit in a size of $1", span,
                input + window.explicit_padding);
    }
    if (stride == 1) return length;
  }
  const Dim count = FloorDiv(length, stride);
  return c.Proves(Ge(length, 0)) ? count : Max(count, 0);
}

Shape Slide(Context& c, Shape image, const Dims& sizes,
            const Sliding& sliding) {
  c.NoteImage(image);
  for (int i = 0; i < sizes.size(); ++i) {
    const Dim input = image[i + 1];
    const Dim count = WindowCount(
        c, input,
        {.size = sizes[i],
         .stride = ItemOr(sliding.strides, i, 1),
         .dilation = ItemOr(sliding.dilations, i, 1),
         .padding = sliding.padding,
         .explicit_padding = ItemOr(sliding.explicit_paddings, i, 0)});
    // TensorFlow does not load this if the file has the sizes.
    if (count == 0 && sliding.padding != Padding::kSame) c.MarkIncomplete();
    if (count == 0 && input != 0) {
      c.Warn("a window of size $0 leaves nothing of a size of $1", sizes[i],
             input);
    }
    image.Set(i + 1, count);
  }
  return image;
}

}  // namespace tshape::rules
