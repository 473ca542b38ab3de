#include "shape/rules/forward.h"

#include <vector>

#include "shape/infer/context.h"
#include "shape/infer/value.h"

namespace tshape::rules {

void Forward(Context& c) {
  for (int port = 0; port < c.output_count(); ++port)
    c.Set(port, c.input(port));
}

void Tuple(Context& c) {
  std::vector<Value> parts(c.input_count());
  for (int index = 0; index < c.input_count(); ++index)
    parts[index] = c.input(index);
  c.Set(0, c.Container(parts));
}

}  // namespace tshape::rules
