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

// A value with the structure that all `values` share, each of whose sizes and
// elements is `combine` of theirs. What they do not share (a rank, elements,
// contents) becomes unknown, and a resource whose handle is lost so escapes.
// Where a value or a part is absent, `combine` gets the first one present in
// its place.
Value Zip(absl::Span<const Value> values, DimCombiner combine, Pool& pool);

// A value that is `a` where `condition` holds and `b` elsewhere. If the
// condition is unknown, what differs becomes unknown.
Value Join(Condition condition, const Value& a, const Value& b, Facts& facts,
           Pool& pool);

// `value` with an unknown for all that has a symbol of this index or later.
Value ForgetSymbolsSince(int32_t index, const Value& value, Pool& pool);

}  // namespace tshape

#endif  // SHAPE_INFER_JOIN_H_
