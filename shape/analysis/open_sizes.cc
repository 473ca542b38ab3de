#include "shape/analysis/open_sizes.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "shape/analysis/size_values.h"
#include "shape/core/hash_table.h"
#include "shape/graph/graph.h"
#include "shape/graph/lookup.h"
#include "shape/infer/context.h"
#include "shape/infer/engine.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

// Gives each input with its declared shape, if that has the same rank.
void ForEachInput(
    const Inference& inference,
    absl::FunctionRef<void(const PortInfo&, const Shape&)> visit) {
  const Function& entry = inference.graph->entry();
  // What a file stores for any other tensor is a cache.
  const std::vector<bool> is_input = MaskOf(entry.parameters, entry);
  for (const PortInfo& input : inference.inputs) {
    const Shape declared = ToShape(entry.tensors[input.tensor].declared);
    visit(input, is_input[input.tensor] && declared.rank() == input.shape.rank()
                     ? declared
                     : Shape::Unranked());
  }
}

bool HasBatch(const PortInfo& input, const Shape& declared) {
  return input.shape.rank() >= 2 && input.elements.empty() &&
         input.shape != declared &&
         (input.shape[0] != declared[0] || declared[0] == 1);
}

}  // namespace

std::vector<Dim> InputSymbols(const Inference& inference) {
  std::vector<Dim> symbols;
  HashSet<Dim> seen;
  for (const PortInfo& input : inference.inputs) {
    for (const Dims* dims : {&input.shape, &input.elements}) {
      for (const Dim dim : *dims) {
        for (const Dim symbol : SymbolsOf(dim)) {
          if (seen.insert(symbol).second) symbols.push_back(symbol);
        }
      }
    }
  }
  return symbols;
}

std::optional<std::vector<Dim>> BatchesOf(const Inference& inference) {
  std::vector<Dim> batches;
  bool is_open = false;
  ForEachInput(inference, [&](const PortInfo& input, const Shape& declared) {
    is_open |= input.shape != declared;
    if (HasBatch(input, declared)) batches.push_back(input.shape[0]);
  });
  if (!is_open) return std::nullopt;
  return batches;
}

std::vector<Size> SizesInFile(const Inference& inference) {
  std::vector<Size> sizes;
  ForEachInput(inference, [&](const PortInfo& input, const Shape& declared) {
    for (int axis = 0; axis < declared.size(); ++axis) {
      if (declared[axis].is_constant() && IsInputSymbol(input.shape[axis]))
        sizes.push_back({input.shape[axis], declared[axis].value()});
    }
  });
  return sizes;
}

std::optional<Question> WithOpenSymbols(const Inference& inference) {
  Question question;
  HashMap<std::pair<Dim, int>, Dim> symbols;
  bool differs = false;
  ForEachInput(inference, [&](const PortInfo& input, const Shape& declared) {
    Feed feed = {.tensor = input.tensor,
                 .name = input.name,
                 .shape = input.shape,
                 .dtype = input.dtype};
    if (!input.elements.empty() && input.elements.is_constant())
      feed.elements = input.elements;
    for (int axis = 0; axis < input.shape.size(); ++axis) {
      const Dim size = input.shape[axis];
      const bool stays =
          size == 0 || !input.elements.empty() ||
          (size == declared[axis] && (axis != 0 || !HasBatch(input, declared)));
      if (stays && size.is_constant()) continue;
      differs |= !IsInputSymbol(size);
      Dim& symbol = symbols[{size, size.is_constant() ? axis : 0}];
      if (!symbol.is_formula())
        symbol = question.arena->Named(absl::StrCat("size", symbols.size()));
      feed.shape.Set(axis, symbol);
    }
    question.feeds.push_back(std::move(feed));
  });
  if (!differs) return std::nullopt;
  return question;
}

}  // namespace tshape
