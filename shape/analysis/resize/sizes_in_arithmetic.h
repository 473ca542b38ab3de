#ifndef SHAPE_ANALYSIS_RESIZE_SIZES_IN_ARITHMETIC_H_
#define SHAPE_ANALYSIS_RESIZE_SIZES_IN_ARITHMETIC_H_

#include "absl/types/span.h"
#include "shape/analysis/resize/step.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/infer/value.h"

// Constants in a model's arithmetic that were computed from a size, such as the
// 1/n of a mean.
namespace tshape::resize {

// Repairs such constants among the inputs of an elementwise node, a
// concatenation or a padding.
void RepairNumbers(Step& step);

// The same for ResizeTraits::number and `numbers`. A number in an option is not
// repaired, and only raises a doubt.
void RepairOwnNumbers(Step& step);

// Raises a doubt for such a constant that one of the node's regions returns.
void DoubtReturnedNumbers(Step& step, absl::Span<const Value> results);

// Raises a doubt for a sum or a matrix product along an axis that changes,
// since the old count may be folded into nearby weights.
void DoubtSum(Step& step);

// The Track of the node's results, with every field set but `value`.
Track TrackOfResult(const Step& step);

// The numerator and the denominator must be integers.
double ValueOf(const Number& number);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_SIZES_IN_ARITHMETIC_H_
