// The promises about threads. .ci/run also runs this under ThreadSanitizer.

#include <cstdint>
#include <latch>
#include <string>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "shape/c/testing.h"
#include "shape/c/tshape.h"

namespace tshape::c {
namespace {

constexpr int kThreads = 4;
constexpr int kRounds = 10;

// `work` gets a number from 1 that no other call gets.
void AtOnce(absl::FunctionRef<void(int)> work) {
  std::latch start(kThreads);
  std::vector<std::jthread> threads;
  threads.reserve(kThreads);
  for (int thread = 0; thread < kThreads; ++thread) {
    threads.emplace_back([&, thread] {
      start.arrive_and_wait();
      for (int round = 1; round <= kRounds; ++round)
        work(thread * kRounds + round);
    });
  }
}

TEST(Threads, ShareAModel) {
  for (const char* path :
       {"examples/unet.pbtxt", "examples/classifier.tflite.json"}) {
    const Owned model(tshape_model_load(path, nullptr, nullptr));
    AtOnce([&](int batch) {
      const Owned inputs(tshape_inputs_new(nullptr));
      const std::string shape = absl::StrCat(batch, ",h,w,3");
      tshape_inputs_add_shape(inputs, nullptr, shape.c_str(), nullptr);
      const Owned result(tshape_infer(model, inputs, nullptr));
      EXPECT_EQ(tshape_tensor_size(tshape_result_input(result, 0), 0), batch);
      EXPECT_GT(tshape_result_tensor_count(result, nullptr), 3);
    });
  }
}

TEST(Threads, ResizeOneModel) {
  const Owned model(
      tshape_model_load("examples/classifier.tflite.json", nullptr, nullptr));
  const Owned inputs(tshape_inputs_new(nullptr));
  tshape_inputs_add_shape(inputs, nullptr, "4,32,32,3", nullptr);
  AtOnce([&](int) {
    const Owned plan(
        tshape_resize(model, inputs, nullptr, 0, false, nullptr, nullptr));
    EXPECT_EQ(tshape_shape_size(tshape_plan_output(plan, 0), 0), 4);
  });
}

TEST(Threads, ShareAResultAndAnEvaluator) {
  const Owned result = InferFile("examples/unet.pbtxt", "1,h,h,3");
  const Owned shared(tshape_evaluator_new(result, nullptr, 0, nullptr));
  AtOnce([&](int number) {
    EXPECT_EQ(TensorText(tshape_result_find(result, "stem:0", nullptr)),
              "float32[1,h,h,8]");
    EXPECT_NE(Owned(tshape_result_json(result, nullptr)), nullptr);
    EXPECT_NE(Owned(tshape_evaluator_new(result, nullptr, 0, nullptr)),
              nullptr);
    const int64_t h = 4 * number;
    int64_t sizes[7];
    EXPECT_TRUE(tshape_evaluate(shared, &h, 1, sizes, 7, nullptr));
    EXPECT_EQ(sizes[1], h);
  });
}

TEST(Threads, AddToARegistryWhileOthersInfer) {
  AtOnce([](int number) {
    const std::string op = absl::StrCat("Op", number);
    const auto same = [](tshape_ctx* c, void*) {
      tshape_ctx_set_output(c, 0, tshape_ctx_input_shape(c, 0));
    };
    EXPECT_TRUE(tshape_registry_add_op(nullptr, TSHAPE_OP_TENSORFLOW,
                                       op.c_str(), nullptr, same, nullptr,
                                       nullptr, nullptr));
    EXPECT_EQ(Summary(InferNode(nullptr, op + "(a)")), "unknown[n,4]");
  });
}

}  // namespace
}  // namespace tshape::c
