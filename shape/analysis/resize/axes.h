#ifndef SHAPE_ANALYSIS_RESIZE_AXES_H_
#define SHAPE_ANALYSIS_RESIZE_AXES_H_

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/plan.h"
#include "shape/core/hash_table.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {

// The choices, by number, on which something depends.
using Blame = std::set<int>;

inline Blame operator|(Blame a, const Blame& b) {
  a.insert(b.begin(), b.end());
  return a;
}

// One of the sizes that an axis was merged from.
struct Factor {
  int64_t before = 1;
  // A formula of the variables.
  Dim size = 1;
  // Whether it is an input's batch of 1, which the old sizes cannot locate.
  bool is_batch = false;
  Blame blame;
};

// The outermost first.
using Factors = std::vector<Factor>;

// Stands for the inputs' axes that go from one old size to one new size.
struct Variable {
  Dim symbol;
  int64_t before;
  Dim requested;
  // The first such axis.
  int input;
  int axis;
  bool is_batch;
};

// The terms in which a size can be put.
enum class Terms : uint8_t {
  kOld,        // What it was in the file.
  kLifted,     // A formula of the variables.
  kOpen,       // Of those variables alone that stay open.
  kRequested,  // An integer, or a formula of the user's symbols.
};

// Each axis that changes, or that a choice could change, is a symbol. So the
// ordinary rules carry it through any operator, and this says what it stands
// for. Queries take any formula.
class Axes {
 public:
  explicit Axes(Arena& arena) : arena_(arena) {}

  Dim MakeInput(int input, int axis, int64_t before, Dim requested,
                bool is_batch);
  // An integer, if there is nothing to remember.
  Dim Make(Factors factors);
  // A size with no history. It is taken for an earlier merge that had the same
  // formula, as where a token is put before a grid and sliced off again.
  Dim Derive(int64_t before, Dim lifted, const Blame& blame);

  const std::vector<Variable>& variables() const { return variables_; }
  // Null unless `dim` is one of the axes.
  const Factors* Find(Dim dim) const;
  // Nothing unless `before` is an integer.
  std::optional<Factors> FactorsOf(Dim dim, Dim before) const;

  Dim In(Terms terms, Dim dim) const;
  Dims In(Terms terms, const Dims& dims) const;
  Condition In(Terms terms, Condition condition) const {
    return Condition::FromIndicator(In(terms, condition.indicator()));
  }
  Dim Old(Dim dim) const { return In(Terms::kOld, dim); }
  Dim Lifted(Dim dim) const { return In(Terms::kLifted, dim); }
  bool IsOpen(Dim dim) const { return !In(Terms::kOpen, dim).is_constant(); }
  // "[1,2*h,3]", as requested.
  std::string Show(const Dims& dims) const;

  // Whether it depends on the variables, and whether the request changes it.
  bool Varies(Dim dim) const;
  bool Changes(Dim dim) const;
  bool Changes(absl::Span<const Dim> dims) const;
  bool HasBatch(Dim dim) const;
  // The first axis that has the batch.
  std::optional<int> BatchAxis(absl::Span<const Dim> dims) const;
  Blame BlameOf(absl::Span<const Dim> dims) const;
  // Of the axes that have the batch.
  Blame BatchBlame(absl::Span<const Dim> dims) const;

  // Equal for two sizes that are written alike once they are lifted, and that
  // have the batch in the same place.
  using Identity = std::pair<Dim, Dim>;
  Identity IdentityOf(Dim dim) const;
  // That two sizes are equal, with the batch in the same place.
  Condition Same(Dim a, Dim b) const;
  // Its value at sizes that are far from the old ones and from each other, and
  // that every stride divides as it did the old ones.
  std::optional<int64_t> InGeneral(Dim dim) const;
  bool HoldsInGeneral(Condition condition) const {
    return InGeneral(condition.indicator()) == 1;
  }
  bool RelatesInputs(Condition condition) const;
  // Whether a source that needs `condition` is worth believing in: it takes
  // other sizes than the old ones, if only for inputs that go together.
  bool IsPlausible(Condition condition) const;

 private:
  bool AnyFactor(Dim dim, absl::FunctionRef<bool(const Factor&)> test) const;
  const Variable* FindVariable(Dim dim) const;

  Arena& arena_;
  std::vector<Variable> variables_;
  HashMap<Dim, int> variable_numbers_;
  HashMap<std::tuple<int64_t, Dim, bool>, Dim> inputs_;
  StableHashMap<Dim, Factors> factors_;
  HashMap<std::pair<Dim, Dim>, Dim> merges_;
  mutable std::array<HashMap<Dim, Dim>, 4> known_;
  mutable HashMap<std::pair<Identity, Identity>, Condition> equalities_;
  mutable HashMap<Dim, std::optional<int64_t>> general_values_;
};

Dim OldProduct(absl::Span<const Factor> factors);
Dim Product(absl::Span<const Factor> factors);

// With -1 for what is not an integer.
Sizes ToSizes(const Dims& dims);
Dims ToDims(absl::Span<const int64_t> sizes);
// Empty if all are integers.
std::vector<std::string> ToFormulas(const Dims& dims);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_AXES_H_
