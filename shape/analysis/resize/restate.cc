#include "shape/analysis/resize/restate.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/frames.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/print.h"
#include "shape/symbolic/transform.h"

namespace tshape::resize {
namespace {

// What a file that holds formulas calls the open sizes.
class SizeNames {
 public:
  // An axis whose name was not chosen keeps the file's own text for it.
  SizeNames(const Graph& graph, absl::Span<const Shape> inputs) {
    for (const Shape& shape : inputs) {
      for (const Dim size : shape) Spell(size);
    }
    for (size_t i = 0; i < inputs.size(); ++i) {
      const absl::Span<const absl::string_view> texts =
          graph.inputs[i].size_names;
      for (int axis = 0; axis < inputs[i].size() && axis < texts.size();
           ++axis) {
        const Dim size = inputs[i][axis];
        if (IsInputSymbol(size) &&
            IsNamedAfter(*size.expr().symbol, texts[axis]) &&
            taken_.emplace(texts[axis]).second)
          names_[size] = texts[axis];
      }
    }
  }

  // Empty for an integer, and for a size that only a run decides.
  std::string Spell(Dim size) {
    constexpr size_t kLongestFormula = 1000;
    if (!size.is_formula() || !IsKnownFromInputs(size)) return "";
    const auto [name, is_new] = names_.try_emplace(size);
    if (!is_new) return name->second;
    const std::string text = ToString(size);
    if (text.size() <= kLongestFormula && taken_.insert(text).second)
      name->second = text;
    return name->second;
  }

 private:
  // "batch size" gives the symbol batch_size.
  static bool IsNamedAfter(const Symbol& symbol, absl::string_view text) {
    const auto stands_for = [](char ours, char theirs) {
      return ours == (absl::ascii_isalnum(theirs) ? theirs : '_');
    };
    return !text.empty() && (symbol.has_default_name ||
                             std::ranges::equal(symbol.name, text, stands_for));
  }

  HashMap<Dim, std::string> names_;
  std::set<std::string> taken_;
};

}  // namespace

void RestateShapes(const Graph& graph, absl::Span<const Shape> inputs,
                   const std::vector<Frames>& frames, Edits& edits) {
  SizeNames names(graph, inputs);
  // An input has its own sizes, even those that must equal another's.
  HashMap<TensorId, const Shape*> given;
  for (size_t i = 0; i < inputs.size(); ++i)
    given[graph.entry().parameters[i]] = &inputs[i];
  edits.drops_other_shapes = true;
  for (int32_t function = 0; function < frames.size(); ++function) {
    if (frames[function].empty()) continue;
    for (TensorId id = 0; id < graph.functions[function].tensors.size(); ++id) {
      const Value& value = frames[function][0]->values[id];
      if (!value.is_live() || value.dtype == DataType::kVariant) continue;
      const Shape shape = function == 0 && given.contains(id)
                              ? *given[id]
                              : ShapeIn(frames[function], id);
      Edits::StoredShape& edit = edits.shapes.emplace_back(
          Edits::StoredShape{.function = FunctionId{function},
                             .tensor = id,
                             .dtype = value.dtype});
      if (shape.ranked()) edit.sizes = ToSizes(shape);
      for (const Dim size : shape) edit.formulas.push_back(names.Spell(size));
    }
  }
}

}  // namespace tshape::resize
