#include "shape/analysis/ordinary.h"

#include <utility>
#include <vector>

#include "shape/analysis/constraints.h"
#include "shape/analysis/emptiness.h"
#include "shape/core/hash_table.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/solve.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

using Constraints = std::vector<Constraint>;

// Whether a caller may well give 1 for `size`, as for the batch of a mask.
bool IsMeantToStretch(Dim size, Dim other) {
  return IsInputSymbol(size) && other.is_formula() && !Occurs(size, other);
}

// Whether the two can be equal and more than 1. If not, as with a pooled size
// beside its source, the broadcast is what the author meant.
bool CanBeEqual(const Meeting& meeting, Facts& facts) {
  if (meeting.a.is_constant() || meeting.b.is_constant()) return true;
  const Condition both =
      facts.Readable(Eq(meeting.a, meeting.b) && Ge(meeting.a, 2));
  return HasSeveralSymbols(both.indicator()) || !IsImpossible({both});
}

Constraints EqualMeetings(const Inference& inference) {
  Constraints found;
  for (const Meeting& meeting : inference.findings.meetings) {
    Condition usual = Eq(meeting.a, meeting.b);
    if (IsMeantToStretch(meeting.a, meeting.b))
      usual = usual || Eq(meeting.a, 1);
    if (IsMeantToStretch(meeting.b, meeting.a))
      usual = usual || Eq(meeting.b, 1);
    const Dim open = inference.facts->Readable(usual).indicator();
    if (!open.is_formula() || !CanBeEqual(meeting, *inference.facts)) continue;
    for (const Dim part : ConjunctsOf(open))
      found.push_back({Condition::FromIndicator(part), meeting.node});
  }
  return found;
}

// Leaves `solved` as it is if no size would be left.
bool Narrow(Constraints& solved, const Constraints& more) {
  if (more.empty()) return false;
  Findings all{.constraints = solved};
  all.constraints.insert(all.constraints.end(), more.begin(), more.end());
  SolveConstraints(all);
  if (!all.diagnostics.empty()) return false;
  HashMap<Dim, const Constraint*> before;
  for (const Constraint& constraint : solved)
    before[constraint.condition.indicator()] = &constraint;
  bool is_narrower = false;
  for (Constraint& constraint : all.constraints) {
    const auto same = before.find(constraint.condition.indicator());
    is_narrower |= same == before.end();
    if (same != before.end()) constraint.node = same->second->node;
  }
  solved = std::move(all.constraints);
  return is_narrower;
}

}  // namespace

OrdinarySizes FindOrdinarySizes(const Inference& inference) {
  return FindOrdinarySizes(inference, FindNonEmptyConditions(inference));
}

OrdinarySizes FindOrdinarySizes(const Inference& inference,
                                const Constraints& non_empty) {
  OrdinarySizes sizes{inference.findings.constraints};
  sizes.are_narrower |= Narrow(sizes.constraints, EqualMeetings(inference));
  sizes.are_narrower |= Narrow(sizes.constraints, non_empty);
  return sizes;
}

}  // namespace tshape
