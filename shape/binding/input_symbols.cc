#include "shape/binding/input_symbols.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/sizes.h"
#include "shape/binding/declared_names.h"
#include "shape/binding/hinted_names.h"
#include "shape/binding/size_names.h"
#include "shape/core/status_macros.h"
#include "shape/graph/graph.h"
#include "shape/graph/lookup.h"
#include "shape/infer/context.h"
#include "shape/infer/engine.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/parse.h"
#include "shape/symbolic/print.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

absl::StatusOr<Dim> FindSymbol(absl::string_view name,
                               const Question& question) {
  constexpr size_t kMostListed = 30;
  std::vector<Dim> symbols;
  for (const Feed& feed : question.feeds) {
    for (const Dims& dims : {feed.shape, feed.elements.value_or(Dims())}) {
      for (const Dim dim : dims) {
        for (const Dim symbol : SymbolsOf(dim)) {
          if (symbol.expr().symbol->name == name) return symbol;
          if (symbols.size() < kMostListed &&
              std::ranges::count(symbols, symbol) == 0)
            symbols.push_back(symbol);
        }
      }
    }
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "no input has the symbol ", name, symbols.empty() ? "" : "; they have ",
      absl::StrJoin(symbols, ", ", absl::StreamFormatter())));
}

}  // namespace

Shape DeclaredShapeOf(const Graph& graph, TensorId id) {
  const Function& entry = graph.entry();
  return std::ranges::count(entry.parameters, id) == 0
             ? Shape::Unranked()
             : ToShape(entry.tensors[id].declared);
}

void NameSizes(const Graph& graph, MustShare must_share, Question& question,
               std::vector<Size>* loosened) {
  const Function& entry = graph.entry();
  std::vector<bool> is_settled = UnneededInputs(entry, question.feeds);
  for (const Feed& feed : question.feeds) is_settled[feed.tensor] = true;
  for (size_t i = 0; i < graph.inputs.size(); ++i) {
    const TensorId id = entry.parameters[i];
    if (is_settled[id]) continue;
    is_settled[id] = true;
    question.feeds.push_back({id, std::string(graph.inputs[i].name),
                              ToShape(entry.tensors[id].declared)});
  }
  if (HasHintedNames(graph)) {
    UseHintedNames(graph, must_share, question, loosened);
  } else {
    UseDeclaredNames(graph, question, loosened);
  }
  const std::vector<bool> is_input = MaskOf(entry.parameters, entry);
  const bool is_alone = graph.inputs.size() == 1 && question.feeds.size() == 1;
  for (Feed& feed : question.feeds) {
    const Shape given = feed.shape;
    Shape declared = ToShape(entry.tensors[feed.tensor].declared);
    if (!is_input[feed.tensor] || declared.rank() != given.rank())
      declared = Shape::Unranked();
    for (int axis = 0;
         axis < given.size() && loosened != nullptr && !feed.elements; ++axis) {
      if (given[axis].is_constant() && given[axis] != 0 &&
          given[axis] != declared[axis])
        feed.shape.Set(axis, Dim::Unknown());
    }
    NameUnknownSizes(entry.tensors[feed.tensor],
                     {feed.name, AxisNames(feed.shape), is_alone}, feed.shape,
                     *question.arena);
    for (int axis = 0; axis < given.size(); ++axis) {
      if (given[axis].is_constant() && feed.shape[axis] != given[axis])
        loosened->push_back({feed.shape[axis], given[axis].value()});
    }
  }
}

absl::Status Assume(absl::string_view text, Question& question) {
  TSHAPE_ASSIGN_OR_RETURN(const Condition condition,
                          ParseCondition(text, [&](absl::string_view name) {
                            return FindSymbol(name, question);
                          }));
  question.assumptions.push_back(condition);
  return absl::OkStatus();
}

absl::Status ParseSizes(absl::string_view text, const Question& question,
                        std::vector<Size>& sizes) {
  for (const absl::string_view item : absl::StrSplit(text, ',')) {
    const std::pair<absl::string_view, absl::string_view> parts =
        absl::StrSplit(item, absl::MaxSplits('=', 1));
    int64_t value = 0;
    if (!absl::SimpleAtoi(parts.second, &value))
      return absl::InvalidArgumentError("expected SYMBOL=INTEGER");
    TSHAPE_ASSIGN_OR_RETURN(
        const Dim symbol,
        FindSymbol(absl::StripAsciiWhitespace(parts.first), question));
    if (std::ranges::count(sizes, symbol, &Size::symbol) != 0) {
      return absl::InvalidArgumentError(
          absl::StrCat(ToString(symbol), " already has a value"));
    }
    if (const Interval range = RangeOf(symbol); !range.Contains(value)) {
      return absl::InvalidArgumentError(
          absl::StrCat(ToString(symbol),
                       value < range.min ? " is at least " : " is at most ",
                       value < range.min ? range.min : range.max));
    }
    sizes.push_back({symbol, value});
  }
  return absl::OkStatus();
}

void MapSizes(Question& question, absl::FunctionRef<Dim(Dim)> replace) {
  const auto map = [&](Dims& dims) {
    for (int i = 0; i < dims.size(); ++i) dims.Set(i, replace(dims[i]));
  };
  for (Feed& feed : question.feeds) {
    map(feed.shape);
    if (feed.elements) map(*feed.elements);
  }
  for (Condition& assumption : question.assumptions)
    assumption = Condition::FromIndicator(replace(assumption.indicator()));
}

void FixSizes(absl::Span<const Size> sizes, Question& question) {
  for (const Size& size : sizes) {
    MapSizes(question,
             [&](Dim dim) { return Substitute(dim, size.symbol, size.value); });
  }
}

}  // namespace tshape
