#ifndef SHAPE_INFER_SIGNATURE_H_
#define SHAPE_INFER_SIGNATURE_H_

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "shape/infer/context.h"

// A little language for the rules of simple operators:
//
//   [b,n,d], [d,k] -> [b,n,k]
//   [batch...,n,n] -> [batch...], [batch...,n] where n >= 1
//   [b,_,_,c], {h,w} -> [b,h,w,c]
//   [n] -> [u<=n], [n], [u]
//
// Patterns for the inputs stand before the arrow, and for the outputs after it.
// Inputs past the last pattern, and omitted ones, are not checked.
//
//   [a,b]     a shape. A name's first use binds it; any other item is an
//             expression, which the size must equal. `_` is any size.
//   [s...,n]  `s...`, or `...` alone, is any number of sizes, once in a
//   pattern. s         the same as [s...], and the rank may be unknown. _ any
//   input; an output of unknown rank. {a,b}     an integer vector, by its
//   elements. `{s...}` takes them all. (n)       an integer scalar, by its
//   value. P*        the pattern P for each remaining input or output.
//
// In an expression, `s` is the product of its sizes, `s[0]` one of them, `$k`
// an integer attribute and `$k[1]` an item of a list attribute. `$s...` is a
// shape or list attribute. In an output, `?` is a size that the data decides,
// and so is an unbound name, which may be used again or have a bound: `u<=n`.
// After `where` come conditions, separated by commas.
namespace tshape {

void ApplySignature(Context& context, absl::string_view signature);

// Checks the syntax alone.
absl::Status CheckSignature(absl::string_view signature);

}  // namespace tshape

#endif  // SHAPE_INFER_SIGNATURE_H_
