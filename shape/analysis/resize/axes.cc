#include "shape/analysis/resize/axes.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/search.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/transform.h"

namespace tshape::resize {

Dim Product(absl::Span<const Factor> factors, int64_t Factor::* which) {
  Dim product = 1;
  for (const Factor& factor : factors) product *= factor.*which;
  return product;
}

Sizes ToSizes(absl::Span<const Dim> dims) {
  Sizes sizes;
  for (const Dim dim : dims)
    sizes.push_back(dim.is_constant() ? dim.value() : -1);
  return sizes;
}

Dim Axes::Make(Factors factors) {
  const Dim after = Product(factors, &Factor::after);
  if (std::ranges::all_of(factors, [](const Factor& factor) {
        return factor.before == factor.after && factor.blame.empty();
      })) {
    return after;
  }
  const Dim symbol = arena_.Fresh(SymbolKind::kInput, Interval::AtLeast(1));
  const Dim before = Product(factors, &Factor::before);
  if (factors.size() > 1 && before != after &&
      std::ranges::none_of(factors, &Factor::is_batch)) {
    merges_[{before, after}] = symbol;
  }
  factors_[symbol.expr().symbol->index] = std::move(factors);
  return symbol;
}

Dim Axes::Derive(int64_t before, int64_t after, const Blame& blame) {
  const auto merge = merges_.find(std::pair<Dim, Dim>(before, after));
  Factors factors =
      merge == merges_.end() ? Factors{{before, after}} : *Find(merge->second);
  for (Factor& factor : factors) factor.blame = blame;
  return Make(std::move(factors));
}

const Factors* Axes::Find(Dim dim) const {
  if (!Is(dim, ExprKind::kSymbol)) return nullptr;
  const auto found = factors_.find(dim.expr().symbol->index);
  return found == factors_.end() ? nullptr : &found->second;
}

std::optional<Factors> Axes::FactorsOf(Dim dim, Dim before) const {
  if (const Factors* factors = Find(dim)) return *factors;
  const Dim after = After(dim);
  if (!before.is_constant() || !after.is_constant()) return std::nullopt;
  return Factors{{before.value(), after.value(), false, BlameOf(dim)}};
}

Dim Axes::Value(Dim dim, int64_t Factor::* which) const {
  if (!dim.is_formula()) return dim;
  return Dim::OrUnknown(
      Evaluate(dim, [&](const Symbol& symbol) -> std::optional<int64_t> {
        const auto found = factors_.find(symbol.index);
        if (found == factors_.end()) return std::nullopt;
        const Dim product = Product(found->second, which);
        if (!product.is_constant()) return std::nullopt;
        return product.value();
      }));
}

Sizes Axes::After(absl::Span<const Dim> dims) const {
  std::vector<Dim> after;
  for (const Dim dim : dims) after.push_back(After(dim));
  return ToSizes(after);
}

void Axes::ForEachFactor(Dim dim,
                         absl::FunctionRef<void(const Factor&)> visit) const {
  if (const Factors* factors = Find(dim)) {
    std::ranges::for_each(*factors, visit);
  } else if (dim.is_formula()) {
    for (const Dim operand : dim.expr().operands) ForEachFactor(operand, visit);
  }
}

bool Axes::Changes(Dim dim) const {
  bool changes = false;
  ForEachFactor(dim, [&](const Factor& factor) {
    changes |= factor.before != factor.after;
  });
  return changes;
}

bool Axes::Changes(absl::Span<const Dim> dims) const {
  return std::ranges::any_of(dims, [this](Dim dim) { return Changes(dim); });
}

bool Axes::HasBatch(Dim dim) const {
  bool has_batch = false;
  ForEachFactor(dim,
                [&](const Factor& factor) { has_batch |= factor.is_batch; });
  return has_batch;
}

std::optional<int> Axes::BatchAxis(absl::Span<const Dim> dims) const {
  for (int axis = 0; axis < dims.size(); ++axis) {
    if (HasBatch(dims[axis])) return axis;
  }
  return std::nullopt;
}

Blame Axes::BlameOf(Dim dim) const {
  Blame blame;
  ForEachFactor(dim, [&](const Factor& factor) {
    blame.insert(factor.blame.begin(), factor.blame.end());
  });
  return blame;
}

Blame Axes::BlameOf(absl::Span<const Dim> dims) const {
  Blame blame;
  for (const Dim dim : dims) blame.merge(BlameOf(dim));
  return blame;
}

Blame Axes::BatchBlame(absl::Span<const Dim> dims) const {
  Blame blame;
  for (const Dim dim : dims) {
    if (HasBatch(dim)) blame.merge(BlameOf(dim));
  }
  return blame;
}

int64_t Axes::BatchStride(Dim dim) const {
  Dim stride = 0;
  ForEachFactor(dim, [&](const Factor& factor) {
    stride = factor.is_batch ? 1 : stride * factor.after;
  });
  return stride.value();
}

bool Axes::Agree(Dim a, Dim b) const {
  return a == b || (After(a) == After(b) && After(a).is_constant() &&
                    BatchStride(a) == BatchStride(b));
}

}  // namespace tshape::resize
