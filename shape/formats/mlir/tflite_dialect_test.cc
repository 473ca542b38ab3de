#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "flatbuffers/flexbuffers.h"
#include "gtest/gtest.h"
#include "shape/testing/mlir_rows.h"

namespace tshape {
namespace {

std::string Custom(absl::string_view code, absl::string_view options) {
  return MlirMain(
      absl::StrCat(R"(%y = "tfl.custom"(%x, %x) {custom_code = ")", code,
                   R"(", custom_option = #tfl<const_bytes : "0x)",
                   absl::BytesToHexString(options), R"(">} : ($U, $U) -> $U)"),
      "$U");
}

TEST(TfLiteDialectTest, OperationsAreBuiltinsAndAttributesAreOptions) {
  ExpectMlir({
      {MlirMain(
           R"(%y = tfl.add %x, %x {fused_activation_function = "RELU"} : $V)"),
       {"n"},
       "[n]"},
      {MlirMain(
           R"(%p = "tfl.pseudo_const"() <{value = dense<[[1, 2]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
         %y = "tfl.mirror_pad"(%x, %p) <{mode = #tfl<mirror_pad_attr SYMMETRIC>}> : ($V, tensor<1x2xi32>) -> $V)"),
       {"n"},
       "[n + 3]..."},
      {MlirMain(
           R"(%w = "tfl.pseudo_qconst"() <{qtype = tensor<8x3x3x2x!quant.uniform<i8:f32, 0.5>>, value = dense<1> : tensor<8x3x3x2xi8>}> : () -> tensor<8x3x3x2x!quant.uniform<i8:f32, 0.5>>
         %b = "tfl.no_value"() <{value}> : () -> none
         %y = "tfl.conv_2d"(%x, %w, %b) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32}>
           : ($U, tensor<8x3x3x2x!quant.uniform<i8:f32, 0.5>>, none) -> $U)",
           "$U"),
       {"b,2*h,w,2"},
       "[b,h,w,8]"},
      {MlirMain(
           R"(%w = "tfl.external_const"() <{buffer_index = 1 : i32}> : () -> tensor<16x6xf32>
         %b = "tfl.external_const"() <{buffer_index = 2 : i32}> : () -> tensor<16xf32>
         %s = "tfl.pseudo_const"() {value = dense<0.0> : tensor<3x4xf32>, tfl.is_variable} : () -> tensor<3x4xf32>
         %y, %t, %u, %v = "tfl.basic_lstm"(%x, %s, %w, %b, %s)
           : ($U, tensor<3x4xf32>, tensor<16x6xf32>, tensor<16xf32>, tensor<3x4xf32>) -> ($U, $U, $U, $U))",
           "$U"),
       {"3,2"},
       "[3,4]"},
  });
}

TEST(TfLiteDialectTest, SparseElementsAreNotRead) {
  ExpectMlir(
      {{MlirMain(
            R"(%s = "tfl.pseudo_sparse_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
     %y = "tfl.tile"(%x, %s) : ($V, tensor<1xi32>) -> $V)"),
        {"1"},
        "[_u0]..."}});
}

TEST(TfLiteDialectTest, ControlFlow) {
  ExpectMlir({
      {MlirMain(R"(%zero = arith.constant dense<0> : $I
         %one = arith.constant dense<1> : $I
         %i, %y = "tfl.while"(%zero, %x) ({
         ^bb0(%j: $I, %all: $V):
           %go = tfl.less_equal(%j, %one) : ($I, $I) -> $B
           "tfl.yield"(%go) : ($B) -> ()
         }, {
         ^bb0(%j: $I, %all: $V):
           %k = tfl.add %j, %one {fused_activation_function = "NONE"} : $I
           %more = "tfl.concatenation"(%all, %x) {axis = 0 : i32} : ($V, $V) -> $V
           "tfl.yield"(%k, %more) : ($I, $V) -> ()
         }) : ($I, $V) -> ($I, $V))"),
       {"n"},
       "[3*n]"},
      {MlirMain(R"(%no = arith.constant dense<false> : $B
         %y = "tfl.if"(%no) ({ "tfl.yield"(%x) : ($V) -> () }, {
           %two = "tfl.pack"(%x, %x) {axis = 1 : i32, values_count = 2 : i32} : ($V, $V) -> $U
           "tfl.yield"(%two) : ($U) -> ()
         }) : ($B) -> $U)"),
       {"n"},
       "[n,2]"},
      {MlirMain(R"(%y = "tfl.poly_call"(%x) ({
           ^bb0(%a: $V): "tfl.yield"(%a) : ($V) -> ()
         }, {
           ^bb0(%a: $V): "tfl.yield"(%a) : ($V) -> ()
         }) : ($V) -> $V)"),
       {"n"},
       "[n]"},
  });
}

TEST(TfLiteDialectTest, AVariableIsWhatItsInitializerAssigns) {
  constexpr char kHandle[] =
      R"(%v = "tfl.var_handle"() {shared_name = "v"} : () -> tensor<!tf_type.resource>)";
  ExpectMlir({{absl::StrCat(MlirMain(absl::StrCat(kHandle, R"(
       "tfl.call_once"() {session_init_function = "init"} : () -> ()
       %y = "tfl.read_variable"(%v) : (tensor<!tf_type.resource>) -> $U)")),
                            "func.func private @init() {", kHandle, R"(
       %first = arith.constant dense<0.0> : tensor<2x3xf32>
       "tfl.assign_variable"(%v, %first) : (tensor<!tf_type.resource>, tensor<2x3xf32>) -> ()
       return })"),
               {"n"},
               "[2,3]"}});
}

TEST(TfLiteDialectTest, CustomOperators) {
  const std::string window("\1\0\0\0\2\0\0\0\2\0\0\0\2\0\0\0\2\0\0\0", 20);
  flexbuffers::Builder flex;
  flex.Vector([&] {
    flex.String("AddV2");
    flex.String("\x12\5AddV2");
  });
  flex.Finish();
  const std::string node(flex.GetBuffer().begin(), flex.GetBuffer().end());
  ExpectMlir({
      {Custom("MaxUnpooling2D", window), {"b,h,w,3"}, "[b,2*h,2*w,3]"},
      {Custom("FlexAddV2", node), {"b,3"}, "[b,3]"},
      {Custom("FlexAddV2", "?"), {"b,3"}, "refused: ..."},
      {Custom("", ""), {"b,3"}, "refused: ..."},
      {MlirMain(R"(%y = "tfl.custom_tf"(%x) ({
         ^bb0(%a: $V):
           %b = "tf.Abs"(%a) : ($V) -> $V
           "tfl.yield"(%b) : ($V) -> ()
         }) : ($V) -> $V)"),
       {"n"},
       "[n]"},
      {MlirMain(R"(%y = "tfl.custom_tf"(%x, %x) ({
         ^bb0(%a: $U, %b: $U):
           %c = "tf.MaxUnpooling2D"(%a, %b) {padding = "SAME", stride_h = 2, stride_w = 3, filter_height = 2, filter_width = 3} : ($U, $U) -> $U
           "tfl.yield"(%c) : ($U) -> ()
         }) : ($U, $U) -> $U)",
                "$U"),
       {"b,h,w,3"},
       "[b,2*h,3*w,3]"},
  });
}

}  // namespace
}  // namespace tshape
