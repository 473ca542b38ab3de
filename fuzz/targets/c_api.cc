// Calls to the C interface, one to a line: `shape_new 2 -1`. A shape function
// runs the lines that start with `>`. Each call sets its status to agree with
// its result, and whatever was handed over is released once.

#include <cstddef>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "fuzz/c_calls.h"
#include "fuzz/target.h"
#include "fuzz/text_mutator.h"
#include "shape/testing/hostile.h"

namespace tshape::fuzz {

bool Run(absl::string_view input, Hostile&) { return RunCalls(input) > 0; }

std::optional<std::string> Mutate(absl::string_view input,
                                  absl::string_view donor, Hostile& random) {
  if (random.OneIn(2)) return MutateText(input, donor, random);
  const size_t start = input.rfind('\n', random.Below(input.size() + 1)) + 1;
  std::string line = absl::StrCat(input.substr(start, 1) == ">" ? ">" : "",
                                  AnyCallName(random));
  for (int i = random.Below(5); i > 0; --i)
    absl::StrAppend(&line, " ", random.OneIn(2) ? "0" : random.Number());
  return std::string(input).insert(start, line + "\n");
}

}  // namespace tshape::fuzz
