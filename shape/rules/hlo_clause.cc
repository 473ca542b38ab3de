#include "shape/rules/hlo_clause.h"

#include "absl/container/inlined_vector.h"
#include "absl/strings/string_view.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {
namespace {

// An unknown may be a size that a type leaves open, and then asks nothing.
Condition Agree(Dim a, Dim b) {
  return a == b || a.is_unknown() || b.is_unknown() ? true : Eq(a, b);
}

}  // namespace

absl::InlinedVector<char, 128> Clause::Cite(absl::string_view format) const {
  absl::InlinedVector<char, 128> text(format.begin(), format.end());
  if (label.empty()) return text;
  text.insert(text.end(), {' ', '('});
  text.insert(text.end(), label.begin(), label.end());
  text.push_back(')');
  return text;
}

Dim Merge(Clause clause, Dim a, Dim b, absl::string_view what) {
  Require(clause, Agree(a, b), "$0 differ: $1 and $2", what, a, b);
  return clause.c.Merge(a, b, what);
}

Shape Merge(Clause clause, const Shape& a, const Shape& b,
            absl::string_view what) {
  Require(clause, !a.ranked() || !b.ranked() || a.rank() == b.rank(),
          "$0 differ in rank: $1 and $2", what, a, b);
  for (int axis = 0; axis < a.size(); ++axis) {
    Require(clause, Agree(a[axis], b[axis]), "$0 differ: $1 and $2", what, a,
            b);
  }
  return clause.c.Merge(a, b, what);
}

Shape WithRank(Clause clause, const Shape& shape, int rank) {
  Require(clause, !shape.ranked() || shape.rank() == rank,
          "expected rank $0, but $1 has rank $2", rank, shape, shape.rank());
  return clause.c.WithRank(shape, rank);
}

Shape WithRankAtLeast(Clause clause, const Shape& shape, int rank) {
  Require(clause, !shape.ranked() || shape.rank() >= rank,
          "expected rank $0 or more, but $1 has rank $2", rank, shape,
          shape.rank());
  return clause.c.WithRankAtLeast(shape, rank);
}

Dim NonNegative(Clause clause, Dim dim, absl::string_view what) {
  Require(clause, Ge(dim, 0), "$0 must not be negative, but is $1", what, dim);
  return dim;
}

Dim Positive(Clause clause, Dim dim, absl::string_view what) {
  Require(clause, Ge(dim, 1), "$0 must be positive, but is $1", what, dim);
  return dim;
}

void RequireCount(Clause clause, const Dims& list, int count,
                  absl::string_view what) {
  Require(clause, list.size() == count, "expected $0 $1, not $2", count, what,
          list);
}

Dim Share(Clause clause, Dim size, Dim parts, absl::string_view what) {
  Require(clause, Eq(Mod(size, parts), 0),
          "$0 $1 do not fall into $2 equal parts", size, what, parts);
  return FloorDiv(size, parts);
}

}  // namespace tshape::rules
