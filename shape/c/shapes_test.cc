// Statuses, data types, shapes, specs and conversions.

#include <climits>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "shape/c/testing.h"
#include "shape/c/tshape.h"
#include "shape/core/data_type.h"

namespace tshape::c {
namespace {

class ShapesTest : public ApiTest {
 protected:
  Owned<tshape_shape> Make(const std::vector<int64_t>& sizes) {
    return Owned(tshape_shape_new(sizes.data(), sizes.size(), status));
  }
  std::string Text(tshape_shape* shape) {
    if (shape == nullptr) return "error";
    return Take(tshape_shape_print(Owned(shape), "tf", status));
  }
  std::string Convert(const std::string& text, const char* from, const char* to,
                      tshape_dtype dtype = TSHAPE_DTYPE_UNKNOWN) {
    return Take(
        tshape_convert(text.data(), text.size(), from, to, dtype, status));
  }
};

TEST_F(ShapesTest, StatusHoldsWhatWasLastSet) {
  EXPECT_EQ(tshape_status_code(status), TSHAPE_OK);
  tshape_status_set(status, TSHAPE_NOT_FOUND, "gone");
  tshape_status_set(status, TSHAPE_DATA_LOSS, tshape_status_message(status));
  EXPECT_EQ(tshape_status_code(status), TSHAPE_DATA_LOSS);
  EXPECT_STREQ(tshape_status_message(status), "gone");
  Make({1});
  EXPECT_EQ(tshape_status_code(status), TSHAPE_OK);
  EXPECT_STREQ(tshape_status_message(status), "");

  tshape_status_set(nullptr, TSHAPE_INTERNAL, nullptr);
  EXPECT_EQ(tshape_status_code(nullptr), TSHAPE_INVALID_ARGUMENT);
  EXPECT_STRNE(tshape_status_message(nullptr), "");
  EXPECT_EQ(tshape_shape_new(nullptr, 1, nullptr), nullptr);
}

TEST_F(ShapesTest, DataTypesAreThoseOfTheCore) {
  const std::pair<tshape_dtype, const char*> rows[] = {
      {TSHAPE_FLOAT32, "float32"}, {TSHAPE_BOOL, "bool"},
      {TSHAPE_FLOAT16, "float16"}, {TSHAPE_UINT64, "uint64"},
      {TSHAPE_INT4, "int4"},       {TSHAPE_FLOAT4_E2M1FN, "float4_e2m1fn"}};
  for (const auto& [dtype, name] : rows) {
    EXPECT_STREQ(tshape_dtype_name(dtype), name);
    EXPECT_EQ(tshape_dtype_parse(name), dtype);
  }
  EXPECT_EQ(TSHAPE_FLOAT4_E2M1FN + 1, kDataTypeCount);
  EXPECT_EQ(tshape_dtype_bits(TSHAPE_INT4), 4);
  EXPECT_EQ(tshape_dtype_parse("real"), TSHAPE_DTYPE_UNKNOWN);
  EXPECT_EQ(tshape_dtype_parse(nullptr), TSHAPE_DTYPE_UNKNOWN);
  for (const tshape_dtype bad : {-1, kDataTypeCount, 257}) {
    EXPECT_EQ(tshape_dtype_name(bad), nullptr);
    EXPECT_EQ(tshape_dtype_bits(bad), 0);
  }
}

TEST_F(ShapesTest, AShapeAnswers) {
  const Owned shape = Make({2, -1, 3});
  EXPECT_EQ(tshape_shape_rank(shape), 3);
  EXPECT_EQ(tshape_shape_sizes(shape)[2], 3);
  EXPECT_EQ(tshape_shape_size(shape, 0), 2);
  for (const int axis : {-1, 1, 3})
    EXPECT_EQ(tshape_shape_size(shape, axis), -1);
  EXPECT_EQ(tshape_shape_element_count(shape), -1);
  EXPECT_EQ(tshape_shape_element_count(Make({2, 3})), 6);
  EXPECT_TRUE(tshape_shape_compatible(shape, Make({2, 5, 3})));
  EXPECT_FALSE(tshape_shape_compatible(shape, Make({2, 5})));
  EXPECT_TRUE(tshape_shape_identical(shape, Make({2, -1, 3})));
  EXPECT_FALSE(tshape_shape_identical(shape, Make({2, 5, 3})));
  EXPECT_EQ(Text(tshape_shape_new(nullptr, -1, status)), "<unknown>");
  EXPECT_EQ(Text(tshape_shape_new(nullptr, 0, status)), "[]");
}

TEST_F(ShapesTest, ShapesMakeOthers) {
  const Owned a = Make({2, -1});
  const Owned b = Make({2, 3});
  const int64_t target[] = {-1, 2};
  const std::pair<tshape_shape*, const char*> rows[] = {
      {tshape_shape_merge(a, b, status), "[2,3]"},
      {tshape_shape_merge(a, Make({3, 3}), status), "error"},
      {tshape_shape_common(b, Make({2, 4}), status), "[2,?]"},
      {tshape_shape_broadcast(b, Make({5, 1, 1}), status), "[5,2,3]"},
      {tshape_shape_concatenate(a, b, status), "[2,?,2,3]"},
      {tshape_shape_insert(b, 2, 7, status), "[2,3,7]"},
      {tshape_shape_insert(b, 3, 7, status), "error"},
      {tshape_shape_replace(b, 0, 7, status), "[7,3]"},
      {tshape_shape_replace(b, 0, INT64_MAX, status), "error"},
      {tshape_shape_remove(b, 0, status), "[3]"},
      {tshape_shape_remove(b, 2, status), "error"},
      {tshape_shape_head(b, -1, status), "[2]"},
      {tshape_shape_tail(b, -1, status), "[3]"},
      {tshape_shape_tail(b, 3, status), "error"},
      {tshape_shape_reshape(b, target, 2, status), "[3,2]"},
      {tshape_shape_reshape(b, nullptr, 0, status), "error"},
  };
  for (const auto& [shape, expected] : rows) EXPECT_EQ(Text(shape), expected);
}

TEST_F(ShapesTest, ShapesRefuseBadArguments) {
  const Owned shape = Make({2});
  EXPECT_TRUE(Refused(tshape_shape_new(nullptr, 1, status)));
  EXPECT_TRUE(Refused(tshape_shape_new(nullptr, -2, status), "not -2"));
  EXPECT_TRUE(Refused(tshape_shape_new(nullptr, 255, status), "not 255"));
  EXPECT_TRUE(Refused(Make({-2}), "-2"));
  for (const auto combine :
       {tshape_shape_merge, tshape_shape_common, tshape_shape_broadcast,
        tshape_shape_concatenate}) {
    EXPECT_TRUE(Refused(combine(nullptr, shape, status)));
    EXPECT_TRUE(Refused(combine(shape, nullptr, status)));
  }
  for (const auto edit : {tshape_shape_insert, tshape_shape_replace})
    EXPECT_TRUE(Refused(edit(nullptr, 0, 1, status)));
  for (const auto cut :
       {tshape_shape_remove, tshape_shape_head, tshape_shape_tail})
    EXPECT_TRUE(Refused(cut(nullptr, 0, status)));
  EXPECT_TRUE(Refused(tshape_shape_reshape(nullptr, nullptr, 0, status)));
  EXPECT_TRUE(Refused(tshape_shape_reshape(shape, nullptr, 1, status)));
  for (const auto compare : {tshape_shape_compatible, tshape_shape_identical})
    EXPECT_FALSE(compare(shape, nullptr) || compare(nullptr, shape));
  EXPECT_EQ(tshape_shape_rank(nullptr), -1);
  EXPECT_EQ(tshape_shape_size(nullptr, 0), -1);
  EXPECT_EQ(tshape_shape_sizes(nullptr), nullptr);
  EXPECT_EQ(tshape_shape_element_count(nullptr), -1);
}

TEST_F(ShapesTest, EditsRefuseAnAxisOutOfRange) {
  const Owned shape = Make({2, 3});
  for (const int axis : {INT_MIN, -3, 3, INT_MAX}) {
    for (const auto edit : {tshape_shape_insert, tshape_shape_replace})
      EXPECT_EQ(Text(edit(shape, axis, 1, status)), "error") << axis;
    for (const auto cut :
         {tshape_shape_remove, tshape_shape_head, tshape_shape_tail})
      EXPECT_EQ(Text(cut(shape, axis, status)), "error") << axis;
  }
}

template <typename... Handles>
void DeleteNull(void (*... deletes)(Handles*)) {
  (deletes(nullptr), ...);
}

TEST(DeleteDeathTest, TakesNull) {
  const auto delete_all = [] {
    DeleteNull(tshape_evaluator_delete, tshape_inputs_delete,
               tshape_load_options_delete, tshape_model_delete,
               tshape_op_def_delete, tshape_plan_delete, tshape_registry_delete,
               tshape_result_delete, tshape_shape_delete,
               tshape_signatures_delete, tshape_spec_delete,
               tshape_status_delete, tshape_text_delete);
    std::_Exit(0);
  };
  EXPECT_EXIT(delete_all(), testing::ExitedWithCode(0), "");
}

TEST_F(ShapesTest, SpecsCountBytes) {
  const Owned spec(tshape_spec_new(TSHAPE_INT4, Make({3, 3}), status));
  EXPECT_EQ(tshape_spec_dtype(spec), TSHAPE_INT4);
  EXPECT_EQ(tshape_shape_element_count(tshape_spec_shape(spec)), 9);
  EXPECT_EQ(tshape_spec_byte_size(spec, false, status), 9);
  EXPECT_EQ(tshape_spec_byte_size(spec, true, status), 5);
  EXPECT_TRUE(tshape_spec_check_buffer(spec, 5, true, status));
  EXPECT_FALSE(tshape_spec_check_buffer(spec, 5, false, status));
  EXPECT_FALSE(tshape_spec_check_buffer(spec, -1, false, status));

  EXPECT_TRUE(Refused(tshape_spec_new(TSHAPE_INT4, nullptr, status)));
  EXPECT_TRUE(Refused(tshape_spec_new(99, Make({}), status), "no data type"));
  EXPECT_TRUE(Refused(tshape_spec_byte_size(nullptr, true, status) != -1));
  EXPECT_TRUE(Refused(tshape_spec_check_buffer(nullptr, 0, true, status)));
  EXPECT_EQ(tshape_spec_dtype(nullptr), TSHAPE_DTYPE_UNKNOWN);
  EXPECT_EQ(tshape_spec_shape(nullptr), nullptr);
}

TEST_F(ShapesTest, NotationsConvert) {
  EXPECT_EQ(Convert("(None, 3)", nullptr, "mlir", TSHAPE_FLOAT32),
            "tensor<?x3xf32>");
  EXPECT_EQ(Convert(Convert("(s8[<=4]{0})", "xla", "xla-pb"), "xla-pb", "xla"),
            "(s8[<=4]{0})");
  EXPECT_EQ(Convert(Convert("[0,?]", nullptr, "pb"), "pb", "tf"), "[0,?]");
  EXPECT_EQ(Take(tshape_convert(nullptr, 0, "pb", "tf", 0, status)), "[]");

  const Owned spec(tshape_spec_parse("f16[2,<=8]", 10, nullptr, status));
  EXPECT_EQ(Take(tshape_spec_print(spec, "mlir", status)), "tensor<2x?xf16>");
  EXPECT_EQ(tshape_spec_parse("(f32[])", 7, "xla", status), nullptr);
  EXPECT_EQ(tshape_convert("*", 1, nullptr, "xla", TSHAPE_INT8, status),
            nullptr);
}

TEST_F(ShapesTest, ConversionsRefuseBadArguments) {
  EXPECT_TRUE(Refused(tshape_convert(nullptr, 1, "tf", "tf", 0, status)));
  EXPECT_TRUE(Refused(tshape_convert("[]", 2, "tf", nullptr, 0, status)));
  EXPECT_TRUE(Refused(tshape_convert("[]", 2, "x", "tf", 0, status), "`x`"));
  EXPECT_TRUE(Refused(tshape_convert("[]", 2, "tf", "y", 0, status), "`y`"));
  EXPECT_TRUE(Refused(tshape_convert("[]", 2, "tf", "tf", -1, status), "-1"));
  EXPECT_TRUE(Refused(tshape_spec_parse(nullptr, 1, nullptr, status)));
  EXPECT_TRUE(Refused(tshape_spec_print(nullptr, "tf", status)));
  EXPECT_TRUE(Refused(tshape_shape_print(nullptr, "tf", status)));
  const Owned spec(tshape_spec_new(TSHAPE_INT8, Make({}), status));
  EXPECT_TRUE(Refused(tshape_spec_print(spec, nullptr, status)));
  EXPECT_TRUE(Refused(tshape_shape_print(Make({}), nullptr, status)));
  EXPECT_EQ(tshape_text_data(nullptr), nullptr);
  EXPECT_EQ(tshape_text_size(nullptr), 0);
}

}  // namespace
}  // namespace tshape::c
