// MLIR's bytecode and its containers, from their bytes to their shapes.

#include <cstddef>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/files/source_file.h"
#include "shape/graph/graph.h"
#include "shape/graph/signature_listing.h"
#include "shape/load.h"
#include "shape/testing/mlir_bytecode.h"
#include "shape/testing/mlir_rows.h"
#include "shape/testing/mlir_text.h"

namespace tshape {
namespace {

constexpr BytecodeForm kPortable{.is_portable = true};

constexpr char kDouble[] =
    "%y = stablehlo.concatenate %x, %x, dim = 0 : ($V, $V) -> $V";

constexpr char kAssertEven[] = R"(
    %n = stablehlo.get_dimension_size %x, dim = 0 : ($V) -> $I
    %two = stablehlo.constant dense<2> : $I
    %zero = stablehlo.constant dense<0> : $I
    %odd = stablehlo.remainder %n, %two : $I
    %even = stablehlo.compare EQ, %odd, %zero : ($I, $I) -> $B
    stablehlo.custom_call @shape_assertion(%even) {error_message = "odd"}
        : ($B) -> ()
    %y = stablehlo.abs %x : $V)";

std::string Bytes(absl::string_view text, const BytecodeForm& form = {}) {
  return ToBytecode(ExpandMlir(text), form).value_or("is no module");
}

// JAX wrote these: see tools/make_bytecode_seeds.py.
std::string Seed(absl::string_view name) {
  std::ifstream file(absl::StrCat("fuzz/seeds/bytecode/", name));
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string InputNames(absl::string_view bytes) {
  const absl::StatusOr<SignatureListing> listing = ReadSignatures(bytes);
  if (!listing.ok()) return std::string(listing.status().message());
  return absl::StrJoin(
      listing->tag_sets[0].signatures[0].inputs, " ",
      [](std::string* out, const ListedValue& input) { *out += input.key; });
}

TEST(BytecodeTest, ReadsWhatMlirWrites) {
  ExpectMlir({
      {Seed("plain.mlirbc"), {"n,4"}, "[n//2,6] [n] if n % 2 == 0"},
      {Seed("portable.mlirbc"), {"n,4"}, "[n//2,6] [n] if n % 2 == 0"},
      {Seed("portable.mlirbc"), {"3,4"}, "[*] [3] error %1 halves..."},
      {Seed("resource.mlirbc"), {"n"}, "[3,2] [3,2] [2] if n == 6"},
      {Seed("transpose.jaxexport"), {}, "[3,2]"},
  });
  EXPECT_EQ(InputNames(Seed("portable.mlirbc")), "rows");
  EXPECT_EQ(InputNames(Seed("transpose.jaxexport")), "rows arg1");
}

TEST(BytecodeTest, EveryVersionGivesWhatTheTextGives) {
  const std::string modules[] = {
      MlirMain(kAssertEven),
      MlirMain(
          R"(%p = stablehlo.constant dense<[false, true, true]> : tensor<3xi1>
        %i = stablehlo.convert %p : (tensor<3xi1>) -> tensor<3xi32>
        %y = stablehlo.dynamic_iota %i, dim = 0 : (tensor<3xi32>) -> $U)"),
      MlirMain(R"(%y = "stablehlo.all_gather"(%x) {all_gather_dim = 0,
          channel_handle = #stablehlo.channel_handle<handle = 1, type = 0>,
          replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : ($V) -> $V)"),
      MlirMain(R"(%k = stablehlo.constant dense<0> : $I
        %t = stablehlo.tuple %x : tuple<$V>
        %y = "stablehlo.case"(%k) ({
          %a = stablehlo.get_tuple_element %t[0] : (tuple<$V>) -> $V
          %b = stablehlo.concatenate %a, %x, dim = 0 : ($V, $V) -> $V
          stablehlo.return %b : $V
        }, { stablehlo.return %x : $V }) : ($I) -> $V)"),
  };
  for (const std::string& text : modules) {
    const std::string expected = MlirSummary({text, {"n"}});
    ASSERT_FALSE(absl::StrContains(expected, ":")) << expected;
    for (int version = 0; version <= 6; ++version) {
      for (const bool is_portable : {false, true})
        ExpectMlir({{Bytes(text, {version, is_portable}), {"n"}, expected}});
    }
  }
}

TEST(BytecodeTest, BoundsNarrowAnInput) {
  const std::string text =
      MlirMain(R"(%y = stablehlo.slice %x [0:9] : ($V) -> $V)",
               "tensor<?xf32, #stablehlo.bounds<8>>");
  ExpectMlir({{Bytes(text), {}, "[*] error %0..."},
              {Bytes(text, kPortable), {}, "[*] error %0..."}});
}

TEST(BytecodeTest, WhatIsNewerCostsOnlyItsOwnShapes) {
  const std::string text = absl::StrCat(
      "func.func @main(%x: $V) -> ($V, $V) {", kDouble,
      "%z = stablehlo.reverse %x, dims = [0] : $V return %y, %z : $V, $V }");
  // A code that no attribute has takes the place of a tensor's.
  std::string newer_attribute = Bytes(text, kPortable);
  const size_t elements =
      newer_attribute.find(std::string("\x11\0\0\0\0\0", 6));
  ASSERT_NE(elements, std::string::npos);
  newer_attribute[elements - 2] = '\xff';
  ExpectMlir({
      {absl::StrReplaceAll(Bytes(text, kPortable),
                           {{"reverse_v1", "reverse_v9"}}),
       {"n"},
       "[2*n] [?] warning %1: no shape rule for the operator "
       "vhlo.reverse_v9..."},
      {newer_attribute,
       {"n"},
       "[2*n] [?] warning %1: no shape rule for the operator reverse (with "
       "attributes that are not known)..."},
      {"ML\xefR\x0f", {}, "refused: MLIR bytecode of version 7 is newer..."},
  });
}

TEST(BytecodeTest, DamageIsRefusedOrHarmless) {
  for (const char* name : {"portable.mlirbc", "transpose.jaxexport"}) {
    const std::string whole = Seed(name);
    ASSERT_TRUE(ReadModel(whole, {}).ok());
    for (size_t at = 0; at < whole.size(); ++at) {
      std::string changed = whole;
      changed[at] = static_cast<char>(~changed[at]);
      EXPECT_NE(MlirSummary({changed}), "refused: ");
    }
  }
  const std::string whole = Seed("plain.mlirbc");
  for (size_t size = 0; size < whole.size(); ++size)
    EXPECT_FALSE(ReadModel(whole.substr(0, size), {}).ok()) << size;
}

TEST(BytecodeTest, SharedAttributesHaveALimit) {
  // In one dictionary, which every operation shares.
  const std::string list = absl::StrJoin(std::vector<int>(2000, 1), ",");
  std::string text = absl::StrCat("#a = [", list, "] func.func @main() {");
  text.append(1 << 18, ' ');
  for (int i = 0; i < 1000; ++i) text += R"("my.op"() {a = #a} : () -> ())";
  EXPECT_TRUE(absl::StrContains(MlirSummary({Bytes(text + "return }")}),
                                "its shared attributes stand for more"));
}

TEST(BytecodeTest, ManyCollectivesMayShareManyDevices) {
  std::string body = "%y = stablehlo.abs %x : $V";
  for (int i = 0; i < 300; ++i) {
    body += R"( "stablehlo.collective_permute"(%x) {source_target_pairs =
                    dense<0> : tensor<2048x2xi64>} : ($V) -> $V)";
  }
  ExpectMlir({{Bytes(MlirMain(body), kPortable), {"n"}, "[n]"}});
}

TEST(BytecodeTest, FindsTheWeights) {
  const std::string bytes =
      Bytes(MlirMain("%y = stablehlo.constant dense<7> : tensor<100xi32>"));
  for (const std::string& file : {bytes, ToSerializedExport(bytes, {})}) {
    const Bulk weights = FindWeights({file, -1, 100});
    ASSERT_EQ(weights.size(), 1);
    EXPECT_EQ(weights[0].size(), 400);
    EXPECT_EQ(weights[0][0], 7);
  }
}

TEST(BytecodeTest, AnExportHasTheArgumentsOfItsFunction) {
  const std::string module = Bytes(
      R"(func.func @main(%platform: $I, %t: !stablehlo.token, %a: $V, %b: $V)
             -> (!stablehlo.token, $V) {
           %y = stablehlo.concatenate %a, %b, dim = 0 : ($V, $V) -> $V
           return %t, %y : !stablehlo.token, $V })",
      kPortable);
  const std::string file =
      ToSerializedExport(module, {{{"k"}}, {{"5"}, false}, {{"k"}}});
  EXPECT_EQ(InputNames(file), "arg0 arg1 arg2");
  ExpectMlir({
      {file, {}, "[2*k]"},
      {file, {"arg2=3"}, "[6]"},
      {ToSerializedExport(module, std::vector<ExportedArgument>(5)),
       {},
       "refused: byte..."},
      {file.substr(0, file.size() - 1),
       {},
       "refused: the file is a truncated or corrupt export of JAX..."},
  });
}

TEST(BytecodeTest, FollowsAnXlaCallModuleOfEachVersion) {
  const std::string even = Bytes(MlirMain(kAssertEven), kPortable);
  const std::string sized = Bytes(
      R"(func.func @main(%platform: $I, %n: tensor<i64>, %x: $V,
                         %t: !stablehlo.token) -> ($V, !stablehlo.token) {
           %s = stablehlo.reshape %n : (tensor<i64>) -> tensor<1xi64>
           %y = stablehlo.dynamic_iota %s, dim = 0 : (tensor<1xi64>) -> $V
           return %y, %t : $V, !stablehlo.token })");
  const auto list = [](absl::string_view name, absl::string_view item) {
    return absl::StrCat("attr { key: '", name, "' value { list { s: '", item,
                        "' } } }");
  };
  ExpectMlir({
      {AroundXlaCallModule(even), {"n"}, "[n] if n % 2 == 0"},
      {AroundXlaCallModule(even), {"3"}, "[3] error y/main/op7: odd..."},
      {AroundXlaCallModule(even, "attr { key: 'version' value { i: 6 } }"),
       {"3"},
       "[3]"},
      {AroundXlaCallModule(even, list("disabled_checks", "shape_assertions")),
       {"3"},
       "[3]"},
      {AroundXlaCallModule(sized, list("dim_args_spec", "0.0")), {"n"}, "[n]"},
      {AroundXlaCallModule(sized, list("dim_args_spec", "1.0")),
       {"n"},
       "[?] warning : the module of y is not followed: dim_args_spec..."},
  });
}

TEST(BytecodeTest, AnEmbeddedOperatorWithoutARuleKeepsItsWrittenType) {
  ExpectMlir(
      {{AroundXlaCallModule(Bytes(MlirMain(
            "%y = stablehlo.custom_call @mine(%x) : ($V) -> tensor<5xf32>"))),
        {"n"},
        "[5] warning y/main/%0: no shape rule for the operator mine, so its "
        "outputs are as written..."}});
}

TEST(BytecodeTest, FollowsACallBackIntoTensorFlow) {
  const std::string module = Bytes(MlirMain(R"(
      %t = stablehlo.create_token : !stablehlo.token
      %s = stablehlo.constant dense<4> : tensor<1xi32>
      %u, %y = stablehlo.custom_call @tf.call_tf_function(%t, %x, %s, %s)
          {tf.backend_config = {called_index = 0},
           indices_of_shape_operands = dense<[2, 3]> : tensor<2xi64>}
          : (!stablehlo.token, $V, tensor<1xi32>, tensor<1xi32>)
          -> (!stablehlo.token, $V))"));
  ExpectMlir({{AroundXlaCallModule(module, R"(attr { key: "function_list"
                   value { list { func { name: "f" } } } })") +
                   R"(library { function {
                   signature { name: "f" input_arg { name: "a" type: DT_FLOAT }
                               output_arg { name: "b" type: DT_FLOAT } }
                   node_def { name: "e" op: "EnsureShape" input: "a"
                              attr { key: "T" value { type: DT_FLOAT } }
                              attr { key: "shape" value { shape { dim { size: 4 } } } } }
                   ret { key: "b" value: "e:output:0" } } })",
               {"n"},
               "[4] if n == 4"}});
}

}  // namespace
}  // namespace tshape
