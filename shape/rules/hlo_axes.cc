#include "shape/rules/hlo_axes.h"

#include <bitset>

#include "absl/strings/string_view.h"
#include "shape/core/limits.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {
namespace {

using AxisSet = std::bitset<limits::kRank>;

// Once this returns with the context running, each axis is an integer.
AxisSet CheckAxes(Context& c, const Dims& axes, int rank) {
  AxisSet set;
  if (rank < 0 || !axes.ranked()) c.GiveUp();
  c.Require(rank <= limits::kRank, "rank $0 is out of range", rank);
  for (const Dim axis : axes) {
    if (!axis.is_constant()) c.GiveUp();
    if (!c.Require(Ge(axis, 0) && Lt(axis, rank),
                   "axis $0 is out of range for rank $1", axis, rank))
      break;
    c.Require(!set[axis.value()], "axis $0 is named twice", axis);
    set[axis.value()] = true;
  }
  return set;
}

}  // namespace

Shape SizesAt(Context& c, const Shape& shape, const Dims& axes) {
  CheckAxes(c, axes, shape.rank());
  Shape sizes;
  for (const Dim axis : axes) {
    if (c.ok()) sizes.Append(shape[axis.value()]);
  }
  return sizes;
}

Shape SizesNotAt(Context& c, const Shape& shape, const Dims& axes) {
  const AxisSet named = CheckAxes(c, axes, shape.rank());
  Shape sizes;
  for (int axis = 0; axis < shape.size() && c.ok(); ++axis) {
    if (!named[axis]) sizes.Append(shape[axis]);
  }
  return sizes;
}

Shape PlaceSizes(Context& c, const Shape& sizes, const Dims& axes,
                 const Shape& others) {
  RequireCount(c, axes, c.Ranked(sizes).size(), "axes");
  const int rank = (sizes + others).rank();
  const AxisSet named = CheckAxes(c, axes, rank);
  if (!c.ok()) return {};
  Shape result = Shape::Filled(rank);
  for (int i = 0; i < axes.size(); ++i) result.Set(axes[i].value(), sizes[i]);
  for (int axis = 0, next = 0; axis < rank; ++axis) {
    if (!named[axis]) result.Set(axis, others[next++]);
  }
  return result;
}

void RequireCount(Context& c, const Dims& list, int count,
                  absl::string_view what) {
  c.Require(list.size() == count, "expected $0 $1, not $2", count, what, list);
}

}  // namespace tshape::rules
