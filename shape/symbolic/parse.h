#ifndef SHAPE_SYMBOLIC_PARSE_H_
#define SHAPE_SYMBOLIC_PARSE_H_

#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

// Reads what print.h writes: Python's integer expressions with + - * // %, min
// and max, and over them comparisons, `and`, `or` and `not`.
namespace tshape {

// Names become input symbols of `arena`. Python's keywords, `min`, `max` and
// names that start with `_` are refused.
absl::StatusOr<Dim> ParseDim(absl::string_view text, Arena& arena);
absl::StatusOr<Condition> ParseCondition(absl::string_view text, Arena& arena);

// The input symbol called `name`, or an error if that name is reserved.
absl::StatusOr<Dim> InputSymbol(absl::string_view name, Arena& arena);

// Gives the meaning of a name, which may start with `$` and end in an index:
// `$strides[1]`.
using NameResolver = absl::FunctionRef<absl::StatusOr<Dim>(absl::string_view)>;

absl::StatusOr<Condition> ParseCondition(absl::string_view text,
                                         NameResolver resolve);

// For languages that embed expressions. Each reads the longest expression at
// the start of `text`, and removes it and any white space after it.
absl::StatusOr<Dim> ConsumeDim(absl::string_view& text, NameResolver resolve);
absl::StatusOr<Condition> ConsumeCondition(absl::string_view& text,
                                           NameResolver resolve);

// As ConsumeDim(), and calls `check` on each divisor.
using DivisorCheck = absl::FunctionRef<void(Dim)>;
absl::StatusOr<Dim> ConsumeCheckedDim(absl::string_view& text,
                                      NameResolver resolve, DivisorCheck check);

// The name that `text` starts with; empty if there is none.
absl::string_view LeadingName(absl::string_view text);

}  // namespace tshape

#endif  // SHAPE_SYMBOLIC_PARSE_H_
