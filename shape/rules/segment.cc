#include "shape/rules/segment.h"

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/rules/indices.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

void RequireSorted(Context& c, const Value& ids) {
  Dim previous = 0;
  for (const Dim id : c.Elements(ids).value_or(Dims())) {
    if (id.is_unknown()) continue;
    c.Require(Ge(id, previous),
              "segment ids must rise from 0, but fall from $0 to $1", previous,
              id);
    previous = id;
  }
}

Shape UnsortedSegments(Context& c, const Shape& data, const Value& ids,
                       Dim count) {
  c.NonNegative(count, "the number of segments");
  const Shape slice = AfterPrefix(c, data, ids.shape());
  RequireBelow(c, ids, count, IsEmpty(data));
  return Shape{count} + slice;
}

}  // namespace tshape::rules
