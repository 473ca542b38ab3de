#ifndef SHAPE_RULES_HLO_CLAUSE_H_
#define SHAPE_RULES_HLO_CLAUSE_H_

#include "absl/container/inlined_vector.h"
#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {

// A context, and the constraint of StableHLO's specification that is being
// checked in it. `Require({c, "C2"}, ...)` ends its message with "(C2)".
struct Clause {
  Clause(Context& c, absl::string_view label = {}) : c(c), label(label) {}

  absl::InlinedVector<char, 128> Cite(absl::string_view format) const;

  Context& c;
  absl::string_view label;
};

template <typename... Arguments>
bool Require(Clause clause, Condition condition, absl::string_view format,
             const Arguments&... arguments) {
  if (condition.is_true()) return clause.c.ok();
  const auto cited = clause.Cite(format);
  return clause.c.Require(condition, {cited.data(), cited.size()},
                          arguments...);
}

// These do what Context's functions of the same names do.
Dim Merge(Clause clause, Dim a, Dim b, absl::string_view what);
Shape Merge(Clause clause, const Shape& a, const Shape& b,
            absl::string_view what);
Shape WithRank(Clause clause, const Shape& shape, int rank);
Shape WithRankAtLeast(Clause clause, const Shape& shape, int rank);
Dim NonNegative(Clause clause, Dim dim, absl::string_view what);
Dim Positive(Clause clause, Dim dim, absl::string_view what);

// Requires that `list` has `count` items. `what` is a plural.
void RequireCount(Clause clause, const Dims& list, int count,
                  absl::string_view what);

// One of `parts` equal parts of `size`, which counts `what`.
Dim Share(Clause clause, Dim size, Dim parts, absl::string_view what);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_HLO_CLAUSE_H_
