#ifndef SHAPE_INFER_TIES_H_
#define SHAPE_INFER_TIES_H_

#include "absl/types/span.h"
#include "shape/core/hash_table.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/symbolic/dim.h"

namespace tshape {

// Replaces each symbol that was tied by what it equals.
class TiedSymbols {
 public:
  explicit TiedSymbols(absl::Span<const Tie> ties);

  Dim Replace(Dim dim) const;

 private:
  // The values are fully substituted: none contains a tied symbol.
  HashMap<Dim, Dim> values_;
};

// Replaces each tied symbol, in the inputs' shapes and in the findings, by what
// it equals.
void ApplyTies(Inference& inference);

}  // namespace tshape

#endif  // SHAPE_INFER_TIES_H_
