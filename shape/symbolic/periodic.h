#ifndef SHAPE_SYMBOLIC_PERIODIC_H_
#define SHAPE_SYMBOLIC_PERIODIC_H_

#include <optional>

#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/interval.h"

namespace tshape {

// The values of one symbol at which a periodic condition holds.
struct PeriodicSolution {
  Dim symbol;
  // Nothing if it never holds.
  std::optional<Congruence> values;
};

// Solves a comparison such as `(h + 1)//2 == h//2` by trying the values in one
// period that `known` allows. Returns nullopt unless the comparison has one
// symbol, is periodic in it with a short period, and has solutions that form a
// congruence, such as `h % 2 == 0`.
std::optional<PeriodicSolution> SolvePeriodic(Condition comparison,
                                              Congruence known);

// The earliest symbol of `formula`.
Dim FirstSymbolOf(Dim formula);

}  // namespace tshape

#endif  // SHAPE_SYMBOLIC_PERIODIC_H_
