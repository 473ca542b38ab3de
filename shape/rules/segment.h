#ifndef SHAPE_RULES_SEGMENT_H_
#define SHAPE_RULES_SEGMENT_H_

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/rules/reduce.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

// Requires that the ids that are known start at 0 or later and never fall.
void RequireSorted(Context& c, const Value& ids);

// [count] + data[ids.rank:]. Negative ids are dropped. The elements of a
// vector are followed, since a lowered Einsum multiplies its sizes so.
Value UnsortedSegments(Context& c, Reducer reducer, const Value& data,
                       const Value& ids, Dim count);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_SEGMENT_H_
