#ifndef FUZZ_CHECK_H_
#define FUZZ_CHECK_H_

#include <cstdio>
#include <cstdlib>

#include "absl/strings/str_cat.h"

namespace tshape::fuzz {

template <typename... Parts>
[[noreturn]] void Fail(const Parts&... parts) {
  std::fprintf(stderr, "broken promise: %s\n", absl::StrCat(parts...).c_str());
  std::abort();
}

template <typename... Parts>
void Check(bool holds, const Parts&... promise) {
  if (!holds) Fail(promise...);
}

}  // namespace tshape::fuzz

#endif  // FUZZ_CHECK_H_
