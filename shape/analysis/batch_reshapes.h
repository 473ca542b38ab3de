#ifndef SHAPE_ANALYSIS_BATCH_RESHAPES_H_
#define SHAPE_ANALYSIS_BATCH_RESHAPES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

namespace tshape {

// A reshape whose operand has the batch as its first size and whose result does
// not, such as [n,5,5,64] to [25*n,64]. The result reaches an output, and no
// node on the way restores the batch.
struct BatchReshape {
  // How the result reaches an output. Each value implies the ones before it,
  // apart from kNone.
  enum class Reach : uint8_t {
    kNone,
    kSomehow,
    kAsRows,        // Its first size stays the first size all the way.
    kThroughDense,  // Likewise, and a matrix of weights multiplies the rows.
  };

  // Elements of one example, and of one row of the result.
  Dim example_size() const { return operand.Slice(1).NumElements(); }
  Dim row_size() const { return result.Slice(1).NumElements(); }

  // As in Diagnostic.
  std::string node;
  absl::string_view op;
  // Its first size is the batch.
  Shape operand;
  // If the node also multiplies by weights, as a fully connected layer does,
  // the shape before the multiplication.
  Shape result;
  // Whether the number of rows is computed from the number of elements, as for
  // a target of [-1,64].
  bool has_free_rows = false;
  // Whether the operand may come from a pool. False if the node that gave it
  // its shape changed the last size, which a pool does not.
  bool may_follow_pool = true;
  Reach reach = Reach::kNone;
};

// Walks back from the outputs, into calls but not into branches or loops. It
// stops at each tensor that has one of `batches`, so for most models it looks
// only at the outputs.
std::vector<BatchReshape> FindBatchReshapes(const Inference& inference,
                                            absl::Span<const Dim> batches,
                                            const Registry& registry);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_BATCH_RESHAPES_H_
