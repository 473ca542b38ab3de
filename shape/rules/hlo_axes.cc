#include "shape/rules/hlo_axes.h"

#include <bitset>

#include "shape/core/limits.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/hlo_clause.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {
namespace {

using AxisSet = std::bitset<limits::kRank>;

// Once this returns with the context running, each axis is an integer.
AxisSet CheckAxes(Clause clause, const Dims& axes, int rank) {
  Context& c = clause.c;
  AxisSet set;
  if (rank < 0 || !axes.ranked()) c.GiveUp();
  c.Require(rank <= limits::kRank, "rank $0 is out of range", rank);
  for (const Dim axis : axes) {
    if (!axis.is_constant()) c.GiveUp();
    if (!Require(clause, Ge(axis, 0) && Lt(axis, rank),
                 "axis $0 is out of range for rank $1", axis, rank))
      break;
    Require(clause, !set[axis.value()], "axis $0 is named twice", axis);
    set[axis.value()] = true;
  }
  return set;
}

}  // namespace

Shape SizesAt(Clause clause, const Shape& shape, const Dims& axes) {
  CheckAxes(clause, axes, shape.rank());
  Shape sizes;
  for (const Dim axis : axes) {
    if (clause.c.ok()) sizes.Append(shape[axis.value()]);
  }
  return sizes;
}

Shape SizesNotAt(Clause clause, const Shape& shape, const Dims& axes) {
  const AxisSet named = CheckAxes(clause, axes, shape.rank());
  Shape sizes;
  for (int axis = 0; axis < shape.size() && clause.c.ok(); ++axis) {
    if (!named[axis]) sizes.Append(shape[axis]);
  }
  return sizes;
}

Shape PlaceSizes(Clause clause, const Shape& sizes, const Dims& axes,
                 const Shape& others) {
  RequireCount(clause, axes, clause.c.Ranked(sizes).size(), "axes");
  const int rank = (sizes + others).rank();
  const AxisSet named = CheckAxes(clause, axes, rank);
  if (!clause.c.ok()) return {};
  Shape result = Shape::Filled(rank);
  for (int i = 0; i < axes.size(); ++i) result.Set(axes[i].value(), sizes[i]);
  for (int axis = 0, next = 0; axis < rank; ++axis) {
    if (!named[axis]) result.Set(axis, others[next++]);
  }
  return result;
}

void RequireSorted(Clause clause, const Dims& axes) {
  for (int i = 1; i < axes.size(); ++i)
    Require(clause, Le(axes[i - 1], axes[i]), "the axes $0 must ascend", axes);
}

}  // namespace tshape::rules
