// Results, their evaluation, and resizing.

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "gtest/gtest.h"
#include "shape/c/testing.h"
#include "shape/c/tshape.h"

namespace tshape::c {
namespace {

constexpr char kUnet[] = "examples/unet.pbtxt";

using ResultTest = ApiTest;

TEST_F(ResultTest, HasFormulasAndConstraints) {
  const Owned result = InferFile(kUnet, "<=8,h,w,3");
  EXPECT_FALSE(tshape_result_has_errors(result));
  EXPECT_TRUE(tshape_result_is_complete(result));
  EXPECT_EQ(tshape_result_input_count(result), 1);
  const tshape_tensor* image = tshape_result_input(result, 0);
  EXPECT_EQ(TensorText(image), "float32[image_0,h,w,3]");
  EXPECT_EQ(tshape_tensor_get_state(image), TSHAPE_TENSOR_LIVE);
  EXPECT_EQ(tshape_tensor_size(image, 3), 3);
  EXPECT_EQ(tshape_tensor_size(image, 0), -1);
  EXPECT_EQ(tshape_tensor_max_size(image, 0), 8);
  EXPECT_EQ(tshape_tensor_max_size(image, 1), -1);
  EXPECT_EQ(tshape_result_constraint_count(result), 2);
  EXPECT_STREQ(tshape_result_constraint(result, 0), "h % 4 == 0");
  EXPECT_STRNE(tshape_result_constraint_node(result, 0), "");
  EXPECT_TRUE(
      absl::StrContains(Take(tshape_result_json(result, status)), "w % 4"));

  for (const int axis : {-1, 4}) {
    EXPECT_EQ(tshape_tensor_size(image, axis), -1);
    EXPECT_EQ(tshape_tensor_max_size(image, axis), -1);
    EXPECT_EQ(tshape_tensor_formula(image, axis), nullptr);
  }
  EXPECT_EQ(tshape_result_input(result, 1), nullptr);
  EXPECT_EQ(tshape_result_output(result, 2), nullptr);
  EXPECT_EQ(tshape_result_constraint(result, 2), nullptr);
  EXPECT_EQ(tshape_result_constraint_node(result, 2), nullptr);
  EXPECT_EQ(tshape_result_diagnostic(result, 0), nullptr);
}

TEST_F(ResultTest, ListsAndFindsTensors) {
  const Owned result = InferFile("examples/filter.tflite.json", "10,4");
  EXPECT_EQ(tshape_result_tensor_count(result, status), 9);
  const tshape_tensor* kept = tshape_result_tensor(result, 3, status);
  EXPECT_STREQ(tshape_tensor_id(kept), "0:3");
  EXPECT_STREQ(tshape_tensor_name(kept), "kept");
  EXPECT_STREQ(tshape_tensor_op(kept), "GATHER_ND");
  EXPECT_EQ(tshape_result_find(result, "0:3", status), kept);
  EXPECT_EQ(tshape_result_find(result, "kept", status), kept);
  EXPECT_EQ(tshape_result_find(result, "flat", status),
            tshape_result_output(result, 0));
  EXPECT_TRUE(Refused(tshape_result_tensor(result, 9, status), "9",
                      TSHAPE_OUT_OF_RANGE));
  EXPECT_TRUE(Refused(tshape_result_find(result, "lost", status), "lost",
                      TSHAPE_NOT_FOUND));
  EXPECT_TRUE(Refused(tshape_result_find(result, nullptr, status)));
}

TEST_F(ResultTest, HasDiagnostics) {
  const Owned result = InferNode(nullptr, "MatMul(a, a)", "2,3");
  EXPECT_TRUE(tshape_result_has_errors(result));
  EXPECT_EQ(tshape_result_diagnostic_count(result), 1);
  const tshape_diagnostic* error = tshape_result_diagnostic(result, 0);
  EXPECT_TRUE(tshape_diagnostic_is_error(error));
  EXPECT_EQ(tshape_result_diagnostic(result, 1), nullptr);
  EXPECT_STREQ(tshape_diagnostic_node(error), "y");
  EXPECT_STREQ(tshape_diagnostic_op(error), "MatMul");
  EXPECT_TRUE(absl::StrContains(tshape_diagnostic_message(error), "3 and 2"));
  EXPECT_EQ(tshape_tensor_get_state(tshape_result_output(result, 0)),
            TSHAPE_TENSOR_FAILED);
  EXPECT_TRUE(Refused(tshape_evaluator_new(result, nullptr, 0, status),
                      "errors", TSHAPE_FAILED_PRECONDITION));
}

TEST_F(ResultTest, TakesNull) {
  EXPECT_TRUE(Refused(tshape_infer(nullptr, nullptr, status)));
  EXPECT_TRUE(Refused(tshape_result_json(nullptr, status)));
  EXPECT_TRUE(Refused(tshape_result_tensor_count(nullptr, status) != -1));
  EXPECT_TRUE(Refused(tshape_result_tensor(nullptr, 0, status)));
  EXPECT_TRUE(Refused(tshape_result_find(nullptr, "x", status)));
  EXPECT_TRUE(tshape_result_has_errors(nullptr));
  EXPECT_FALSE(tshape_result_is_complete(nullptr));
  for (const auto count :
       {tshape_result_input_count, tshape_result_output_count,
        tshape_result_constraint_count, tshape_result_diagnostic_count})
    EXPECT_EQ(count(nullptr), 0);
  for (const auto port : {tshape_result_input, tshape_result_output})
    EXPECT_EQ(port(nullptr, 0), nullptr);
  for (const auto text :
       {tshape_result_constraint, tshape_result_constraint_node})
    EXPECT_EQ(text(nullptr, 0), nullptr);
  EXPECT_EQ(tshape_result_diagnostic(nullptr, 0), nullptr);
  for (const auto text :
       {tshape_tensor_id, tshape_tensor_name, tshape_tensor_op})
    EXPECT_EQ(text(nullptr), nullptr);
  EXPECT_EQ(TensorText(nullptr), "unknown[*]");
  EXPECT_EQ(tshape_tensor_get_state(nullptr), TSHAPE_TENSOR_FAILED);
  EXPECT_EQ(tshape_tensor_size(nullptr, 0), -1);
  EXPECT_EQ(tshape_tensor_max_size(nullptr, 0), -1);
  EXPECT_EQ(tshape_tensor_formula(nullptr, 0), nullptr);
  EXPECT_FALSE(tshape_diagnostic_is_error(nullptr));
  for (const auto text : {tshape_diagnostic_node, tshape_diagnostic_op,
                          tshape_diagnostic_message})
    EXPECT_EQ(text(nullptr), nullptr);
}

TEST_F(ResultTest, AnEvaluatorOutlivesIt) {
  const Owned evaluator(
      tshape_evaluator_new(InferFile(kUnet, "2,h,w,3"), nullptr, 0, status));
  EXPECT_EQ(tshape_evaluator_symbol_count(evaluator), 2);
  EXPECT_STREQ(tshape_evaluator_symbol(evaluator, 1), "w");
  EXPECT_EQ(tshape_evaluator_symbol(evaluator, 2), nullptr);
  EXPECT_EQ(tshape_evaluator_size_count(evaluator), 7);
  const int64_t values[] = {8, 12, 13};
  int64_t sizes[7];
  EXPECT_TRUE(tshape_evaluate(evaluator, values, 2, sizes, 7, status));
  EXPECT_EQ(std::vector(sizes, sizes + 7),
            std::vector<int64_t>({2, 8, 12, 2, 2, 6, 64}));
  EXPECT_TRUE(
      Refused(tshape_evaluate(evaluator, values + 1, 2, sizes, 7, status),
              "w % 4 == 0", TSHAPE_FAILED_PRECONDITION));
  EXPECT_TRUE(Refused(tshape_evaluate(evaluator, values, 3, sizes, 7, status),
                      "expected 2"));
  EXPECT_TRUE(Refused(tshape_evaluate(evaluator, values, 2, sizes, 3, status),
                      "room for 7"));
  EXPECT_TRUE(
      Refused(tshape_evaluate(evaluator, nullptr, 2, sizes, 7, status)));
  EXPECT_TRUE(
      Refused(tshape_evaluate(evaluator, values, 2, nullptr, 7, status)));
  EXPECT_TRUE(Refused(tshape_evaluate(nullptr, values, 2, sizes, 7, status)));
  EXPECT_TRUE(Refused(tshape_evaluator_new(nullptr, nullptr, 0, status)));
  EXPECT_EQ(tshape_evaluator_symbol_count(nullptr), 0);
  EXPECT_EQ(tshape_evaluator_symbol(nullptr, 0), nullptr);
  EXPECT_EQ(tshape_evaluator_size_count(nullptr), 0);
}

TEST_F(ResultTest, AnEvaluatorTakesItsOwnTensors) {
  const Owned result = InferNode(nullptr, "Square(a)", "2*n,n+1", "m");
  const tshape_tensor* tensors[] = {tshape_result_find(result, "b:0", status),
                                    tshape_result_output(result, 0), nullptr};
  const Owned evaluator(tshape_evaluator_new(result, tensors, 2, status));
  const int64_t values[] = {5, 7};
  std::vector<int64_t> sizes(3);
  EXPECT_TRUE(tshape_evaluate(evaluator, values, 2, sizes.data(), 3, status));
  EXPECT_EQ(sizes, std::vector<int64_t>({7, 10, 6}));
  EXPECT_TRUE(Refused(tshape_evaluator_new(result, nullptr, 1, status)));
  EXPECT_TRUE(
      Refused(tshape_evaluator_new(result, tensors, 3, status), "tensor 2"));
  EXPECT_TRUE(Refused(
      tshape_evaluator_new(InferFile(kUnet, nullptr), tensors, 1, status),
      "tensor 0"));
}

class PlanTest : public ApiTest {
 protected:
  Owned<tshape_plan> Resize(const char* shape, const char* to,
                            const std::vector<const char*>& settings = {}) {
    tshape_inputs_add_shape(inputs, nullptr, shape, status);
    const Owned model(
        tshape_model_load("examples/classifier.tflite.json", nullptr, status));
    return Owned(tshape_resize(model, inputs, settings.data(), settings.size(),
                               false, to, status));
  }

  const Owned<tshape_inputs> inputs{tshape_inputs_new(status)};
  const std::string path = testing::TempDir() + "/resized.tflite";
};

TEST_F(PlanTest, WritesAModel) {
  const Owned plan = Resize("4,64,64,3", path.c_str());
  EXPECT_FALSE(tshape_plan_is_refused(plan));
  EXPECT_EQ(tshape_plan_change_count(plan), 0);
  EXPECT_EQ(tshape_plan_output_count(plan), 2);
  EXPECT_EQ(tshape_shape_size(tshape_plan_output(plan, 0), 0), 4);
  EXPECT_EQ(tshape_plan_output(plan, 2), nullptr);
  EXPECT_TRUE(absl::StrContains(Take(tshape_plan_json(plan, status)), path));
  const Owned written = InferFile(path.c_str(), nullptr);
  EXPECT_EQ(tshape_tensor_size(tshape_result_output(written, 0), 0), 4);
  std::filesystem::remove(path);
}

TEST_F(PlanTest, SaysWhyItIsRefused) {
  const Owned plan = Resize("1,8,8,5", nullptr);
  EXPECT_TRUE(tshape_plan_is_refused(plan));
  const size_t count = tshape_plan_diagnostic_count(plan);
  EXPECT_TRUE(tshape_diagnostic_is_error(tshape_plan_diagnostic(plan, 0)));
  EXPECT_EQ(tshape_plan_diagnostic(plan, count), nullptr);
}

TEST_F(PlanTest, GuessesOnlyOnRequest) {
  tshape_inputs_add_shape(inputs, nullptr, "1,33,32,3", status);
  const Owned model(
      tshape_model_load("examples/segmenter.tflite.json", nullptr, status));
  const Owned asks(
      tshape_resize(model, inputs, nullptr, 0, false, nullptr, status));
  EXPECT_TRUE(tshape_plan_is_refused(asks));
  EXPECT_TRUE(tshape_diagnostic_is_error(tshape_plan_diagnostic(asks, 0)));
  const Owned guesses(tshape_resize_or_guess(model, inputs, nullptr, 0, false,
                                             nullptr, status));
  EXPECT_FALSE(tshape_plan_is_refused(guesses));
}

TEST_F(PlanTest, RefusesBadArguments) {
  EXPECT_TRUE(Refused(Resize("4,32,32,3", nullptr, {"nowhere"}), "nowhere"));
  EXPECT_TRUE(Refused(Resize(nullptr, nullptr, {nullptr})));
  tshape_inputs_bind(inputs, "n", 1, status);
  EXPECT_TRUE(Refused(Resize(nullptr, nullptr), "no input has the symbol n"));
  tshape_inputs_assume(inputs, "n > 1", status);
  EXPECT_TRUE(Refused(Resize(nullptr, nullptr), "only shapes"));
  EXPECT_TRUE(Refused(
      tshape_resize(nullptr, inputs, nullptr, 0, false, nullptr, status)));
  const Owned model(tshape_model_load(kUnet, nullptr, status));
  EXPECT_TRUE(Refused(
      tshape_resize(model, nullptr, nullptr, 0, false, nullptr, status)));
  EXPECT_TRUE(Refused(
      tshape_resize(model, inputs, nullptr, 1, false, nullptr, status)));
  EXPECT_TRUE(Refused(tshape_plan_json(nullptr, status)));
  EXPECT_TRUE(tshape_plan_is_refused(nullptr));
  for (const auto count :
       {tshape_plan_change_count, tshape_plan_diagnostic_count,
        tshape_plan_output_count})
    EXPECT_EQ(count(nullptr), 0);
  EXPECT_EQ(tshape_plan_diagnostic(nullptr, 0), nullptr);
  EXPECT_EQ(tshape_plan_output(nullptr, 0), nullptr);
}

}  // namespace
}  // namespace tshape::c
