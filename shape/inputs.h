#ifndef SHAPE_INPUTS_H_
#define SHAPE_INPUTS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "shape/analysis/sizes.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"

namespace tshape {

// What a model is given, in the spellings of docs/command-line.md. NAME is an
// input's name or position (`@0`), or any other tensor of the model, which then
// becomes an input. An input that is not mentioned has its declared shape.
struct Inputs {
  // "NAME=SHAPE", or "SHAPE" for the next input that no other names.
  std::vector<std::string> shapes;
  // "NAME=VALUE": the elements of a small input, and so its shape.
  std::vector<std::string> values;
  // Conditions on the symbols: "h % 32 == 0".
  std::vector<std::string> assumptions;
  // "SYMBOL=INTEGER".
  std::vector<std::string> bindings;
};

// With `given`, the question is about every size rather than these: each
// integer that the file does not fix becomes a symbol, each bound symbol stays
// one, and their values are put there.
absl::StatusOr<Question> BindInputs(const Graph& graph, const Inputs& inputs,
                                    std::vector<Size>* given = nullptr);

}  // namespace tshape

#endif  // SHAPE_INPUTS_H_
