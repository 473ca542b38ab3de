#ifndef SHAPE_INFER_ENGINE_H_
#define SHAPE_INFER_ENGINE_H_

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/graph/graph.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/interval.h"

namespace tshape {

// The shape, and perhaps the elements, given for one input. Any other tensor of
// the entry function may be fed too, and then becomes an input.
struct Feed {
  TensorId tensor;
  // What to call the new input. Ignored if the tensor is one of the graph's own
  // inputs.
  std::string name;
  // Each unknown size becomes a symbol.
  Shape shape;
  // In row-major order, as element.h describes them.
  std::optional<Dims> elements;
  // Ignored if the graph records the tensor's type.
  DataType dtype = DataType::kUnknown;
};

struct Question {
  // Owns the formulas of the feeds and the assumptions.
  std::unique_ptr<Arena> arena = std::make_unique<Arena>();
  // An input without a feed has its declared shape. But if feeding inner
  // tensors leaves it unused, it is dropped from the inputs.
  std::vector<Feed> feeds;
  std::vector<Condition> assumptions;
  // Decides which symbols may be tied. If it is empty, none is.
  TiePolicy may_tie;
  // Whether to infer the tensors inside a branch that is never taken. The
  // outputs of the If or Case still come from the other branches alone.
  bool infers_untaken_branches = false;
  // Notes for the user on how the inputs were understood.
  std::vector<std::string> notes;
};

// Infers every tensor. A model that cannot run gives an Inference with errors;
// only a malformed graph gives a status.
absl::StatusOr<Inference> Infer(const Graph& graph, const Registry& registry,
                                Question question);

// For each tensor of `entry`, whether it is an input that `feeds` make
// unnecessary: it has no feed itself, and was needed only to compute tensors
// that are now fed.
std::vector<bool> UnneededInputs(const Function& entry,
                                 const std::vector<Feed>& feeds);

// An unused name for the symbol of one input size, such as `image_height`.
std::string NameForSize(absl::string_view input_name, absl::string_view axis,
                        const Arena& arena);
// A new symbol, named by NameForSize().
Dim SymbolForSize(absl::string_view input_name, absl::string_view axis,
                  Arena& arena, Interval range = Interval::AtLeast(1));

// What the symbols for an input's sizes are called.
struct SizeNames {
  absl::string_view input;
  // A name for each leading axis. Later axes are named by their number.
  absl::Span<const char* const> axes;
  // Whether to use `height` rather than `image_height`, if that name is free.
  bool may_omit_input = false;
};

// Replaces each unknown size of `shape` with a new symbol. `tensor` is the
// input that has this shape, and its bounds limit the symbols.
void NameUnknownSizes(const Tensor& tensor, const SizeNames& names,
                      Shape& shape, Arena& arena);

}  // namespace tshape

#endif  // SHAPE_INFER_ENGINE_H_
