// Makes one allocation after another fail, in each command and each format.

#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <ostream>
#include <set>
#include <sstream>
#include <streambuf>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "gtest/gtest.h"
#include "shape/cli/command.h"
#include "shape/cli/run.h"
#include "shape/formats/tflite/json.h"
#include "shape/testing/failing_allocations.h"
#include "shape/testing/weighty_models.h"

namespace tshape::cli {
namespace {

namespace fs = std::filesystem;

// Like standard output, it does not allocate.
class Screen : public std::streambuf {
 public:
  Screen() { setp(text_.data(), text_.data() + text_.size()); }

  std::string Take() {
    std::string text(pbase(), pptr());
    setp(pbase(), epptr());
    return text;
  }

 private:
  std::vector<char> text_ = std::vector<char>(1 << 20);
};

std::string Contents(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

// The names, modes and bytes of all that is in `folder`, which is then emptied.
std::string TakeFiles(const fs::path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    files[entry.path()] =
        absl::StrCat(static_cast<int>(entry.status().permissions()), " ",
                     entry.is_directory() ? "" : Contents(entry));
  }
  fs::remove_all(folder);
  fs::create_directory(folder);
  std::string text;
  for (const auto& [name, contents] : files)
    absl::StrAppend(&text, name, " ", contents, "\n");
  return text;
}

auto OpenDescriptors() {
  return std::distance(fs::directory_iterator("/proc/self/fd"), {});
}

constexpr char kSavedModel[] = R"(
  meta_graphs {
    meta_info_def { tags: "serve" }
    graph_def {
      node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }
      node { name: "y" op: "square" input: "x" }
      library { function {
        signature { name: "square" input_arg { name: "a" type: DT_FLOAT }
                    output_arg { name: "b" type: DT_FLOAT } }
        node_def { name: "m" op: "MatMul" input: ["a", "a"]
                   attr { key: "T" value { type: DT_FLOAT } } }
        ret { key: "b" value: "m:product:0" } } } }
    signature_def { key: "serving_default" value {
      inputs { key: "x" value { name: "x:0" dtype: DT_FLOAT } }
      outputs { key: "y" value { name: "y:0" dtype: DT_FLOAT } } } } })";

constexpr char kTemplate[] = R"(
  node { name: "y" op: "f" attr { key: "T" value { type: DT_FLOAT } } }
  library { function {
    signature { name: "f" attr { name: "T" type: "type" } }
    node_def { name: "n" op: "NoOp" attr { key: "k" value { func {
      name: "f"
      attr { key: "T" value { placeholder: "T" } }
      attr { key: "s" value { s: "LONG" } } } } } } } })";

class OutOfMemoryTest : public testing::TestWithParam<const char*> {
 protected:
  static fs::path In() { return testing::TempDir() + "in"; }
  static fs::path Out() { return testing::TempDir() + "out"; }

  static void SetUpTestSuite() {
    fs::create_directories(In() / "saved/variables");
    fs::create_directory(Out());
    std::ofstream(In() / "saved/saved_model.pbtxt") << kSavedModel;
    std::ofstream(In() / "saved/variables/data") << "weights";
    // The attribute outgrows the block that upb starts with.
    std::ofstream(In() / "template")
        << absl::StrReplaceAll(kTemplate, {{"LONG", std::string(9000, 's')}});
    std::ofstream(In() / "weighty.tflite") << WeightyTfLite(7);
    for (const std::string name : {"segmenter", "filter"}) {
      std::ofstream(In() / name)
          << tflite::CompileJson(Contents("examples/" + name + ".tflite.json"))
                 .value();
    }
  }
};

TEST_P(OutOfMemoryTest, EndsWithAMessageAndWritesAllOrNothing) {
  const std::vector<std::string> words = absl::StrSplit(
      absl::StrReplaceAll(GetParam(),
                          {{"IN", In().native()}, {"OUT", Out().native()}}),
      ' ');
  std::vector<const char*> arguments = {"tshape"};
  for (const std::string& word : words) arguments.push_back(word.c_str());
  Screen screen;
  std::ostream stream(&screen);
  const auto descriptors = OpenDescriptors();
  ExitCode code = ExitCode::kDone;
  // All but the runs that say that memory ran out must agree.
  std::set<std::string> answers;
  std::set<std::string> outputs;
  FailEachAllocation(
      [&] { code = cli::Run(arguments, {stream, stream}); },
      [&](bool has_failed) {
        const std::string text = screen.Take();
        const std::string files = TakeFiles(Out());
        if (code != ExitCode::kBadInput) {
          answers.insert(absl::StrCat(static_cast<int>(code), text));
          EXPECT_EQ(answers.size(), 1) << *answers.begin() << *answers.rbegin();
        } else {
          EXPECT_TRUE(has_failed && absl::EndsWith(text, "out of memory\n"))
              << text;
        }
        if (code != ExitCode::kBadInput || !files.empty())
          outputs.insert(files);
        EXPECT_LE(outputs.size(), 1);
      });
  EXPECT_EQ(OpenDescriptors(), descriptors);
}

INSTANTIATE_TEST_SUITE_P(
    Commands, OutOfMemoryTest,
    testing::Values("infer examples/unet.pbtxt -i n,h,w,3 --all",
                    "infer examples/unet.pbtxt -i 1,250,250,3 --format json",
                    "infer examples/attention.mlir --format html",
                    "infer examples/custom.pbtxt --rules examples/custom.rules",
                    "infer examples/filter.tflite.json", "infer IN/template",
                    "sizes examples/patches.pbtxt", "explain IN/filter",
                    "memory IN/segmenter --format csv", "cost IN/segmenter",
                    "signatures IN/saved", "check IN -j 2",
                    "annotate IN/saved -i 2,2 -o OUT/new",
                    "annotate IN/saved -i 2,2 -o OUT",
                    "annotate examples/attention.mlir -o OUT/new",
                    "annotate IN/weighty.tflite -o OUT/new",
                    "resize IN/segmenter -i n,h,w,3 --guess -o OUT/new",
                    "convert (f32[8,<=224]{1,0},s32[]) --to xla", "ops"));

}  // namespace
}  // namespace tshape::cli
