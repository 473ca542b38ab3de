#include "shape/formats/mlir/parser.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "gtest/gtest.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/testing/seed.h"

namespace tshape::mlir {
namespace {

std::string Dump(const Attr& attribute) {
  std::vector<std::string> items;
  for (const Attr& item : attribute.items) items.push_back(Dump(item));
  const bool is_number = attribute.kind == Attr::Kind::kInteger ||
                         attribute.kind == Attr::Kind::kFloat;
  return absl::StrCat(
      attribute.name, "=", is_number ? "" : attribute.text, ":",
      attribute.kind == Attr::Kind::kInteger ? attribute.integer : 0, ":",
      attribute.number, "[", absl::StrJoin(items, ","), "]");
}

// A struct's fields count as attributes, as custom syntax writes them apart.
std::string Dump(const Module& module, const Operation& operation) {
  const auto names = [&](absl::Span<const ValueId> values) {
    std::string text;
    for (const ValueId value : values) {
      absl::StrAppend(&text, module.values[value].name, ":",
                      module.values[value].type->text, " ");
    }
    return text;
  };
  std::vector<std::string> parts;
  for (const Attr& attribute : operation.attributes) {
    for (const Attr& field : attribute.kind == Attr::Kind::kDictionary
                                 ? attribute.items
                                 : absl::MakeConstSpan(&attribute, 1)) {
      parts.push_back(Dump(field));
    }
  }
  std::ranges::sort(parts);
  for (const Region& region : operation.regions) {
    for (const Block& block : region.blocks) {
      parts.push_back(absl::StrCat("^", names(block.arguments)));
      for (const Operation* inner : block.operations)
        parts.push_back(Dump(module, *inner));
    }
  }
  return absl::StrCat(names(operation.results), operation.name, "(",
                      names(operation.operands), "){",
                      absl::StrJoin(parts, " "), "}");
}

// The last operation of a text in which %a, %b and %c are defined, and !t is a
// type. Or the error.
std::string Last(absl::string_view text) {
  const std::string whole = AsSeed(
      "mlir",
      absl::StrCat(
          "!t = tensor<?x2xf32> %a, %b, %c = \"t.in\"() : () -> (!t, !t, !t)\n",
          text));
  const absl::StatusOr<Module> module = Parser::Parse(whole, whole);
  return module.ok() ? Dump(*module, *module->operations.back())
                     : absl::StrCat("error: ", module.status().message());
}

TEST(ParserTest, CustomSyntaxSaysWhatTheGenericFormDoes) {
  const std::pair<const char*, const char*> rows[] = {
      {"%0 = stablehlo.add %a, %b {k = 1} : !t loc(\"x\"(#loc3))",
       R"(%0 = "stablehlo.add"(%a, %b) <{k = 1 : i32}> : (!t, !t) -> !t)"},
      {"%0 = mhlo.select %a, %b, %c : tensor<i1>, !t",
       R"(%0 = "mhlo.select"(%a, %b, %c) : (!t, !t, !t) -> !t)"},
      {"%0 = stablehlo.compare LT, %a, %b, FLOAT : (!t, !t) -> i1",
       R"(%0 = "stablehlo.compare"(%a, %b) {
          comparison_direction = #stablehlo<comparison_direction LT>,
          compare_type = #stablehlo<comparison_type FLOAT>} : (!t, !t) -> i1)"},
      {"%0 = stablehlo.slice %a [0:4, 1:9:2] : (!t) -> !t",
       R"(%0 = "stablehlo.slice"(%a) {start_indices = array<i64: 0, 1>,
          limit_indices = array<i64: 4, 9>, strides = [1, 2]} : (!t) -> !t)"},
      {"%0 = stablehlo.concatenate %a, %b, dim = 1 : (!t, !t) -> !t",
       R"(%0 = "stablehlo.concatenate"(%a, %b) {dimension = 1} : (!t, !t) -> !t)"},
      {"%0 = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0], "
       "precision = [HIGH] : (!t, !t) -> !t",
       R"(%0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers =
          #stablehlo.dot<lhs_contracting_dimensions = [1],
                         rhs_contracting_dimensions = [0]>,
          precision_config = [#stablehlo<precision HIGH>]} : (!t, !t) -> !t)"},
      {"%0 = stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[o, i, 0]->"
       "[f, b, 0], window = {stride = [2], pad = [[0, -1]]} : (!t, !t) -> !t",
       R"(%0 = "stablehlo.convolution"(%a, %b) {dimension_numbers =
          #stablehlo.conv<raw input_batch_dimension = 0,
          input_feature_dimension = 2, input_spatial_dimensions = [1],
          kernel_input_feature_dimension = 1,
          kernel_output_feature_dimension = 0, kernel_spatial_dimensions = [2],
          output_batch_dimension = 1, output_feature_dimension = 0,
          output_spatial_dimensions = [2]>, window_strides = array<i64: 2>,
          padding = [[0, -1]]} : (!t, !t) -> !t)"},
      {"%0 = stablehlo.while(%i = %a) : !t cond { stablehlo.return %b : !t } "
       "do { stablehlo.return %i : !t }",
       R"(%0 = "stablehlo.while"(%a) ({
          ^bb0(%i: !t): "stablehlo.return"(%b) : (!t) -> () }, {
          ^bb0(%i: !t): "stablehlo.return"(%i) : (!t) -> () }) : (!t) -> !t)"},
      {"%0:2 = stablehlo.reduce(%a init: %c), (%b init: %c) across dimensions "
       "= [0] : (!t, !t, !t, !t) -> (!t, !t) reducer(%p: f32, %q: f32) "
       "(%r: i1, %s: i1) { stablehlo.return }",
       R"(%0:2 = "stablehlo.reduce"(%a, %b, %c, %c) ({
          ^bb0(%p: f32, %r: i1, %q: f32, %s: i1): "stablehlo.return"() : () -> ()
          }) {dimensions = array<i64: 0>} : (!t, !t, !t, !t) -> (!t, !t))"},
      {"%0 = stablehlo.custom_call @\"my op\"(%a) : (!t) -> !t",
       R"(%0 = "stablehlo.custom_call"(%a) {call_target_name = "my\20op"}
          : (!t) -> !t)"},
      {"%c-2 = arith.constant -2 : index",
       R"(%c-2 = "arith.constant"() {value = -2 : index} : () -> index)"},
      {"%0 = arith.constant 0x3F000000 : f32",
       R"(%0 = "arith.constant"() {value = 5.0e-01 : f32} : () -> f32)"},
      {"%0 = arith.addi %a, %b overflow<nsw> : !t",
       R"(%0 = "arith.addi"(%a, %b) : (!t, !t) -> !t)"},
      {"%0 = tensor.cast %a : !t to tensor<*xf32>",
       R"(%0 = "tensor.cast"(%a) : (!t) -> tensor<*xf32>)"},
      {"%0 = shape.const_size 3",
       R"(%0 = "shape.const_size"() {value = 3} : () -> !shape.size)"},
      {"%0 = tfl.add(%a, %b) <{f = \"NONE\"}> : (!t, !t) -> !t",
       "%0 = tfl.add %a, %b {f = \"NONE\"} : !t"},
      {"%0:2 = tf_executor.Enter %a frame \"f\" constant : !t {k}",
       R"(%0:2 = "tf_executor.Enter"(%a) {frame_name = "f", is_constant, k}
          : (!t) -> (!t, !tf_executor.control))"},
      {"%0:3 = tf_executor._SwitchN %a, %b of 2 : !t",
       R"(%0:3 = "tf_executor._SwitchN"(%a, %b) {num_outs = 2}
          : (!t, !t) -> (!t, !t, !tf_executor.control))"},
      {"%0, %1 = tf_executor.island(%c) wraps \"tf.A\"(%a) : (!t) -> i1",
       R"(%0, %1 = "tf_executor.island"(%c) ({ "tf.A"(%a) : (!t) -> i1
          tf_executor.yield }) : (!t) -> (i1, !tf_executor.control))"},
      {"%0 = call @f(%a) : (!t) -> !t",
       R"(#f = @f %0 = "func.call"(%a) {callee = #f} : (!t) -> !t)"},
  };
  for (const auto& [custom, generic] : rows) {
    std::string dump = Last(custom);
    EXPECT_FALSE(dump.starts_with("error")) << dump;
    // The generic form cannot yield a result that has no name.
    if (const size_t yield = dump.find("yield(:i1 ");
        yield != std::string::npos)
      dump.erase(yield + 6, 4);
    EXPECT_EQ(dump, Last(generic));
  }
}

TEST(ParserTest, AValueMayBeUsedBeforeItsBlock) {
  EXPECT_EQ(Last(R"("t.f"() ({ cf.br ^b ^a: return %late : i1
                    ^b: %late = arith.constant true  cf.br ^a }) : () -> ())"),
            "t.f(){^ cf.br(){} ^ func.return(%late: ){} ^ "
            "%late: arith.constant(){value=:1:0[]} cf.br(){}}");
}

TEST(ParserTest, FindsTheDataOfResources) {
  constexpr absl::string_view kText = R"(
    %0 = arith.constant dense_resource<w> : tensor<1xi8>
    {-# dialect_resources: { builtin: { w: "0x0400000007", none: "" } },
        external_resources: { mlir_reproducer: { verify_each: true } } #-})";
  const absl::StatusOr<Module> module = Parser::Parse(kText, kText);
  ASSERT_TRUE(module.ok()) << module.status();
  ASSERT_EQ(module->resources.size(), 1);
  EXPECT_EQ(module->resources.at("w"), "07");
}

TEST(ParserTest, SaysWhatIsWrongAndWhere) {
  std::string regions;
  std::string lists = "\"t.a\"() {k = ";
  std::string islands;
  for (int i = 0; i < 10000; ++i) {
    regions += "module {";
    lists += "[";
    islands += "tf_executor.island wraps ";
  }
  const std::pair<std::string, const char*> rows[] = {
      {"%0 = linalg.copy %a", "line 2, column 6: the custom syntax of `linalg"},
      {"%0 = stablehlo.abs %z : !t", "column 20: %z is not defined"},
      {"%0 = stablehlo.abs %a#1 : !t", "%a is not defined, or has no result"},
      {"%a = stablehlo.abs %b : !t", "column 1: %a is defined twice"},
      {"%0:2 = stablehlo.abs %b : !t", "the names do not fit the 1 results"},
      {"%0 = stablehlo.abs %b", "expected `:`, but the text ends"},
      {"%0 = stablehlo.iota dims = 0 : !t", "expected `dim`, but found `dims`"},
      {"\"t.a\"() {k = #nowhere} : () -> ()", "#nowhere is not defined"},
      {"\"t.a\"() {k = dense<[1} : () -> ()", "this `<` is never closed"},
      {"\"t.a", "the string never ends"},
      {"}", "expected an operation"},
      {"func.func @f(%x: !t, !t) { return }", "this block has no name"},
      {"tf_executor._SwitchN %a, %b of 99999999999 : !t", "past the limit"},
      {regions, "nesting is past the limit"},
      {lists, "nesting is past the limit"},
      {islands, "nesting is past the limit"},
  };
  for (const auto& [text, expected] : rows)
    EXPECT_NE(Last(text).find(expected), std::string::npos) << Last(text);
}

}  // namespace
}  // namespace tshape::mlir
