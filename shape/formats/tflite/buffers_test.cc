// A large file is read in parts, and its buffers only when they are asked for.

#include "shape/formats/tflite/buffers.h"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "gtest/gtest.h"
#include "shape/files/file_bytes.h"
#include "shape/files/file_parts.h"
#include "shape/files/source_file.h"
#include "shape/formats/tflite/json.h"
#include "shape/formats/tflite/reader.h"
#include "shape/formats/tflite/testing.h"
#include "shape/graph/graph.h"

namespace tshape::tflite {
namespace {

// A smaller file is copied and verified whole.
std::string Padded(const std::string& model) {
  return model + std::string(256 << 10, '\0');
}
// And so is one without large weights. These lie in the padding.
constexpr absl::string_view kWeights = "{offset: 131072, size: 32768}";

// Tensor 0 is an int8 constant of `size`, whose buffer follows another.
std::string WithConstant(size_t size, absl::string_view data) {
  return CompileJson(JsonModel(absl::StrCat("tensors: [{shape: [", size,
                                            "], type: INT8, buffer: 2}]"),
                               absl::StrCat(
                                   "buffers: [{}, {}, {data: ", JsonBytes(data),
                                   "}, ", kWeights, "]")))
      .value();
}

std::optional<std::vector<int64_t>> Elements(const Tensor& tensor,
                                             size_t count) {
  std::vector<int64_t> elements(count);
  if (tensor.constant == nullptr ||
      !tensor.constant->ReadIntegers(absl::MakeSpan(elements))) {
    return std::nullopt;
  }
  return elements;
}

// All that a reader fills in, but for the elements of constants.
std::string Outline(const Graph& graph) {
  std::string text(graph.signature);
  for (const Port& port : graph.inputs) absl::StrAppend(&text, " ", port.name);
  for (const Operator& op : graph.operators)
    absl::StrAppend(&text, " ", op.name);
  for (const Tensor& t : graph.entry().tensors) {
    absl::StrAppend(&text, "\n", t.name, " ", static_cast<int>(t.dtype), " ",
                    t.scaled_axis, " ", t.declared.ranked, " ",
                    absl::StrJoin(t.declared.sizes, ","), " ",
                    absl::StrJoin(t.stored, ","));
    if (t.constant != nullptr)
      absl::StrAppend(&text, " ", t.constant->scale, " ", t.constant->data);
  }
  for (const Node& node : graph.entry().nodes) {
    absl::StrAppend(&text, "\n", node.op, " ", absl::StrJoin(node.inputs, ","),
                    " ", Describe(node.attributes));
  }
  return text;
}

class BuffersTest : public testing::Test {
 protected:
  std::optional<Graph> Reopen() {
    file_ = OpenFile(path_, FindWeights, {}, [](absl::string_view) {
              return true;
            })->file;
    return ReadInParts(file_, {});
  }
  std::optional<Graph> Load(const std::string& model) {
    std::ofstream(path_) << Padded(model);
    return Reopen();
  }

  const std::string path_ = testing::TempDir() + "model.tflite";
  std::shared_ptr<const SourceFile> file_;
};

TEST_F(BuffersTest, AConstantIsTheSameAtEverySizeAndAfterSettling) {
  for (const size_t size : {1, 64, 65, 40'000}) {
    std::string data(size, 3);
    data.back() = 7;
    const std::vector<int64_t> expected(data.begin(), data.end());
    const Graph graph = Load(WithConstant(size, data)).value();
    EXPECT_FALSE(file_->is_settled());
    EXPECT_EQ(Elements(graph.entry().tensors[0], size), expected);
    ASSERT_TRUE(file_->Settle().ok());
    EXPECT_EQ(Elements(graph.entry().tensors[0], size), expected);
  }
}

TEST_F(BuffersTest, AFaultInAnUnreadBufferIsFoundWhenItIsRead) {
  const std::string data(1000, 3);
  for (const int byte_of_length : {0, 3}) {
    // The length gets too short for the tensor, or too long for the file.
    std::string model = WithConstant(1000, data);
    model[model.find(data) - 4 + byte_of_length] = 0x70;
    EXPECT_FALSE(Read(Padded(model)).ok());
    const Graph graph = Load(model).value();
    EXPECT_TRUE(file_->CheckBulk().ok());
    EXPECT_EQ(Elements(graph.entry().tensors[0], 1), std::nullopt);
    EXPECT_PRED1(absl::IsDataLoss, file_->CheckBulk());
  }
}

TEST_F(BuffersTest, ABufferWithoutRoomForItsTensorIsReadAtOnce) {
  EXPECT_EQ(Load(WithConstant(1000, "")).value().entry().tensors[0].constant,
            nullptr);
  EXPECT_FALSE(Load(WithConstant(1000, std::string(900, 3))).has_value());
}

TEST_F(BuffersTest, AnEmptyBufferWithRoomBesideItMakesNoTensorAConstant) {
  const std::string data(1000, 3);
  for (const char* use : {"inputs: [0]", "operators: [{outputs: [0]}]"}) {
    std::string model =
        CompileJson(
            JsonModel(
                absl::StrCat(use,
                             ", tensors: [{shape: [1000], shape_signature: "
                             "[-1], type: INT8, buffer: 2}]"),
                absl::StrCat("operator_codes: [{}], buffers: [{}, {}, {data: ",
                             JsonBytes(data), "}, ", kWeights, "]")))
            .value();
    // The buffer loses its field, and the bytes stay where they are.
    const size_t table = model.find(data) - 12;
    int32_t to_vtable = 0;
    std::memcpy(&to_vtable, &model[table], sizeof(to_vtable));
    model[static_cast<int64_t>(table) - to_vtable + 4] = 0;
    const std::string bytes = Padded(model);
    EXPECT_EQ(Read(bytes).value().entry().tensors[0].declared.sizes[0], -1);
    EXPECT_FALSE(Load(model).has_value()) << use;
  }
}

TEST_F(BuffersTest, OnlyLargeBuffersAreWeights) {
  const std::string data(1000, 3);
  const std::string model = WithConstant(1000, data);
  EXPECT_EQ(FindWeights({model, kNoDescriptor, 1000}), Bulk{data});
  EXPECT_EQ(FindWeights({model, kNoDescriptor, 1001}), Bulk{});
}

TEST_F(BuffersTest, AgreesWithTheVerifyingReaderOnEachChangeOfOneByte) {
  const std::string model =
      CompileJson(JsonModel(R"(inputs: [0], outputs: [2], name: "main",
        tensors: [{name: "x", shape: [1, 4], shape_signature: [-1, 4]},
                  {name: "k", shape: [3], type: INT8, buffer: 1,
                   quantization: {scale: [0.5], zero_point: [1]}}, {}],
        operators: [
          {inputs: [0, 1], outputs: [2], builtin_options_type: Conv2DOptions,
           builtin_options: {stride_w: 2}},
          {opcode_index: 1, builtin_options_type: ReshapeOptions,
           builtin_options: {new_shape: [2, 2]}}])",
                            absl::StrCat("buffers: [{}, {data: [1, 2, 3]}, ",
                                         kWeights, R"(],
        operator_codes: [{builtin_code: CONV_2D}, {builtin_code: RESHAPE}],
        signature_defs: [{signature_key: "s", inputs: [{name: "in"}]}])")))
          .value();
  ASSERT_TRUE(Load(model).has_value());
  std::string bytes = Padded(model);
  std::fstream file(path_);
  const auto set = [&](size_t at, int value) {
    bytes[at] = static_cast<char>(value);
    file.seekp(static_cast<std::streamoff>(at)).put(bytes[at]).flush();
  };
  int accepted = 0;
  int refused = 0;
  for (size_t at = 0; at < model.size(); set(at, model[at]), ++at) {
    for (const int bits : {1, 2, 4, 8, 64, 128}) {
      set(at, model[at] ^ bits);
      const absl::StatusOr<Graph> whole = Read(bytes);
      const std::optional<Graph> in_parts = Reopen();
      accepted += whole.ok() && in_parts;
      refused += !whole.ok() && !in_parts;
      ASSERT_TRUE(!whole.ok() || ReadUnverified(bytes)) << at << " " << bits;
      if (!whole.ok() || !in_parts) continue;
      ASSERT_EQ(Outline(*in_parts), Outline(*whole)) << at << " " << bits;
    }
  }
  EXPECT_GT(accepted, 500);
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace tshape::tflite
