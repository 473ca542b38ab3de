#include "shape/symbolic/polynomial.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "shape/core/limits.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"

namespace tshape {
namespace {

using Factors = absl::InlinedVector<Dim, 8>;

bool MonomialBefore(Dim a, Dim b) {
  const absl::Span<const Dim> x = FactorsOf(a);
  const absl::Span<const Dim> y = FactorsOf(b);
  if (x.size() != y.size()) return x.size() > y.size();
  return std::ranges::lexicographical_compare(x, y, OrderedBefore);
}

Dim ProductOf(absl::Span<const Dim> factors) {
  if (factors.empty()) return 1;
  return factors.size() == 1 ? factors[0]
                             : MakeExpr(ExprKind::kProduct, factors);
}

Dim MultiplyMonomials(Dim a, Dim b) {
  Factors factors;
  std::ranges::merge(FactorsOf(a), FactorsOf(b), std::back_inserter(factors),
                     OrderedBefore);
  const auto same_condition = [](Dim x, Dim y) {
    return x == y && x.expr().is_condition();
  };
  factors.erase(std::unique(factors.begin(), factors.end(), same_condition),
                factors.end());
  return ProductOf(factors);
}

std::optional<Dim> DivideMonomials(Dim a, Dim b) {
  if (!std::ranges::includes(FactorsOf(a), FactorsOf(b), OrderedBefore))
    return std::nullopt;
  Factors factors;
  std::ranges::set_difference(FactorsOf(a), FactorsOf(b),
                              std::back_inserter(factors), OrderedBefore);
  return ProductOf(factors);
}

}  // namespace

absl::Span<const Dim> FactorsOf(const Dim& monomial) {
  return Is(monomial, ExprKind::kProduct) ? monomial.expr().operands
                                          : absl::MakeConstSpan(&monomial, 1);
}

Polynomial::Polynomial(Dim dim) {
  if (!Is(dim, ExprKind::kSum)) {
    AddTerm(dim, 1);
    return;
  }
  const Expr& sum = dim.expr();
  constant_ = sum.constant;
  for (int i = 0; i < sum.operands.size(); ++i)
    terms_.push_back({sum.operands[i], sum.coefficients[i]});
}

int64_t Polynomial::Content() const {
  int64_t content = 0;
  for (const Term& term : terms_) content = Gcd(content, term.coefficient);
  return content;
}

void Polynomial::AddTerm(Dim monomial, int64_t coefficient) {
  if (coefficient == 0 || unknown_) return;
  if (!monomial.is_formula()) {
    const Dim sum = monomial * coefficient + constant_;
    unknown_ = sum.is_unknown();
    constant_ = sum.value();
    return;
  }
  auto place = std::ranges::partition_point(terms_, [&](const Term& term) {
    return term.monomial != monomial && MonomialBefore(term.monomial, monomial);
  });
  if (place == terms_.end() || place->monomial != monomial)
    place = terms_.insert(place, {monomial, 0});
  // The least int64 is refused, so that a coefficient can always be negated.
  unknown_ = __builtin_add_overflow(place->coefficient, coefficient,
                                    &place->coefficient) ||
             place->coefficient == kInt64Min ||
             terms_.size() > limits::kExpressionSize;
  if (place->coefficient == 0) terms_.erase(place);
}

void Polynomial::Add(const Polynomial& other, int64_t factor) {
  unknown_ |= other.unknown_;
  AddTerm(other.constant_, factor);
  for (const Term& term : other.terms_) {
    int64_t coefficient = 0;
    unknown_ |= __builtin_mul_overflow(term.coefficient, factor, &coefficient);
    AddTerm(term.monomial, coefficient);
  }
}

Polynomial Polynomial::Times(const Polynomial& other) const {
  Polynomial product;
  product.unknown_ = other.unknown_ || terms_.size() * other.terms_.size() >
                                           limits::kExpressionSize;
  product.Add(*this, other.constant_);
  for (const Term& right : other.terms_) {
    if (product.unknown_) break;
    Polynomial row;
    row.AddTerm(right.monomial, constant_);
    for (const Term& left : terms_)
      row.AddTerm(MultiplyMonomials(left.monomial, right.monomial),
                  left.coefficient);
    product.Add(row, right.coefficient);
  }
  return product;
}

Polynomial Polynomial::TermsOver(int64_t divisor) const {
  Polynomial quotient = *this;
  quotient.constant_ = 0;
  for (Term& term : quotient.terms_) term.coefficient /= divisor;
  return quotient;
}

Dim Polynomial::ToDim() const {
  if (unknown_) return Dim::Unknown();
  if (terms_.empty()) return constant_;
  if (terms_.size() == 1 && terms_[0].coefficient == 1 && constant_ == 0)
    return terms_[0].monomial;
  Factors monomials;
  absl::InlinedVector<int64_t, 8> coefficients;
  for (const Term& term : terms_) {
    monomials.push_back(term.monomial);
    coefficients.push_back(term.coefficient);
  }
  return monomials[0].expr().arena->Intern({.kind = ExprKind::kSum,
                                            .operands = monomials,
                                            .coefficients = coefficients,
                                            .constant = constant_});
}

Division DividePolynomials(Dim dividend, Dim divisor) {
  const Polynomial by(divisor);
  const Term lead = by.terms()[0];
  Polynomial rest(dividend);
  Polynomial quotient;
  for (int step = 0, next = 0;
       step < limits::kExpressionSize && next < rest.terms().size(); ++step) {
    const Term term = rest.terms()[next];
    const std::optional<Dim> monomial =
        DivideMonomials(term.monomial, lead.monomial);
    if (!monomial || term.coefficient % lead.coefficient != 0) {
      ++next;
      continue;
    }
    const int64_t coefficient = term.coefficient / lead.coefficient;
    quotient.AddTerm(*monomial, coefficient);
    rest.Add(by.Times(Polynomial(*monomial)), -coefficient);
    if (rest.is_unknown() || quotient.is_unknown()) return {0, dividend};
  }
  return {quotient.ToDim(), rest.ToDim()};
}

std::optional<Linear> AsLinear(Dim dim, Dim atom) {
  const Polynomial whole(dim);
  Polynomial slope;
  Polynomial rest(whole.constant());
  for (const Term& term : whole.terms()) {
    const auto count = std::ranges::count(FactorsOf(term.monomial), atom);
    if (count > 1) return std::nullopt;
    if (count == 1) {
      slope.AddTerm(*DivideMonomials(term.monomial, atom), term.coefficient);
    } else {
      rest.AddTerm(term.monomial, term.coefficient);
    }
  }
  return Linear{slope.ToDim(), rest.ToDim()};
}

Factors AtomsOf(Dim dim) {
  Factors atoms;
  const Polynomial whole(dim);
  for (const Term& term : whole.terms()) {
    for (const Dim atom : FactorsOf(term.monomial)) {
      if (std::ranges::count(atoms, atom) == 0) atoms.push_back(atom);
    }
  }
  return atoms;
}

}  // namespace tshape
