#ifndef SHAPE_RULES_HLO_WINDOW_H_
#define SHAPE_RULES_HLO_WINDOW_H_

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/window.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

// An item for each axis that the window moves along. An empty list stands for
// ones, or for no padding.
struct HloWindow {
  Dims strides;
  // Before and after each axis, in turn. May be negative.
  Dims padding;
  Dims base_dilations;
  Dims window_dilations;
  // XLA itself knows only these defaults.
  Padding implicit_padding = Padding::kValid;
  Oversize oversize = Oversize::kEmpties;
};

// The specification numbers the same constraints differently for each operator.
struct HloWindowLabels {
  absl::string_view sizes;
  absl::string_view strides;
  absl::string_view padding;
  absl::string_view base_dilations;
  absl::string_view window_dilations;
};

// The axes of one tensor of a convolution. For the kernel, `batch` is that of
// the output features and `feature` that of the input features.
struct HloConvolutionAxes {
  Dim batch;
  Dim feature;
  Dims spatial;
};

struct HloConvolution {
  HloConvolutionAxes input;
  HloConvolutionAxes kernel;
  HloConvolutionAxes output;
  HloWindow window;
  Dim feature_groups = 1;
  Dim batch_groups = 1;
};

Shape HloPad(Context& c, const Shape& input, const Dims& low, const Dims& high,
             const Dims& interior);

Shape HloReduceWindow(Context& c, const Shape& input, const Dims& sizes,
                      const HloWindow& window,
                      const HloWindowLabels& labels = {});

Shape HloConvolve(Context& c, const Shape& input, const Shape& kernel,
                  const HloConvolution& convolution);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_HLO_WINDOW_H_
