#ifndef SHAPE_SYMBOLIC_CASES_H_
#define SHAPE_SYMBOLIC_CASES_H_

#include <vector>

#include "shape/core/limits.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/facts.h"

// Reasoning about several symbols, by trying each case of an "or".
namespace tshape {

// Whether `conditions` are proved to contradict each other or the facts. Each
// case that is tried takes 1 from `budget`. Returns false if the budget runs
// out.
bool Refutes(Facts& facts, std::vector<Condition> conditions, int& budget);

// Whether `condition` is a formula with at most limits::kCaseSymbols symbols,
// so that its cases are cheap to try.
bool HasFewSymbols(Condition condition);

// Finds the cases of an "or" that later conditions rule out. After
// `a == b or a == 1 or b == 1`, `b <= a` leaves `a == b or b == 1`.
class CaseNarrower {
 public:
  // Call it just after `facts` has assumed `condition` outside any scope.
  // Returns each earlier "or" that has lost a case, in its shorter form, and
  // makes `facts` assume those too.
  std::vector<Condition> Add(Condition condition, Facts& facts);

 private:
  Condition Narrow(Condition choice, Facts& facts);

  std::vector<Condition> recent_;
  int budget_ = limits::kCasesInPass;
};

}  // namespace tshape

#endif  // SHAPE_SYMBOLIC_CASES_H_
