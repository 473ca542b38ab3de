#include "shape/binding/written_names.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/binding/hinted_names.h"
#include "shape/core/hash_table.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

constexpr size_t kLongestFormula = 1000;

std::string AsWord(absl::string_view text) {
  std::string word(text);
  std::ranges::replace_if(
      word, [](char c) { return !absl::ascii_isalnum(c); }, '_');
  return word;
}

// Whether the user chose the name of an input's symbol. `words` has the file's.
bool IsGiven(Dim size, const std::set<std::string>& words) {
  const Symbol& symbol = *size.expr().symbol;
  return !symbol.has_default_name && !words.contains(std::string(symbol.name));
}

// `declared` is the file's name for the axis.
std::string Choose(Dim size, absl::string_view declared,
                   const std::set<std::string>& words) {
  if (!IsInputSymbol(size)) return std::string(declared);
  return std::string(IsGiven(size, words) || declared.empty()
                         ? size.expr().symbol->name
                         : declared);
}

}  // namespace

WrittenNames::WrittenNames(const Inference& asked, bool keeps_shared_names,
                           Question& question) {
  const Graph& graph = *asked.graph;
  HashMap<TensorId, absl::Span<const absl::string_view>> declared;
  std::set<std::string> words;
  for (size_t i = 0; i < graph.inputs.size(); ++i) {
    declared[graph.entry().parameters[i]] = graph.inputs[i].size_names;
    for (const absl::string_view text : graph.inputs[i].size_names)
      words.insert(AsWord(text));
  }
  Arena& arena = *question.arena;
  HashMap<std::pair<Dim, absl::string_view>, Dim> shared;
  std::map<std::string, int> copies;
  for (size_t i = 0; i < question.feeds.size(); ++i) {
    Feed& feed = question.feeds[i];
    const absl::Span<const absl::string_view> texts = declared[feed.tensor];
    for (int axis = 0; axis < feed.shape.size(); ++axis) {
      if (!feed.shape[axis].is_unknown()) continue;
      const Dim size = asked.inputs[i].shape[axis];
      const absl::string_view text =
          texts.size() == feed.shape.size() && !IsPlaceholder(texts[axis])
              ? texts[axis]
              : "";
      const bool is_files_own =
          keeps_shared_names && IsInputSymbol(size) && !IsGiven(size, words);
      const std::pair key(is_files_own ? Dim::Unknown() : size, text);
      if (const auto found = shared.find(key); found != shared.end()) {
        feed.shape.Set(axis, found->second);
        continue;
      }
      const Dim symbol = SymbolForSize(feed.name, absl::StrCat(axis), arena);
      std::string stem = Choose(size, text, words);
      if (stem.empty()) stem = std::string(symbol.expr().symbol->name);
      std::string name = stem;
      while (meanings_.contains(name) ||
             (name != text && words.contains(name) && text.empty()))
        name = absl::StrCat(stem, "_", ++copies[stem] + 1);
      if (name != symbol.expr().symbol->name) {
        arena.Rename(
            symbol, name == AsWord(name) ? name : absl::StrCat("(", name, ")"));
      }
      meanings_[name] = symbol;
      names_[symbol] = name;
      if (!text.empty()) shared[key] = symbol;
      feed.shape.Set(axis, symbol);
    }
    inputs_[feed.tensor] = feed.shape;
  }
}

std::string WrittenNames::Spell(Dim size) {
  const auto [entry, is_new] = names_.try_emplace(size);
  // An input of unknown rank may get symbols that the file does not name.
  if (is_new && std::ranges::all_of(SymbolsOf(size), [&](Dim symbol) {
        const auto found = names_.find(symbol);
        return found != names_.end() && !found->second.empty();
      })) {
    const std::string& text = printer_.Print(size);
    if (text.size() <= kLongestFormula && meanings_.emplace(text, size).second)
      entry->second = text;
  }
  return entry->second;
}

void WrittenNames::NameInputs(Edits& edits) {
  for (Edits::StoredShape& edit : edits.shapes) {
    const auto input = inputs_.find(edit.tensor);
    if (edit.function != FunctionId{0} || input == inputs_.end()) continue;
    edit.sizes.reset();
    edit.formulas.clear();
    if (input->second.ranked()) edit.sizes.emplace();
    for (const Dim size : input->second) {
      edit.sizes->push_back(size.is_constant() ? size.value() : -1);
      edit.formulas.push_back(size.is_constant() ? "" : Spell(size));
    }
  }
}

}  // namespace tshape
