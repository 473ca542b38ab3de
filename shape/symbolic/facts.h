#ifndef SHAPE_SYMBOLIC_FACTS_H_
#define SHAPE_SYMBOLIC_FACTS_H_

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "shape/core/hash_table.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/interval.h"

namespace tshape {

// What is known to hold about the symbols of one arena, beyond their ranges.
// Answers are right wherever all that was assumed holds.
class Facts {
 public:
  // Forgets, when it ends, what was assumed during its life.
  class Scope {
   public:
    explicit Scope(Facts& facts)
        : facts_(facts), mark_(facts.history_.size()) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { facts_.ForgetSince(mark_); }

   private:
    Facts& facts_;
    size_t mark_;
  };

  void Assume(Condition condition);

  // Assumes that the two are equal, and from now on writes `value` for
  // `symbol`. `value` must be simplified already, and must not contain
  // `symbol`.
  void Define(Dim symbol, Dim value);

  // Rewrites `dim` using the facts. Two formulas that the facts make equal
  // usually simplify to the same Dim, but that is not guaranteed.
  Dim Simplify(Dim dim) { return dim.is_formula() ? Rewrite(dim, 0) : dim; }
  // True or false where the facts decide it.
  Condition Simplify(Condition condition) {
    return Condition::FromIndicator(Simplify(condition.indicator()));
  }
  bool Proves(Condition condition) { return Simplify(condition).is_true(); }

  // The form to show a person: h where Simplify gives 8*(h//8).
  Dim Readable(Dim dim) { return Tidy(Simplify(dim)); }
  Condition Readable(Condition condition) {
    return Condition::FromIndicator(Readable(condition.indicator()));
  }

  // As Readable(), for a condition that is simplified already.
  Condition Tidy(Condition condition) {
    return Condition::FromIndicator(Tidy(condition.indicator()));
  }

  Interval Range(Dim dim);

 private:
  // What is known of one subject. A subject is a monomial, or a sum with no
  // constant and no common factor, such as `a - b`.
  struct Fact {
    Interval range;
    // Only about a symbol.
    Congruence congruence;
    Dim replacement = Dim::Unknown();
    // Only about a product: an equal product of other symbols, as `c*d` is for
    // `a*b` after `a*b == c*d`.
    Dim twin = Dim::Unknown();
  };

  Fact Find(Dim subject) const;
  void Store(Dim subject, const Fact& fact);
  void ForgetSince(size_t mark);
  void ClearCaches();

  void AssumeRange(Dim dim, Interval range);
  void AssumeZero(Dim dim);
  void AssumeCommonOrder(const Expr& any);
  void Replace(Dim monomial, Dim value);
  bool AssumePeriodic(Condition comparison);

  Dim Rewrite(Dim dim, int depth);
  Dim RewriteSymbol(Dim symbol, int depth);
  // Uses the facts on the outermost operation of `dim` alone.
  Dim Reduce(Dim dim);
  Dim ReduceQuotient(Dim dim);
  Dim ReduceExtreme(Dim dim);
  Condition ReduceComparison(Condition comparison);
  bool IsNonNegative(Dim dim);
  bool FallsWithoutEnd(Dim dim);
  Dim Tidy(Dim dim);

  HashMap<Dim, Fact> facts_;
  // For undoing a Scope: each subject that was changed, with its previous fact.
  std::vector<std::pair<Dim, Fact>> history_;
  // Includes the Expr::symbol_bits of every subject. No fact applies to a
  // formula that shares no bit with it.
  uint64_t symbol_bits_ = 0;
  // By symbol index: whether the symbol has ever been in a subject together
  // with another symbol.
  std::vector<bool> is_related_;
  HashMap<Dim, Dim> rewritten_;
  HashMap<Dim, Interval> ranges_;
};

}  // namespace tshape

#endif  // SHAPE_SYMBOLIC_FACTS_H_
