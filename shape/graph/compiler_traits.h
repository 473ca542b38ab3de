#ifndef SHAPE_GRAPH_COMPILER_TRAITS_H_
#define SHAPE_GRAPH_COMPILER_TRAITS_H_

#include "absl/strings/string_view.h"

namespace tshape {

// What a compiler or a converter needs of an operator, beyond what its kernel
// does.
struct CompilerTraits {
  // As messages call it.
  absl::string_view tool;

  // These hold inside a function that is compiled.
  // It must compute the size inputs, or bounds on them, while it compiles.
  bool needs_sizes = false;
  // A bound will not do: it must compute them exactly.
  bool needs_exact_sizes = false;
  // It keeps the outputs at a bound of the size that data decides.
  bool bounds_size = false;
  // It cannot compute the outputs, nor bound them.
  bool is_random = false;
  // To compute the output, it computes every element of the other inputs.
  bool reads_all = false;
  // It broadcasts a size that data decides as if that were at its bound.
  bool broadcasts_bounds = false;

  // The operator makes a list, and input 0 declares the shape of its items. If
  // that is a constant, its first size must not be -1. The list's first part
  // is the join of its items.
  bool needs_item_shape = false;
};

}  // namespace tshape

#endif  // SHAPE_GRAPH_COMPILER_TRAITS_H_
