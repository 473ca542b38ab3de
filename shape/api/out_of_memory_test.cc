#include <fstream>
#include <ostream>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gtest/gtest.h"
#include "shape/annotate.h"
#include "shape/ask.h"
#include "shape/check.h"
#include "shape/core/guarded.h"
#include "shape/evaluator.h"
#include "shape/explain.h"
#include "shape/files/source_file.h"
#include "shape/formats/tflite/json.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/inputs.h"
#include "shape/load.h"
#include "shape/load_rules.h"
#include "shape/ops/registry.h"
#include "shape/report/inference_json.h"
#include "shape/report/written.h"
#include "shape/resize.h"
#include "shape/testing/failing_allocations.h"
#include "shape/tshape.h"
#include "shape/write.h"

namespace tshape {
namespace {

void ExpectExhausted(absl::FunctionRef<absl::Status()> call) {
  absl::Status status;
  FailEachAllocation(
      [&] { status = call(); },
      [&](bool has_failed) {
        EXPECT_TRUE(status.ok() ||
                    (has_failed && absl::IsResourceExhausted(status)))
            << status;
      });
}

TEST(OutOfMemoryTest, InLoading) {
  const std::string model = "examples/custom.pbtxt";
  const std::string rules = "examples/custom.rules";
  Registry registry = BuiltinRegistry();
  ExpectExhausted([&] { return LoadRules(rules, registry); });
  ExpectExhausted([&] { return LoadSignatures(model).status(); });
  ExpectExhausted([&] { return Model::Load(model, {}, registry).status(); });
  ExpectExhausted([&] {
    return CheckModels({&model, 1}, {}, [](auto*, auto) {}, registry);
  });
}

TEST(OutOfMemoryTest, LeavesAModelAndAnInferenceUsable) {
  const Model model = Model::Load("examples/unet.pbtxt").value();
  const Inputs inputs = {.shapes = {"n,h,w,3"}};
  const std::string out = testing::TempDir() + "out";
  const Inference inference = model.Infer(inputs).value();
  ExpectExhausted([&] { return model.Infer(inputs).status(); });
  ExpectExhausted([&] { return model.Sizes(inputs).status(); });
  ExpectExhausted([&] { return MeasureMemory(inference).status(); });
  ExpectExhausted([&] { return MeasureCost(inference).status(); });
  ExpectExhausted([&] { return ExplainTensor(inference, "mask").status(); });
  ExpectExhausted([&] { return ExplainModel(inference, inputs).status(); });
  ExpectExhausted([&] { return Evaluator::Create(inference).status(); });
  ExpectExhausted([&] { return Annotate(inference, inputs, out).status(); });
  const auto json = [](const Inference& of) {
    return Written([&](std::ostream& to) { WriteJson(of, to); });
  };
  EXPECT_EQ(json(inference), json(model.Infer(inputs).value()));
}

TEST(OutOfMemoryTest, LeavesAModelThatIsReadInPartsUsable) {
  const std::string path = testing::TempDir() + "large.tflite";
  std::ofstream(path) << tflite::CompileJson(
                             "{version: 3, subgraphs: [{}], buffers: [{}, "
                             "{offset: 131072, size: 32768}]}")
                             .value()
                      << std::string(256 << 10, '\0');
  const Model model = Model::Load(path).value();
  const SourceFile& file = *model.graph().file;
  ASSERT_FALSE(file.is_settled());
  ExpectExhausted([&] { return Guarded([&] { return file.Settle(); }); });
  EXPECT_TRUE(model.Infer().ok());
}

TEST(OutOfMemoryTest, InAskingAndWriting) {
  const Model model = Model::Load("examples/patches.pbtxt").value();
  const MemoryRequest request = {.inputs = {.shapes = {"1,40,40,3"}}};
  ExpectExhausted([&] { return Ask(model, request).status(); });
  const InferReply reply = Ask(model, InferRequest()).value();
  std::ostream nowhere(nullptr);
  for (const ReportFormat format :
       {ReportFormat::kText, ReportFormat::kJson, ReportFormat::kHtml}) {
    const ReportOptions options = {format};
    ExpectExhausted([&] { return Write(reply, nowhere, options); });
  }
}

TEST(OutOfMemoryTest, InPlanningAResize) {
  const Model model = Model::Load("examples/classifier.tflite.json").value();
  const ResizeOptions options = {.inputs = {"4,32,32,3"}};
  ExpectExhausted([&] { return PlanResize(model, options).status(); });
}

}  // namespace
}  // namespace tshape
