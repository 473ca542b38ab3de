#include "shape/analysis/resize/witnesses.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "shape/core/hash_table.h"
#include "shape/graph/graph.h"
#include "shape/infer/context.h"
#include "shape/infer/findings.h"
#include "shape/infer/frame.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/transform.h"

namespace tshape::resize {
namespace {

const Tensor& Input(const Graph& graph, size_t i) {
  return graph.entry().tensors[graph.entry().parameters[i]];
}

bool IsBatch(const Inference& witness, Dim size) {
  const Dim symbol = witness.facts->Simplify(size);
  if (!symbol.is_formula()) return false;
  const auto count_in = [&](const Value& value) {
    return std::ranges::count_if(value.dims(), [&](Dim one) {
      return Occurs(symbol, witness.facts->Simplify(one));
    });
  };
  const Frame& entry = *witness.entry;
  return std::ranges::all_of(
             entry.function->results,
             [&](TensorId id) { return count_in(entry.values[id]) == 1; }) &&
         std::ranges::none_of(entry.values, [&](const Value& value) {
           return count_in(value) > 1;
         });
}

}  // namespace

Shapes StoredSizes(const Graph& graph, const Shapes& wanted) {
  Shapes all;
  for (size_t i = 0; i < wanted.size(); ++i) {
    const Tensor& input = Input(graph, i);
    all.push_back(
        input.declared.ranked
            ? ToShape({true, input.stored.empty() ? input.declared.sizes
                                                  : input.stored})
            : Shape::Filled(wanted[i].size()));
  }
  return all;
}

void AddPinnedSizes(const Inference& open, const Shapes& symbols,
                    Shapes& start) {
  for (size_t i = 0; i < start.size() && !open.has_errors(); ++i) {
    for (int axis = 0; axis < start[i].size(); ++axis) {
      const Dim only = open.facts->Simplify(symbols[i][axis]);
      if (only.is_constant()) start[i].Set(axis, only);
    }
  }
}

// A size that the file leaves open was never folded, and the 1 that is stored
// for it may not even run. But many files leave a batch open that their
// constants do fix.
std::vector<Shapes> ListWitnesses(const Graph& graph, const Shapes& start,
                                  const Shapes& wanted, bool keeps_sizes) {
  enum Open : uint8_t { kButBatch, kAll, kNone };
  std::vector<Shapes> all;
  for (const Open open :
       {keeps_sizes ? kAll : kButBatch, kButBatch, kAll, kNone}) {
    Shapes inputs = start;
    for (size_t i = 0; i < wanted.size(); ++i) {
      const Tensor& input = Input(graph, i);
      Shape& sizes = inputs[i];
      for (int axis = 0; axis < sizes.size(); ++axis) {
        const bool is_taken = open == kAll || (open == kButBatch &&
                                               (axis > 0 || sizes.size() == 1));
        if (sizes[axis].is_unknown() || (is_taken && !input.stored.empty() &&
                                         input.declared.sizes[axis] < 0))
          sizes.Set(axis, wanted[i][axis]);
      }
    }
    if (std::ranges::count(all, inputs) == 0) all.push_back(std::move(inputs));
  }
  return all;
}

bool IsCredible(const Inference& witness, const Shapes& start,
                const Shapes& sizes) {
  bool is_stored = true;
  for (size_t i = 0; i < sizes.size(); ++i) {
    for (int axis = 0; axis < start[i].size(); ++axis)
      is_stored &=
          start[i][axis].is_unknown() || start[i][axis] == sizes[i][axis];
  }
  if (is_stored) return true;
  const Function& entry = *witness.entry->function;
  for (size_t id = 0; id < entry.tensors.size(); ++id) {
    const Shape declared = ToShape(entry.tensors[id].declared);
    const Shape actual = witness.entry->values[id].shape();
    for (int axis = 0; axis < declared.size(); ++axis) {
      if (declared[axis].is_constant() && declared[axis] != actual[axis])
        return false;
    }
  }
  return std::ranges::all_of(
      witness.findings.diagnostics,
      [](const Diagnostic& diagnostic) { return diagnostic.node.empty(); });
}

Shapes WithOneRow(const Inference& witness, Shapes sizes) {
  HashMap<Dim, bool> is_batch;
  for (Shape& shape : sizes) {
    if (shape.size() < 2 || !IsInputSymbol(shape[0])) continue;
    const auto [known, is_new] = is_batch.try_emplace(shape[0]);
    if (is_new) known->second = IsBatch(witness, shape[0]);
    if (known->second) shape.Set(0, 1);
  }
  return sizes;
}

}  // namespace tshape::resize
