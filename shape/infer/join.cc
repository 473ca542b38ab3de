#include "shape/infer/join.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/pool.h"
#include "shape/infer/resource.h"
#include "shape/infer/value.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/solve.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

using Values = absl::InlinedVector<Value, 3>;

Role RoleOfElements(DataType dtype) {
  if (dtype == DataType::kBool) return Role::kBool;
  return IsInteger(dtype) ? Role::kInteger : Role::kFloat;
}

template <typename Projection>
bool AllAgree(const Values& values, Projection project) {
  return std::ranges::all_of(values, [&](const Value& value) {
    return project(value) == project(values[0]);
  });
}

const Dim* ZipRows(Role role, absl::Span<const Dim* const> rows, int length,
                   DimCombiner combine, Pool& pool) {
  const absl::Span<Dim> result = pool.NewArray<Dim>(length);
  absl::InlinedVector<Dim, 3> column(rows.size());
  for (int i = 0; i < length; ++i) {
    for (int row = 0; row < rows.size(); ++row) column[row] = rows[row][i];
    result[i] = combine(role, column);
  }
  return result.data();
}

void ZipElements(const Values& values, DimCombiner combine, Pool& pool,
                 Value& result) {
  if (values[0].constant != nullptr &&
      AllAgree(values, [](const Value& value) { return value.constant; })) {
    result.constant = values[0].constant;
    return;
  }
  const std::optional<int> count = result.SmallCount();
  absl::InlinedVector<const Dim*, 3> rows;
  for (const Value& value : values) {
    const auto elements = count && value.SmallCount() == count
                              ? ElementsOf(value, pool)
                              : std::nullopt;
    if (!elements) return;
    rows.push_back(elements->data());
  }
  result.elements =
      ZipRows(RoleOfElements(result.dtype), rows, *count, combine, pool);
}

// Keeps the extremes only if all values share them unchanged. This holds for
// free data too: if each trip of a loop added to it, it would come to depend on
// a size.
const Extremes* ZipExtremes(const Values& values, DimCombiner combine) {
  const Extremes* shared = values[0].extremes;
  if (shared == nullptr ||
      !AllAgree(values, [](const Value& value) { return value.extremes; }))
    return nullptr;
  for (const Dim end : {shared->least, shared->greatest}) {
    const absl::InlinedVector<Dim, 3> column(values.size(), end);
    if (end.is_formula() && combine(Role::kInteger, column) != end)
      return nullptr;
  }
  return shared;
}

const Contents* ZipContents(const Values& values, DimCombiner combine,
                            Pool& pool) {
  const auto holds_nothing = [](const Value& value) {
    return value.contents != nullptr && value.contents->resource == nullptr &&
           value.parts().empty();
  };
  const auto model = std::ranges::find_if_not(values, holds_nothing);
  if (model == values.end()) return values[0].contents;
  const auto is_like_model = [&](const Value& value) {
    return holds_nothing(value) ||
           (value.contents != nullptr &&
            value.parts().size() == model->parts().size() &&
            value.contents->resource == model->contents->resource);
  };
  if (model->contents == nullptr ||
      !std::ranges::all_of(values, is_like_model)) {
    for (const Value& value : values) Escape(value);
    return nullptr;
  }
  if (model->parts().empty()) return model->contents;
  const absl::Span<Value> parts = pool.NewArray<Value>(model->parts().size());
  for (int i = 0; i < parts.size(); ++i) {
    Values column;
    for (const Value& value : values)
      column.push_back(holds_nothing(value) ? Value::Absent()
                                            : value.parts()[i]);
    parts[i] = Zip(column, combine, pool);
  }
  return pool.New(Contents{parts, model->contents->resource});
}

bool ProvesGiven(Condition given, Condition claim, Facts& facts) {
  const Facts::Scope scope(facts);
  facts.Assume(given);
  return facts.Proves(claim);
}

// Whether `count` is a symbol that must be 0 under `given`, because its upper
// bound then is. For example, non-max suppression keeps no boxes if it gets
// none.
bool IsZeroGiven(Condition given, Dim count, Facts& facts) {
  return Is(count, ExprKind::kSymbol) && RangeOf(count).min == 0 &&
         ProvesGiven(given, Eq(count.expr().symbol->at_most, 0), facts);
}

// Recognizes a branch that rounds a size up to a multiple. If `n % 8 == 0`
// chooses between `n` and `8*(n//8) + 8`, returns `8*((n + 7)//8)`. Returns
// unknown for any other pair of branches.
Dim RoundedUp(Condition condition, Dim first, Dim second) {
  const std::vector<Dim> symbols = SymbolsOf(condition.indicator());
  if (symbols.size() != 1 || SymbolsOf(first) != symbols ||
      SymbolsOf(second) != symbols)
    return Dim::Unknown();
  for (const Dim branch : {first, second}) {
    const Dim guess = Substitute(branch, symbols[0], symbols[0] - 1);
    if (!guess.is_formula() || guess.expr().has_symbolic_divisor ||
        (guess - branch).is_constant())
      continue;
    if (IsImpossible({condition, Ne(guess, first)}) &&
        IsImpossible({!condition, Ne(guess, second)}))
      return guess;
  }
  return Dim::Unknown();
}

}  // namespace

Value Zip(absl::Span<const Value> given, DimCombiner combine, Pool& pool) {
  if (std::ranges::count(given, Value::State::kFailed, &Value::state) != 0)
    return Value::Failed();
  const auto present = std::ranges::find_if(given, &Value::is_live);
  if (present == given.end()) return Value::Absent();
  Values values;
  for (const Value& value : given)
    values.push_back(value.is_live() ? value : *present);

  Value result;
  result.contents = ZipContents(values, combine, pool);
  if (AllAgree(values, [](const Value& value) { return value.dtype; }))
    result.dtype = present->dtype;
  if (!AllAgree(values, [](const Value& value) { return value.rank; }))
    return result;
  if (AllAgree(values, [](const Value& value) { return value.rank_input; }))
    result.rank_input = present->rank_input;
  absl::InlinedVector<const Dim*, 3> rows;
  for (const Value& value : values) rows.push_back(value.sizes);
  result.rank = present->rank;
  result.sizes =
      ZipRows(Role::kSize, rows, present->dims().size(), combine, pool);
  if (result.dtype != DataType::kUnknown)
    ZipElements(values, combine, pool, result);
  result.extremes = ZipExtremes(values, combine);
  return result;
}

Value Join(Condition condition, const Value& a, const Value& b, Facts& facts,
           Pool& pool) {
  if (Identical(a, b)) return a;
  const auto choose = [&](Role role, absl::Span<const Dim> dims) {
    if (dims[0] == dims[1]) return dims[0];
    if (role == Role::kFloat) return Dim::Unknown();
    const Condition equal = Eq(dims[0], dims[1]);
    if (facts.Proves(equal)) return dims[0];
    if (!condition.indicator().is_formula() || equal.is_unknown())
      return Dim::Unknown();
    // Each size was simplified under its own branch's facts, so it may divide
    // by something that is 0 in the other branch.
    const Dim first = DefinedEverywhere(dims[0]);
    const Dim second = DefinedEverywhere(dims[1]);
    if (ProvesGiven(condition, equal, facts)) return second;
    if (ProvesGiven(!condition, equal, facts)) return first;
    if (first == 0 && IsZeroGiven(condition, second, facts)) return second;
    if (second == 0 && IsZeroGiven(!condition, first, facts)) return first;
    if (role == Role::kBool)
      return ((condition && Ne(first, 0)) || (!condition && Ne(second, 0)))
          .indicator();
    const Expr& choice = condition.indicator().expr();
    if (!choice.has_opaque_symbol) {
      const Dim rounded = RoundedUp(condition, first, second);
      return rounded.is_unknown() ? Select(condition, first, second) : rounded;
    }
    const Interval range = {Min(RangeOf(first), RangeOf(second)).min,
                            Max(RangeOf(first), RangeOf(second)).max};
    return choice.arena->Fresh(
        SymbolKind::kData,
        role == Role::kSize ? Max(range, Interval::Point(0)) : range);
  };
  return Zip({a, b}, choose, pool);
}

Value ForgetSymbolsSince(int32_t index, const Value& value, Pool& pool) {
  return Zip(
      {value},
      [index](Role, absl::Span<const Dim> dims) {
        return HasSymbolSince(dims[0], index) ? Dim::Unknown() : dims[0];
      },
      pool);
}

}  // namespace tshape
