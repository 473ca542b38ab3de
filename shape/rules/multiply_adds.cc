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
  const Dims& dilations = convolution.window.base_dilations;
  for (int i = 0; i < dilations.size(); ++i) {
    if (dilations[i] == 1) continue;
    result.Set(c.Known(convolution.output.spatial[i]),
               dilations[i].is_constant()
                   ? c.In(0)[c.Known(convolution.input.spatial[i])]
                   : Dim::Unknown());
  }
  return WeighingMacs(result, c.In(1), c.Known(convolution.kernel.batch));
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
