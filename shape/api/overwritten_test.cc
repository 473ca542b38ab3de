// Another process changes a model's file while it is in use.

#include <chrono>
#include <filesystem>
#include <fstream>
#include <ostream>
#include <stop_token>
#include <string>
#include <thread>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "gtest/gtest.h"
#include "shape/annotate.h"
#include "shape/core/status_macros.h"
#include "shape/explain.h"
#include "shape/infer/inference.h"
#include "shape/report/inference_json.h"
#include "shape/report/written.h"
#include "shape/resize.h"
#include "shape/testing/weighty_models.h"
#include "shape/tshape.h"

namespace tshape {
namespace {

namespace fs = std::filesystem;

std::string Json(const Inference& inference) {
  return Written([&](std::ostream& out) { WriteJson(inference, out); });
}

absl::StatusOr<std::string> Answer(const absl::StatusOr<Model>& model) {
  TSHAPE_RETURN_IF_ERROR(model.status());
  TSHAPE_ASSIGN_OR_RETURN(const Inference inference, model->Infer());
  return Json(inference);
}

bool SaysChanged(const absl::Status& status) {
  return absl::IsDataLoss(status) &&
         absl::StrContains(status.message(), "has changed");
}

class OverwrittenTest : public testing::TestWithParam<std::string (*)(int)> {
 protected:
  OverwrittenTest() {
    Overwrite(original_);
    // The clock of a file system moves in steps.
    fs::last_write_time(path_,
                        fs::last_write_time(path_) - std::chrono::hours(1));
  }

  void Overwrite(const std::string& bytes) const {
    std::ofstream(path_) << bytes;
  }

  const std::string path_ = testing::TempDir() + "model";
  const std::string out_ = testing::TempDir() + "out";
  const std::string original_ = GetParam()(7);
  const std::string other_ = GetParam()(200);
};

TEST_P(OverwrittenTest, EveryQuestionFailsAndOldAnswersStay) {
  const Model model = Model::Load(path_).value();
  const Inference inference = model.Infer().value();
  const std::string json = Json(inference);
  for (const std::string& bytes :
       {other_, std::string(original_.size(), '\xff'), std::string()}) {
    Overwrite(bytes);
    EXPECT_PRED1(SaysChanged, model.Infer().status());
    EXPECT_PRED1(SaysChanged, model.Sizes().status());
    EXPECT_PRED1(SaysChanged, ExplainModel(inference, {}).status());
    EXPECT_PRED1(SaysChanged, Annotate(inference, {}, out_).status());
    EXPECT_PRED1(SaysChanged,
                 Resize(model, {.inputs = {"300"}}, out_).status());
    EXPECT_FALSE(fs::exists(out_));
    EXPECT_EQ(Json(inference), json);
  }
}

TEST_P(OverwrittenTest, AFaultIsRememberedThoughTheFileLooksTheSame) {
  const fs::file_time_type time = fs::last_write_time(path_);
  const Model model = Model::Load(path_).value();
  Overwrite("");
  EXPECT_PRED1(SaysChanged, model.Infer().status());
  Overwrite(original_);
  fs::last_write_time(path_, time);
  EXPECT_PRED1(SaysChanged, model.Infer().status());
}

TEST_P(OverwrittenTest, ToReplaceOrRemoveItIsHarmless) {
  const absl::StatusOr<Model> model = Model::Load(path_);
  fs::remove(path_);
  Overwrite(other_);
  EXPECT_EQ(Answer(model), Answer(Model::Read(original_)));
}

TEST_P(OverwrittenTest, ARaceGivesAnErrorOrTheAnswerForSomeVersion) {
  const std::string first = Answer(Model::Read(original_)).value();
  const std::string second = Answer(Model::Read(other_)).value();
  ASSERT_NE(first, second);
  const std::jthread writer([&](const std::stop_token& stop) {
    for (int round = 0; !stop.stop_requested(); ++round) {
      Overwrite(round % 2 == 0 ? other_ : original_);
      std::this_thread::sleep_for(std::chrono::microseconds(round % 8 * 100));
    }
  });
  for (int round = 0; round < 100; ++round) {
    const absl::StatusOr<std::string> answer = Answer(Model::Load(path_));
    EXPECT_TRUE(!answer.ok() || *answer == first || *answer == second)
        << *answer;
  }
}

INSTANTIATE_TEST_SUITE_P(Formats, OverwrittenTest,
                         testing::Values(WeightyGraphDef, WeightyTfLite));

TEST(OverwrittenTextTest, IsStillTheModelThatWasLoaded) {
  const std::string path = testing::TempDir() + "text";
  const std::string text =
      "func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> { return %x : "
      "tensor<?xf32> }" +
      std::string(1 << 20, ' ');
  std::ofstream(path) << text;
  const absl::StatusOr<Model> model = Model::Load(path);
  fs::resize_file(path, 0);
  EXPECT_EQ(Answer(model).value(), Answer(Model::Read(text)).value());
}

TEST(OverwrittenTfLiteTest, WithoutWeightsIsStillTheModelThatWasLoaded) {
  const std::string path = testing::TempDir() + "light";
  // The constant's buffer gets the length 0, and its bytes become padding.
  std::string bytes = WeightyTfLite(7);
  bytes.replace(bytes.find(std::string("\7\0\0\0\7\0\0\0\7", 9)) - 4, 4, 4,
                '\0');
  std::ofstream(path) << bytes;
  const absl::StatusOr<Model> model = Model::Load(path);
  fs::resize_file(path, 0);
  EXPECT_EQ(Answer(model).value(), Answer(Model::Read(bytes)).value());
}

}  // namespace
}  // namespace tshape
