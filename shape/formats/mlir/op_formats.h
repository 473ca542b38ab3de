#ifndef SHAPE_FORMATS_MLIR_OP_FORMATS_H_
#define SHAPE_FORMATS_MLIR_OP_FORMATS_H_

#include <optional>

#include "absl/strings/string_view.h"

// The custom syntax of operators. A format is steps, separated by spaces:
//
//   %  %*      an operand; any number of them, separated by commas
//   $name      the attribute `name`, as ParseBare() reads it
//   +name      nothing, but the operation has the unit attribute `name`
//   {}         attributes, if there are any. They may also stand before the
//              types, and at the end of every format.
//   (( ... ))  left out unless the literals at its start come next
//   &name      one of the irregular pieces of custom_syntax.cc
//   :in        the types, if there are any. `: (A) -> B`, `: A -> B` and
//              `: A to B` say everything. Otherwise the list is of the
//              operands, where the last stands for the rest,
//   :first     or of the first operand,
//   :out       or of the results,
//   :both      or of both.
//   >T         unless the types said everything, a result of type T, where
//              `same` is the last in the list, and `bool` has its shape
//
// Any other step is a literal.
namespace tshape::mlir {

// Nothing if only the generic form of the operator can be read.
std::optional<absl::string_view> FindFormat(absl::string_view name);

// "func.return" for "return".
absl::string_view FullName(absl::string_view name);

// Whether `word` is one of `words`, which spaces separate.
bool Lists(absl::string_view words, absl::string_view word);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_OP_FORMATS_H_
