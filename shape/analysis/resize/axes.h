#ifndef SHAPE_ANALYSIS_RESIZE_AXES_H_
#define SHAPE_ANALYSIS_RESIZE_AXES_H_

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/search.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {

// One of the sizes that an axis was merged from.
struct Factor {
  int64_t before = 1;
  int64_t after = 1;
  // Whether it is an input's leading 1, which the old sizes cannot locate.
  bool is_batch = false;
  Blame blame;
};

// The outermost first.
using Factors = std::vector<Factor>;

// Each axis that changes, or that a choice could change, is a symbol. So the
// ordinary rules carry it through any operator, and this says what it stands
// for. Queries take any formula.
class Axes {
 public:
  explicit Axes(Arena& arena) : arena_(arena) {}

  // An integer, if there is nothing to remember.
  Dim Make(Factors factors);
  // A size with no history. It is taken for an earlier merge that had the same
  // sizes, as where a token is put before a grid and sliced off again.
  Dim Derive(int64_t before, int64_t after, const Blame& blame);

  // Null unless `dim` is one of the symbols.
  const Factors* Find(Dim dim) const;
  // Nothing unless `before` is an integer and `dim` has a new value.
  std::optional<Factors> FactorsOf(Dim dim, Dim before) const;

  // Unknown where a run decides.
  Dim Before(Dim dim) const { return Value(dim, &Factor::before); }
  Dim After(Dim dim) const { return Value(dim, &Factor::after); }
  // With -1 for what is unknown.
  Sizes After(absl::Span<const Dim> dims) const;

  bool Changes(Dim dim) const;
  bool Changes(absl::Span<const Dim> dims) const;
  bool HasBatch(Dim dim) const;
  // The first axis that has the batch.
  std::optional<int> BatchAxis(absl::Span<const Dim> dims) const;
  Blame BlameOf(Dim dim) const;
  Blame BlameOf(absl::Span<const Dim> dims) const;
  // Of the axes that have the batch.
  Blame BatchBlame(absl::Span<const Dim> dims) const;

  // Whether two axes that were equal still are, with the batch in one place.
  bool Agree(Dim a, Dim b) const;

 private:
  Dim Value(Dim dim, int64_t Factor::* which) const;
  void ForEachFactor(Dim dim,
                     absl::FunctionRef<void(const Factor&)> visit) const;
  // How many items each row of the batch takes in turn; 0 without a batch.
  int64_t BatchStride(Dim dim) const;

  Arena& arena_;
  // By symbol index.
  absl::node_hash_map<int32_t, Factors> factors_;
  absl::flat_hash_map<std::pair<Dim, Dim>, Dim> merges_;
};

Dim Product(absl::Span<const Factor> factors, int64_t Factor::* which);

// With -1 for what is not an integer.
Sizes ToSizes(absl::Span<const Dim> dims);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_AXES_H_
