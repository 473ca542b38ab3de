#ifndef SHAPE_ANALYSIS_OPEN_SIZES_H_
#define SHAPE_ANALYSIS_OPEN_SIZES_H_

#include <optional>
#include <vector>

#include "shape/analysis/size_values.h"
#include "shape/infer/engine.h"
#include "shape/infer/inference.h"
#include "shape/symbolic/dim.h"

// Compares the inputs of an inference with those that the file declares. A size
// is *open* if the file does not fix it, or if the user gave another.
namespace tshape {

// The symbols in the inputs' shapes and values, in order.
std::vector<Dim> InputSymbols(const Inference& inference);

// The first size of each input that has a second and an open one, unless the
// file fixes it at more than 1: weights that are inputs have no batch. Nothing
// if no size is open.
std::optional<std::vector<Dim>> BatchesOf(const Inference& inference);

// Each symbol that replaces a size which the file fixes, with the file's size
// as its value.
std::vector<Size> SizesInFile(const Inference& inference);

// A question with the same inputs, but with a symbol for each batch and each
// open size. Equal integers on the same axis of different inputs share a
// symbol. Returns nullopt if those sizes are all symbols already.
std::optional<Question> WithOpenSymbols(const Inference& inference);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_OPEN_SIZES_H_
