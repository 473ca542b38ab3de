#ifndef SHAPE_INFER_RESOURCE_H_
#define SHAPE_INFER_RESOURCE_H_

#include <vector>

#include "shape/infer/value.h"

namespace tshape {

// State behind a handle: a variable, a table, a stack. Operators may reach it
// in any order, so each part is the join of all that is ever stored there.
struct Resource {
  std::vector<Value> parts;
  // Code that inference cannot see may have changed it.
  bool escaped = false;

  // In the present pass over the model:
  bool was_read = false;
  // A read saw less than is now known, so the pass must be repeated.
  bool is_stale = false;
};

// Gives up on every resource that `value` refers to.
inline void Escape(const Value& value) {
  if (value.contents == nullptr) return;
  for (const Value& part : value.parts()) Escape(part);
  // A TensorFlow 1 variable also passes for its value, through which nothing
  // can change it.
  Resource* resource = value.contents->resource;
  if (resource == nullptr || resource->escaped) return;
  if (value.dtype != DataType::kResource && value.dtype != DataType::kString)
    return;
  resource->escaped = true;
  resource->is_stale |= resource->was_read;
}

}  // namespace tshape

#endif  // SHAPE_INFER_RESOURCE_H_
