#include "fuzz/text_mutator.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/testing/hostile.h"

namespace tshape::fuzz {
namespace {

using enum Piece::Kind;

struct OpenGroup {
  const char* start;
  char bracket;
  absl::string_view word;
  const char* item;
};

bool Closes(char c, char bracket) {
  return c == (bracket == '(' ? ')' : bracket + 2);
}

// Digits end before a letter, as in MLIR's `2x3`.
const char* EndOfToken(const char* at, const char* end) {
  const char first = *at++;
  if (first == '"' || first == '\'') {
    at = std::find(at, end, first);
    if (at < end) ++at;
  } else if (absl::ascii_isalpha(first) || first == '_') {
    while (at < end && (absl::ascii_isalnum(*at) || *at == '_' || *at == '.'))
      ++at;
  } else if (absl::ascii_isdigit(first) || first == '-') {
    while (at < end && (absl::ascii_isdigit(*at) || *at == '.')) ++at;
  }
  return at;
}

std::string OtherNumber(absl::string_view number, Hostile& random) {
  int32_t value = 0;
  if (random.OneIn(2) && absl::SimpleAtoi(number, &value))
    return absl::StrCat(int64_t{value} + random.Below(5) - 2);
  return absl::StrCat(random.Number(),
                      absl::StrContains(number, '.') ? ".0" : "");
}

// Prefers one from a like place.
const Piece* PickLike(const Piece& piece, const std::vector<Piece>& pieces,
                      Hostile& random) {
  const bool is_picky = !random.OneIn(4);
  return PickPiece(pieces, random, [&](const Piece& other) {
    return other.kind == piece.kind && other.bracket == piece.bracket &&
           (!is_picky || other.word == piece.word) && other.text != piece.text;
  });
}

}  // namespace

std::vector<Piece> PiecesOf(absl::string_view text) {
  std::vector<Piece> pieces;
  pieces.reserve(text.size() / 2);
  std::vector<OpenGroup> open = {{}};
  const auto add = [&](Piece::Kind kind, const char* from, const char* to) {
    while (from < to && absl::ascii_isspace(*from)) ++from;
    if (from < to)
      pieces.push_back(
          {kind, {from, to}, open.back().bracket, open.back().word});
  };
  const char* line = text.begin();
  absl::string_view word;
  for (const char *at = text.begin(), *next = at; at < text.end(); at = next) {
    next = EndOfToken(at, text.end());
    const char c = *at;
    if (c == '\n') add(kLine, line, next), line = next;
    if (absl::ascii_isspace(c)) continue;
    const bool is_word = absl::ascii_isalpha(c) || c == '_';
    if (is_word) {
      add(kWord, at, next);
    } else if (c == '"' || c == '\'') {
      add(kString, at, next);
    } else if (absl::ascii_isdigit(c) || next - at > 1) {
      add(kNumber, at, next);
    } else if (c == '(' || c == '[' || c == '{' || c == '<') {
      open.push_back({word.empty() ? at : word.begin(), c, word, next});
    } else if (open.size() > 1 && c == ',') {
      add(kItem, open.back().item, at);
      open.back().item = next;
    } else if (open.size() > 1 && Closes(c, open.back().bracket) &&
               at[-1] != '-') {
      add(kItem, open.back().item, at);
      add(kGroup, open.back().start, next);
      open.pop_back();
    }
    word = is_word ? absl::string_view(at, next) : absl::string_view();
  }
  return pieces;
}

const Piece* PickPiece(const std::vector<Piece>& pieces, Hostile& random,
                       absl::FunctionRef<bool(const Piece&)> suits) {
  constexpr int kBlindTries = 12;
  if (pieces.empty()) return nullptr;
  for (int i = 0; i < kBlindTries; ++i) {
    if (const Piece& piece = random.Pick(pieces); suits(piece)) return &piece;
  }
  const size_t start = random.Below(pieces.size());
  for (size_t i = 0; i < pieces.size(); ++i) {
    const Piece& piece = pieces[(start + i) % pieces.size()];
    if (suits(piece)) return &piece;
  }
  return nullptr;
}

std::string Replace(absl::string_view text, absl::string_view part,
                    absl::string_view replacement) {
  return absl::StrCat(absl::string_view(text.begin(), part.begin()),
                      replacement, absl::string_view(part.end(), text.end()));
}

std::optional<std::string> MutateText(absl::string_view text,
                                      absl::string_view donor,
                                      Hostile& random) {
  if (random.OneIn(5) || absl::StrContains(text, '\0')) return std::nullopt;
  const std::vector<Piece> pieces = PiecesOf(text);
  const auto kind = static_cast<Piece::Kind>(
      std::max(random.Below(static_cast<int>(kLine) + 2) - 1, 0));
  const Piece* piece = PickPiece(
      pieces, random, [&](const Piece& one) { return one.kind == kind; });
  if (piece == nullptr) return std::nullopt;
  if (kind == kNumber)
    return Replace(text, piece->text, OtherNumber(piece->text, random));
  if (kind >= kGroup && random.OneIn(4)) {
    absl::string_view dropped = piece->text;
    if (kind == kItem && *dropped.end() == ',')
      dropped = {dropped.begin(), dropped.end() + 1};
    return Replace(text, dropped, "");
  }
  const std::vector<Piece> offered =
      donor.data() == text.data() ? std::vector<Piece>() : PiecesOf(donor);
  const Piece* like =
      PickLike(*piece, offered.empty() ? pieces : offered, random);
  if (like != nullptr && (kind < kGroup || !random.OneIn(3)))
    return Replace(text, piece->text, like->text);
  if (kind < kGroup) return std::nullopt;
  return Replace(text, piece->text,
                 absl::StrCat((like != nullptr ? like : piece)->text,
                              kind == kItem ? "," : " ", piece->text));
}

}  // namespace tshape::fuzz
