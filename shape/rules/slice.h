#ifndef SHAPE_RULES_SLICE_H_
#define SHAPE_RULES_SLICE_H_

#include <cstdint>

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"

namespace tshape::rules {

// The sizes of a slice, in which -1 takes the rest of an axis. Requires
// nothing.
Shape SliceSizes(Context& c, const Shape& shape, const Dims& begin,
                 const Dims& sizes);

// Whether such a slice has valid sizes and passes the end of no axis.
Condition EndsWithin(Context& c, const Shape& shape, const Dims& begin,
                     const Dims& sizes);

// The block of `sizes` that starts at `begin`. Requires nothing.
Value Block(Context& c, const Value& input, const Dims& begin,
            const Shape& sizes);

// `input` with `update` written at `begin`, which is moved so that it fits.
Value UpdateSlice(Context& c, const Value& input, const Value& update,
                  const Dims& begin);

// Python's subscripts. Bit i of a mask is about item i of the three lists.
struct Subscripts {
  Dims begin;
  Dims end;
  Dims strides;
  int64_t begin_mask = 0;
  int64_t end_mask = 0;
  int64_t ellipsis_mask = 0;
  int64_t new_axis_mask = 0;
  int64_t shrink_axis_mask = 0;
  // If not, items past the last axis are ignored, an ellipsis takes one axis at
  // least, and a single index is not checked.
  bool is_strict = true;
  // If so, `end` holds a length for each axis, which nothing clamps.
  bool end_is_length = false;
};

Value StridedSlice(Context& c, const Value& input,
                   const Subscripts& subscripts);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_SLICE_H_
