#ifndef SHAPE_ANALYSIS_RESIZE_SIZES_IN_ARITHMETIC_H_
#define SHAPE_ANALYSIS_RESIZE_SIZES_IN_ARITHMETIC_H_

#include "absl/types/span.h"
#include "shape/analysis/resize/step.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/infer/value.h"

// Sizes that have found their way into a model's arithmetic.
namespace tshape::resize {

// For the constants of an elementwise node, a join or a padding that are a
// function of an old size.
void RepairNumbers(Step& step);

// The same for the numbers that its traits name. An option only raises a doubt.
void RepairOwnNumbers(Step& step);

// Likewise for what one of its regions returns.
void DoubtReturnedNumbers(Step& step, absl::Span<const Value> results);

// For a sum or a product of matrices along an axis that changes.
void DoubtSum(Step& step);

// What the values of the node's results depend on. It has no value.
Track TrackOfResult(const Step& step);

// With integers for the numerator and the denominator.
double ValueOf(const Number& number);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_SIZES_IN_ARITHMETIC_H_
