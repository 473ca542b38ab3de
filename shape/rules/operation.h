#ifndef SHAPE_RULES_OPERATION_H_
#define SHAPE_RULES_OPERATION_H_

#include <cstdint>

namespace tshape::rules {

// What an operator does to each element, as far as inference follows it.
enum class Operation : uint8_t {
  // Of one operand.
  kNeg,
  kAbs,
  kSign,
  kSquare,
  kSqrt,
  kFloor,
  kCeil,
  kRound,  // A half goes to the even neighbour.
  kNot,

  // Of two.
  kAdd,
  kSub,
  kMul,
  kSquaredDifference,
  kPow,
  kMin,
  kMax,
  kAnd,  // These three are logical on bools, and bitwise on integers.
  kOr,
  kXor,
  kShiftLeft,
  kShiftRight,

  kDiv,  // Truncates integers, but not floats.
  kTruncateDiv,
  kTruncateMod,
  kFloorDiv,
  kFloorMod,

  kEqual,
  kNotEqual,
  kLess,
  kLessEqual,
  kGreater,
  kGreaterEqual,
};

constexpr bool IsDivision(Operation operation) {
  return operation >= Operation::kDiv && operation <= Operation::kFloorMod;
}

constexpr bool IsComparison(Operation operation) {
  return operation >= Operation::kEqual;
}

}  // namespace tshape::rules

#endif  // SHAPE_RULES_OPERATION_H_
