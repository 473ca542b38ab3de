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
  // It changed after it was read, so the pass must be repeated.
  bool is_stale = false;
};

// Makes the contents unknown of every resource that `value` refers to. Call it
// when a handle reaches code that inference cannot follow.
inline void Escape(const Value& value) {
  if (value.contents == nullptr) return;
  for (const Value& part : value.parts()) Escape(part);
  // The value of a TensorFlow 1 variable also refers to its resource, but is
  // not a handle: code that gets it cannot change the variable.
  Resource* resource = value.contents->resource;
  if (resource == nullptr || resource->escaped) return;
  if (value.dtype != DataType::kResource && value.dtype != DataType::kString)
    return;
  resource->escaped = true;
  resource->is_stale |= resource->was_read;
}

}  // namespace tshape

#endif  // SHAPE_INFER_RESOURCE_H_
