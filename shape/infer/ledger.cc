#include "shape/infer/ledger.h"

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "shape/infer/findings.h"
#include "shape/infer/message.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/polynomial.h"
#include "shape/symbolic/print.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

bool CanBeShown(Condition condition) {
  const Dim indicator = condition.indicator();
  return indicator.is_constant() ||
         (indicator.is_formula() && !indicator.expr().has_opaque_symbol);
}

// The reason to give for the gap that is left when `condition` cannot be shown
// as a constraint.
Gap::Reason ReasonBehind(Condition condition) {
  const bool is_of_data =
      !condition.is_unknown() &&
      std::ranges::all_of(SymbolsOf(condition.indicator()), [](Dim symbol) {
        return symbol.expr().symbol->is_free_data;
      });
  return is_of_data ? Gap::Reason::kData : Gap::Reason::kUnfollowed;
}

// Whether `dim` is simple enough to show as an input's size: `n`, `2*n`,
// `past + n + 1`.
bool IsSumOfInputSymbols(Dim dim) {
  const Polynomial sum(dim);
  return dim.is_formula() && sum.constant() >= 0 &&
         std::ranges::all_of(sum.terms(), [](const Term& term) {
           return term.coefficient > 0 && IsInputSymbol(term.monomial);
         });
}

}  // namespace

bool Ledger::Require(Condition condition) {
  condition = facts_.Simplify(condition);
  if (condition.indicator().is_constant()) return condition.is_true();
  ++scopes_.back().requirements;
  if (!scopes_.back().silent) {
    const Dim readable = facts_.Readable(condition).indicator();
    if (readable == 0) return false;
    for (const Dim part : ConjunctsOf(readable)) {
      // An earlier part may have tied a symbol of this one.
      if (!is_certain() || !Is(part, ExprKind::kIsZero) ||
          !TryTie(facts_.Readable(part.expr().operands[0]), true))
        Record(Condition::FromIndicator(part));
    }
  }
  facts_.Assume(condition);
  if (!is_certain()) return true;
  for (const Condition choice : narrower_.Add(condition, facts_))
    RecordNarrowed(facts_.Tidy(choice));
  return true;
}

// Records an "or" that has lost some of its cases, under the name of the node
// that required the original "or".
void Ledger::RecordNarrowed(Condition choice) {
  if (!choice.indicator().is_formula() || !CanBeShown(choice) ||
      !recorded_.insert(choice.indicator()).second)
    return;
  std::vector<Constraint>& all = findings_.constraints;
  const auto wider = std::ranges::find_if(all, [&](const Constraint& earlier) {
    return IsChoiceOfEqualities(earlier.condition) &&
           (earlier.condition || choice) == earlier.condition;
  });
  all.push_back({choice, wider == all.end() ? site_.NodePath() : wider->node});
}

bool Ledger::TryTie(Dim difference, bool is_required) {
  if (!may_tie_ || !HasSeveralSymbols(difference)) return false;
  const Polynomial sum(difference);
  if (std::ranges::any_of(sum.terms(), [this](const Term& term) {
        return !IsInputSymbol(term.monomial) || tied_.contains(term.monomial);
      }))
    return false;
  // Prefer to replace the symbol that was made later.
  for (const Term& term : std::views::reverse(sum.terms())) {
    const Dim value = term.monomial - difference * term.coefficient;
    if (!IsSumOfInputSymbols(value) || Occurs(term.monomial, value) ||
        !may_tie_(term.monomial, value))
      continue;
    const Interval range = RangeOf(term.monomial);
    if (!Require(Ge(value, range.min) &&
                 (range.has_max() ? Le(value, range.max) : true)))
      return false;
    facts_.Define(term.monomial, value);
    tied_.insert(term.monomial);
    findings_.ties.push_back({term.monomial, value, is_required});
    return true;
  }
  return false;
}

void Ledger::Meet(Dim a, Dim b) {
  if (!is_certain() || (!a.is_formula() && !b.is_formula()) ||
      !met_.emplace(a, b).second)
    return;
  a = facts_.Readable(a);
  b = facts_.Readable(b);
  if (a == 1 || b == 1 || !facts_.Simplify(Eq(a, b)).indicator().is_formula())
    return;
  const bool a_stretches = !facts_.Proves(Ne(a, 1));
  const bool b_stretches = !facts_.Proves(Ne(b, 1));
  if (!a_stretches && !b_stretches) return;
  // A tie ignores the runs in which one side is 1 and broadcasts. That is
  // acceptable only if that side is an input's own size, not a computed one.
  if ((!a_stretches || IsInputSymbol(a)) &&
      (!b_stretches || IsInputSymbol(b)) && TryTie(a - b, false))
    return;
  NoteUsuallyEqual(a, b);
}

void Ledger::NoteUsuallyEqual(Dim a, Dim b) {
  if (is_certain() && (a.is_formula() || b.is_formula()) &&
      IsKnownFromInputs(a) && IsKnownFromInputs(b))
    findings_.meetings.push_back({a, b, site_.NodePath()});
}

void Ledger::NoteImage(absl::Span<const Dim> sizes) {
  const uint64_t before = symbols_in_images_;
  for (const Dim size : sizes) {
    if (size.is_formula()) symbols_in_images_ |= size.expr().symbol_bits;
  }
  if (symbols_in_images_ != before)
    findings_.images.emplace_back(sizes.begin(), sizes.end());
}

void Ledger::Record(Condition condition) {
  if (!is_certain()) {
    condition = Condition::FromIndicator(
        DefinedEverywhere((!scopes_.back().guard || condition).indicator()));
  }
  if (!CanBeShown(condition)) {
    MarkIncomplete(ReasonBehind(condition));
  } else if (!condition.is_true() &&
             recorded_.insert(condition.indicator()).second) {
    findings_.constraints.push_back({condition, site_.NodePath()});
  }
}

void Ledger::Fail(const Message& message, bool may_be_removed) {
  Scope& scope = scopes_.back();
  ++scope.failures;
  if (scope.silent) return;
  std::string text = message.Format(facts_);
  if (const std::string operands = site_.Operands(); !operands.empty()) {
    absl::StrAppend(&text, " (inputs: ", operands, ")");
  }
  if (is_certain())
    return Report(Severity::kError, std::move(text), may_be_removed);
  Report(Severity::kWarning,
         absl::StrCat("fails if it runs",
                      CanBeShown(scope.guard)
                          ? ", as it does when " + ToString(scope.guard)
                          : "",
                      ": ", text));
}

void Ledger::Warn(const Message& message) {
  if (scopes_.back().silent) return;
  std::string text = message.Format(facts_);
  if (warned_.insert(text).second) Report(Severity::kWarning, std::move(text));
}

void Ledger::Report(Severity severity, std::string message,
                    bool may_be_removed) {
  findings_.diagnostics.push_back({severity, site_.NodePath(),
                                   std::string(site_.OpName()),
                                   std::move(message), may_be_removed});
}

void Ledger::MarkIncomplete(Gap::Reason reason, Condition unless) {
  ++scopes_.back().gaps;
  if (scopes_.back().silent) return;
  findings_.MarkIncomplete([&] {
    return Gap{site_.NodePath(), std::string(site_.OpName()), reason, unless};
  });
}

bool Ledger::Guarded(Condition condition, absl::FunctionRef<void()> work) {
  condition = facts_.Simplify(condition);
  if (condition.is_false()) return false;
  if (condition.is_true()) {
    const int64_t before = failures();
    work();
    return failures() == before;
  }
  const Scope scope = RunScope(condition, scopes_.back().silent, work);
  scopes_.back().requirements += scope.requirements;
  scopes_.back().gaps += scope.gaps;
  if (scope.failures == 0) return true;
  if (!Require(!condition)) Fail({"a branch that is always taken fails"});
  return false;
}

Ledger::Outcome Ledger::Silently(absl::FunctionRef<void()> work) {
  const Scope scope = RunScope(true, /*silent=*/true, work);
  return {scope.failures != 0, scope.requirements != 0 || scope.gaps != 0};
}

Ledger::Scope Ledger::RunScope(Condition condition, bool silent,
                               absl::FunctionRef<void()> work) {
  const Facts::Scope forget(facts_);
  scopes_.push_back({++last_scope_,
                     scopes_.back().guard && facts_.Readable(condition),
                     silent});
  facts_.Assume(condition);
  work();
  const Scope scope = scopes_.back();
  scopes_.pop_back();
  return scope;
}

bool Ledger::IsOpen(int64_t scope) const {
  return std::ranges::count(scopes_, scope, &Scope::id) != 0;
}

}  // namespace tshape
