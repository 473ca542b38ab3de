#ifndef FUZZ_TARGET_H_
#define FUZZ_TARGET_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "shape/testing/hostile.h"

// What each file in fuzz/targets defines.
namespace tshape::fuzz {

// Returns whether `input` was accepted, and aborts where a result breaks a
// promise. `random` chooses what is done with it, and at which sizes.
bool Run(absl::string_view input, Hostile& random);

// `input`, changed with knowledge of its structure, and perhaps with a part of
// `donor`. Nothing leaves it to a mutation of bytes.
std::optional<std::string> Mutate(absl::string_view input,
                                  absl::string_view donor, Hostile& random);

// So that under libFuzzer an input always takes the same way.
inline Hostile ChoicesFor(absl::string_view input) {
  return Hostile(static_cast<uint32_t>(std::hash<absl::string_view>()(input)));
}

}  // namespace tshape::fuzz

#endif  // FUZZ_TARGET_H_
