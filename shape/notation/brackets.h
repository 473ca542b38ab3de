#ifndef SHAPE_NOTATION_BRACKETS_H_
#define SHAPE_NOTATION_BRACKETS_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

// The punctuation that pasted shapes and values share.
namespace tshape {

// Without the white space, byte order mark and quotes around it.
absl::string_view Trimmed(absl::string_view text);

// Whether `text` is digits, `-1` or `?`.
bool IsSizeLiteral(absl::string_view text);

// The first of `wanted` outside brackets, or a bracket that closes none.
size_t FindOutsideBrackets(absl::string_view text, absl::string_view wanted);

// Fails unless (, [ and { pair up, within the limit on nesting.
absl::Status CheckBrackets(absl::string_view text);

// What one pair of brackets holds, if that pair is around all of `text`.
std::optional<absl::string_view> InsideBrackets(absl::string_view text);

// The arguments, if all of `text` is `function(...)`.
std::optional<absl::string_view> InsideCall(absl::string_view text,
                                            absl::string_view function);

// The argument of `function(x)`, or of `function(x, dtype=...)`.
std::optional<absl::string_view> SoleArgument(absl::string_view text,
                                              absl::string_view function);

// Splits at the commas outside brackets, or, where there are only literals, at
// white space as NumPy prints them. A last comma is allowed. Items are trimmed.
std::vector<absl::string_view> SplitItems(absl::string_view text);

}  // namespace tshape

#endif  // SHAPE_NOTATION_BRACKETS_H_
