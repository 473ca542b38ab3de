#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/cli/command.h"
#include "shape/cli/limits/capped.h"
#include "shape/testing/onnx_text.h"

namespace tshape::cli {
namespace {

using namespace onnx_text;  // NOLINT(google-build-using-namespace)
using enum Commands;
using enum ExitCode;

// The model's input is `v0`. Only a binary file can be written.
std::string Write(const std::string& graph, const std::string& rest = "") {
  return WriteTemporary(
      "model.onnx",
      Binary(absl::StrCat("ir_version: 8 opset_import { version: 17 } graph {",
                          In("v0", "1,2"), graph, "}", rest)));
}

std::string Last(int count) { return Out(absl::StrCat("v", count)); }

std::string Call(absl::string_view output, absl::string_view function,
                 absl::string_view input, absl::string_view rest = "") {
  return Op(output, function, input, absl::StrCat("domain: 'my' ", rest));
}

std::string Function(absl::string_view name, absl::string_view nodes) {
  return absl::StrCat("functions { domain: 'my' name: '", name,
                      "' input: 'p' output: 'r' ", nodes, "}");
}

// Each has a target that a resize must replace.
TEST(OnnxTest, ALongChainOfReshapes) {
  constexpr int kCount = kMany / 2;
  const std::string path = Write(
      Repeat(kCount,
             Op("k$0", "Constant", "", With("value_ints", "ints: [1, 2]")) +
                 Op("v$0", "Reshape", "v$1,k$0") + Info("v$0", "1,2")) +
      Last(kCount));
  ExpectEndings(path, {kDone, "Resolved 100001 of"}, kEach);
}

TEST(OnnxTest, ManyOfEverything) {
  constexpr int kPorts = kMany / 2;
  std::string names = Repeat(kPorts, "v$0,");
  names.pop_back();
  ExpectEndings(Write(Repeat(kPorts, In("v$0", "n$0")) + Op("y", "Op", names) +
                      Out(names)),
                {kDone, "no shape rule"}, kEach);
  constexpr int kFunctions = kMany / 4;
  ExpectEndings(
      Write(Repeat(kFunctions, Call("v$0", "F$0", "v$1")) + Last(kFunctions),
            Repeat(kFunctions, Function("F$0", Op("r", "Abs", "p")))),
      {kDone, "Resolved"}, kEach);
  ExpectEndings(
      Write(Op("v1", "Abs", "v0", Repeat(kMany, With("a$0", "i: 1"))) + Last(1),
            Repeat(kMany, "opset_import { domain: 'd$0' }")),
      {kDone, "Resolved 2 of 2"}, kEach);
}

TEST(OnnxTest, ManyDataFiles) {
  ExpectEndings(
      Write(Repeat(kMany / 100,
                   "initializer { name: 'k$0' data_type: 7 dims: 2 "
                   "data_location: 1 external_data { key: 'location' value: "
                   "'data$0' } }" +
                       Op("v$0", "Reshape", "v0,k$0")) +
            Out("v0")),
      {kDone, "Resolved"}, kEach);
}

TEST(OnnxTest, CallsThatRecurOrDouble) {
  const std::string entry = Call("v1", "F40", "v0") + Last(1);
  const std::string tower = Repeat(
      40, Function("F$0", Call("a", "F$1", "p") + Call("r", "F$1", "a")));
  const std::string grows =
      Op("k", "Constant", "", With("value_ints", "ints: [0, 0, 0, 1]")) +
      Op("r", "Pad", "p,k");
  ExpectEndings(Write(entry, tower + Function("F0", grows)),
                {kDone, "too many calls"}, kEach);
  ExpectEndings(Write(entry, Function("F40", Call("r", "F40", "p"))),
                {kBadInput, "calls itself"}, kEach);
}

// A function is read again for each set of attributes.
TEST(OnnxTest, ALargeFunctionWithManySetsOfAttributes) {
  constexpr int kCount = kMany / 10;
  ExpectEndings(
      Write(
          Repeat(kCount, Call("v$0", "F", "v0", With("a", "i: $0"))) + Last(1),
          Function("F", Repeat(kCount, Op("r$0", "Abs", "p")) +
                            Op("r", "Abs", "p"))),
      {kBadInput, "past the limit"}, kInfer);
}

TEST(OnnxTest, LoopsNestedThirtyDeep) {
  constexpr int kDepth = 30;
  std::string nodes =
      Join(absl::StrCat("y", kDepth), absl::StrCat("v0,v", kDepth));
  for (int depth = kDepth; depth > 0; --depth) {
    const auto at = [&](absl::string_view name, int offset = 0) {
      return absl::StrCat(name, depth + offset);
    };
    const std::string body =
        absl::StrCat(In(at("i"), "", kInt64), In(at("c"), "", kBool),
                     In(at("v"), "n,2"), nodes, Out(at("c")), Out(at("y")));
    nodes =
        Op(at("y", -1), "Loop", "k,-," + at("v", -1), WithGraph("body", body));
  }
  ExpectEndings(Write(In("k", "", kInt64) + nodes + Out("y0")),
                {kDone, "too many calls and loop trips"}, kEach);
}

TEST(OnnxTest, AFewBytesThatDeclareATerabyte) {
  ExpectEndings(
      Write("sparse_initializer { values { name: 'v1' data_type: 1 dims: 0 } "
            "dims: 274877906944 }" +
            Op("k", "Shape", "v1") + Op("v2", "ConstantOfShape", "k") +
            Last(2)),
      {kDone, "[274877906944]"});
}

TEST(OnnxTest, NamesStayText) {
  const std::string name = R"(\033[2J\377)";
  ExpectEndings(Write(In(name, name) + Op("v1", name, name) + Last(1) +
                      "initializer { name: 'w' data_type: 1 data_location: 1 "
                      "external_data { key: 'location' value: '" +
                      name + "' } }"),
                {kDone, R"(\x1b[2J\xff)"});
}

}  // namespace
}  // namespace tshape::cli
