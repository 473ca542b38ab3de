#include "shape/analysis/trip_sum.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "shape/symbolic/polynomial.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

// Nothing if `index` is inside a division or the like.
std::optional<int64_t> DegreeIn(Dim dim, Dim index) {
  const Polynomial polynomial(dim);
  int64_t degree = 0;
  for (const Term& term : polynomial.terms()) {
    const auto factors = FactorsOf(term.monomial);
    for (const Dim factor : factors) {
      if (factor != index && std::ranges::count(SymbolsOf(factor), index) > 0)
        return std::nullopt;
    }
    degree = std::max<int64_t>(degree, std::ranges::count(factors, index));
  }
  return degree;
}

}  // namespace

// By Newton's formula: the k-th forward difference at trip 0 counts
// "count choose k + 1" times.
Dim SumOverTrips(Dim each, const Trips& trips) {
  if (each == 0 || trips.count == 0) return 0;
  const std::optional<int64_t> degree = DegreeIn(each, trips.index);
  if (!degree) return Dim::Unknown();
  if (degree == 0) return each * trips.count;
  std::vector<Dim> differences;
  for (int64_t trip = 0; trip <= *degree; ++trip)
    differences.push_back(Substitute(each, trips.index, trip));
  Dim sum = 0;
  Dim falling = 1;
  Dim factorial = 1;
  for (int64_t k = 0; k <= *degree; ++k) {
    falling *= trips.count - k;
    factorial *= k + 1;
    // That is a whole number, so the division is exact.
    sum += FloorDiv(differences[0] * falling, factorial);
    for (int64_t i = 0; i < *degree - k; ++i)
      differences[i] = differences[i + 1] - differences[i];
  }
  return sum;
}

}  // namespace tshape
