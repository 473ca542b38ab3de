#ifndef FUZZ_C_CALLS_H_
#define FUZZ_C_CALLS_H_

#include "absl/strings/string_view.h"
#include "shape/testing/hostile.h"

// The functions of the C interface, by their names without `tshape_`.
namespace tshape::fuzz {

// Returns how many lines of `text` named a function.
int RunCalls(absl::string_view text);

absl::string_view AnyCallName(Hostile& random);

}  // namespace tshape::fuzz

#endif  // FUZZ_C_CALLS_H_
