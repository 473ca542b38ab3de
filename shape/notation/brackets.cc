#include "shape/notation/brackets.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "shape/core/byte_order_mark.h"
#include "shape/core/limits.h"

namespace tshape {
namespace {

bool Opens(char c) { return c == '(' || c == '[' || c == '{'; }
bool Closes(char c) { return c == ')' || c == ']' || c == '}'; }

}  // namespace

absl::string_view Trimmed(absl::string_view text) {
  text = absl::StripAsciiWhitespace(WithoutByteOrderMark(text));
  while (text.size() >= 2 && text.front() == text.back() &&
         (text.front() == '"' || text.front() == '\'' || text.front() == '`') &&
         text.find(text.front(), 1) == text.size() - 1) {
    text = absl::StripAsciiWhitespace(text.substr(1, text.size() - 2));
  }
  return text;
}

bool IsSizeLiteral(absl::string_view text) {
  return text == "?" || text == "-1" ||
         (!text.empty() && std::ranges::all_of(text, absl::ascii_isdigit));
}

size_t FindOutsideBrackets(absl::string_view text, absl::string_view wanted) {
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (depth == 0 && (absl::StrContains(wanted, text[i]) || Closes(text[i])))
      return i;
    depth += Opens(text[i]) - Closes(text[i]);
  }
  return absl::string_view::npos;
}

absl::Status CheckBrackets(absl::string_view text) {
  std::string awaited;
  for (const char c : text) {
    if (Opens(c)) {
      awaited += c == '(' ? ')' : c == '[' ? ']' : '}';
      if (awaited.size() > limits::kNesting) {
        return absl::InvalidArgumentError(absl::StrCat(
            "brackets nest deeper than the limit of ", limits::kNesting));
      }
    } else if (Closes(c)) {
      if (!awaited.ends_with(c)) {
        return absl::InvalidArgumentError(
            absl::StrCat("`", absl::string_view(&c, 1), "` closes nothing"));
      }
      awaited.pop_back();
    }
  }
  if (awaited.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("`", awaited.substr(awaited.size() - 1),
                   "` is missing; a shape with spaces needs quotes"));
}

std::optional<absl::string_view> InsideBrackets(absl::string_view text) {
  if (text.size() < 2 || !Opens(text.front()) ||
      FindOutsideBrackets(text.substr(1), "") != text.size() - 2) {
    return std::nullopt;
  }
  return absl::StripAsciiWhitespace(text.substr(1, text.size() - 2));
}

std::optional<absl::string_view> InsideCall(absl::string_view text,
                                            absl::string_view function) {
  if (!absl::ConsumePrefix(&text, function) || !text.starts_with('('))
    return std::nullopt;
  return InsideBrackets(text);
}

std::optional<absl::string_view> SoleArgument(absl::string_view text,
                                              absl::string_view function) {
  const std::vector<absl::string_view> arguments =
      SplitItems(InsideCall(text, function).value_or(""));
  // The type of a NumPy array is that of the sizes themselves.
  if (arguments.size() == 1 ||
      (arguments.size() == 2 && arguments[1].starts_with("dtype="))) {
    return arguments[0];
  }
  return std::nullopt;
}

std::vector<absl::string_view> SplitItems(absl::string_view text) {
  std::vector<absl::string_view> items =
      absl::StrSplit(text, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
  if (std::ranges::all_of(items, IsSizeLiteral)) return items;
  items.clear();
  while (!text.empty()) {
    const size_t comma = FindOutsideBrackets(text, ",");
    items.push_back(Trimmed(text.substr(0, comma)));
    if (comma == absl::string_view::npos) break;
    text = absl::StripLeadingAsciiWhitespace(text.substr(comma + 1));
  }
  return items;
}

}  // namespace tshape
