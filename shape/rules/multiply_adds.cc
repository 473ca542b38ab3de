#include "shape/rules/multiply_adds.h"

#include <algorithm>
#include <cstdint>

namespace tshape::rules {

Dim WeighingMacs(const Shape& data, Shape weights, int64_t axis) {
  return data.NumElements() * weights.Erase(axis).NumElements();
}

Dim ProductMacs(const Shape& result, const Shape& left, bool transposes_left) {
  return result.NumElements() *
         left[transposes_left && left.rank() > 1 ? -2 : -1];
}

Dim ContractionMacs(const Shape& result, const Shape& left, const Dims& axes) {
  if (axes.empty()) return 0;
  Dim macs = result.NumElements();
  for (const Dim axis : axes) macs *= left[axis.value()];
  return macs;
}

Dim HloConvolutionMacs(Context& c, Shape result,
                       const HloConvolution& convolution) {
  const Shape input = c.In(0);
  Shape kernel = c.In(1);
  const Dims& dilations = convolution.window.base_dilations;
  for (int i = 0; i < convolution.output.spatial.size(); ++i) {
    const Dim read = input[c.Known(convolution.input.spatial[i])];
    const int64_t axis = c.Known(convolution.output.spatial[i]);
    const int64_t window = c.Known(convolution.kernel.spatial[i]);
    // In a filter's gradient the kernel is an image, and the result is small.
    if (i < dilations.size() && dilations[i] != 1)
      kernel.Set(window, Min(kernel[window], Max(read, result[axis])));
    result.Set(axis, Min(read, result[axis]));
  }
  return WeighingMacs(result, kernel, c.Known(convolution.kernel.batch));
}

Dim RecurrentMacs(Context& c, Dim rows, uint64_t weights) {
  Dim each = 0;
  for (int index = 0; index < std::min(c.input_count(), 64); ++index) {
    // A vector stands for a diagonal, which is applied elementwise.
    if ((weights >> index & 1) != 0 && c.has_input(index) &&
        c.input(index).rank != 1)
      each += c.In(index).NumElements();
  }
  return rows * each;
}

Dim AttentionMacs(const Shape& queries, const Shape& result, Dim keys) {
  return (queries.NumElements() + result.NumElements()) * keys;
}

}  // namespace tshape::rules
