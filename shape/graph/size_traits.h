#ifndef SHAPE_GRAPH_SIZE_TRAITS_H_
#define SHAPE_GRAPH_SIZE_TRAITS_H_

#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/graph/graph.h"

namespace tshape {

// Which of an operator's inputs decide its outputs' sizes by their elements,
// and how early a runtime that plans its memory knows those sizes.
struct SizeTraits {
  // What the runtime does while it prepares the operator.
  enum class Prepare : uint8_t {
    kSizes,     // Finds the sizes, if it has the elements of `operands`.
    kLiteral,   // Likewise, but those must be constants in the file.
    kDeclared,  // Likewise, but input 0 must have no dynamic size declared.
    kFolds,     // Also computes the outputs, if it has every input.
    kMeasures,  // Always computes the outputs.
    kStored,    // Takes the shape in the file, unless that has no axis.
    kNothing,
  };

  static constexpr int kLast = 31;

  bool IsSizeOperand(const Node& node, int position) const {
    return (position < kLast && (operands >> position & 1) != 0) ||
           (position + 1 == node.inputs.size() && operands >> kLast != 0);
  }

  // One bit for each position, or for kLast.
  uint32_t operands = 0;
  Prepare prepare = Prepare::kSizes;
  // With this option set, only the last of `operands` is needed.
  absl::string_view waiver;
};

using SizeTraitsTable = SizeTraits (*)(const Operator& op);

}  // namespace tshape

#endif  // SHAPE_GRAPH_SIZE_TRAITS_H_
