#ifndef SHAPE_ANALYSIS_RESIZE_OPERANDS_H_
#define SHAPE_ANALYSIS_RESIZE_OPERANDS_H_

#include <cstdint>
#include <iterator>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"

namespace tshape::resize {

// kOmittedTensor if the node has none there.
inline TensorId At(absl::Span<const TensorId> tensors, int position) {
  return position >= 0 && position < std::ssize(tensors) ? tensors[position]
                                                         : kOmittedTensor;
}

// Empty if the node has no such option.
inline absl::string_view WordOf(const Node& node, absl::string_view option) {
  const auto words =
      ValuesOf<absl::string_view>(FindAttribute(node.attributes, option));
  return words.empty() ? "" : words[0];
}

// `all` has the traits of each of the graph's operators. Null if the node's
// operator has none, or the node sets an option in ResizeTraits::voided_by.
inline const ResizeTraits* TraitsFor(
    const Node& node, absl::Span<const ResizeTraits* const> all) {
  const ResizeTraits* traits = all[node.op];
  if (traits == nullptr) return nullptr;
  for (const absl::string_view option : traits->voided_by) {
    if (option.empty()) break;
    const auto set = ValuesOf<int64_t>(FindAttribute(node.attributes, option));
    if (!set.empty() && set[0] != 0) return nullptr;
  }
  return traits;
}

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_OPERANDS_H_
