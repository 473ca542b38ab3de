#include "shape/analysis/resize/axes.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/plan.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/print.h"
#include "shape/symbolic/transform.h"

namespace tshape::resize {
namespace {

// A step in each symbol after which every division leaves the same remainder.
int64_t PeriodOf(Dim dim) {
  constexpr int64_t kLongest = 1 << 24;
  if (!dim.is_formula()) return 1;
  int64_t period = 1;
  for (const Dim operand : dim.expr().operands)
    period = std::min(std::lcm(period, PeriodOf(operand)), kLongest);
  if (!IsConstantDivision(dim)) return period;
  const int64_t divisor =
      std::clamp<int64_t>(dim.expr().operands[1].value(), 1, kLongest);
  return std::min(period * divisor, kLongest);
}

}  // namespace

Dim OldProduct(absl::Span<const Factor> factors) {
  Dim product = 1;
  for (const Factor& factor : factors) product *= factor.before;
  return product;
}

Dim Product(absl::Span<const Factor> factors) {
  Dim product = 1;
  for (const Factor& factor : factors) product *= factor.size;
  return product;
}

Sizes ToSizes(const Dims& dims) {
  Sizes sizes;
  sizes.reserve(dims.size());
  for (const Dim dim : dims)
    sizes.push_back(dim.is_constant() ? dim.value() : -1);
  return sizes;
}

Dims ToDims(absl::Span<const int64_t> sizes) {
  Dims dims;
  for (const int64_t size : sizes) dims.Append(size);
  return dims;
}

std::vector<std::string> ToFormulas(const Dims& dims) {
  std::vector<std::string> formulas;
  if (dims.is_constant()) return formulas;
  for (const Dim dim : dims)
    formulas.push_back(IsKnownFromInputs(dim) ? ToString(dim) : "?");
  return formulas;
}

Dim Axes::MakeInput(int input, int axis, int64_t before, Dim requested,
                    bool is_batch) {
  const auto [found, is_new] =
      inputs_.try_emplace({before, requested, is_batch});
  if (!is_new) return found->second;
  const Dim symbol = arena_.Fresh(SymbolKind::kInput, Interval::AtLeast(1));
  variable_numbers_[symbol] = static_cast<int>(variables_.size());
  variables_.push_back({symbol, before, requested, input, axis, is_batch});
  return found->second = Make({{before, symbol, is_batch}});
}

Dim Axes::Make(Factors factors) {
  const Dim before = OldProduct(factors);
  if (std::ranges::all_of(factors, [](const Factor& factor) {
        return factor.size == factor.before && factor.blame.empty();
      })) {
    return before;
  }
  const Dim symbol = arena_.Fresh(SymbolKind::kInput, Interval::AtLeast(1));
  if (factors.size() > 1 && Product(factors) != before &&
      std::ranges::none_of(factors, &Factor::is_batch)) {
    merges_[{before, Product(factors)}] = symbol;
  }
  factors_[symbol] = std::move(factors);
  return symbol;
}

Dim Axes::Derive(int64_t before, Dim lifted, const Blame& blame) {
  const auto merge = merges_.find(std::pair<Dim, Dim>(before, lifted));
  Factors factors =
      merge == merges_.end() ? Factors{{before, lifted}} : *Find(merge->second);
  for (Factor& factor : factors) factor.blame = blame;
  return Make(std::move(factors));
}

const Factors* Axes::Find(Dim dim) const {
  if (!Is(dim, ExprKind::kSymbol)) return nullptr;
  const auto found = factors_.find(dim);
  return found == factors_.end() ? nullptr : &found->second;
}

const Variable* Axes::FindVariable(Dim dim) const {
  const auto found = variable_numbers_.find(dim);
  return found == variable_numbers_.end() ? nullptr
                                          : &variables_[found->second];
}

std::optional<Factors> Axes::FactorsOf(Dim dim, Dim before) const {
  if (const Factors* factors = Find(dim)) return *factors;
  if (!before.is_constant() || !IsKnownFromInputs(dim)) return std::nullopt;
  return Factors{{before.value(), Lifted(dim), false, BlameOf({dim})}};
}

Dim Axes::In(Terms terms, Dim dim) const {
  if (!dim.is_formula()) return dim;
  auto& known = known_[static_cast<int>(terms)];
  if (const auto found = known.find(dim); found != known.end())
    return found->second;
  Dim result = dim;
  if (const Factors* factors = Find(dim)) {
    result = 1;
    for (const Factor& factor : *factors)
      result *= terms == Terms::kOld ? factor.before : In(terms, factor.size);
  } else if (const Variable* variable = FindVariable(dim)) {
    if (terms == Terms::kOld) result = variable->before;
    if (terms == Terms::kRequested ||
        (terms == Terms::kOpen && variable->requested.is_constant())) {
      result = variable->requested;
    }
  } else if (Is(dim, ExprKind::kRatio)) {
    result = Dim::Unknown();
  } else if (!Is(dim, ExprKind::kSymbol)) {
    result = MapOperands(dim, [&](Dim operand) { return In(terms, operand); });
  }
  return known[dim] = result;
}

Dims Axes::In(Terms terms, const Dims& dims) const {
  Dims result = dims;
  for (int i = 0; i < dims.size(); ++i) result.Set(i, In(terms, dims[i]));
  return result;
}

std::string Axes::Show(const Dims& dims) const {
  const Dims requested = In(Terms::kRequested, dims);
  return Bracketed(ToSizes(requested), "-1", ToFormulas(requested));
}

bool Axes::AnyFactor(Dim dim,
                     absl::FunctionRef<bool(const Factor&)> test) const {
  if (!dim.is_formula()) return false;
  if (const Factors* factors = Find(dim))
    return std::ranges::any_of(*factors, test);
  if (const Variable* variable = FindVariable(dim))
    return test({variable->before, dim, variable->is_batch});
  return std::ranges::any_of(dim.expr().operands,
                             [&](Dim part) { return AnyFactor(part, test); });
}

bool Axes::Varies(Dim dim) const {
  return AnyFactor(
      dim, [](const Factor& factor) { return factor.size != factor.before; });
}

bool Axes::Changes(Dim dim) const {
  return AnyFactor(dim, [this](const Factor& factor) {
    return In(Terms::kRequested, factor.size) != factor.before;
  });
}

bool Axes::Changes(absl::Span<const Dim> dims) const {
  return std::ranges::any_of(dims, [this](Dim dim) { return Changes(dim); });
}

bool Axes::HasBatch(Dim dim) const {
  return AnyFactor(dim, [](const Factor& factor) { return factor.is_batch; });
}

std::optional<int> Axes::BatchAxis(absl::Span<const Dim> dims) const {
  for (int axis = 0; axis < dims.size(); ++axis) {
    if (HasBatch(dims[axis])) return axis;
  }
  return std::nullopt;
}

Blame Axes::BlameOf(absl::Span<const Dim> dims) const {
  Blame blame;
  for (const Dim dim : dims) {
    AnyFactor(dim, [&](const Factor& factor) {
      blame.insert(factor.blame.begin(), factor.blame.end());
      return false;
    });
  }
  return blame;
}

Blame Axes::BatchBlame(absl::Span<const Dim> dims) const {
  Blame blame;
  for (const Dim dim : dims) {
    if (HasBatch(dim)) blame.merge(BlameOf({dim}));
  }
  return blame;
}

Axes::Identity Axes::IdentityOf(Dim dim) const {
  // How many items each row of the batch takes in turn; 0 without a batch.
  Dim stride = 0;
  AnyFactor(dim, [&](const Factor& factor) {
    stride = factor.is_batch ? 1 : stride == 0 ? 0 : stride * factor.size;
    return false;
  });
  return {Lifted(dim), stride};
}

Condition Axes::Same(Dim a, Dim b) const {
  if (a == b) return true;
  const std::pair both(IdentityOf(a), IdentityOf(b));
  const auto [known, is_new] = equalities_.try_emplace(both, false);
  if (!is_new) return known->second;
  const Condition same = Eq(both.first.first, both.second.first) &&
                         Eq(both.first.second, both.second.second);
  return known->second = same.is_unknown() ? Condition(false) : same;
}

std::optional<int64_t> Axes::InGeneral(Dim dim) const {
  // Far enough that no small constant in a formula still counts.
  constexpr int64_t kFar = 1000;
  dim = Lifted(dim);
  if (dim.is_constant()) return dim.value();
  const auto [known, is_new] = general_values_.try_emplace(dim);
  if (!is_new) return known->second;
  const int64_t period = PeriodOf(dim);
  return known->second =
             Evaluate(dim, [&](const Symbol& symbol) -> std::optional<int64_t> {
               for (const Dim used : SymbolsOf(dim)) {
                 const Variable* variable = FindVariable(used);
                 if (variable == nullptr || used.expr().symbol != &symbol)
                   continue;
                 const int64_t number = variable - variables_.data();
                 return variable->before +
                        period * (kFar / period + 7 + 4 * number);
               }
               return std::nullopt;
             });
}

bool Axes::RelatesInputs(Condition condition) const {
  std::set<int> inputs;
  for (const Dim symbol : SymbolsOf(Lifted(condition.indicator()))) {
    if (const Variable* variable = FindVariable(symbol))
      inputs.insert(variable->input);
  }
  return inputs.size() > 1;
}

bool Axes::IsPlausible(Condition condition) const {
  const Dim lifted = Lifted(condition.indicator());
  if (Is(lifted, ExprKind::kIsNonNegative) || InGeneral(lifted) != 0)
    return true;
  const Condition requested = In(Terms::kRequested, condition);
  // A size that the user has set is no formula of the old ones.
  return (requested.is_true() && Old(lifted) == 0) ||
         (!requested.is_false() && RelatesInputs(condition));
}

}  // namespace tshape::resize
