#include "shape/core/near_names.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace tshape {
namespace {

constexpr size_t kMostEdits = 2;
constexpr size_t kMostNames = 5;
constexpr size_t kLongestCompared = 300;

// Levenshtein's distance, or more than kMostEdits.
size_t Edits(absl::string_view a, absl::string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  if (b.size() > std::min(a.size() + kMostEdits, kLongestCompared)) {
    return kMostEdits + 1;
  }
  std::vector<size_t> row(a.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : b) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t best = std::min(
          {diagonal + (a[i - 1] != letter), row[i] + 1, row[i - 1] + 1});
      diagonal = std::exchange(row[i], best);
    }
    if (std::ranges::min(row) > kMostEdits) return kMostEdits + 1;
  }
  return row.back();
}

}  // namespace

std::vector<absl::string_view> NearNames(
    absl::string_view typed, absl::Span<const absl::string_view> names) {
  const std::string wanted = absl::AsciiStrToLower(typed);
  std::vector<std::pair<size_t, absl::string_view>> scored;
  for (const absl::string_view name : names) {
    const std::string lower = absl::AsciiStrToLower(name);
    const size_t edits = Edits(wanted, lower);
    if (edits <= kMostEdits && edits < wanted.size()) {
      scored.emplace_back(edits, name);
    } else if (absl::StrContains(lower, wanted)) {
      scored.emplace_back(name.size() - wanted.size(), name);
    }
  }
  std::ranges::sort(scored);
  scored.resize(std::min(scored.size(), kMostNames));
  std::vector<absl::string_view> near;
  near.reserve(scored.size());
  for (const auto& [score, name] : scored) near.push_back(name);
  return near;
}

}  // namespace tshape
