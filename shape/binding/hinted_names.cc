#include "shape/binding/hinted_names.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/sizes.h"
#include "shape/binding/declared_names.h"
#include "shape/core/hash_table.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"
#include "shape/infer/findings.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/parse.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

constexpr size_t kLongestName = 64;

// An exporter numbered it: `s15`, `unk__3`, `input_dynamic_axes_1`.
bool IsGenerated(absl::string_view text) {
  if (!absl::ascii_isdigit(text.back())) return false;
  const absl::string_view stem =
      text.substr(0, text.find_last_not_of("0123456789_.") + 1);
  return stem == "s" || stem == "u" || stem == "unk" || stem == "dim" ||
         absl::EndsWith(stem, "_dim") || absl::EndsWith(stem, "__d") ||
         absl::EndsWith(stem, "dynamic_axes") ||
         absl::EndsWith(stem, "DynamicDimension");
}

// "batch_size" for `batch size`. Empty if the text is no telling name. Nor is a
// formula one, and it is not believed: exporters write `past + 1` for a size
// that may be more.
std::string SymbolName(absl::string_view text) {
  if (text.size() > kLongestName || IsGenerated(text) ||
      !absl::ascii_isalpha(text[0]))
    return "";
  std::string name(text);
  for (size_t i = 0; i < name.size(); ++i) {
    if (absl::ascii_isalnum(name[i]) || name[i] == '_') continue;
    const bool joins_words = absl::StrContains(" .-:", name[i]) &&
                             i + 1 < name.size() &&
                             absl::ascii_isalpha(name[i + 1]);
    if (!joins_words) return "";
    name[i] = '_';
  }
  return name;
}

// Unknown if there is no such name, or it is reserved or taken.
Dim NewSymbol(absl::string_view text, Arena& arena) {
  const std::string name = SymbolName(text);
  return name.empty() || arena.HasName(name)
             ? Dim::Unknown()
             : InputSymbol(name, arena).value_or(Dim::Unknown());
}

// Each name's symbol takes its first integer. Another is left to get a symbol
// of its own.
void Loosen(const std::vector<NamedAxis>& axes, Arena& arena,
            std::vector<Size>& loosened) {
  HashMap<absl::string_view, Size> firsts;
  for (const auto& [feed, axis, text] : axes) {
    const Dim size = feed->shape[axis];
    if (!size.is_constant() || size == 0 || feed->elements) continue;
    if (const Dim symbol = NewSymbol(text, arena); !symbol.is_unknown()) {
      loosened.push_back({symbol, size.value()});
      firsts.try_emplace(text, loosened.back());
    }
    const auto first = firsts.find(text);
    if (first != firsts.end() && first->second.value == size.value())
      feed->shape.Set(axis, first->second.symbol);
  }
}

std::vector<NamedAxis> HintedAxes(const Graph& graph, Question& question) {
  std::vector<NamedAxis> axes = NamedAxes(graph, question);
  std::erase_if(axes,
                [](const NamedAxis& one) { return IsPlaceholder(one.text); });
  return axes;
}

// By the file's text.
using Symbols = HashMap<absl::string_view, Dim>;

Symbols SymbolsOfTheirOwnName(const std::vector<NamedAxis>& axes) {
  Symbols symbols;
  for (const auto& [feed, axis, text] : axes) {
    const Dim size = feed->shape[axis];
    if (IsInputSymbol(size) && size.expr().symbol->name == SymbolName(text))
      symbols.try_emplace(text, size);
  }
  return symbols;
}

}  // namespace

bool IsPlaceholder(absl::string_view text) {
  constexpr absl::string_view kWords[] = {
      "none", "null", "unk", "unknown", "dynamic", "dyn", "variable", "any"};
  const auto is_letter = [](char c) {
    return absl::ascii_isalpha(c) || !absl::ascii_isascii(c);
  };
  return std::ranges::none_of(text, is_letter) ||
         std::ranges::any_of(kWords, [&](absl::string_view word) {
           return absl::EqualsIgnoreCase(text, word);
         });
}

void UseHintedNames(const Graph& graph, MustShare must_share,
                    Question& question, std::vector<Size>* loosened) {
  const std::vector<NamedAxis> axes = HintedAxes(graph, question);
  Arena& arena = *question.arena;
  // The user may have typed the file's own name for an axis.
  Symbols symbols = SymbolsOfTheirOwnName(axes);
  if (loosened != nullptr) Loosen(axes, arena, *loosened);
  for (const auto& [feed, axis, text] : axes) {
    if (!feed->shape[axis].is_unknown()) continue;
    if (const auto found = symbols.find(text); found != symbols.end()) {
      if (must_share(SymbolName(text))) feed->shape.Set(axis, found->second);
      continue;
    }
    Dim symbol = NewSymbol(text, arena);
    if (symbol.is_unknown()) {
      symbol = SymbolForSize(feed->name, absl::StrCat(axis), arena);
      symbol.expr().symbol->has_default_name = true;
    }
    symbols.try_emplace(text, symbol);
    feed->shape.Set(axis, symbol);
  }
}

std::vector<Tie> TiesByName(const Graph& graph, Question& question) {
  if (!HasHintedNames(graph)) return {};
  const std::vector<NamedAxis> axes = HintedAxes(graph, question);
  Symbols symbols = SymbolsOfTheirOwnName(axes);
  std::vector<Tie> ties;
  for (const auto& [feed, axis, text] : axes) {
    const Dim size = feed->shape[axis];
    if (!IsInputSymbol(size) || !size.expr().symbol->has_default_name) continue;
    const Dim first = symbols.try_emplace(text, size).first->second;
    if (first != size) ties.push_back({size, first, /*is_required=*/false});
  }
  return ties;
}

}  // namespace tshape
