#ifndef SHAPE_CLI_LIMITS_CAPPED_H_
#define SHAPE_CLI_LIMITS_CAPPED_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/cli/command.h"

// Runs the real command under a cap on its memory and its time. A test fails if
// the command is killed, prints a control character, or writes invalid JSON.
namespace tshape::cli {

struct Ending {
  ExitCode code = ExitCode::kDone;
  // A part of what is printed, on either stream.
  absl::string_view text;
};

// With `piped`, the standard input is a pipe that holds it.
void ExpectEnding(const std::vector<std::string>& words, Ending ending,
                  absl::string_view piped = {});

enum class Commands : uint8_t { kInfer, kEach, kEachInEveryFormat };

// `ending` is that of `infer`. The other commands must merely end, but refuse a
// file that it refuses. `resize` asks for the shape [3,2].
void ExpectEndings(const std::string& path, Ending ending,
                   Commands commands = Commands::kEachInEveryFormat);

// Enough that quadratic time breaks the cap.
inline constexpr int kMany = 100'000;

// `piece` for each $0 from 1 to `count`, with $1 the one before.
std::string Repeat(int count, absl::string_view piece);

// Returns the path.
std::string WriteTemporary(absl::string_view name, absl::string_view bytes);

}  // namespace tshape::cli

#endif  // SHAPE_CLI_LIMITS_CAPPED_H_
