#ifndef SHAPE_ANALYSIS_OPEN_SIZES_H_
#define SHAPE_ANALYSIS_OPEN_SIZES_H_

#include <optional>
#include <vector>

#include "shape/analysis/size_values.h"
#include "shape/infer/engine.h"
#include "shape/infer/inference.h"
#include "shape/symbolic/dim.h"

// The sizes of an inference's inputs, beside those that the file declares. A
// size is open if the file leaves it out, or if the question replaces it.
namespace tshape {

// The symbols in the inputs' shapes and values, in order.
std::vector<Dim> InputSymbols(const Inference& inference);

// The first size of each input that has a second and an open one, unless the
// file fixes it at more than 1: weights that are inputs have no batch. Nothing
// if no size is open.
std::optional<std::vector<Dim>> BatchesOf(const Inference& inference);

// The symbols that stand where the file fixes a size, with that size.
std::vector<Size> SizesInFile(const Inference& inference);

// The same inputs, with a symbol for each batch and each open size. Equal sizes
// on the same axis share one. Nothing if the inputs are like that already.
std::optional<Question> WithOpenSymbols(const Inference& inference);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_OPEN_SIZES_H_
