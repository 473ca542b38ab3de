#include "shape/ops/onnx/empty_parts.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/concat.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {

std::optional<Shape> JoinedPastEmptyParts(Context& c, int count,
                                          rules::PartAt part_at, int64_t axis,
                                          Joint joint) {
  int full = -1;
  bool has_one_rank = true;
  bool is_plain = true;
  std::vector<Condition> is_empty;
  for (int index = 0; index < count; ++index) {
    const Value& part = part_at(index);
    is_empty.push_back(c.Simplify(rules::IsEmpty(part.shape())));
    if (full < 0 && is_empty.back().is_false()) full = index;
    has_one_rank &= part.ranked() && part.rank == part_at(0).rank;
    is_plain &= !part.ranked() || is_empty.back().is_false();
  }
  if (is_plain) return std::nullopt;
  if (!has_one_rank) {
    c.MarkIncomplete();
    if (full < 0) return Shape::Unranked();
  }
  const bool stacks = joint == Joint::kNewAxis;
  const int rank = part_at(std::max(full, 0)).rank;
  const int along = c.Axis(axis, rank + (stacks ? 1 : 0));
  // Of each part, with 0 along the axis.
  std::vector<Shape> others;
  Dim length = 0;
  for (int index = 0; index < count; ++index) {
    Shape part = part_at(index).shape();
    if (stacks && part.rank() >= along) part.Insert(along, 1);
    length += stacks ? 1 : part[along];
    others.push_back(part.rank() > along ? part.Set(along, 0) : part);
  }
  if (has_one_rank && std::ranges::all_of(others, [&](const Shape& part) {
        return c.Proves(rules::AreEqual(others[0], part));
      }))
    return std::nullopt;
  // The other sizes are those of the first part that is not empty.
  Shape shape = others[std::max(full, 0)];
  for (int index = count - 1; full < 0 && index >= 0; --index) {
    for (int other = 0; other < shape.rank(); ++other)
      shape.Set(other,
                Select(is_empty[index], shape[other], others[index][other]));
  }
  for (int index = 0; index < count; ++index) {
    if (!others[index].ranked()) continue;
    const Condition fits = rules::AreEqual(shape, others[index]);
    // The runtime's loader compares the sizes that the file declares.
    if (fits.is_false()) c.MarkIncomplete();
    c.Require(is_empty[index] || fits,
              "the sizes that are not joined differ: $0 and $1", shape,
              others[index]);
  }
  return shape.Set(along, length);
}

}  // namespace tshape::onnx_ops
