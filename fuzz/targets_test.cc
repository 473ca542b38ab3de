#include "fuzz/targets.h"

#include <cstddef>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "fuzz/seeds.h"
#include "gtest/gtest.h"

namespace tshape::fuzz {
namespace {

constexpr int kMutantsOfEachSeed = 100;

// Each seed must be accepted, or it would lead a fuzzer nowhere, unless its
// name says that it is a refusal. Mutants need only keep the target's promises.
void Replay(const std::string& target, bool (*run)(absl::string_view)) {
  const auto seeds = LoadSeeds(target);
  ASSERT_TRUE(seeds.ok()) << seeds.status();
  ASSERT_FALSE(seeds->empty());
  std::mt19937 random(1);
  for (const auto& [name, bytes] : *seeds) {
    EXPECT_EQ(run(bytes), !name.starts_with("refused")) << name;
    for (int i = 0; i < kMutantsOfEachSeed; ++i) {
      const size_t at = random() % bytes.size();
      const bool truncates = i % 4 == 0;
      // Allocated exactly, so that a sanitizer sees a read past the end.
      std::vector<char> mutant(bytes.begin(),
                               truncates ? bytes.begin() + at : bytes.end());
      if (!truncates) mutant[at] ^= 1 << random() % 8;
      run({mutant.data(), mutant.size()});
    }
  }
}

TEST(SeedsTest, TensorFlow) { Replay("tensorflow", RunTensorFlow); }
TEST(SeedsTest, TfLite) { Replay("tflite", RunTfLite); }
TEST(SeedsTest, Notation) { Replay("notation", RunNotation); }
TEST(SeedsTest, Convert) { Replay("convert", RunConvert); }
TEST(SeedsTest, Rules) { Replay("rules", RunRules); }

}  // namespace
}  // namespace tshape::fuzz
