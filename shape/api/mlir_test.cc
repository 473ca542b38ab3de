// MLIR modules, from their text to their shapes.

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/graph/graph.h"
#include "shape/graph/signature_listing.h"
#include "shape/infer/shape.h"
#include "shape/load.h"
#include "shape/testing/mlir_bytecode.h"
#include "shape/testing/mlir_rows.h"
#include "shape/testing/mlir_text.h"

namespace tshape {
namespace {

constexpr char kDouble[] =
    "%y = stablehlo.concatenate %x, %x, dim = 0 : ($V, $V) -> $V";

TEST(MlirTest, RegionsCaptureWhatIsOutside) {
  ExpectMlir({
      {MlirMain(R"(%zero = stablehlo.constant dense<0> : $I
        %one = stablehlo.constant dense<1> : $I
        %n = stablehlo.get_dimension_size %x, dim = 0 : ($V) -> $I
        %i, %y = stablehlo.while(%j = %zero, %all = %x) : $I, $V cond {
          %go = stablehlo.compare LT, %j, %n : ($I, $I) -> $B
          stablehlo.return %go : $B
        } do {
          %k = stablehlo.add %j, %one : $I
          %more = stablehlo.concatenate %all, %x, dim = 0 : ($V, $V) -> $V
          stablehlo.return %k, %more : $I, $V
        })"),
       {"3"},
       "[12]"},
      {MlirMain(R"(%n = stablehlo.get_dimension_size %x, dim = 0 : ($V) -> $I
        %y = "stablehlo.case"(%n) ({ stablehlo.return %x : $V }, {
          %z = "stablehlo.case"(%n) ({
            %w = stablehlo.concatenate %x, %x, dim = 0 : ($V, $V) -> $V
            stablehlo.return %w : $V }) : ($I) -> $V
          stablehlo.return %z : $V }) : ($I) -> $V)"),
       {"n"},
       "[2*n]"},
      {MlirMain(R"(%no = "tf.Const"() {value = dense<false> : $B} : () -> $B
        %y, %z = "tf.IfRegion"(%no) ({ "tf.Yield"(%x, %x) : ($V, $V) -> () }, {
          %s = "tf.Shape"(%x) : ($V) -> tensor<*xi32>
          "tf.Yield"(%s, %x) : ($U, $V) -> ()
        }) {is_stateless = true} : ($B) -> ($U, $U))"),
       {"n"},
       "[1]"},
  });
}

TEST(MlirTest, FollowsTheExecutorsGraph) {
  constexpr char kGuarded[] = R"(%y = tf_executor.graph {
    %three, %c0 = tf_executor.island wraps "tf.Const"()
        {value = dense<3> : tensor<1xi32>} : () -> tensor<1xi32>
    %r, %c1 = tf_executor.island wraps "tf.Reshape"(%x, %three)
        : ($V, tensor<1xi32>) -> $U
    %c2 = tf_executor.ControlTrigger %c0, %c1
    %z, %c3 = tf_executor.island(AFTER) { tf_executor.yield %x : $V }
    tf_executor.fetch %z : $V })";
  ExpectMlir({
      {MlirMain(absl::StrReplaceAll(kGuarded, {{"AFTER", "%c0"}})),
       {"n"},
       "[n]"},
      {MlirMain(absl::StrReplaceAll(kGuarded, {{"AFTER", "%c2"}})),
       {"n"},
       "[3] if n == 3"},
      {MlirMain(R"(%y = tf_executor.graph {
        %c:2 = tf_executor.island {
          %0 = "tf.Const"() {value = dense<0> : $I} : () -> $I
          tf_executor.yield %0 : $I }
        %n:2 = tf_executor.island {
          %0 = "tf.Size"(%x) : ($V) -> $I
          tf_executor.yield %0 : $I }
        %next, %token, %c1 = tf_executor.NextIteration.Source : $I
        %in:2 = tf_executor.Enter %c#0 frame "f" : $I
        %end:2 = tf_executor.Enter %n#0 frame "f" constant : $I
        %i:3 = tf_executor.Merge %in#0, %next : $I
        %lt:2 = tf_executor.island wraps "tf.Less"(%i#0, %end#0) : ($I, $I) -> $B
        %go:2 = tf_executor.LoopCond %lt#0 : $B
        %left, %stays, %c2 = tf_executor.Switch %i#0, %go#0 : $I
        %two:2 = tf_executor.island(%c2) wraps "tf.Const"()
            {value = dense<2> : $I} : () -> $I
        %j:2 = tf_executor.island wraps "tf.AddV2"(%stays, %two#0)
            : ($I, $I) -> $I
        tf_executor.NextIteration.Sink [%token] %j#0 : $I
        %last:2 = tf_executor.Exit %left : $I
        %r:2 = tf_executor.island wraps "tf.OneHot"(%c#0, %last#0, %c#0, %c#0)
            : ($I, $I, $I, $I) -> $U
        tf_executor.fetch %r#0 : $U })"),
       {"5"},
       "[6]"},
      {R"(func.func @main() { tf_executor.graph {
        %x:2 = tf_executor.island wraps "tf.Placeholder"() : () -> $U
        %y:2 = tf_executor.island wraps "tf.MatrixInverse"(%x#0) : ($U) -> $U
        tf_executor.fetch } return })",
       {"n,m"},
       " if n == m"},
  });
}

TEST(MlirTest, TypesGiveTensorFlowsAttributes) {
  ExpectMlir({
      {MlirMain(R"(%axis = "tf.Const"() {value = dense<0> : $I} : () -> $I
        %a, %y, %b = "tf.Split"(%axis, %x) : ($I, $V) -> ($V, $V, $V))"),
       {"3*n"},
       "[n]"},
      {MlirMain(R"(%v = "tf.VarHandleOp"() {shared_name = "v"}
            : () -> tensor<!tf_type.resource<tensor<2x5xf32>>>
        %h = "tf.Cast"(%v) : ($U) -> tensor<!tf_type.resource>
        %y = "tf.ReadVariableOp"(%h) : ($U) -> $U)"),
       {},
       "[2,5]"},
      {MlirMain(R"(%y = "tf.ReadVariableOp"(%x) : ($U) -> $U)",
                "tensor<!tf_type.resource<tensor<7xf32>>>"),
       {},
       "[7]"},
      {MlirMain(R"(%y = "tf.IteratorGetNext"(%x) : ($U) -> tensor<4x2xf32>)",
                "tensor<!tf_type.resource>"),
       {},
       "[4,2]"},
      {R"(func.func @main(%x: $U) -> $U attributes
          {tf._input_shapes = [#tf_type.shape<2x3>]} { return %x : $U })",
       {},
       "[2,3]"},
  });
}

TEST(MlirTest, NoFieldOfADictionaryPassesForAnAttribute) {
  ExpectMlir({
      {MlirMain(R"(%y = "tf.Pack"(%x, %x) {_notes = {axis = 1},
            my.notes = {axis = 1}} : ($V, $V) -> $U)"),
       {"n"},
       "[2,n]"},
      {MlirMain(R"(%y = "tf.Pack"(%x, %x) {a = {axis = 1}, axis = 0}
            : ($V, $V) -> $U)"),
       {"n"},
       "[2,n]"},
  });
}

TEST(MlirTest, FollowsDevicesAndHosts) {
  const std::string host =
      absl::StrCat("func.func private @host_func(%x: $V) -> $V {", kDouble,
                   " return %y : $V }");
  ExpectMlir({
      {MlirMain(
           R"(%z, %y = tf_device.replicate([%x, %x] as %a: $V, %x as %b: $V)
          {n = 2 : i32} {
          %0 = "tf_device.launch"() ({
            %1 = stablehlo.concatenate %a, %b, dim = 0 : ($V, $V) -> $V
            tf_device.return %1 : $V }) {device = "d"} : () -> $V
          tf_device.return %0 : $V })"),
       {"n"},
       "[2*n]"},
      {host + MlirMain(R"(%y = "tf.XlaHostCompute"(%x)
          {shape_inference_graph = @host_func} : ($V) -> $U)"),
       {"n"},
       "[2*n]"},
      {MlirMain(absl::StrCat(R"(%y = "tf._XlaHostComputeMlir"(%x)
          {host_mlir_module = ")",
                             host, R"("} : ($V) -> $U)")),
       {"n"},
       "[2*n]"},
  });
}

TEST(MlirTest, FollowsTheTextOfAnXlaCallModule) {
  ExpectMlir({
      {AroundXlaCallModule(MlirMain(kDouble)), {"n"}, "[2*n]"},
      {AroundXlaCallModule(MlirMain(kDouble, "tensor<4xf32>")),
       {"n"},
       "[8] if n == 4"},
      {AroundXlaCallModule(absl::StrCat(
           "func.func @main(%platform: $I, %t: !stablehlo.token, %x: $V) -> "
           "(!stablehlo.token, $V) {",
           kDouble, " return %t, %y : !stablehlo.token, $V }")),
       {"n"},
       "[2*n]"},
      {AroundXlaCallModule("ML\xefR"),
       {"n"},
       "[?] warning : the module of y is not followed: byte 4 of the "
       "module..."},
      {AroundXlaCallModule("HloModule m"),
       {"n"},
       "[?] warning : the module of y is not followed: it is neither..."},
      {AroundXlaCallModule(MlirMain("")),
       {"n"},
       "[?] warning : the module of y is not followed: line 3, column 8..."},
  });
}

TEST(MlirTest, AModuleCallsBackIntoTheModuleAroundIt) {
  const std::string inner = absl::StrReplaceAll(
      MlirMain(R"(%y = stablehlo.custom_call @tf.call_tf_function(%x)
                      {tf.backend_config = {called_index = 1}} : ($V) -> $V)"),
      {{"\n", " "}});
  ExpectMlir({{absl::StrCat(
                   "func.func private @f(%x: $V) -> $V { return %x : $V }",
                   "func.func private @g(%x: $V) -> $V {", kDouble,
                   " return %y : $V }",
                   MlirMain(absl::StrCat(
                       R"(%y = "tf.XlaCallModule"(%x) {function_list = [@f, @g],
                              module = ")",
                       inner, "\"} : ($V) -> $V"))),
               {"n"},
               "[2*n]"}});
}

TEST(MlirTest, AManualComputationSeesOneDevicesPart) {
  const auto module = [](absl::string_view sharding) {
    return absl::StrCat(
        R"(sdy.mesh @mesh = <["a"=2, "b"=3, "free"=5]>)",
        MlirMain(absl::StrCat(
            "%y = sdy.manual_computation(%x) in_shardings=[<", sharding,
            R"(>] out_shardings=[<@mesh, [{"a"}]>] manual_axes={"a", "b"}
               (%part: $V) { sdy.return %part : $V } : ($V) -> $V)")));
  };
  ExpectMlir({
      {module(R"(@mesh, [{"a", "b", "free", ?}p1])"),
       {"n"},
       "[n//3] if n % 6 == 0"},
      {module(R"(mesh<["a"=2, "b"=3]>, [{}], replicated={"a"})"),
       {"n"},
       "[2*n]"},
      {module(R"(@mesh, [{"b"}])"), {"4"}, "[*] error %y..."},
      {module(R"(@other, [{"b"}])"), {"n"}, "[?] warning %y: no shape rule..."},
      {R"(sdy.mesh @mesh = <["a"=2]>)" + MlirMain(R"(
         %y = "sdy.manual_computation"(%x) <{
           in_shardings = #sdy.sharding_per_value<[<@mesh, [{"a"}]>]>,
           manual_axes = #sdy<manual_axes{"a"}>,
           out_shardings = #sdy.sharding_per_value<[<@mesh, [{}]>]>}> ({
         ^bb0(%part: $V): "sdy.return"(%part) : ($V) -> () }) : ($V) -> $V)"),
       {"n"},
       "[n//2] if n % 2 == 0"},
  });
}

TEST(MlirTest, AScanStacksWhatItsBodyGives) {
  const auto module = [](absl::string_view carried) {
    return absl::StrCat(
        R"(func.func @main(%x: tensor<?x?xf32>, %start: $V) -> ($U, $V) {
          %r:2 = chlo.scan(%x) inits(%start) dimension=1 {
          ^bb0(%slice: $V, %state: $V):
            %sum = stablehlo.add %slice, %state : $V
            %both = stablehlo.concatenate %sum, %sum, dim = 0 : ($V, $V) -> $V
            stablehlo.return %both, )",
        carried, R"( : $V, $V
          } : (tensor<?x?xf32>, $V) -> (tensor<?x?xf32>, $V)
          return %r#0, %r#1 : $U, $V })");
  };
  ExpectMlir({
      {module("%sum"), {"n,t", "3"}, "[6,t] [3] if n == 3"},
      {module("%both"),
       {"3,t", "3"},
       "[*] [*] error %r: the shapes of what..."},
  });
}

TEST(MlirTest, WrittenTypesAreCachesThatMustNotContradict) {
  constexpr char kWrong[] = "%y = stablehlo.abs %x : ($V) -> tensor<5xf32>";
  constexpr char kUnknown[] = R"(%y = "my.op"(%x) : ($V) -> tensor<5xf32>)";
  ExpectMlir({
      {MlirMain(kWrong), {"n"}, "[n]"},
      {MlirMain(kWrong, "tensor<4xf32>"),
       {},
       "[4] error %y: result 0 is f32[4], but its type is written as [5]"},
      {MlirMain(kWrong), {"4"}, "[4] warning %y: result 0 is f32[4]..."},
      {MlirMain(kWrong, "tensor<5xf32>"), {"4"}, "[4]"},
      {MlirMain("%y = stablehlo.abs %x : ($V) -> tensor<f32>"),
       {"n"},
       "[n] error %y: result 0 is f32[n], but its type is written as []"},
      {MlirMain(kUnknown),
       {"4"},
       "[5] warning %y: no shape rule for the operator my.op, so its outputs "
       "are as written..."},
      {MlirMain(kUnknown, "tensor<5xf32>"),
       {"4"},
       "[*] warning %y: no shape..."},
      {"func.func private @f($V) -> tensor<6xf32>" +
           MlirMain("%y = call @f(%x) : ($V) -> $U"),
       {"n"},
       "[6] warning %y/f: no shape rule for the operator f..."},
      {MlirMain(R"(%y = "stablehlo.slice"(%x) {start_indices = [0],
          limit_indices = [9], strides = [1]} : ($V) -> $V)",
                "tensor<?xf32, #stablehlo.bounds<8>>"),
       {},
       "[*] error %y..."},
  });
}

TEST(MlirTest, WhatTensorFlowMistypesIsNoError) {
  ExpectMlir({
      {MlirMain(R"(%n = "tf.Size"(%x) : ($V) -> $I
        %h, %y = "tf.TensorArrayV3"(%n) {dtype = f32}
            : ($I) -> (tensor<2x!tf_type.resource<$U>>, tensor<f32>))"),
       {"n"},
       "[]"},
      {MlirMain(R"(%s, %u, %v = "tf.Svd"(%x) {compute_uv = false}
            : ($U) -> ($V, tensor<0xf32>, tensor<0xf32>)
        %y = "tf.Shape"(%s) : ($V) -> tensor<2xi32>)",
                "tensor<?x?xf32>"),
       {"n,n"},
       "[1] warning %s: result 1 is f32[], but its type is written as [0]; "
       "the operator's shape function disagrees with its kernel warning %y..."},
      {MlirMain(R"(%y = "tf.Shape"(%x) : ($V) -> tensor<2xi32>)"),
       {"n"},
       "[1] error %y..."},
  });
}

TEST(MlirTest, ReadsTheGlobalsOfTorchMlirAndIree) {
  constexpr char kJoin[] =
      " %y = stablehlo.concatenate %x, %w, dim = 0 : ($V, tensor<4xf32>) -> $V";
  ExpectMlir({
      {R"(ml_program.global private mutable @seed(dense<0> : $I) : $I
          ml_program.global public @n(4 : i32) : i32
          ml_program.global @w(#ml_program.extern : tensor<4xf32>)
              : tensor<4xf32>)" +
           MlirMain(absl::StrCat(R"(%s = ml_program.global_load @seed : $I
             ml_program.global_store @seed = %s : $I
             %w = ml_program.global_load_const @w : tensor<4xf32>)",
                                 kJoin)),
       {"n"},
       "[n + 4]"},
      {absl::StrCat(R"(util.global private mutable @state : $V
          util.global private @w {noinline} = dense_resource<w> : tensor<4xf32>
          util.global @p : $I = #stream.parameter.named<"model"::"p"> : $I
          util.initializer { util.return }
          util.func private @f(%x: $V) -> $V {
            %w = util.global.load immutable @w : tensor<4xf32>)",
                    kJoin, R"( util.return %y : $V }
          util.func public @run(%x: $V) -> ($V, $V) {
            %old = util.global.load @state : $V
            %y = util.call @f(%x) : ($V) -> $V
            util.global.store %y, @state : $V
            util.return %y, %old : $V, $V })"),
       {"n"},
       "[n + 4] [?]"},
  });
}

TEST(MlirTest, ReadsConstantsInEachForm) {
  const auto with = [](absl::string_view value, absl::string_view after = "") {
    return MlirMain(
               absl::StrCat("%s = stablehlo.constant ", value,
                            " : tensor<2xi32> %y = stablehlo.dynamic_iota %s, "
                            "dim = 0 : (tensor<2xi32>) -> tensor<?x?xf32>")) +
           std::string(after);
  };
  ExpectMlir({
      {with("dense<[2, 3]>"), {}, "[2,3]"},
      {with("dense<4>"), {}, "[4,4]"},
      {with(R"(dense<"0x0200000000010000">)"), {}, "[2,256]"},
      {with(R"(dense<"0x05000000">)"), {}, "[5,5]"},
      {with(R"(dense<"0x0500">)"), {}, "[_u0,_u1]"},
      {with(
           "dense_resource<w>",
           R"({-# dialect_resources: {builtin: {w: "0x040000000600000007000000"}} #-})"),
       {},
       "[6,7]"},
      {with("dense_resource<__elided__>"), {}, "[_u0,_u1]"},
      {with("sparse<[[0]], [9]>"), {}, "[_u0,_u1]"},
  });
}

TEST(MlirTest, ChoosesTheEntry) {
  const auto function = [](absl::string_view head, int size,
                           absl::string_view attributes = "") {
    return absl::StrCat("func.func ", head, "(%x: tensor<", size,
                        "xf32>) -> $U attributes {", attributes,
                        "} { return %x : $U }\n");
  };
  const std::string two = function("@f", 1) + function("@g", 2);
  const std::string cut =
      absl::StrCat(function("@main", 1), "// -----\r\n", function("@main", 2));
  ExpectMlir({
      {two + function("private @main", 3), {}, "[3]"},
      {function("@f", 1) + function("private @g", 2), {}, "[1]"},
      {two,
       {},
       "refused: several functions could be the entry; give one as "
       "the signature: 'f', 'g'"},
      {two, {}, "[2]", {"@g"}},
      {two, {}, "refused: there is no function 'h'; the file has...", {"h"}},
      {two + function("@h", 3,
                      R"(tf_saved_model.exported_names = ["serving_default"])"),
       {},
       "[3]"},
      {absl::StrCat("module { module @in {", function("@f", 4), "}",
                    MlirMain("%y = call @in::@f(%x) : ($V) -> $U"), "}"),
       {},
       "[4]",
       {"in::f"}},
      {cut, {}, "refused: several functions..."},
      {cut, {}, "[2]", {"2:main"}},
      {cut + "// -----\n}", {}, "[1]", {"1"}},
      {cut + "// -----\nfunc.func @f() { \"a.b\"() : () -> () return }",
       {},
       " warning line5:...",
       {"f"}},
      {cut + "// -----\n}", {}, "refused: line 5, column 1: expected an op..."},
      {function("@main", 1) + "// ----------\n", {}, "[1]"},
      {MlirMain(absl::StrCat("%z = stablehlo.abs %x : $V ", kDouble)),
       {"n"},
       "[n]",
       {.outputs = {"%z"}}},
      {MlirMain(R"(%a, %y = "my.op"() : () -> (tensor<1xf32>, tensor<2xf32>)
          %z = tf_executor.graph { tf_executor.fetch %x : $V })"),
       {"n"},
       "[2] [2] [n] warning...",
       {.outputs = {"%y", "a:1", "%z#0"}}},
      {"module {}", {}, "refused: there is no function with a body"},
      {"ML\xefR", {}, "refused: ..."},
  });
}

TEST(MlirTest, NamesInputsAsTheirAuthorsDid) {
  const std::string text = ExpandMlir(R"(
    func.func @main(%a: $V loc("image"), %b: $V {tf._user_specified_name = "k"},
        %c: $V {tf._user_specified_name = "k"},
        %d: $V {tf_saved_model.bound_input = @w},
        %e: $V {tf_saved_model.index_path = ["mask"]}) { return }
    func.func @init() attributes {tf_saved_model.exported_names =
        ["__tf_saved_model_session_initializer_init"]} { return }
    func.func private @helper() { return })");
  const absl::StatusOr<SignatureListing> listing = ReadSignatures(text);
  ASSERT_TRUE(listing.ok()) << listing.status();
  ASSERT_EQ(listing->tag_sets[0].signatures.size(), 1);
  std::string names;
  for (const ListedValue& input : listing->tag_sets[0].signatures[0].inputs)
    absl::StrAppend(&names, input.key, " ");
  EXPECT_EQ(names, "image arg1 arg2 mask ");
  for (const char* name : {"image", "a", "%a", "@0"})
    EXPECT_EQ(MlirSummary({text, {absl::StrCat(name, "=2")}}), "");
}

TEST(MlirTest, TextAsEditorsSaveItGivesTheSame) {
  const std::string text = MlirMain(kDouble);
  ExpectMlir({
      {"\xef\xbb\xbf" + text, {"n"}, "[2*n]"},
      {absl::StrReplaceAll(text, {{"\n", "\r\n"}, {" ", "\t"}}),
       {"n"},
       "[2*n]"},
      {absl::StrReplaceAll("// RUN: x\n" + text, {{"\n", " // \"{\n\n"}}),
       {"n"},
       "[2*n]"},
      {absl::StrReplaceAll("// a\n" + text, {{"\n", "\r"}}), {"n"}, "[2*n]"},
      {"#loc1 = loc(\"a\":1:2)\n" + text + " loc(#loc2) #loc2 = loc(unknown)",
       {"n"},
       "[2*n]"},
  });
}

TEST(MlirTest, RefusesWhatIsMalformedOrExpandsPastTheLimit) {
  std::string tuples = "!t0 = tuple<$V>";
  for (int i = 1; i < 60; ++i)
    absl::StrAppend(&tuples, " !t", i, " = tuple<!t", i - 1, ", !t", i - 1,
                    ">");
  std::string splats;
  for (int i = 0; i < 100; ++i)
    splats += R"("my.op"() {k = dense<1> : tensor<65536xi64>} : () -> ())";
  ExpectMlir({
      {MlirMain("%y = call @f(%x) : ($V) -> $U"),
       {},
       "refused: line 2, column 1: func.call: there is no function @f"},
      {MlirMain("%y = stablehlo.abs %z : $V %z = stablehlo.abs %x : $V"),
       {},
       "refused: line 2, column 39: %z is used before it is computed..."},
      {"func.func @main(%x: $V) { %y = stablehlo.abs %x : $V }",
       {},
       "refused: line 1, column 38: stablehlo.abs: a block must end in a..."},
      {MlirMain(R"(%y = "stablehlo.if"(%x) ({}, {}) : ($V) -> $V)"),
       {},
       "refused: line 2, column 1: stablehlo.if: each of its regions..."},
      {MlirMain(kDouble) + MlirMain(kDouble), {}, "refused: line 3..."},
  });
  for (const std::string& text :
       {tuples + " func.func @main(%x: !t59) { return }",
        MlirMain(splats + kDouble)}) {
    EXPECT_TRUE(absl::StrContains(MlirSummary({text}), "limit on expansion"));
  }
}

}  // namespace
}  // namespace tshape
