#ifndef SHAPE_SYMBOLIC_DIM_H_
#define SHAPE_SYMBOLIC_DIM_H_

#include <cstdint>
#include <optional>
#include <utility>

#include "shape/core/checked.h"

namespace tshape {

struct Expr;

// A size, or an element of a small tensor: an integer, a formula over symbols,
// or unknown. Formulas are canonical, so equal ones usually compare equal.
//
// No operation fails. Overflow, division by zero and a formula past
// limits::kExpressionSize give an unknown, which spreads as a NaN does.
class Dim {
 public:
  constexpr Dim() = default;
  constexpr Dim(int64_t value) : bits_(IsTagged(value) ? kTag : value) {}

  static constexpr Dim Unknown() { return Dim(kTag); }
  static constexpr Dim OrUnknown(std::optional<int64_t> value) {
    return value.value_or(kTag);
  }
  static Dim Of(const Expr& expr) {
    Dim dim;
    dim.bits_ = kTag | static_cast<int64_t>(reinterpret_cast<uintptr_t>(&expr));
    return dim;
  }

  constexpr bool is_constant() const { return !IsTagged(bits_); }
  constexpr bool is_unknown() const { return bits_ == kTag; }
  constexpr bool is_formula() const { return !is_constant() && !is_unknown(); }

  // Meaningful only if is_constant().
  constexpr int64_t value() const { return bits_; }
  // Only if is_formula().
  const Expr& expr() const {
    return *reinterpret_cast<const Expr*>(static_cast<uintptr_t>(bits_ ^ kTag));
  }

  // Whether the two are written alike. Eq() asks whether they are equal.
  friend constexpr bool operator==(Dim, Dim) = default;

  template <typename H>
  friend H AbslHashValue(H state, Dim dim) {
    return H::combine(std::move(state), dim.bits_);
  }

 private:
  // A formula's pointer is encoded as one of 2^56 very negative integers, which
  // no model needs. The range leaves out both extremes of int64, since models
  // do use those.
  static constexpr int64_t kTag = kInt64Min + (int64_t{1} << 56);
  static constexpr bool IsTagged(int64_t bits) {
    return bits >> 56 == kTag >> 56;
  }

  int64_t bits_ = 0;
};

namespace symbolic_internal {
Dim AddScaled(Dim a, Dim b, int64_t factor);
Dim Multiply(Dim a, Dim b);
}  // namespace symbolic_internal

inline Dim operator+(Dim a, Dim b) {
  return a.is_constant() && b.is_constant()
             ? Dim::OrUnknown(CheckedAdd(a.value(), b.value()))
             : symbolic_internal::AddScaled(a, b, 1);
}

inline Dim operator-(Dim a, Dim b) {
  return a.is_constant() && b.is_constant()
             ? Dim::OrUnknown(CheckedSub(a.value(), b.value()))
             : symbolic_internal::AddScaled(a, b, -1);
}

inline Dim operator*(Dim a, Dim b) {
  return a.is_constant() && b.is_constant()
             ? Dim::OrUnknown(CheckedMul(a.value(), b.value()))
             : symbolic_internal::Multiply(a, b);
}

inline Dim operator-(Dim a) { return Dim(0) - a; }
inline Dim& operator+=(Dim& a, Dim b) { return a = a + b; }
inline Dim& operator-=(Dim& a, Dim b) { return a = a - b; }
inline Dim& operator*=(Dim& a, Dim b) { return a = a * b; }

// Python's // and %. The result is meaningful only at values where no divisor
// is zero.
Dim FloorDiv(Dim a, Dim b);
Dim Mod(Dim a, Dim b);
inline Dim CeilDiv(Dim a, Dim b) { return -FloorDiv(-a, b); }

Dim Min(Dim a, Dim b);
Dim Max(Dim a, Dim b);
inline Dim Abs(Dim a) { return Max(a, -a); }

}  // namespace tshape

#endif  // SHAPE_SYMBOLIC_DIM_H_
