// Presents a target to libFuzzer.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "fuzz/target.h"
#include "shape/testing/hostile.h"

namespace {

absl::string_view View(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

// Zero if the target has no mutant that fits.
size_t WriteMutant(absl::string_view input, absl::string_view donor,
                   uint8_t* out, size_t capacity, unsigned seed) {
  tshape::Hostile random(seed);
  const std::optional<std::string> mutant =
      tshape::fuzz::Mutate(input, donor, random);
  if (!mutant || mutant->size() > capacity) return 0;
  std::ranges::copy(*mutant, out);
  return mutant->size();
}

}  // namespace

extern "C" {

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t capacity);

// Recording where each block came from takes much of a run, and the reports
// name the faulty access without it.
// NOLINTNEXTLINE(clang-diagnostic-reserved-identifier)
const char* __asan_default_options() {
  return "malloc_context_size=0:quarantine_size_mb=16";
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  tshape::Hostile random = tshape::fuzz::ChoicesFor(View(data, size));
  tshape::fuzz::Run(View(data, size), random);
  return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t capacity,
                               unsigned seed) {
  const absl::string_view input = View(data, size);
  const size_t written = WriteMutant(input, input, data, capacity, seed);
  return written != 0 ? written : LLVMFuzzerMutate(data, size, capacity);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size,
                                 const uint8_t* donor, size_t donor_size,
                                 uint8_t* out, size_t capacity, unsigned seed) {
  return WriteMutant(View(data, size), View(donor, donor_size), out, capacity,
                     seed);
}

}  // extern "C"
