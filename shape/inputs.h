#ifndef SHAPE_INPUTS_H_
#define SHAPE_INPUTS_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "shape/analysis/sizes.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"

namespace tshape {

// What a model is given, in the spellings of docs/command-line.md. NAME is an
// input's name or position (`@0`), or any other tensor of the model, which then
// becomes an input. An input that is not mentioned has its declared shape.
struct Inputs {
  // "NAME=SHAPE"; "SHAPE" for the next input that no other names; or "*=SHAPE"
  // for every input of that rank that is left.
  std::vector<std::string> shapes;
  // "NAME=VALUE": the elements of a small input, and so its shape.
  std::vector<std::string> values;
  // Conditions on the symbols: "h % 32 == 0".
  std::vector<std::string> assumptions;
  // "SYMBOL=INTEGER".
  std::vector<std::string> bindings;
  // Whether open sizes share a symbol if the model ties them, or its file hints
  // that they are equal.
  bool ties_sizes = true;
};

// The question that the shapes and values ask. Its default names are first
// guesses, so InferInputs() applies the assumptions and bindings.
//
// With `given`, it is about every size rather than these: each integer that the
// file does not fix becomes a symbol, and its value is put there.
absl::StatusOr<Question> BindShapes(const Graph& graph, const Inputs& inputs,
                                    std::vector<Size>* given = nullptr);

// Adds the assumptions to `question`, and the bindings to `bound`.
absl::Status BindConditions(const Inputs& inputs, Question& question,
                            std::vector<Size>& bound);

}  // namespace tshape

#endif  // SHAPE_INPUTS_H_
