#include "shape/report/formulas.h"

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/infer/element.h"
#include "shape/infer/message.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"

namespace tshape {

absl::string_view Formulas::Print(Dim dim) {
  const auto [entry, is_new] = printed_.try_emplace(dim);
  if (is_new) {
    entry->second = printer_.Print(dim);
    NoteSymbols(dim);
  }
  return entry->second;
}

std::string Formulas::Print(Condition condition) {
  NoteSymbols(condition.indicator());
  return printer_.Print(condition);
}

std::string Formulas::Print(const Shape& shape) {
  if (!shape.ranked()) return "unknown rank";
  return ListText(shape, [this](Dim dim) { return Print(dim); });
}

void Formulas::Write(Dim dim, JsonWriter& json) {
  if (dim.is_constant()) {
    json.Int64(dim.value());
  } else if (dim.is_formula()) {
    json.Plain(Print(dim));
  } else {
    json.Null();
  }
}

void Formulas::Write(const Shape& shape, JsonWriter& json) {
  if (shape.ranked()) {
    json.Array(shape, [&](Dim dim) { Write(dim, json); });
  } else {
    json.Null();
  }
}

std::vector<SymbolBounds> Formulas::Symbols() {
  std::vector<SymbolBounds> all;
  // A bound may bring further symbols.
  while (all.size() < symbols_.size()) {
    const Dim dim = symbols_[all.size()];
    const Symbol& symbol = *dim.expr().symbol;
    // What is learned of an input's symbol is among the constraints instead.
    const Interval range =
        symbol.kind == SymbolKind::kInput ? symbol.range : facts_.Range(dim);
    Dim max = Shown(symbol.at_most, facts_);
    if (max.is_unknown() && range.has_max()) max = range.max;
    NoteSymbols(max);
    all.push_back({.name = Print(dim),
                   .is_input = symbol.kind == SymbolKind::kInput,
                   .min = range.has_min() ? range.min : Dim::Unknown(),
                   .max = max});
  }
  return all;
}

void Formulas::NoteSymbols(Dim dim) {
  if (!dim.is_formula() || !searched_.insert(dim).second) return;
  if (Is(dim, ExprKind::kSymbol)) symbols_.push_back(dim);
  for (const Dim operand : dim.expr().operands) NoteSymbols(operand);
}

Dim IntegerIn(Dim element) {
  const std::optional<Ratio> ratio = AsRatio(element);
  if (!ratio) return element;
  return ratio->denominator == 1 ? ratio->numerator : Dim::Unknown();
}

}  // namespace tshape
