#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/cli/command.h"
#include "shape/cli/limits/capped.h"
#include "shape/testing/mlir_text.h"

namespace tshape::cli {
namespace {

using enum Commands;
using enum ExitCode;

void Expect(const std::string& text, Ending ending, Commands commands = kEach) {
  ExpectEndings(WriteTemporary("module", ExpandMlir(text)), ending, commands);
}

// From %0 to the value that `result` names.
std::string Function(absl::string_view name, absl::string_view body,
                     absl::string_view result) {
  return absl::StrCat("func.func private @", name,
                      "(%0: tensor<2xf32>) -> !t {", body, " return ", result,
                      " : !t }\n");
}

std::string Main(absl::string_view body, absl::string_view result = "%0") {
  return absl::StrCat("!t = $V\n", Function("main", body, result));
}

constexpr char kGrows[] =
    "%one = stablehlo.constant dense<1.0> : tensor<1xf32> "
    "%y = stablehlo.concatenate %0, %one, dim = 0 : (!t, !t) -> !t";

TEST(MlirTest, AChainOfAMillionOperations) {
  const auto chain = [](int length) {
    return Main(Repeat(length, "%$0 = stablehlo.abs %$1 : !t\n"),
                absl::StrCat("%", length));
  };
  Expect(chain(1'000'000), {kDone, "Resolved 1000001 of"}, kInfer);
  Expect(chain(kMany), {kDone, "Resolved 100001 of"});
}

TEST(MlirTest, ManyOfEverything) {
  Expect(Main(Repeat(kMany, "\"a.b$0\"() : () -> !t")),
         {kDone, "no shape rule"}, kInfer);
  Expect(Main(Repeat(kMany, "%a$0 = call @f$0(%0) : (!t) -> !t\n")) +
             Repeat(kMany, Function("f$0", "", "%0")),
         {kDone, "Resolved"});
  Expect(Repeat(kMany, "// -----\n") + Main(""), {kDone, "Resolved 1 of"});
  Expect(Repeat(kMany, "\"a.b\"() : () -> ()\n// -----\n") + Main(""),
         {kDone, "Resolved 1 of"}, kInfer);
  Expect(absl::StrCat("\"func.func\"() ({ ^bb0(", Repeat(kMany, "%$0: i1, "),
                      "%0: i1): return }) {", Repeat(kMany, "a$0, "),
                      "sym_name = \"main\", function_type = (",
                      Repeat(kMany, "i1, "), "i1) -> ()} : () -> ()"),
         {kDone, "Resolved"}, kInfer);
}

// Annotating verifies each one apart.
TEST(MlirTest, ManyBranchesThatAreNotTaken) {
  Expect(
      Main(absl::StrCat("%i = stablehlo.constant dense<0> : tensor<i32> "
                        "%y = \"stablehlo.case\"(%i) (",
                        Repeat(kMany, "{ stablehlo.return %0 : !t }, "),
                        "{ stablehlo.return %0 : !t }) : (tensor<i32>) -> !t"),
           "%y"),
      {kDone, "Resolved"});
}

TEST(MlirTest, CallsThatRecurOrDouble) {
  constexpr char kTwice[] =
      "%a = call @f$1(%0) : (!t) -> !t %b = call @f$1(%a) : (!t) -> !t";
  const std::string tower = Main("%y = call @f40(%0) : (!t) -> !t", "%y") +
                            Repeat(40, Function("f$0", kTwice, "%b"));
  Expect(tower + Function("f0", kGrows, "%y"), {kDone, "too many calls"});
  Expect(Main("%y = call @main(%0) : (!t) -> !t", "%y"),
         {kDone, "calls itself too deeply"});
}

TEST(MlirTest, LoopsNestedThirtyDeep) {
  Expect(
      Main(
          absl::StrCat(
              Repeat(
                  30,
                  "%y = stablehlo.while(%$0 = %$1) : !t cond { %go = \"a.b\"() "
                  ": () -> i1 stablehlo.return %go : i1 } do {"),
              "%y = stablehlo.concatenate %30, %0, dim = 0 : (!t, !t) -> !t",
              Repeat(30, " stablehlo.return %y : !t }")),
          "%y"),
      {kDone, "too many calls and loop trips"});
}

TEST(MlirTest, AFewBytesThatDeclareATerabyte) {
  Expect(Main("%y = stablehlo.constant dense<1.0> : tensor<274877906944xf32>",
              "%y"),
         {kDone, "[274877906944]"}, kEachInEveryFormat);
}

TEST(MlirTest, AliasesThatAreSharedOrDouble) {
  Expect("#a0 = [1]" + Repeat(60, " #a$0 = [#a$1, #a$1]") + Main(""),
         {kBadInput, "limit on expansion"});
  Expect(absl::StrCat("#long = \"", std::string(kMany, 'a'), "\"",
                      Main(Repeat(kMany, "\"a.b\"() {k = #long} : () -> ()"))),
         {kBadInput, "limit on expansion"});
}

TEST(MlirTest, NamesStayText) {
  Expect(
      "func.func @\"\\1b[2J\\ff\"(%a: $V {mhlo.name = \"\\1b[2J\\ff\"}) { "
      "\"a.\x1b[2J\xff\"(%a) : ($V) -> $V return }",
      {kDone, "\\x1b[2J\\xff"}, kEachInEveryFormat);
}

}  // namespace
}  // namespace tshape::cli
