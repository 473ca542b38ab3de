#include "shape/formats/tflite/file.h"

#include <sys/mman.h>

#include <cstdint>
#include <cstring>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/formats/tflite/json.h"
#include "shape/formats/tflite/reader.h"
#include "shape/formats/tflite/testing.h"

namespace tshape::tflite {
namespace {

std::string WithBuffer(absl::string_view buffer) {
  return CompileJson(
             JsonModel("tensors: [{shape: [4], type: INT8, buffer: 1}], "
                       "operators: [{inputs: [0]}]",
                       absl::StrCat("operator_codes: [{}], buffers: [{}, {",
                                    buffer, "}]")))
      .value();
}

std::string ConstantOf(absl::string_view bytes) {
  const auto graph = Read(bytes);
  if (!graph.ok()) return std::string(graph.status().message());
  return std::string(graph->entry().tensors[0].constant->data);
}

TEST(FileTest, TrailingBytesAndMisalignmentChangeNothing) {
  const std::string model = WithBuffer("data: " + JsonBytes("abcd"));
  EXPECT_EQ(ConstantOf(model + "PK\3\4labels.txt"), "abcd");
  EXPECT_EQ(ConstantOf(absl::string_view("x" + model).substr(1)), "abcd");
}

TEST(FileTest, TheBinaryFormIsNotCopied) {
  const std::string model = WithBuffer("");
  EXPECT_EQ(File::Open(model).value().bytes().data(), model.data());
}

TEST(FileTest, ReadsBuffersBehindTheFlatbuffer) {
  std::string model = WithBuffer("offset: 1024, size: 4");
  model.resize(1024);
  EXPECT_EQ(ConstantOf(model + "wxyz"), "wxyz");
  EXPECT_EQ(ConstantOf(model + "wxy"),
            "subgraph 0: tensor 0: its 4 bytes at offset 1024 lie past the "
            "file's 1027 bytes: the file is truncated");
  EXPECT_EQ(
      Read(WithBuffer("offset: 2, size: 0xffffffffffffffff")).status().code(),
      absl::StatusCode::kDataLoss);
}

TEST(FileTest, ReadsAHugeFileWithoutTouchingItsWeights) {
  constexpr size_t kSize = size_t{5} << 30;
  const std::string model =
      WithBuffer(absl::StrCat("offset: ", kSize - 4, ", size: 4"));
  void* file =
      mmap(nullptr, kSize, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(file, MAP_FAILED);
  ASSERT_EQ(mprotect(file, model.size(), PROT_READ | PROT_WRITE), 0);
  std::memcpy(file, model.data(), model.size());
  const absl::string_view bytes(static_cast<char*>(file), kSize);
  EXPECT_EQ(Read(bytes).value().entry().tensors[0].constant->data.data(),
            bytes.data() + kSize - 4);
  munmap(file, kSize);
}

TEST(FileTest, EveryTruncationIsAnError) {
  const std::string model = WithBuffer("data: [1, 2, 3, 4]");
  // The end may be padding.
  for (size_t size = 8; size + 4 <= model.size(); ++size) {
    EXPECT_EQ(Read(model.substr(0, size)).status().code(),
              absl::StatusCode::kDataLoss)
        << size;
  }
}

TEST(FileTest, OnlyVersion3IsRead) {
  EXPECT_EQ(
      File::Open("{version: 4, subgraphs: []}").status().message(),
      "the TFLite model has schema version 4, and TFLite runs only version 3");
}

}  // namespace
}  // namespace tshape::tflite
