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

// The numbers of the choices (see Search) on which a size or a failure depends.
using Blame = std::set<int>;

inline Blame operator|(Blame a, const Blame& b) {
  a.insert(b.begin(), b.end());
  return a;
}

// One of the sizes that an axis was merged from. Reshaping [h,w,c] to [h*w,c]
// gives a first axis with the factors h and w.
struct Factor {
  // Its old size.
  int64_t before = 1;
  // A formula of the variables.
  Dim size = 1;
  // Whether it is an input's batch that was 1. The old sizes do not show where
  // a reshape puts such a factor.
  bool is_batch = false;
  Blame blame;
};

// The outermost first.
using Factors = std::vector<Factor>;

// A symbol for an input size that changes. Input axes with the same old size
// and the same new size share one, unless only one of them is a batch.
struct Variable {
  Dim symbol;
  int64_t before;
  Dim requested;
  // The first such axis.
  int input;
  int axis;
  bool is_batch;
};

// The ways in which Axes::In() can express a size.
enum class Terms : uint8_t {
  kOld,        // Its value at the old sizes.
  kLifted,     // A formula of the variables.
  kOpen,       // As kLifted, with each integer that was requested filled in.
  kRequested,  // An integer, or a formula of the user's symbols.
};

// The walk represents each axis that changes, or that a choice could change, by
// a symbol of its own. The ordinary rules then carry it through any operator,
// and this class remembers the factors that the symbol stands for. The queries
// accept any formula of such symbols.
class Axes {
 public:
  explicit Axes(Arena& arena) : arena_(arena) {}

  Dim MakeInput(int input, int axis, int64_t before, Dim requested,
                bool is_batch);
  // A new axis with these factors. It is a plain integer if no factor varies or
  // depends on a choice.
  Dim Make(Factors factors);
  // A new axis for a size whose factors are not known. If an earlier merge had
  // the same formula, the axis gets that merge's factors. So h*w is recognized
  // again after a class token is put before the patches and sliced off.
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

  // Varies() is whether `dim` depends on the variables. Changes() is whether it
  // has a new value at the requested sizes.
  bool Varies(Dim dim) const;
  bool Changes(Dim dim) const;
  bool Changes(absl::Span<const Dim> dims) const;
  bool HasBatch(Dim dim) const;
  // The first axis that has the batch.
  std::optional<int> BatchAxis(absl::Span<const Dim> dims) const;
  Blame BlameOf(absl::Span<const Dim> dims) const;
  // As BlameOf(), for only those of `dims` that contain the batch.
  Blame BatchBlame(absl::Span<const Dim> dims) const;

  // Two sizes have the same identity if their lifted formulas are identical and
  // have the batch in the same place among their factors.
  using Identity = std::pair<Dim, Dim>;
  Identity IdentityOf(Dim dim) const;
  // The condition that two sizes are equal, with the batch in the same place.
  Condition Same(Dim a, Dim b) const;
  // The value of `dim` at generic input sizes: far from the old ones and from
  // each other, but with the same remainders as the old ones under every
  // stride. So `h % 32 == 0` still holds there if it held before, and
  // `h == 224` does not.
  std::optional<int64_t> InGeneral(Dim dim) const;
  bool HoldsInGeneral(Condition condition) const {
    return InGeneral(condition.indicator()) == 1;
  }
  bool RelatesInputs(Condition condition) const;
  // Whether the model's source could really have `condition` as a requirement.
  // It could if the condition is an inequality, holds in general, or relates
  // several inputs. One that only the old size meets, such as `h == 224`,
  // points to a wrong reading instead.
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
