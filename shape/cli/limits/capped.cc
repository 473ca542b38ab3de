#include "shape/cli/limits/capped.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "absl/base/config.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/substitute.h"
#include "gtest/gtest.h"
#include "rapidjson/memorystream.h"
#include "rapidjson/reader.h"
#include "shape/cli/command.h"
#include "shape/names/printable.h"

namespace tshape::cli {
namespace {

constexpr char kProgram[] = "shape/cli/tshape";

// ASan reserves terabytes of addresses, and is many times slower.
#ifdef ABSL_HAVE_ADDRESS_SANITIZER
constexpr rlim_t kMemoryBytes = RLIM_INFINITY;
constexpr rlim_t kSeconds = 120;
#else
constexpr rlim_t kMemoryBytes = rlim_t{2} << 30;
constexpr rlim_t kSeconds = 10;
#endif
// That of a thread under musl.
constexpr rlim_t kStackBytes = 128 << 10;
constexpr rlim_t kOutputBytes = 1 << 30;

struct Result {
  // Negative for a signal.
  int status = 0;
  std::string out;
  std::string err;
};

std::string PathOf(absl::string_view name) {
  return absl::StrCat(testing::TempDir(), name);
}

std::string Contents(const std::string& path) {
  std::ostringstream contents;
  contents << std::ifstream(path).rdbuf();
  return std::move(contents).str();
}

void Cap(int resource, rlim_t most) {
  const rlimit limit = {most, most};
  if (most != RLIM_INFINITY) setrlimit(resource, &limit);
}

Result Execute(std::vector<std::string> words, absl::string_view piped) {
  words.insert(words.begin(), kProgram);
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  const std::string out = PathOf("stdout");
  const std::string err = PathOf("stderr");
  int ends[2];
  EXPECT_EQ(pipe2(ends, O_CLOEXEC), 0);
  const pid_t child = fork();
  if (child == 0) {
    Cap(RLIMIT_AS, kMemoryBytes);
    Cap(RLIMIT_STACK, kStackBytes);
    Cap(RLIMIT_CPU, kSeconds);
    Cap(RLIMIT_FSIZE, kOutputBytes);
    Cap(RLIMIT_CORE, 0);
    dup2(ends[0], STDIN_FILENO);
    dup2(creat(out.c_str(), S_IRWXU), STDOUT_FILENO);
    dup2(creat(err.c_str(), S_IRWXU), STDERR_FILENO);
    _exit(execv(kProgram, arguments.data()));
  }
  close(ends[0]);
  if (!piped.empty())
    EXPECT_EQ(write(ends[1], piped.data(), piped.size()), piped.size());
  close(ends[1]);
  int status = 0;
  EXPECT_EQ(waitpid(child, &status, 0), child);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
          Contents(out), Contents(err)};
}

bool IsJson(absl::string_view line) {
  rapidjson::MemoryStream stream(line.data(), line.size());
  rapidjson::BaseReaderHandler<> handler;
  return !rapidjson::Reader()
              .Parse<rapidjson::kParseValidateEncodingFlag>(stream, handler)
              .IsError();
}

Result RunAndCheck(const std::vector<std::string>& words,
                   absl::string_view piped = {}) {
  Result result = Execute(words, piped);
  EXPECT_GE(result.status, 0);
  EXPECT_LE(result.status, static_cast<int>(ExitCode::kBadInput));
  EXPECT_FALSE(absl::StrContains(result.err, "Sanitizer")) << result.err;
  const bool is_json = std::ranges::count(words, "json") != 0;
  for (const std::string* text : {&result.out, &result.err}) {
    for (const absl::string_view line :
         absl::StrSplit(*text, '\n', absl::SkipEmpty())) {
      if (Printable(line) == line &&
          (!is_json || text != &result.out || IsJson(line))) {
        continue;
      }
      ADD_FAILURE() << "bad output: " << Printable(line.substr(0, 300));
      break;
    }
  }
  return result;
}

}  // namespace

void ExpectEnding(const std::vector<std::string>& words, Ending ending,
                  absl::string_view piped) {
  SCOPED_TRACE(absl::StrJoin(words, " "));
  const Result result = RunAndCheck(words, piped);
  EXPECT_EQ(result.status, static_cast<int>(ending.code));
  EXPECT_TRUE(absl::StrContains(result.out + result.err, ending.text))
      << result.out.substr(0, 1000) << result.err.substr(0, 1000) << "lacks "
      << ending.text;
}

void ExpectEndings(const std::string& path, Ending ending, Commands commands) {
  ExpectEnding({"infer", path}, ending);
  if (commands == Commands::kInfer) return;
  const std::string out = PathOf("written");
  std::vector<std::vector<std::string>> all = {
      {"sizes"},
      {"explain"},
      {"memory"},
      {"cost"},
      {"check"},
      {"signatures"},
      {"annotate", "-o", out},
      {"resize", "-i", "3,2", "-o", out}};
  if (commands == Commands::kEachInEveryFormat) {
    for (std::vector<std::string> words : std::vector(all)) {
      words.insert(words.end(), {"--format", "json"});
      all.push_back(std::move(words));
    }
    all.push_back({"memory", "--format", "csv"});
    all.push_back({"cost", "--format", "json"});
    all.push_back({"infer", "--all"});
    all.push_back({"infer", "--format", "json"});
  }
  // It lists, traces and measures every tensor.
  all.push_back({"infer", "--format", "html"});
  for (std::vector<std::string>& words : all) {
    words.insert(words.begin() + 1, path);
    SCOPED_TRACE(absl::StrJoin(words, " "));
    const Result result = RunAndCheck(words);
    // Signatures are listed without reading the graph.
    if (ending.code == ExitCode::kBadInput && words[0] != "signatures")
      EXPECT_EQ(result.status, static_cast<int>(ending.code));
  }
}

std::string Repeat(int count, absl::string_view piece) {
  std::string text;
  for (int i = 1; i <= count; ++i)
    absl::SubstituteAndAppend(&text, piece, i, i - 1);
  return text;
}

std::string WriteTemporary(absl::string_view name, absl::string_view bytes) {
  std::string path = PathOf(name);
  std::ofstream(path) << bytes;
  return path;
}

}  // namespace tshape::cli
