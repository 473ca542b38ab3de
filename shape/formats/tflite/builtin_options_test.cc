#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/formats/tflite/reader.h"
#include "shape/formats/tflite/testing.h"

namespace tshape::tflite {
namespace {

struct Row {
  absl::string_view builtin;
  absl::string_view table;
  absl::string_view fields;
  absl::string_view attributes;
};

void Check(absl::string_view field, std::initializer_list<Row> rows) {
  for (const Row& row : rows) {
    EXPECT_EQ(DescribeFirstNode(Read(JsonOperator(
                  absl::StrCat("builtin_code: ", row.builtin),
                  absl::StrCat(field, "_type: ", row.table, "Options, ", field,
                               ": {", row.fields, "}")))),
              row.attributes)
        << row.builtin;
  }
}

TEST(BuiltinOptionsTest, FieldsBecomeAttributesWithTheirDefaults) {
  Check("builtin_options",
        {
            {"CONV_2D", "Conv2D", "stride_w: 2, stride_h: -3",
             "dilation_h_factor=1 dilation_w_factor=1 "
             "fused_activation_function='NONE' padding='SAME' "
             "quantized_bias_type=float32 stride_h=-3 stride_w=2"},
            {"ADD", "Add", "fused_activation_function: RELU6",
             "fused_activation_function='RELU6' pot_scale_int16=1"},
            {"MEAN", "Reducer", "keep_dims: true", "keep_dims=1"},
            {"UNIQUE", "Unique", "", "idx_out_type=int32"},
            {"SOFTMAX", "Softmax", "beta: 0.5", "beta=0.5f"},
            {"BUCKETIZE", "Bucketize", "boundaries: [1.5, 2]",
             "boundaries=1.5f,2f"},
            {"RESHAPE", "Reshape", "new_shape: [1, -1]", "new_shape=1,-1"},
            {"SQUEEZE", "Squeeze", "", "squeeze_dims="},
            {"VAR_HANDLE", "VarHandle", "shared_name: 'v'",
             "container='' shared_name='v'"},
            {"MULTINOMIAL", "Random", "seed: 8589934592",
             "seed=8589934592 seed2=0"},
            {"RESIZE_BILINEAR", "ResizeBilinear", "new_height: 4",
             "align_corners=0 half_pixel_centers=0"},
        });
}

TEST(BuiltinOptionsTest, ReadsTheSecondUnion) {
  Check("builtin_options_2",
        {
            {"STABLEHLO_TRANSPOSE", "StablehloTranspose", "permutation: [1, 0]",
             "permutation=1,0"},
            {"STABLEHLO_DOT_GENERAL", "StablehloDotGeneral",
             "precision_config: [HIGH, DEFAULT]",
             "lhs_batching_dimensions= lhs_contracting_dimensions= "
             "precision_config='HIGH','DEFAULT' rhs_batching_dimensions= "
             "rhs_contracting_dimensions="},
            {"STABLEHLO_CUSTOM_CALL", "StablehloCustomCall",
             "custom_attributes: [104, 105]",
             "api_version=0 backend_config='' call_target_name='' "
             "called_computations= custom_attributes='hi' has_side_effect=0"},
            {"REDUCE_WINDOW", "ReduceWindow", "reduce_function: MUL",
             "reduce_function='MUL'"},
        });
}

TEST(BuiltinOptionsTest, ValuesNewerThanTheSchemaStayDistinct) {
  Check("builtin_options",
        {
            {"MIRROR_PAD", "MirrorPad", "mode: 7", "mode='7'"},
            {"MIRROR_PAD", "MirrorPad", "mode: -1", "mode='-1'"},
            {"SHAPE", "Shape", "out_type: 99", "out_type=unknown"},
        });
}

TEST(BuiltinOptionsTest, AnotherOperatorsTableIsIgnored) {
  Check("builtin_options",
        {{"GATHER", "Pack", "axis: 2", ""}, {"RELU", "Pack", "axis: 2", ""}});
  // Its tag is that of Conv2DOptions in the first union.
  Check("builtin_options_2",
        {{"CONV_2D", "StablehloConcatenate", "dimension: 1", ""}});
}

TEST(BuiltinOptionsTest, WithoutATableTheDefaultsAreTheRuntimesZeros) {
  const auto graph = Read(JsonOperator("builtin_code: CONV_2D", ""));
  ASSERT_EQ(DescribeFirstNode(graph), "");
  EXPECT_EQ(Describe(graph->operators[0].defaults),
            "dilation_h_factor=0 dilation_w_factor=0 stride_h=0 stride_w=0");
}

}  // namespace
}  // namespace tshape::tflite
