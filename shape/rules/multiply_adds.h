#ifndef SHAPE_RULES_MULTIPLY_ADDS_H_
#define SHAPE_RULES_MULTIPLY_ADDS_H_

#include <cstdint>

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/hlo_window.h"
#include "shape/symbolic/dim.h"

// The multiply-adds of a node that has been inferred. A window's padding counts
// as elements do, and so do the scores that an attention mask hides.
namespace tshape::rules {

// Each element of `data` meets the weights at one position along `axis`, as an
// output of a convolution meets the filter of its channel.
Dim WeighingMacs(const Shape& data, Shape weights, int64_t axis);

// Of matrices, where `left` may also be a vector.
Dim ProductMacs(const Shape& result, const Shape& left, bool transposes_left);

// Of a product that sums over these axes of `left`. With none, it only
// multiplies, and counts as an elementwise operator does.
Dim ContractionMacs(const Shape& result, const Shape& left, const Dims& axes);

// Of input 0 and the kernel in input 1. Along an axis that grows, by padding or
// by a base dilation, it is a transposed convolution, and counts as one.
Dim HloConvolutionMacs(Context& c, Shape result,
                       const HloConvolution& convolution);

// Each of `rows` passes once through the matrices among the inputs that have a
// bit in `weights`, as a step of a recurrent layer does.
Dim RecurrentMacs(Context& c, Dim rows, uint64_t weights);

// The scores of each query against `keys` keys, and the sums of their values.
Dim AttentionMacs(const Shape& queries, const Shape& result, Dim keys);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_MULTIPLY_ADDS_H_
