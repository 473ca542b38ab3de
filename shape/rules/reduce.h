#ifndef SHAPE_RULES_REDUCE_H_
#define SHAPE_RULES_REDUCE_H_

#include <cstdint>

#include "shape/core/data_type.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

// How the elements along an axis become one.
enum class Reducer : uint8_t {
  kSum,
  kProduct,
  kMin,
  kMax,
  kMean,
  kAll,
  kAny,
  kOther,  // The elements are not followed.
};

// The element that `terms` become.
Dim Reduced(Context& c, Reducer reducer, DataType dtype, const Dims& terms);

struct ReduceOptions {
  bool keep_dims = false;
  bool allows_repeated_axes = false;
  // An axis that is out of range gets a warning, and no error.
  bool allows_stray_axes = false;
};

// `axes` is an integer tensor of any rank.
Value Reduce(Context& c, Reducer reducer, const Value& x, const Value& axes,
             ReduceOptions options);

// The shape of an index along `axis`, such as that of the greatest element.
Shape WithoutAxis(Context& c, const Shape& shape, Dim axis);

// A whole rule: normalises input 0 along its last axis.
void Softmax(Context& c);

struct ScanOptions {
  bool exclusive = false;
  bool reverse = false;
};

// Running sums or products.
Value Scan(Context& c, Reducer reducer, const Value& x, Dim axis,
           ScanOptions options);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_REDUCE_H_
