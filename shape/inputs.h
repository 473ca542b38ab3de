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

// The shapes and values of a model's inputs, written as on the command line
// (docs/command-line.md). NAME is an input's name or position (`@0`), or any
// other tensor of the model, which then becomes an input. An input that is not
// mentioned has its declared shape.
struct Inputs {
  // Each is "NAME=SHAPE"; or "SHAPE", for the next input that no entry names;
  // or "*=SHAPE", for all remaining inputs of that rank.
  std::vector<std::string> shapes;
  // "NAME=VALUE" gives the elements of a small input, which also sets its
  // shape.
  std::vector<std::string> values;
  // Conditions on the symbols: "h % 32 == 0".
  std::vector<std::string> assumptions;
  // "SYMBOL=INTEGER".
  std::vector<std::string> bindings;
  // Whether two open sizes get one symbol if the model needs them to be equal,
  // broadcasts them together, or gives them one name in its file.
  bool ties_sizes = true;
};

// Parses `inputs.shapes` and `inputs.values` into a Question. It does not apply
// the assumptions and bindings: those refer to symbols by name, and default
// names may still change. InferInputs() applies them.
//
// If `given` is not null, each integer that the file does not fix becomes a
// symbol, and `given` receives its value. So "1,224,224,3" for an input
// declared as [?,?,?,3] gives three symbols, with the values 1, 224 and 224.
absl::StatusOr<Question> BindShapes(const Graph& graph, const Inputs& inputs,
                                    std::vector<Size>* given = nullptr);

// Adds the assumptions to `question`, and the bindings to `bound`.
absl::Status BindConditions(const Inputs& inputs, Question& question,
                            std::vector<Size>& bound);

}  // namespace tshape

#endif  // SHAPE_INPUTS_H_
