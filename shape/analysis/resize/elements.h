#ifndef SHAPE_ANALYSIS_RESIZE_ELEMENTS_H_
#define SHAPE_ANALYSIS_RESIZE_ELEMENTS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/pool.h"
#include "shape/graph/constant.h"
#include "shape/infer/value.h"

// Reads and writes a constant's elements as real numbers, undoing and applying
// its quantization.
namespace tshape::resize {

// The first `count`; none if they cannot be read.
std::vector<double> NumbersOf(const Constant& constant, int64_t count);

// In the type and with the quantization of `like`. Fails if one does not fit.
absl::StatusOr<std::string> Encode(absl::Span<const double> numbers,
                                   const Constant& like);
absl::StatusOr<std::string> EncodeIntegers(absl::Span<const int64_t> integers,
                                           DataType dtype);

// Fails unless the value is small, and all of its elements are numbers.
absl::StatusOr<std::string> EncodeElements(const Value& value, Pool& pool);

// Whether its elements can be read, and so repeated.
bool IsAtHand(const Constant& constant);
bool RepeatsAlong(const Constant& encoded, int axis);
bool IsOneNumber(const Constant& encoded);

// The bytes of the constant expanded to `shape`. It must be uniform along each
// axis whose size changes.
absl::StatusOr<std::string> Repeat(const Constant& encoded,
                                   absl::Span<const int64_t> shape);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_ELEMENTS_H_
