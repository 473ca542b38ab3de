#ifndef FUZZ_SEEDS_H_
#define FUZZ_SEEDS_H_

#include <map>
#include <string>

#include "absl/status/statusor.h"

namespace tshape::fuzz {

// The bytes of each file in fuzz/seeds/`target`, by name. Seeds are kept as
// text, so a model comes with its binary form too.
absl::StatusOr<std::map<std::string, std::string>> LoadSeeds(
    const std::string& target);

}  // namespace tshape::fuzz

#endif  // FUZZ_SEEDS_H_
