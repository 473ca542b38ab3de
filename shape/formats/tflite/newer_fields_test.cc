#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/substitute.h"
#include "flatbuffers/idl.h"
#include "gtest/gtest.h"
#include "shape/formats/tflite/reader.h"
#include "shape/formats/tflite/writer.h"
#include "shape/testing/seed.h"

namespace tshape::tflite {
namespace {

// The tables that a writer copies, each with the further fields $0, and an
// options table from the future.
constexpr absl::string_view kNewerSchema = R"(
  table Novel { text: string; }
  table OperatorCode { code: byte; }
  table Conv2DOptions { padding: byte; stride_w: int; stride_h: int; a: byte;
                        b: int; c: int; d: byte; $0 }
  union Options { Conv2DOptions, Novel = 250 }
  table Tensor { shape: [int]; type: byte; buffer: uint; name: string; a: int;
                 b: bool; c: int; d: [int]; e: bool; f: int; g: uint; $0 }
  table Operator { opcode_index: uint; inputs: [int]; outputs: [int];
                   options: Options; a: int; b: byte; c: int; d: int; e: ulong;
                   f: ulong; second: Options; g: int; $0 }
  table SubGraph { tensors: [Tensor]; inputs: [int]; outputs: [int];
                   operators: [Operator]; name: string; a: int; $0 }
  table Buffer { data: [ubyte]; }
  table Model { version: uint; operator_codes: [OperatorCode];
                subgraphs: [SubGraph]; description: string; buffers: [Buffer];
                a: int; b: int; c: int; d: int; e: int; $0 }
  root_type Model;
  file_identifier "TFL3";)";

constexpr absl::string_view kModel = R"({version: 3,
  operator_codes: [{code: 3}],
  subgraphs: [{
    tensors: [{shape: [$1], name: "x", $0}, {shape: [$1], $0}],
    operators: [{inputs: [0], options_type: Conv2DOptions,
                 options: {stride_w: $1, $0},
                 second_type: Novel, second: {text: "kept"}, $0}],
    $0}],
  buffers: [{}], $0})";

// Edits a model whose tables have the newer `fields`, and compares it, through
// the newer schema, with one that was made as the edits ask.
void ExpectKept(absl::string_view fields, absl::string_view values) {
  flatbuffers::Parser parser;
  ASSERT_TRUE(parser.Parse(absl::Substitute(kNewerSchema, fields).c_str()))
      << parser.error_;
  const auto compile = [&](int size) {
    EXPECT_TRUE(
        parser.ParseJson(absl::Substitute(kModel, values, size).c_str()))
        << parser.error_;
    return std::string(
        reinterpret_cast<const char*>(parser.builder_.GetBufferPointer()),
        parser.builder_.GetSize());
  };
  const auto print = [&](const std::string& file) {
    std::string text;
    flatbuffers::GenText(parser, file.data(), &text);
    return text;
  };
  std::string file = compile(1);
  // The second time, the file also holds the tables that the first replaced.
  for (const int64_t size : {2, 3}) {
    const absl::StatusOr<Graph> graph = Read(AsSeed("tflite", file));
    ASSERT_TRUE(graph.ok()) << graph.status();
    const FunctionId entry{0};
    const Edits edits = {.shapes = {{entry, 0, std::vector{size}},
                                    {entry, 1, std::vector{size}}},
                         .options = {{entry, 0, "stride_w", {size}}}};
    std::vector<std::string> notes;
    const auto pieces = Write(*graph, edits, notes);
    ASSERT_TRUE(pieces.ok()) << values << ": " << pieces.status();
    file = absl::StrCat((*pieces)[0].bytes, (*pieces)[1].bytes);
    EXPECT_EQ(print(file), print(compile(size))) << values;
  }
}

TEST(NewerFieldsTest, FieldsOfEveryKindSurvive) {
  ExpectKept("", "");
  ExpectKept("n: string;", "n: 'text'");
  ExpectKept("n: string;", "n: ''");
  ExpectKept("n: [long];", "n: [1, 2]");
  ExpectKept("n: [int];", "n: []");
  ExpectKept("n: Novel;", "n: {text: 'text'}");
  ExpectKept("n: [Novel];", "n: [{text: 'text'}, {}]");
  const std::string far(5000, 'x');
  ExpectKept("n: string;", absl::StrCat("n: '", far, "'"));
  ExpectKept("n: Novel; s: string;",
             absl::StrCat("n: {text: 'text'}, s: '", far, "'"));
  ExpectKept(
      "n: bool; o: short; p: double; q: int; r: float; s: string; t: int;",
      "n: true, o: 8, p: 0.1, q: 7, r: 2.5, s: 'text'");
}

TEST(NewerFieldsTest, ANumberIsNotTakenForAnOffset) {
  for (int number = 4; number <= 400; number += 4) {
    ExpectKept("n: int;", absl::StrCat("n: ", number));
    ExpectKept("n: long; s: string;", absl::StrCat("s: 'text', n: ", number));
    ExpectKept("n: int; s: string;", absl::StrCat("s: 'text', n: ", number));
  }
}

}  // namespace
}  // namespace tshape::tflite
