#ifndef SHAPE_ANALYSIS_RESIZE_WITNESSES_H_
#define SHAPE_ANALYSIS_RESIZE_WITNESSES_H_

#include <vector>

#include "shape/graph/graph.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"

// Finds the old input sizes: those for which a file's constants were made. An
// inference at those sizes is called a *witness*.
namespace tshape::resize {

using Shapes = std::vector<Shape>;

// For each input, the shape that it runs with unless it is resized; unknown
// where it has none. `wanted` gives the ranks that the file leaves open.
Shapes StoredSizes(const Graph& graph, const Shapes& wanted);

// `open` is an inference at `symbols`, which is `start` with a symbol for each
// unknown size. Where it shows that a symbol can have only one value, puts that
// value in `start`.
void AddPinnedSizes(const Inference& open, const Shapes& symbols,
                    Shapes& start);

// The candidates for the old sizes, the best first.
std::vector<Shapes> ListWitnesses(const Graph& graph, const Shapes& start,
                                  const Shapes& wanted, bool keeps_sizes);

// Whether `sizes`, at which `witness` was inferred, can be the old sizes. They
// can if they match `start`, or if the witness agrees with every size that the
// file declares and no node has a warning.
bool IsCredible(const Inference& witness, const Shapes& start,
                const Shapes& sizes);

// `sizes`, with 1 in place of each open size that acts as a batch in `witness`:
// it is the first size of its input, occurs in every output, and occurs twice
// in no tensor.
Shapes WithOneRow(const Inference& witness, Shapes sizes);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_WITNESSES_H_
