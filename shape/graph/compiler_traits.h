#ifndef SHAPE_GRAPH_COMPILER_TRAITS_H_
#define SHAPE_GRAPH_COMPILER_TRAITS_H_

#include "absl/strings/string_view.h"

namespace tshape {

// What a compiler or a converter requires of an operator, beyond what the
// operator's kernel requires.
struct CompilerTraits {
  // The name of the compiler or converter, for messages.
  absl::string_view tool;

  // The flags in this group apply only inside a function that is compiled.
  //
  // The compiler must be able to evaluate the size inputs, or upper bounds on
  // them, at compile time.
  bool needs_sizes = false;
  // It needs their exact values; an upper bound is not enough.
  bool needs_exact_sizes = false;
  // The data decides an output's size, and the compiler knows only an upper
  // bound on it.
  bool bounds_size = false;
  // The outputs are random, so the compiler can neither evaluate nor bound
  // them.
  bool is_random = false;
  // To evaluate the output, the compiler evaluates every element of the inputs
  // that are not size inputs. So a random number in any of them stops it.
  bool reads_all = false;
  // The compiler broadcasts a size that the data decides as if that size were
  // at its upper bound.
  bool broadcasts_bounds = false;

  // The operator makes a tensor list, and input 0 gives the shape of the items.
  // If that input is a constant, the converter refuses a first size of -1. Part
  // 0 of the list's Contents must be the join of its items.
  bool needs_item_shape = false;
};

}  // namespace tshape

#endif  // SHAPE_GRAPH_COMPILER_TRAITS_H_
