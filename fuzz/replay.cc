// Runs a target without libFuzzer, on its seeds and its past findings.

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <system_error>
#include <vector>

#include "fuzz/target.h"
#include "gtest/gtest.h"
#include "shape/testing/hostile.h"

namespace tshape::fuzz {
namespace {

constexpr int kMutantsOfEachSeed = 100;
// Of running one input, as the target chooses among them.
constexpr int kWays = 48;

std::map<std::string, std::string> FilesIn(const std::string& kind) {
  std::map<std::string, std::string> files;
  std::error_code absent;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(
           "fuzz/" + kind + "/" + std::getenv("TSHAPE_FUZZ_TARGET"), absent)) {
    std::ostringstream contents;
    contents << std::ifstream(path, std::ios::binary).rdbuf();
    files[path.filename()] = contents.str();
  }
  return files;
}

// Allocates exactly, so that a sanitizer sees a read past the end.
bool Replay(const std::string& input, Hostile random) {
  const std::vector<char> exact(input.begin(), input.end());
  return fuzz::Run({exact.data(), exact.size()}, random);
}

// A seed that is not accepted would lead the fuzzer nowhere.
TEST(Seeds, AreAcceptedUnlessNamedAsRefused) {
  const auto seeds = FilesIn("seeds");
  ASSERT_FALSE(seeds.empty());
  for (const auto& [name, seed] : seeds) {
    for (int way = 1; way <= kWays; ++way)
      EXPECT_EQ(Replay(seed, Hostile(way)), !name.starts_with("refused"))
          << name;
  }
}

TEST(Seeds, HaveMutantsThatAreAccepted) {
  Hostile random(1);
  int accepted = 0;
  for (const auto& [name, seed] : FilesIn("seeds")) {
    for (int i = 0; i < kMutantsOfEachSeed; ++i) {
      std::string mutant = Mutate(seed, seed, random).value_or(seed);
      if (mutant.empty()) continue;
      const size_t at = random.Below(mutant.size());
      if (i % 4 == 0) mutant.resize(at);
      if (i % 4 == 1) mutant[at] ^= 1 << random.Below(8);
      accepted += Replay(mutant, ChoicesFor(mutant)) && mutant != seed;
    }
  }
  EXPECT_GT(accepted, 0);
}

// A finding that is back ends the process, after its name.
TEST(Regressions, KeepThePromises) {
  for (const auto& [name, input] : FilesIn("regressions")) {
    std::fprintf(stderr, "%s\n", name.c_str());
    Replay(input, ChoicesFor(input));
    for (int way = 1; way <= kWays; ++way) Replay(input, Hostile(way));
  }
}

}  // namespace
}  // namespace tshape::fuzz
