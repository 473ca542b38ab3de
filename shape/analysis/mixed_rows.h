#ifndef SHAPE_ANALYSIS_MIXED_ROWS_H_
#define SHAPE_ANALYSIS_MIXED_ROWS_H_

#include <vector>

#include "absl/types/span.h"
#include "shape/analysis/batch_reshapes.h"
#include "shape/analysis/size_values.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/symbolic/condition.h"

namespace tshape {

// A reshape whose rows are, at some sizes, no longer the examples of the batch.
// A target of [-1,64] turns [2,5,5,64] into 50 rows. Such a model runs, and
// computes nonsense.
struct MixedRows {
  BatchReshape reshape;
  // The condition under which the examples stay apart.
  Condition apart = false;
  // Whether the model shows that its author relied on `apart`. If not, a
  // warning is given only at sizes that break it.
  bool is_counted_on = true;
};

// This infers the model a second time, with symbols, only if there is a suspect
// reshape and integer inputs hide how it depends on their sizes.
std::vector<MixedRows> FindMixedRows(const Inference& inference,
                                     const Registry& registry);

// `given` has values for some of the inference's symbols.
void WarnOfMixedRows(absl::Span<const MixedRows> found, Inference& inference,
                     absl::Span<const Size> given = {});

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_MIXED_ROWS_H_
