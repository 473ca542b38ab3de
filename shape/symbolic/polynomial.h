#ifndef SHAPE_SYMBOLIC_POLYNOMIAL_H_
#define SHAPE_SYMBOLIC_POLYNOMIAL_H_

#include <cstdint>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "shape/symbolic/dim.h"

namespace tshape {

struct Term {
  // An atom, or a product of atoms.
  Dim monomial;
  int64_t coefficient;
};

// The atoms of `monomial`, which must outlive the result.
absl::Span<const Dim> FactorsOf(const Dim& monomial);

// A formula opened up as a sum of terms, to compute on without interning each
// step. Terms are in graded lexicographic order, and none is zero.
class Polynomial {
 public:
  Polynomial() = default;
  explicit Polynomial(Dim dim);

  bool is_unknown() const { return unknown_; }
  int64_t constant() const { return constant_; }
  absl::Span<const Term> terms() const { return terms_; }

  // The greatest common divisor of the terms' coefficients; 0 without terms.
  int64_t Content() const;

  // Adds `factor` times `other`, which is another object.
  void Add(const Polynomial& other, int64_t factor = 1);
  void AddTerm(Dim monomial, int64_t coefficient);
  Polynomial Times(const Polynomial& other) const;
  // Divides the terms, exactly, and drops the constant.
  Polynomial TermsOver(int64_t divisor) const;

  Dim ToDim() const;

 private:
  absl::InlinedVector<Term, 4> terms_;
  int64_t constant_ = 0;
  bool unknown_ = false;
};

// dividend == quotient * divisor + remainder.
struct Division {
  Dim quotient;
  Dim remainder;
};

// Polynomial long division; `divisor` must be a formula. Terms that its leading
// term does not divide go to the remainder.
Division DividePolynomials(Dim dividend, Dim divisor);

// A formula written as `slope*atom + rest`, where no term of `slope` or `rest`
// has the atom as a factor.
struct Linear {
  Dim slope;
  Dim rest;
};

// Nothing if `atom` is squared.
std::optional<Linear> AsLinear(Dim dim, Dim atom);

// The distinct atoms among the factors of the terms of `dim`.
absl::InlinedVector<Dim, 8> AtomsOf(Dim dim);

}  // namespace tshape

#endif  // SHAPE_SYMBOLIC_POLYNOMIAL_H_
