#ifndef SHAPE_RULES_REARRANGE_H_
#define SHAPE_RULES_REARRANGE_H_

#include "absl/functional/function_ref.h"
#include "shape/core/data_type.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"

// How operators that only move elements carry them, whatever their type.
namespace tshape::rules {

// A tensor of `shape` whose elements come from `source`. For each of them,
// `locate` gets its index, all integers, and turns that into an index of
// `source`, which may have another rank. One that is out of range or no integer
// gives an unknown element. `locate` is not called unless both tensors are
// small.
Value Rearrange(Context& c, const Value& source, const Shape& shape,
                absl::FunctionRef<void(Dims& index)> locate);

// Likewise from several tensors: `locate` also returns the one to read, which
// must outlive the call.
Value Assemble(Context& c, DataType dtype, const Shape& shape,
               absl::FunctionRef<const Value*(Dims& index)> locate);

// Rearrange for a result that, unless it is empty, holds every element of
// `source` and no other, and so has the same extremes.
Value RearrangeAll(Context& c, const Value& source, const Shape& shape,
                   absl::FunctionRef<void(Dims& index)> locate);

// The place of `index` in row-major order; unknown if it is out of range or no
// integer.
Dim FlatIndex(const Dims& index, const Shape& shape);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_REARRANGE_H_
