// libFuzzer's entry, for the function of targets.h that TSHAPE_FUZZ_TARGET
// names.

#include <cstddef>
#include <cstdint>

#include "fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  tshape::fuzz::TSHAPE_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
