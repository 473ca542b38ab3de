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
  // Counts something for a node that has been inferred. `result` is the shape
  // of its first output. Returns an unknown if it cannot tell.
  using Count = Dim (*)(Context& c, const Shape& result);
  static constexpr int kNoInput = -1;

  // A copy of these traits, with the inputs at `positions` as its `settings`.
  constexpr CostTraits WithSettings(auto... positions) const {
    CostTraits traits = *this;
    traits.settings = ((uint32_t{1} << positions) | ...);
    return traits;
  }

  // Its multiply-adds. Null if it makes none.
  Count macs = nullptr;
  // If not empty, the reason why the operator's multiply-adds cannot be
  // counted.
  absl::string_view uncounted = {};
  // How often the operator runs the function that it calls.
  Count calls = nullptr;
  // For an operator whose output is the first argument of a call: how often
  // that call runs. ONNX's Scan is read as such a pair.
  Count next_calls = nullptr;

  // One bit for each input that holds no parameters even if it is a constant,
  // such as the scales of a quantized weight.
  uint32_t settings = 0;
  // Whether wide integers are weights for it, as they are for every operator
  // with multiply-adds. Elsewhere they are sizes and indices.
  bool takes_integer_weights = false;
  // The number of weights, if no input's shape gives it. Either several weights
  // are packed into each element of the input `packed`, or there is no such
  // input and the weights are in attributes.
  Count weights = nullptr;
  int packed = kNoInput;
};

}  // namespace tshape

#endif  // SHAPE_GRAPH_COST_TRAITS_H_
