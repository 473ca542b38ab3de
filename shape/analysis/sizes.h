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
  // constraints. Each names a node whose output would be.
  std::vector<Constraint> non_empty;
  // The least sizes that meet both, for the symbols that cannot be 1. Empty
  // where those least values do not go together.
  std::vector<Size> smallest;

  // About the sizes that were given, if any were:
  // The constraints, and then the conditions of `non_empty`, that they break.
  std::vector<Constraint> broken;
  // If they break any, those of `ordinary` that they break.
  std::vector<Constraint> needed;
  // For each reshape that mixes the rows of their batch, the condition under
  // which it would not.
  std::vector<Constraint> mixing;
  // The nearest sizes that break none, for the symbols that have to change.
  // Empty if there is none on that side. Where one symbol must grow and another
  // shrink, both sides have that.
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

  // With a symbol for each size that may vary.
  Inference general;
  std::vector<Size> given;
  ValidSizes sizes;
  // What fails at the given sizes, unless complete constraints refuse them.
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
