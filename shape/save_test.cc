#include "shape/save.h"

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gtest/gtest.h"
#include "shape/load.h"

namespace tshape {
namespace {

absl::Status Save(const Graph& graph, int64_t size, const std::string& path) {
  std::vector<std::string> notes;
  return SaveModel(
      graph, {.shapes = {{FunctionId{0}, 0, std::vector{size}}}}, path,
      [](absl::string_view bytes) { return ReadModel(bytes).status(); }, notes);
}

TEST(SaveModelTest, MayReplaceTheFileThatItReads) {
  const std::string path = testing::TempDir() + "/model.tflite";
  const absl::StatusOr<Graph> json = ReadModel(
      "{version: 3, subgraphs: [{tensors: [{name: 'x', shape: [1]}]}]}");
  ASSERT_TRUE(json.ok()) << json.status();
  ASSERT_EQ(Save(*json, 2, path), absl::OkStatus());
  const absl::StatusOr<Graph> before = LoadModel(path);
  ASSERT_TRUE(before.ok()) << before.status();
  ASSERT_EQ(Save(*before, 3, path), absl::OkStatus());
  EXPECT_EQ(LoadModel(path)->entry().tensors[0].stored[0], 3);
  EXPECT_EQ(ReadModel(before->source)->entry().tensors[0].stored[0], 2);
}

TEST(SaveModelTest, ChangesOnlyTheShapesOfATensorFlowModel) {
  const absl::StatusOr<Graph> graph =
      ReadModel("node { name: 'x' op: 'NoOp' }");
  ASSERT_TRUE(graph.ok()) << graph.status();
  std::vector<std::string> notes;
  EXPECT_EQ(SaveModel(
                *graph, {.removals = {{FunctionId{0}, 0}}},
                testing::TempDir() + "/none",
                [](absl::string_view) { return absl::OkStatus(); }, notes)
                .code(),
            absl::StatusCode::kUnimplemented);
}

}  // namespace
}  // namespace tshape
