#ifndef SHAPE_ANALYSIS_SIZES_H_
#define SHAPE_ANALYSIS_SIZES_H_

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "shape/analysis/mixed_rows.h"
#include "shape/analysis/ordinary.h"
#include "shape/analysis/size_search.h"
#include "shape/analysis/size_values.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"

namespace tshape {

// The sizes that a model takes, beyond what its constraints say.
struct ValidSizes {
  OrdinarySizes ordinary;
  // What must also hold for no tensor to be empty, solved together with the
  // constraints. Each names the node whose output would otherwise be empty.
  std::vector<Constraint> non_empty;
  // The least sizes that meet the constraints and `non_empty`, as
  // SmallestSizes() gives them. Symbols that can be 1 are left out.
  std::vector<Size> smallest;

  // The remaining fields judge the sizes that the user gave, if any.
  //
  // The constraints that those sizes break, and then the conditions of
  // `non_empty` that they break.
  std::vector<Constraint> broken;
  // The conditions of `ordinary` that they break. Empty if `broken` is.
  std::vector<Constraint> needed;
  // For each reshape that mixes the rows of the batch at those sizes, the
  // condition under which it would not.
  std::vector<Constraint> mixing;
  // The nearest valid sizes, for the symbols that have to change. A list is
  // empty if there are none in that direction. If one symbol must grow and
  // another shrink, both lists have that answer.
  std::vector<Size> nearest_below;
  std::vector<Size> nearest_above;
};

// The answer to "which sizes does it take, and does it take these?"
struct SizesAnswer {
  enum class Verdict : uint8_t {
    kNotAsked,
    kValid,
    kEmpties,  // It runs, but a tensor becomes empty.
    kFails,
    kOpen,   // It depends on a symbol that was given no value.
    kMixes,  // It runs, but a reshape mixes the rows of the batch.
  };

  Verdict verdict() const;

  // The inference with a symbol for each size that may vary.
  Inference general;
  // The values that the user gave for those symbols.
  std::vector<Size> given;
  ValidSizes sizes;
  // The errors from inferring again at the given sizes. That step is skipped if
  // the constraints are complete and already refuse those sizes.
  std::vector<Diagnostic> errors;
};

// Solves once what FindValidSizes() needs, for any number of sizes. Its
// arguments are that function's, have no error, and must outlive it.
class SizeJudge {
 public:
  SizeJudge(const Inference& inference, absl::Span<const MixedRows> mixed);

  // With no sizes given.
  const ValidSizes& solved() const { return solved_; }
  // For each reshape, the condition under which it keeps the rows apart.
  const std::vector<Constraint>& apart() const { return apart_; }
  // False if Nearest() is empty whatever it is given.
  bool offers_sizes() const { return offers_sizes_; }

  ValidSizes At(absl::Span<const Size> given) const;
  NearestSizes Nearest(absl::Span<const Size> given) const;

 private:
  const Inference& inference_;
  ValidSizes solved_;
  std::vector<Constraint> apart_;
  // What the nearest sizes meet if the given ones are ordinary or only mix
  // rows.
  std::vector<Constraint> least_wanted_;
  bool offers_sizes_ = false;
};

// `inference` has its constraints solved. No size is offered at which one of
// `mixed` mixes rows.
ValidSizes FindValidSizes(const Inference& inference,
                          absl::Span<const Size> given,
                          absl::Span<const MixedRows> mixed = {});

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_SIZES_H_
