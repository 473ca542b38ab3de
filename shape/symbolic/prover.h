#ifndef SHAPE_SYMBOLIC_PROVER_H_
#define SHAPE_SYMBOLIC_PROVER_H_

#include "absl/functional/function_ref.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/interval.h"

namespace tshape {

// Whether `dim` is never negative, given the ranges of its parts. Goes further
// than those ranges do, within a small budget, by replacing atoms with bounds
// in terms of their operands: min(a, b) <= a, and d*(n//d) <= n.
bool ProveNonNegative(Dim dim, absl::FunctionRef<Interval(Dim)> range_of);

}  // namespace tshape

#endif  // SHAPE_SYMBOLIC_PROVER_H_
