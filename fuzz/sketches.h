#ifndef FUZZ_SKETCHES_H_
#define FUZZ_SKETCHES_H_

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "shape/testing/hostile.h"
#include "shape/testing/sketch.h"

// Graphs in the notation of the tests' rows, so that each row is a seed and
// each finding a row.
namespace tshape::fuzz {

// Each operator is of the first dialect that has its name. Nothing unless the
// graph is one that a reader could give, and the inputs a user.
std::optional<Sketch> ReadSketch(absl::string_view text);

// Takes operators and the names of their attributes from the tables, so that a
// new rule is reached with no work here.
std::optional<std::string> MutateSketch(absl::string_view text,
                                        absl::string_view donor,
                                        Hostile& random);

}  // namespace tshape::fuzz

#endif  // FUZZ_SKETCHES_H_
