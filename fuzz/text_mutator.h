#ifndef FUZZ_TEXT_MUTATOR_H_
#define FUZZ_TEXT_MUTATOR_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "shape/testing/hostile.h"

// Mutations that suit any text of words, numbers and brackets, and mostly keep
// it well formed.
namespace tshape::fuzz {

struct Piece {
  enum class Kind : uint8_t {
    kNumber,
    kWord,
    kString,
    kGroup,  // Brackets, their content and any word before: `f32[2,3]`.
    kItem,   // What commas separate, in brackets.
    kLine,
  };

  Kind kind;
  absl::string_view text;
  // A group's opening bracket and word; for another piece, those of the group
  // that holds it.
  char bracket = 0;
  absl::string_view word;
};

std::vector<Piece> PiecesOf(absl::string_view text);

// Null if `suits` none.
const Piece* PickPiece(const std::vector<Piece>& pieces, Hostile& random,
                       absl::FunctionRef<bool(const Piece&)> suits);

// `part` lies within `text`.
std::string Replace(absl::string_view text, absl::string_view part,
                    absl::string_view replacement);

// Changes a number, or repeats, drops or replaces a piece. Gives nothing for
// binary input, and at times for text, whose bytes need mutating too.
std::optional<std::string> MutateText(absl::string_view text,
                                      absl::string_view donor, Hostile& random);

}  // namespace tshape::fuzz

#endif  // FUZZ_TEXT_MUTATOR_H_
