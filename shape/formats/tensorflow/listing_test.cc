#include "shape/formats/tensorflow/listing.h"

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "gtest/gtest.h"

namespace tshape::tensorflow {
namespace {

std::string Text(const std::vector<ListedValue>& values);

std::string Text(const ListedValue& value) {
  const char* const kKinds[] = {"",     "sparse ", "composite ", "tuple",
                                "list", "dict",    "named ",     ""};
  std::string text =
      absl::StrCat(value.key, value.key.empty() ? "" : "=",
                   kKinds[static_cast<int>(value.kind)], value.name);
  if (value.dtype != DataType::kUnknown) {
    absl::StrAppend(&text, "<", DataTypeName(value.dtype), " ",
                    value.shape ? absl::StrJoin(*value.shape, ",") : "*", ">");
  }
  return value.parts.empty() ? text : text + "(" + Text(value.parts) + ")";
}

std::string Text(const std::vector<ListedValue>& values) {
  return absl::StrJoin(values, " ", [](std::string* out, const auto& value) {
    *out += Text(value);
  });
}

TEST(ListSignatures, ListsTagSetsAndSignatures) {
  const absl::StatusOr<SignatureListing> listing = ListSignatures(R"(
      meta_graphs {
        meta_info_def { tags: ['serve', 'gpu'] }
        signature_def { key: '__saved_model_init_op' }
        signature_def { key: 'predict' value {
          method_name: 'tensorflow/serving/predict'
          inputs { key: 'x' value { name: 'x:0' dtype: DT_FLOAT
                                    tensor_shape { dim { size: -1 } } } }
          inputs { key: 's' value {
            dtype: DT_BOOL tensor_shape { dim { size: 4 } dim { size: 5 } }
            coo_sparse { values_tensor_name: 'v:0' indices_tensor_name: 'i:0'
                         dense_shape_tensor_name: 'd:0' } } }
          outputs { key: 'r' value { composite_tensor {
            type_spec { type_spec_class: RAGGED_TENSOR_SPEC }
            components { name: 'r:0' dtype: DT_INT64 } } } } } } }
      meta_graphs { meta_info_def { tags: 'train' } })");
  ASSERT_TRUE(listing.ok()) << listing.status();
  EXPECT_EQ(listing->format, "savedmodel");
  ASSERT_EQ(listing->tag_sets.size(), 2);
  EXPECT_EQ(absl::StrJoin(listing->tag_sets[0].tags, ","), "gpu,serve");
  ASSERT_EQ(listing->tag_sets[0].signatures.size(), 1);
  const ListedSignature& signature = listing->tag_sets[0].signatures[0];
  EXPECT_EQ(signature.method, "tensorflow/serving/predict");
  EXPECT_EQ(Text(signature.inputs),
            "s=sparse <bool 4,5>(indices=i:0<int64 -1,2> values=v:0<bool -1> "
            "dense_shape=d:0<int64 2>) x=x:0<float32 -1>");
  EXPECT_EQ(Text(signature.outputs),
            "r=composite RaggedTensorSpec(0=r:0<int64 *>)");
}

TEST(ListSignatures, ListsTracedFunctionsByPath) {
  const absl::StatusOr<SignatureListing> listing = ListSignatures(R"(
      graph_def {}
      object_graph_def {
        nodes { children { node_id: 1 local_name: 'encoder' }
                children { node_id: 9 local_name: 'absent' } }
        nodes { children { node_id: 0 local_name: 'parent' }
                children { node_id: 2 local_name: '__call__' } }
        nodes { function { concrete_functions: ['trace', 'absent'] function_spec {
          is_method: true
          fullargspec { named_tuple_value { values { key: 'args' value { list_value {
            values [{ string_value: 'self' }, { string_value: 'pair' }] } } } } } } } }
        concrete_functions { key: 'trace' value {
          canonicalized_input_signature { tuple_value {
            values { tuple_value { values { list_value {
              values { tensor_spec_value { dtype: DT_INT32 shape {} } }
              values { type_spec_value {
                type_spec_class_name: 'RaggedTensorSpec'
                type_state { tuple_value {
                  values { tensor_shape_value { dim { size: 2 } dim { size: -1 } } }
                  values { tensor_dtype_value: DT_STRING } } } } } } } } }
            values { dict_value { fields { key: 'training' value { bool_value: false } }
                                  fields { key: 'axis' value { int64_value: -1 } } } } } }
          output_signature { named_tuple_value { name: 'Out'
            values { key: 'mask' value { none_value {} } }
            values { key: 'mode' value { string_value: 'a' } }
            values { key: 'size' value { tensor_shape_value { dim { size: -1 } } } } } } } } })");
  ASSERT_TRUE(listing.ok()) << listing.status();
  ASSERT_EQ(listing->tag_sets.at(0).functions.size(), 1);
  const ListedFunction& function = listing->tag_sets[0].functions[0];
  EXPECT_EQ(function.path, "encoder.__call__");
  EXPECT_EQ(function.name, "trace");
  EXPECT_EQ(
      Text(function.arguments),
      "pair=list(<int32 > composite RaggedTensorSpec<string 2,-1>) axis=-1 "
      "training=False");
  EXPECT_EQ(Text(function.result),
            "named Out(mask=None mode='a' size=TensorShape([None]))");
}

TEST(ListSignatures, ListsTheTensorsOfARaggedOne) {
  const struct {
    const char* shape;
    int levels;
    const char* parts;
  } kRows[] = {
      {"dim [{ size: 3 }, { size: 4 }, { size: -1 }, { size: 5 }]", 2,
       "flat_values=<bool -1,5> nested_row_splits[0]=<int32 4> "
       "nested_row_splits[1]=<int32 -1>"},
      {"dim [{ size: 3 }, { size: 4 }]", 0, "flat_values=<bool 3,4>"},
      {"unknown_rank: true", 1,
       "flat_values=<bool *> nested_row_splits[0]=<int32 -1>"},
      {"unknown_rank: true", 1'000'000, ""},
      {"dim { size: 3 }", 1, ""},
      {"dim { size: 3 }", -1, ""},
      {"", 0, ""},
  };
  for (const auto& [shape, levels, parts] : kRows) {
    const auto listing = ListSignatures(absl::Substitute(R"(
        graph_def {}
        object_graph_def {
          nodes { function { concrete_functions: 'trace' } }
          concrete_functions { key: 'trace' value { output_signature {
            type_spec_value { type_spec_class: RAGGED_TENSOR_SPEC
              type_state { tuple_value { values [
                { tensor_shape_value { $0 } }, { tensor_dtype_value: DT_BOOL },
                { int64_value: $1 }, { tensor_dtype_value: DT_INT32 }] } } } } } } })",
                                                         shape, levels));
    ASSERT_TRUE(listing.ok()) << listing.status();
    EXPECT_EQ(Text(listing->tag_sets.at(0).functions.at(0).result.parts),
              parts);
  }
}

}  // namespace
}  // namespace tshape::tensorflow
