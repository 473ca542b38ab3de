#ifndef SHAPE_GRAPH_DIALECT_H_
#define SHAPE_GRAPH_DIALECT_H_

#include <array>

#include "absl/strings/string_view.h"

namespace tshape {

// A set of operator names, and how the runtime of those operators treats their
// control flow. Each format's folder defines its own.
struct DialectSpec {
  // As `tshape ops` lists it.
  absl::string_view name;
  // What a user's rule may put before an operator's name to mean this dialect.
  std::array<absl::string_view, 2> prefixes = {};
  // Whether a branch or a loop's body is prepared or compiled, and so may fail,
  // even if it never runs.
  bool prepares_idle_regions = true;
  // Whether the runtime may size a loop's results from its body's results, even
  // if the loop makes no trip.
  bool sizes_loops_by_body = false;
  // Whether the condition of a branch or loop may have any shape, and not just
  // one element. A condition that is not a scalar is then true unless it is
  // empty.
  bool takes_any_condition = false;
  // Whether an output takes the data type of input 0 when a built-in rule sets
  // only its shape. This is for formats that need not record the types of
  // computed tensors.
  bool keeps_first_type = false;
};

using Dialect = const DialectSpec*;

}  // namespace tshape

#endif  // SHAPE_GRAPH_DIALECT_H_
