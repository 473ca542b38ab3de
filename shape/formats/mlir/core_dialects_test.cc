#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/testing/mlir_rows.h"

namespace tshape {
namespace {

// A function of the vector %x, whose length is %n, that returns %y.
std::string Sized(absl::string_view body) {
  return MlirMain(absl::StrCat(R"(
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %n = tensor.dim %x, %c0 : $V
  )",
                               body));
}

// Likewise, where %y is a vector of the length %m.
std::string OfLength(absl::string_view body) {
  return Sized(absl::StrCat(body, "\n%y = tensor.empty(%m) : $V"));
}

TEST(CoreDialectsTest, OnlyTheShapeDialectsOwnTypesHoldErrors) {
  constexpr char kShapes[] = R"(
    %s = shape.shape_of %x : $V -> tensor<1xindex>
    %t = shape.const_shape [3] : tensor<1xindex>
  )";
  const std::string held = absl::StrCat(
      kShapes,
      "%b = shape.broadcast %s, %t : tensor<1xindex>, tensor<1xindex> -> "
      "!shape.shape\n"
      "%k = shape.num_elements %b : !shape.shape -> !shape.size\n");
  ExpectMlir({
      {Sized(held + "%y = tensor.cast %x : $V to $U"), {"2"}, "[2]"},
      {OfLength(held + "%m = shape.size_to_index %k : !shape.size"),
       {"n"},
       "[3] if n == 1 or n == 3"},
      {OfLength(held + "%m = shape.size_to_index %k : !shape.size"),
       {"2"},
       "[*] error %m: input 0 is the error value..."},
      {Sized(absl::StrCat(kShapes, R"(
         %b = shape.broadcast %s, %t : tensor<1xindex>, tensor<1xindex> -> tensor<1xindex>
         %y = tensor.cast %x : $V to $U)")),
       {"2"},
       "[2] error %b: the shapes [2] and [3] do not broadcast..."},
  });
}

TEST(CoreDialectsTest, RegionsOfTheShapeDialect) {
  ExpectMlir({
      {OfLength(R"(%s = shape.from_extents %n, %c2 : index, index
         %m = shape.reduce(%s, %c0) : !shape.shape -> index {
         ^bb0(%i: index, %size: !shape.size, %sum: index):
           %e = shape.size_to_index %size : !shape.size
           %twice = arith.muli %e, %c2 : index
           %next = arith.addi %sum, %twice : index
           shape.yield %next : index
         })"),
       {"n"},
       "[2*n + 4]"},
      {OfLength(R"(%w = shape.const_witness false
         %m = shape.assuming %w -> (index) { shape.assuming_yield %n : index })"),
       {"n"},
       "[n] error %m: the witness does not pass..."},
      {Sized(R"(%w = shape.const_witness true
         shape.assuming %w {
           %ok = arith.cmpi sgt, %n, %c2 : index
           cf.assert %ok, "too short"
         }
         %y = tensor.cast %x : $V to $U)"),
       {"n"},
       "[n] if n >= 3"},
  });
}

TEST(CoreDialectsTest, OperandsGiveDynamicSizes) {
  ExpectMlir({
      {Sized(R"(%m = arith.divui %n, %c2 : index
         %y = tensor.expand_shape %x [[0, 1, 2]] output_shape [%m, 1, 2]
           : $V into tensor<?x1x2xf32>)"),
       {"2*n"},
       "[n,1,2]"},
      {Sized(R"(%e = tensor.empty(%n) : tensor<2x?x3xf32>
         %y = tensor.collapse_shape %e [[0, 1], [2]]
           : tensor<2x?x3xf32> into tensor<?x3xf32>)"),
       {"n"},
       "[2*n,3]"},
      {Sized(R"(%e = tensor.empty() : tensor<4x8xf32>
         %y = tensor.extract_slice %e[%c1, 0] [1, %n] [1, 2]
           : tensor<4x8xf32> to $V)"),
       {"n"},
       "[n] if n <= 4"},
      {Sized(R"(%e = tensor.empty() : tensor<8xf32>
         %y = tensor.insert_slice %x into %e[%c2] [%n] [1]
           : $V into tensor<8xf32>)"),
       {"n"},
       "[8] if n <= 6"},
      {Sized(R"(%zero = arith.constant 0.0 : f32
         %y = tensor.pad %x nofold low[1] high[%n] {
         ^bb0(%i: index):
           tensor.yield %zero : f32
         } : $V to $V)"),
       {"n"},
       "[2*n + 1]"},
      {Sized(R"(%y = tensor.generate %n {
         ^bb0(%i: index, %j: index):
           tensor.yield %i : index
         } : tensor<2x?xindex>)"),
       {"n"},
       "[2,n]"},
  });
}

TEST(CoreDialectsTest, ACastAssertsItsTypeOnlyForInputsOfTheirTypes) {
  constexpr char kCast[] = "%y = tensor.cast %x : $V to tensor<3xf32>";
  ExpectMlir({
      {MlirMain(kCast), {"n"}, "[3] if n == 3"},
      {MlirMain(kCast), {"n,2"}, "[n,2]..."},
  });
}

TEST(CoreDialectsTest, ArithmeticWithSeveralTypes) {
  ExpectMlir({{Sized(R"(%i = arith.fptosi %x : $V to tensor<?xi32>
     %s, %carry = arith.addui_extended %i, %i : tensor<?xi32>, tensor<?xi1>
     %low, %high = arith.mulsi_extended %s, %s : tensor<?xi32>
     %p = math.fpowi %x, %high : $V, tensor<?xi32>
     %nan = math.isnan %p : $V
     %k = math.clampf %p to [%x, %x] : $V
     %y = arith.select %nan, %k, %x : tensor<?xi1>, $V)"),
               {"n"},
               "[n]"}});
}

TEST(CoreDialectsTest, StructuredControlFlow) {
  ExpectMlir({
      {OfLength(R"(%long = arith.cmpi sgt, %n, %c2 : index
         %m = scf.if %long -> (index) {
           scf.yield %c2 : index
         } else {
           scf.yield %n : index
         })"),
       {"n"},
       "[min(n, 2)]"},
      {Sized(R"(%long = arith.cmpi sgt, %n, %c2 : index
         scf.if %long { cf.assert %long, "never" }
         %y = tensor.cast %x : $V to $U)"),
       {"n"},
       "[n]"},
      {Sized(
           R"(%y = scf.for %i = %c1 to %n step %c2 iter_args(%all = %x) -> ($V) {
           %more = tensor.concat dim(0) %all, %x : ($V, $V) -> $V
           scf.yield %more : $V
         })"),
       {"6"},
       "[24]"},
      {OfLength(R"(%m = scf.while (%i = %c1) : (index) -> index {
           %go = arith.cmpi slt, %i, %n : index
           scf.condition(%go) %i : index
         } do {
         ^bb0(%j: index):
           %next = arith.muli %j, %c2 : index
           scf.yield %next : index
         })"),
       {"5"},
       "[8]"},
      {Sized(R"(%y = "scf.for"(%c0, %x) ({ ^bb0: }) : (index, $V) -> $V)"),
       {"5"},
       "refused: ..."},
  });
}

TEST(CoreDialectsTest, AListArgumentHasItemsOfItsSubtype) {
  ExpectMlir({{MlirMain(R"(%i = "tf.Const"() {value = dense<0> : $I} : () -> $I
     %any = "tf.Const"() {value = dense<-1> : $I} : () -> $I
     %y = "tf.TensorListGetItem"(%x, %i, %any) : (tensor<!tf_type.variant>, $I, $I) -> $U)",
                        "tensor<!tf_type.variant<tensor<2x?xf32>>>"),
               {},
               "[2,?]..."}});
}

TEST(CoreDialectsTest, TheFirstBlockMayNameTheArguments) {
  ExpectMlir({{"func.func @main($V) -> $V { ^bb0(%x: $V): return %x : $V }",
               {"n"},
               "[n]"}});
}

}  // namespace
}  // namespace tshape
