#include "shape/symbolic/interval.h"

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "shape/core/checked.h"

namespace tshape {
namespace {

using Wide = __int128;

// Past any sum of two int64, yet safe to add and to negate.
constexpr Wide kInfinity = Wide{1} << 100;

Wide Low(Interval a) { return a.has_min() ? a.min : -kInfinity; }
Wide High(Interval a) { return a.has_max() ? a.max : kInfinity; }
bool IsInfinite(Wide a) { return a == kInfinity || a == -kInfinity; }

Interval Narrow(Wide min, Wide max) {
  return {
      static_cast<int64_t>(std::clamp<Wide>(min, kInt64Min, kInt64Max - 1)),
      static_cast<int64_t>(std::clamp<Wide>(max, kInt64Min + 1, kInt64Max))};
}

Wide Multiply(Wide a, Wide b) {
  if (a == 0 || b == 0) return 0;
  if (!IsInfinite(a) && !IsInfinite(b)) return a * b;
  return (a < 0) == (b < 0) ? kInfinity : -kInfinity;
}

Wide Remainder(Wide a, Wide modulus) {
  return (a % modulus + modulus) % modulus;
}

// `b` is positive.
Wide Divide(Wide a, Wide b) {
  return IsInfinite(a) ? a : (a - Remainder(a, b)) / b;
}

Congruence Reduce(Wide modulus, Wide remainder) {
  if (modulus < 0) modulus = -modulus;
  if (modulus != 0) remainder = Remainder(remainder, modulus);
  if (modulus > kInt64Max || remainder > kInt64Max || remainder < kInt64Min)
    return {};
  return {static_cast<int64_t>(modulus), static_cast<int64_t>(remainder)};
}

}  // namespace

Interval operator+(Interval a, Interval b) {
  return Narrow(Low(a) + Low(b), High(a) + High(b));
}

Interval operator*(Interval a, Interval b) {
  const auto [min, max] =
      std::minmax({Multiply(Low(a), Low(b)), Multiply(Low(a), High(b)),
                   Multiply(High(a), Low(b)), Multiply(High(a), High(b))});
  return Narrow(min, max);
}

Interval FloorDiv(Interval a, Interval b) {
  if (b.min < 0 || b.max < 1) return {};
  const Wide least = std::max<int64_t>(b.min, 1);
  return Narrow(Divide(Low(a), a.min < 0 ? least : High(b)),
                Divide(High(a), a.max < 0 ? High(b) : least));
}

Interval Min(Interval a, Interval b) {
  return {std::min(a.min, b.min), std::min(a.max, b.max)};
}

Interval Max(Interval a, Interval b) {
  return {std::max(a.min, b.min), std::max(a.max, b.max)};
}

Interval Intersect(Interval a, Interval b) {
  return {std::max(a.min, b.min), std::min(a.max, b.max)};
}

bool Congruence::Contains(int64_t value) const {
  return (modulus == 0 ? value : *CheckedMod(value, modulus)) == remainder;
}

Congruence operator+(Congruence a, Congruence b) {
  return Reduce(Gcd(a.modulus, b.modulus), Wide{a.remainder} + b.remainder);
}

Congruence operator*(Congruence a, int64_t factor) {
  return Reduce(Wide{a.modulus} * factor, Wide{a.remainder} * factor);
}

Congruence Join(Congruence a, Congruence b) {
  const int64_t gap = CheckedSub(a.remainder, b.remainder).value_or(1);
  return Reduce(Gcd(Gcd(a.modulus, b.modulus), gap), a.remainder);
}

Interval Tighten(Interval range, Congruence congruence) {
  if (congruence.modulus <= 1) return range;
  return Narrow(Low(range) + Remainder(congruence.remainder - Low(range),
                                       congruence.modulus),
                High(range) - Remainder(High(range) - congruence.remainder,
                                        congruence.modulus));
}

int64_t Gcd(int64_t a, int64_t b) {
  return a == kInt64Min || b == kInt64Min ? 1 : std::gcd(a, b);
}

}  // namespace tshape
