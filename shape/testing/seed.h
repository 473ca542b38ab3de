#ifndef SHAPE_TESTING_SEED_H_
#define SHAPE_TESTING_SEED_H_

#include <cstdlib>
#include <fstream>
#include <functional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace tshape {

// Returns `model`, which a test has put together. When fuzz/run runs the test,
// it also becomes a seed of the fuzzer `target`.
template <typename Bytes>
Bytes AsSeed(absl::string_view target, Bytes&& model) {
  if (const char* folder = std::getenv("TSHAPE_SEEDS")) {
    const size_t hash = std::hash<absl::string_view>()(model);
    std::ofstream(absl::StrCat(folder, "/", target, ".", hash)) << model;
  }
  return std::forward<Bytes>(model);
}

}  // namespace tshape

#endif  // SHAPE_TESTING_SEED_H_
