#include "bench/models/formats.h"

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "bench/models/network.h"
#include "bench/models/node_count.h"
#include "gtest/gtest.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"
#include "shape/tshape.h"

namespace tshape::bench {
namespace {

// A benchmark of a model that inference gives up on would measure nothing.
std::string FirstOutput(const absl::StatusOr<Model>& model, int channels) {
  const absl::StatusOr<Inference> result =
      model.ok()
          ? model->Infer({.shapes = {absl::StrCat("2,64,96,", channels)}})
          : model.status();
  if (!result.ok()) return result.status().ToString();
  if (!result->findings.diagnostics.empty()) return "diagnostics";
  return ToString(result->outputs.front().shape);
}

TEST(FormatsTest, EveryKindHasOneMeaningInEveryFormat) {
  constexpr absl::string_view kRows[][2] = {
      {"chain", "[2,2,3,4]"},       {"fan", "[200,32,48,4]"},
      {"calls", "[2,96,64,4]"},     {"loops", "[2,64,96,4]"},
      {"symbols", "[2,64,96,4]"},   {"convolution", "[2,64,96,4]"},
      {"pool", "[2,64,96,4]"},      {"bias", "[2,64,96,4]"},
      {"tanh", "[2,64,96,4]"},      {"add", "[2,64,96,4]"},
      {"concat", "[102,64,96,4]"},  {"reshape", "[2,64,96,4]"},
      {"transpose", "[2,64,96,4]"}, {"matmul", "[2,64,96,4]"}};
  for (const auto& [kind, output] : kRows) {
    for (const Format& format : kFormats) {
      const std::string bytes = format.write(*MakeNetwork(kind, 100)).bytes;
      EXPECT_EQ(FirstOutput(Model::Read(bytes), 4), output)
          << kind << "." << format.extension;
    }
  }
}

TEST(FormatsTest, AGraphDefHasAboutTheNodesAskedFor) {
  for (const absl::string_view kind : kStructures) {
    const std::string bytes = ToGraphDef(*MakeNetwork(kind, 1000)).bytes;
    EXPECT_NEAR(NodeCount(Model::Read(bytes)->graph()), 1000, 20) << kind;
  }
}

TEST(FormatsTest, LargeWeightsAreHoles) {
  Network network = *MakeNetwork("convolution", 20);
  network.channels = 100;
  const std::string path = testing::TempDir() + "weights";
  for (const auto write : {ToGraphDef, ToSavedModel, ToTfLite}) {
    const ModelFile file = write(network);
    EXPECT_LT(file.bytes.size(), network.kernel_bytes());
    ASSERT_TRUE(file.WriteTo(path));
    EXPECT_GT(std::filesystem::file_size(path), 10 * network.kernel_bytes());
    EXPECT_EQ(FirstOutput(Model::Load(path), 100), "[2,64,96,100]");
  }
}

TEST(FormatsTest, AnUnknownKindIsRefused) {
  EXPECT_FALSE(MakeNetwork("ring", 100).has_value());
}

}  // namespace
}  // namespace tshape::bench
