#ifndef FUZZ_TARGETS_H_
#define FUZZ_TARGETS_H_

#include "absl/strings/string_view.h"

// What the fuzzers run. Each returns whether `bytes` were accepted, and aborts
// where a result breaks a promise.
namespace tshape::fuzz {

// A reader, inference, and every report.
bool RunTensorFlow(absl::string_view bytes);
bool RunTfLite(absl::string_view bytes);

// Each line as an --input and as a --value of a small model.
bool RunNotation(absl::string_view bytes);

// The parser of each notation. What one reads must come back the same from each
// notation that can print it.
bool RunConvert(absl::string_view bytes);

// A rule file, and inference with it on a small model.
bool RunRules(absl::string_view bytes);

}  // namespace tshape::fuzz

#endif  // FUZZ_TARGETS_H_
