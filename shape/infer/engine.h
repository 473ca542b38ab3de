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

// Gives the shape of an input, or of any other tensor of the entry, which then
// becomes an input.
struct Feed {
  TensorId tensor;
  // Used unless the tensor is one of the graph's inputs.
  std::string name;
  // Each unknown size becomes a symbol.
  Shape shape;
  // In row-major order, as element.h describes them.
  std::optional<Dims> elements;
  // Used unless the graph knows the tensor's type.
  DataType dtype = DataType::kUnknown;
};

struct Question {
  // Owns the formulas of the feeds and the assumptions.
  std::unique_ptr<Arena> arena = std::make_unique<Arena>();
  // An input without a feed has its declared shape, unless the feeds leave no
  // use for it: then it is no input.
  std::vector<Feed> feeds;
  std::vector<Condition> assumptions;
  // Empty if no symbols may be tied.
  TiePolicy may_tie;
  // Whether a branch that is never taken is inferred as if it might be. The
  // results of its node stay those of the other branches.
  bool infers_untaken_branches = false;
  // What the user should know of how the inputs were understood.
  std::vector<std::string> notes;
};

// Infers every tensor. A model that cannot run gives an Inference with errors;
// only a malformed graph gives a status.
absl::StatusOr<Inference> Infer(const Graph& graph, const Registry& registry,
                                Question question);

// Marks the inputs that have no feed, and whose every use a feed cuts off.
std::vector<bool> UnneededInputs(const Function& entry,
                                 const std::vector<Feed>& feeds);

// A name that no symbol has, for one size of an input: `image_height`.
std::string NameForSize(absl::string_view input_name, absl::string_view axis,
                        const Arena& arena);
// A new symbol of that name.
Dim SymbolForSize(absl::string_view input_name, absl::string_view axis,
                  Arena& arena, Interval range = Interval::AtLeast(1));

// What the symbols for an input's sizes are called.
struct SizeNames {
  absl::string_view input;
  // An axis past the last of these goes by its number.
  absl::Span<const char* const> axes;
  // Whether `height` alone will do, where no symbol has that name yet.
  bool may_omit_input = false;
};

// Puts a new symbol in place of each unknown size of `shape`, which is given to
// `tensor`.
void NameUnknownSizes(const Tensor& tensor, const SizeNames& names,
                      Shape& shape, Arena& arena);

}  // namespace tshape

#endif  // SHAPE_INFER_ENGINE_H_
