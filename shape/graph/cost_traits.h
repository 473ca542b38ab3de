#ifndef SHAPE_GRAPH_COST_TRAITS_H_
#define SHAPE_GRAPH_COST_TRAITS_H_

#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/symbolic/dim.h"

namespace tshape {

class Context;
class Shape;

// What `cost` knows of an operator.
struct CostTraits {
  // Reads a node that has been inferred, whose first output is `result`. Gives
  // an unknown where it cannot tell.
  using Count = Dim (*)(Context& c, const Shape& result);
  static constexpr int kNoInput = -1;

  // The same, for an operator whose inputs at these positions are settings.
  constexpr CostTraits WithSettings(auto... positions) const {
    CostTraits traits = *this;
    traits.settings = ((uint32_t{1} << positions) | ...);
    return traits;
  }

  // Its multiply-adds. Null if it makes none.
  Count macs = nullptr;
  // Unless it is empty, it makes some that cannot be counted, for this reason.
  absl::string_view uncounted = {};
  // How often it runs its function.
  Count calls = nullptr;
  // How often the call runs that takes its outputs as arguments.
  Count next_calls = nullptr;

  // One bit for each input that holds no parameters even if it is a constant,
  // such as the scales of a quantized weight.
  uint32_t settings = 0;
  // Whether wide integers are weights for it, as they are for every operator
  // with multiply-adds. Elsewhere they are sizes and indices.
  bool takes_integer_weights = false;
  // The number of its weights, if no input's shape gives that: several share an
  // element of the input `packed`, or without one they are in attributes.
  Count weights = nullptr;
  int packed = kNoInput;
};

}  // namespace tshape

#endif  // SHAPE_GRAPH_COST_TRAITS_H_
