#ifndef SHAPE_BINDING_HINTED_NAMES_H_
#define SHAPE_BINDING_HINTED_NAMES_H_

#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/sizes.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"
#include "shape/infer/findings.h"

// Where a file's shapes are hints, so are its names for sizes: any text will do
// as one, and the runtime does not hold the sizes of one name to be equal.
namespace tshape {

// Whether a name says only that the size is open: `?`, `-1`, `None`.
bool IsPlaceholder(absl::string_view text);

inline bool HasHintedNames(const Graph& graph) {
  return graph.semantics.recorded == Recorded::kHints;
}

// Whether the axes of that name are to have one symbol.
using MustShare = absl::FunctionRef<bool(absl::string_view name)>;

// Gives the feeds' unknown sizes the names that the file has for them: to the
// first axis of a name, unless all `must_share` it. None follows a size that
// the user gave. With `loosened`, a given integer becomes its axis's symbol,
// and is added there.
void UseHintedNames(const Graph& graph, MustShare must_share,
                    Question& question, std::vector<Size>* loosened);

// Ties each other axis of a name to the one that got it, once all have symbols.
std::vector<Tie> TiesByName(const Graph& graph, Question& question);

}  // namespace tshape

#endif  // SHAPE_BINDING_HINTED_NAMES_H_
