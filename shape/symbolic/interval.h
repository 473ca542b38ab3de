#ifndef SHAPE_SYMBOLIC_INTERVAL_H_
#define SHAPE_SYMBOLIC_INTERVAL_H_

#include <cstdint>

#include "shape/core/checked.h"

namespace tshape {

// The integers from `min` to `max`. The extremes of int64 mean "no bound", and
// every operation errs towards a wider result.
struct Interval {
  int64_t min = kInt64Min;
  int64_t max = kInt64Max;

  static constexpr Interval Point(int64_t value) { return {value, value}; }
  static constexpr Interval AtLeast(int64_t min) { return {min, kInt64Max}; }

  bool has_min() const { return min != kInt64Min; }
  bool has_max() const { return max != kInt64Max; }
  bool is_point() const { return min == max && has_min() && has_max(); }
  bool Contains(int64_t value) const { return min <= value && value <= max; }

  friend bool operator==(Interval, Interval) = default;
};

Interval operator+(Interval a, Interval b);
Interval operator*(Interval a, Interval b);
// Ignores a divisor of zero. If `b` may be negative, the result is unbounded.
Interval FloorDiv(Interval a, Interval b);
Interval Min(Interval a, Interval b);
Interval Max(Interval a, Interval b);
Interval Intersect(Interval a, Interval b);

// The integers `remainder + k * modulus`; one integer if `modulus` is 0.
struct Congruence {
  int64_t modulus = 1;
  int64_t remainder = 0;

  static constexpr Congruence Point(int64_t value) { return {0, value}; }

  bool Contains(int64_t value) const;

  friend bool operator==(Congruence, Congruence) = default;
};

Congruence operator+(Congruence a, Congruence b);
Congruence operator*(Congruence a, int64_t factor);
// The smallest congruence that contains both.
Congruence Join(Congruence a, Congruence b);

// Moves each bound of `range` inwards to a member of `congruence`.
Interval Tighten(Interval range, Congruence congruence);

// Never negative. Returns 1 if either argument is the least int64, whose
// magnitude does not fit.
int64_t Gcd(int64_t a, int64_t b);

}  // namespace tshape

#endif  // SHAPE_SYMBOLIC_INTERVAL_H_
