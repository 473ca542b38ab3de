#include "shape/symbolic/cases.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "shape/core/limits.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

uint64_t SymbolBits(Condition formula) {
  return formula.indicator().expr().symbol_bits;
}

// Simplifies each comparison. Facts would call a whole "or" true once it is
// assumed, and so hide its cases.
Dim SimplifyCases(Dim indicator, Facts& facts) {
  if (!Is(indicator, ExprKind::kAny) && !Is(indicator, ExprKind::kAll))
    return facts.Simplify(indicator);
  return MapOperands(indicator,
                     [&](Dim part) { return SimplifyCases(part, facts); });
}

// Assumes each condition that is not an "or", and returns the smallest "or"
// that is left. Returns 1 if none is left, and 0 if a condition cannot hold.
Dim Propagate(const std::vector<Condition>& conditions, Facts& facts) {
  Dim smallest = 1;
  bool has_learned = true;
  for (int round = 0; has_learned && round < limits::kSolverRounds; ++round) {
    smallest = 1;
    has_learned = false;
    for (const Condition condition : conditions) {
      const Dim left = SimplifyCases(condition.indicator(), facts);
      if (left == 0) return 0;
      if (left.is_unknown()) continue;
      for (const Dim part : ConjunctsOf(left)) {
        if (!Is(part, ExprKind::kAny)) {
          facts.Assume(Condition::FromIndicator(part));
          has_learned = true;
        } else if (smallest == 1 || part.expr().size < smallest.expr().size) {
          smallest = part;
        }
      }
    }
  }
  return smallest;
}

}  // namespace

bool HasFewSymbols(Condition condition) {
  return condition.indicator().is_formula() &&
         std::popcount(condition.indicator().expr().symbol_bits) <=
             limits::kCaseSymbols;
}

bool Refutes(Facts& facts, std::vector<Condition> conditions, int& budget) {
  if (budget == 0) return false;
  --budget;
  const Facts::Scope scope(facts);
  const Dim choice = Propagate(conditions, facts);
  if (choice.is_constant()) return choice == 0;
  for (const Dim part : CasesOf(choice)) {
    const Condition taken = Condition::FromIndicator(part);
    conditions.insert(conditions.begin(), taken);
    if (!Refutes(facts, conditions, budget)) return false;
    conditions.front() = !taken;
  }
  return true;
}

std::vector<Condition> CaseNarrower::Add(Condition condition, Facts& facts) {
  std::vector<Condition> narrowed;
  if (!HasFewSymbols(condition) || budget_ == 0 ||
      (recent_.empty() && !IsChoiceOfEqualities(condition)))
    return narrowed;
  if (recent_.size() == limits::kRecentConditions)
    recent_.erase(recent_.begin());
  recent_.push_back(condition);
  for (Condition& choice : recent_) {
    if (choice == condition || !IsChoiceOfEqualities(choice) ||
        (SymbolBits(choice) & SymbolBits(condition)) == 0)
      continue;
    const Condition left = Narrow(choice, facts);
    if (left == choice || !left.indicator().is_formula()) continue;
    facts.Assume(left);
    narrowed.push_back(choice = left);
  }
  return narrowed;
}

Condition CaseNarrower::Narrow(Condition choice, Facts& facts) {
  const Dim whole = choice.indicator();
  if (SimplifyCases(whole, facts) == 1) return choice;
  // Try to drop the cases on a single symbol first, as those are the likelier
  // to be redundant.
  std::vector<Dim> cases(CasesOf(whole).begin(), CasesOf(whole).end());
  std::ranges::stable_sort(cases, {}, HasSeveralSymbols);
  for (const Dim doubted : cases) {
    Condition others = false;
    const Dim present = choice.indicator();
    for (const Dim part : CasesOf(present)) {
      if (part != doubted) others = others || Condition::FromIndicator(part);
    }
    std::vector<Condition> only_this = {Condition::FromIndicator(doubted),
                                        !others};
    for (const Condition other : recent_) {
      if ((SymbolBits(other) & SymbolBits(Condition::FromIndicator(whole))) !=
          0)
        only_this.push_back(other);
    }
    const int allowed = std::min(budget_, limits::kCases);
    int left = allowed;
    if (!others.is_false() && Refutes(facts, std::move(only_this), left))
      choice = others;
    budget_ -= allowed - left;
  }
  return choice;
}

}  // namespace tshape
