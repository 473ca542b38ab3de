#ifndef SHAPE_INFER_JOIN_H_
#define SHAPE_INFER_JOIN_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "shape/core/pool.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/facts.h"

namespace tshape {

// What a Dim of a Value stands for.
enum class Role : uint8_t { kSize, kInteger, kBool, kFloat };

using DimCombiner = absl::FunctionRef<Dim(Role, absl::Span<const Dim>)>;

// Combines `values` position by position: each size and element of the result
// is `combine` of the sizes or elements at that position. If the values differ
// in rank, in number of elements or in contents, that part of the result is
// unknown, and any resource whose handle is lost that way escapes. An absent
// value or part is replaced by the first one that is present.
Value Zip(absl::Span<const Value> values, DimCombiner combine, Pool& pool);

// A value that is `a` where `condition` holds and `b` elsewhere. If the
// condition is unknown, what differs becomes unknown.
Value Join(Condition condition, const Value& a, const Value& b, Facts& facts,
           Pool& pool);

// `value`, with an unknown in place of each size or element that uses a symbol
// whose index is `index` or more.
Value ForgetSymbolsSince(int32_t index, const Value& value, Pool& pool);

}  // namespace tshape

#endif  // SHAPE_INFER_JOIN_H_
