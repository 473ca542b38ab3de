#ifndef SHAPE_SYMBOLIC_CONDITION_H_
#define SHAPE_SYMBOLIC_CONDITION_H_

#include <concepts>

#include "absl/types/span.h"
#include "shape/symbolic/dim.h"

namespace tshape {

// A statement about dimensions: true, false, a formula, or unknown. Note that
// && and || on conditions evaluate both sides.
class Condition {
 public:
  // From bool alone, not from what converts to it.
  constexpr Condition(std::same_as<bool> auto value)
      : indicator_(value ? 1 : 0) {}

  static constexpr Condition Unknown() { return FromIndicator(Dim::Unknown()); }
  // `indicator` must have come from indicator().
  static constexpr Condition FromIndicator(Dim indicator) {
    Condition condition = false;
    condition.indicator_ = indicator;
    return condition;
  }

  // Worth 1 where the condition holds, and 0 elsewhere.
  constexpr Dim indicator() const { return indicator_; }

  constexpr bool is_true() const { return indicator_ == 1; }
  constexpr bool is_false() const { return indicator_ == 0; }
  constexpr bool is_unknown() const { return indicator_.is_unknown(); }

  friend constexpr bool operator==(Condition, Condition) = default;

 private:
  Dim indicator_;
};

namespace symbolic_internal {
Condition IsZero(Dim dim);
Condition IsNonNegative(Dim dim);
}  // namespace symbolic_internal

Condition operator!(Condition a);
Condition operator&&(Condition a, Condition b);
Condition operator||(Condition a, Condition b);

inline Condition Eq(Dim a, Dim b) {
  if (a.is_constant() && b.is_constant()) return a == b;
  return symbolic_internal::IsZero(a - b);
}

inline Condition Ge(Dim a, Dim b) {
  if (a.is_constant() && b.is_constant()) return a.value() >= b.value();
  return symbolic_internal::IsNonNegative(a - b);
}

inline Condition Gt(Dim a, Dim b) {
  if (a.is_constant() && b.is_constant()) return a.value() > b.value();
  return symbolic_internal::IsNonNegative(a - b - 1);
}

inline Condition Ne(Dim a, Dim b) { return !Eq(a, b); }
inline Condition Le(Dim a, Dim b) { return Ge(b, a); }
inline Condition Lt(Dim a, Dim b) { return Gt(b, a); }

// Splits an "and" into its parts: `p and q` gives the indicators of `p` and
// `q`. Any other condition gives itself, and true gives none. `indicator` must
// outlive the result.
absl::Span<const Dim> ConjunctsOf(const Dim& indicator);

// Likewise for an "or". False gives none.
absl::Span<const Dim> CasesOf(const Dim& indicator);

// Whether `condition` is a short "or" of equalities over several symbols, such
// as a broadcast's `a == b or a == 1 or b == 1`.
bool IsChoiceOfEqualities(Condition condition);

// `condition ? a : b`.
Dim Select(Condition condition, Dim a, Dim b);

// C's / and %, which round towards zero.
Dim TruncateDiv(Dim a, Dim b);
inline Dim TruncateMod(Dim a, Dim b) { return a - b * TruncateDiv(a, b); }

}  // namespace tshape

#endif  // SHAPE_SYMBOLIC_CONDITION_H_
