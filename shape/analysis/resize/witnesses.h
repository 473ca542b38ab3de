#ifndef SHAPE_ANALYSIS_RESIZE_WITNESSES_H_
#define SHAPE_ANALYSIS_RESIZE_WITNESSES_H_

#include <vector>

#include "shape/graph/graph.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"

// The sizes for which a file's constants were made.
namespace tshape::resize {

using Shapes = std::vector<Shape>;

// For each input, the shape that it runs with unless it is resized; unknown
// where it has none. `wanted` gives the ranks that the file leaves open.
Shapes StoredSizes(const Graph& graph, const Shapes& wanted);

// Fills in the sizes that `open`, an inference with a symbol for each unknown
// size of `start`, shows to have only one value.
void AddPinnedSizes(const Inference& open, const Shapes& symbols,
                    Shapes& start);

// The sizes to take for the old ones, the best first.
std::vector<Shapes> ListWitnesses(const Graph& graph, const Shapes& start,
                                  const Shapes& wanted, bool keeps_sizes);

// Whether the file's own shapes allow for `sizes`, at which `witness` ran.
bool IsCredible(const Inference& witness, const Shapes& start,
                const Shapes& sizes);

// `sizes` with 1 for each open size that is a batch in `witness`: it leads its
// input, is in every output, and is in no tensor twice.
Shapes WithOneRow(const Inference& witness, Shapes sizes);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_WITNESSES_H_
