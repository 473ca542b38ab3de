#ifndef SHAPE_OPS_COSTING_H_
#define SHAPE_OPS_COSTING_H_

#include <cstdint>

#include "shape/graph/cost_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/einsum.h"
#include "shape/rules/multiply_adds.h"
#include "shape/symbolic/dim.h"

// The CostTraits that the rows of several formats share.
namespace tshape {

inline constexpr CostTraits kRunsUnseenCode = {
    .uncounted = "it runs code that is not followed"};
// A Fourier transform, a factorisation, a sparse product and the like.
inline constexpr CostTraits kCostVaries = {
    .uncounted = "its count depends on the kernel's algorithm, or on data"};

// For an operator that only quantizes or dequantizes its input 0.
inline constexpr CostTraits kScalesFollow =
    CostTraits{.takes_integer_weights = true}.WithSettings(1, 2);
// For one that reads no element of its inputs.
inline constexpr CostTraits kReadsOnlyShapes = {.settings = ~uint32_t{0}};

// NOLINTBEGIN(google-readability-casting): it takes these arguments for casts.
// A convolution or a dense layer, whose weights list the output channels along
// that axis.
template <int kWeights, int kOutputAxis>
inline constexpr CostTraits kGathering = {[](Context& c, const Shape& result) {
  return rules::WeighingMacs(result, c.In(kWeights), kOutputAxis);
}};

// A transposed convolution, whose weights list the channels of the input
// `kData` along that axis.
template <int kData, int kWeights, int kInputAxis>
inline constexpr CostTraits kSpreading = {[](Context& c, const Shape&) {
  return rules::WeighingMacs(c.In(kData), c.In(kWeights), kInputAxis);
}};

// A recurrent layer on the rows of input 0, whose matrices are those inputs.
template <int... kMatrices>
inline constexpr CostTraits kRecurring = {[](Context& c, const Shape&) {
  return rules::RecurrentMacs(c, c.In(0).Slice(0, -1).NumElements(),
                              ((uint64_t{1} << kMatrices) | ...));
}};
// NOLINTEND(google-readability-casting)

inline constexpr CostTraits kByEquation = {[](Context& c, const Shape& result) {
  return rules::EinsumMacs(c, result, c.String("equation"));
}};

// Products of matrices, by the option that transposes input 0.
inline constexpr CostTraits kProduct = {[](Context& c, const Shape& result) {
  return rules::ProductMacs(result, c.In(0), false);
}};
inline constexpr CostTraits kProductByTransposeA = {
    [](Context& c, const Shape& result) {
      return rules::ProductMacs(result, c.In(0), c.Bool("transpose_a", false));
    }};
inline constexpr CostTraits kProductByAdjX = {
    [](Context& c, const Shape& result) {
      return rules::ProductMacs(result, c.In(0), c.Bool("adj_x", false));
    }};

}  // namespace tshape

#endif  // SHAPE_OPS_COSTING_H_
