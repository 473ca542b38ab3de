#ifndef SHAPE_BINDING_INPUT_SYMBOLS_H_
#define SHAPE_BINDING_INPUT_SYMBOLS_H_

#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/sizes.h"
#include "shape/binding/hinted_names.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"
#include "shape/infer/shape.h"

// The symbols of a question's inputs.
namespace tshape {

// Unknown unless the tensor is an input: what a file stores for any other is a
// cache.
Shape DeclaredShapeOf(const Graph& graph, TensorId id);

// Gives each input a feed, and each unknown size a symbol with a readable name.
// With `loosened`, each integer that the file does not fix at that value
// becomes a symbol too, and is added there.
void NameSizes(const Graph& graph, MustShare must_share, Question& question,
               std::vector<Size>* loosened = nullptr);

// `text` is a condition on the feeds' symbols.
absl::Status Assume(absl::string_view text, Question& question);

// Adds to `sizes` what `text` says: "batch=4", or "h=32,w=48".
absl::Status ParseSizes(absl::string_view text, const Question& question,
                        std::vector<Size>& sizes);

// Replaces each size, element and assumption.
void MapSizes(Question& question, absl::FunctionRef<Dim(Dim)> replace);

// Replaces those symbols by their values.
void FixSizes(absl::Span<const Size> sizes, Question& question);

}  // namespace tshape

#endif  // SHAPE_BINDING_INPUT_SYMBOLS_H_
