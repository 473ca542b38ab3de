#ifndef SHAPE_ANALYSIS_EXPLAIN_SYMBOLS_H_
#define SHAPE_ANALYSIS_EXPLAIN_SYMBOLS_H_

#include <optional>

#include "shape/analysis/explain/answers.h"
#include "shape/analysis/explain/calls.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/graph/graph.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

// Helpers that find where the symbols in an inference's formulas come from.
namespace tshape::explain {

// Whether a report shows it as unknown.
bool IsOpaque(Dim dim);

// Whether the node's inputs are computed in a few steps from constants and
// input sizes alone, as when a size is scaled by a float.
bool ComesFromSizes(const Call* call, const Node& node);

// Visits the axes and the elements that are formulas.
template <typename Visit>
void ForEachFormula(const Call* call, TensorId tensor, Visit visit) {
  if (tensor == kOmittedTensor) return;
  const Value& value = call->frame->values[tensor];
  for (int axis = 0; axis < value.rank; ++axis) {
    if (value.sizes[axis].is_formula())
      visit(Slot{call, tensor, {Part::Kind::kAxis, axis}}, value.sizes[axis]);
  }
  if (value.elements == nullptr || !IsInteger(value.dtype)) return;
  for (int k = 0; k < value.SmallCount().value_or(0); ++k) {
    if (value.elements[k].is_formula())
      visit(Slot{call, tensor, {Part::Kind::kElement, k}}, value.elements[k]);
  }
}

// Finds the tensor in which each symbol first appears. The first Find() reads
// every frame.
class Births {
 public:
  explicit Births(Calls& calls) : calls_(calls) {}

  std::optional<Slot> Find(Dim symbol);

 private:
  Calls& calls_;
  std::optional<HashMap<Dim, Slot>> births_;
};

}  // namespace tshape::explain

#endif  // SHAPE_ANALYSIS_EXPLAIN_SYMBOLS_H_
