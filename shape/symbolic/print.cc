#include "shape/symbolic/print.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <ostream>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/polynomial.h"

namespace tshape {
namespace {

int TermCount(Dim dim) { return Polynomial(dim).terms().size(); }

// `dim` divided by its common integer factor, with the sign that makes its
// first term positive: `-4*h + 2` gives `2*h - 1`.
Dim Primitive(Dim dim) {
  const Polynomial sum(dim);
  const int64_t content = Gcd(sum.Content(), sum.constant());
  return FloorDiv(dim, sum.terms()[0].coefficient < 0 ? -content : content);
}

// A sort key, under which comparisons that differ only in a number are ordered
// by that number.
auto ReadingOrder(Dim indicator) {
  const Expr& expr = indicator.expr();
  return std::tuple(expr.first_symbol, expr.size, expr.last_symbol,
                    Abs(Polynomial(expr.operands[0]).constant()).value());
}

bool IsUpperBound(Dim indicator) {
  return Is(indicator, ExprKind::kIsNonNegative) &&
         Polynomial(indicator.expr().operands[0]).terms()[0].coefficient < 0;
}

}  // namespace

const Printer::Text& Printer::TextOf(Dim dim) {
  if (const auto found = texts_.find(dim); found != texts_.end())
    return found->second;
  Text text = Compose(dim);
  return texts_[dim] = std::move(text);
}

std::string Printer::Operand(Dim dim, Precedence least) {
  const Text& text = TextOf(dim);
  return text.precedence < least ? absl::StrCat("(", text.text, ")")
                                 : text.text;
}

Printer::Text Printer::Compose(Dim dim) {
  if (dim.is_unknown()) return {"?", kAtom};
  if (dim.is_constant())
    return {absl::StrCat(dim.value()), dim.value() < 0 ? kSum : kAtom};
  const Expr& expr = dim.expr();
  switch (expr.kind) {
    case ExprKind::kSum:
      return Sum(dim);
    case ExprKind::kProduct: {
      const auto factor = [this](std::string* out, Dim atom) {
        out->append(Operand(atom, kProduct));
      };
      return {absl::StrJoin(expr.operands, "*", factor), kProduct};
    }
    case ExprKind::kSymbol:
      return {std::string(expr.arena->NameOf(*expr.symbol)), kAtom};
    case ExprKind::kFloorDiv:
    case ExprKind::kRatio: {
      const std::string dividend = Operand(expr.operands[0], kProduct);
      return {absl::StrCat(dividend, expr.kind == ExprKind::kRatio ? "/" : "//",
                           Operand(expr.operands[1], kAtom)),
              kQuotient};
    }
    case ExprKind::kMin:
      return Call("min", dim);
    case ExprKind::kMax:
      return Call("max", dim);
    default:
      return Indicator(dim);
  }
}

Printer::Text Printer::Call(const char* function, Dim dim) {
  const auto argument = [this](std::string* out, Dim operand) {
    out->append(Print(operand));
  };
  return {absl::StrCat(function, "(",
                       absl::StrJoin(dim.expr().operands, ", ", argument), ")"),
          kAtom};
}

Printer::Text Printer::Indicator(Dim dim) {
  const Expr& expr = dim.expr();
  if (expr.kind == ExprKind::kAll) return Call("min", dim);
  if (expr.kind == ExprKind::kAny) return Call("max", dim);
  // The condition's 0 or 1 is spelled with min and max. `text` is the fallback
  // for when `value` exceeds the size limit of a formula.
  const std::string x = Operand(expr.operands[0], kAtom);
  Dim value = Min(Abs(expr.operands[0]), 1);
  std::string text = absl::StrCat("min(max(", x, ", -", x, "), 1)");
  if (expr.kind == ExprKind::kIsNonNegative) {
    // min(h//8, 1) rather than min(max(h - 7, 0), 1).
    const Dim least = -Dim(Polynomial(expr.operands[0]).constant());
    const Dim subject = expr.operands[0] + least;
    const bool is_count = RangeOf(subject).min >= 0 && RangeOf(least).min > 0;
    value = Min(
        is_count ? FloorDiv(subject, least) : Max(expr.operands[0] + 1, 0), 1);
    text = absl::StrCat("min(max(", x, " + 1, 0), 1)");
  } else if (expr.kind == ExprKind::kIsZero) {
    value = 1 - value;
    text = absl::StrCat("(1 - ", text, ")");
  }
  return value.is_unknown() ? Text{text, kAtom} : TextOf(value);
}

Printer::Text Printer::Sum(Dim dim) {
  if (const std::optional<Part> remainder = Remainder(dim))
    return Plus(remainder->text, remainder->rest);
  Text expanded = Expanded(dim);
  if (const std::optional<Part> product = Factored(dim)) {
    Text factored = Plus(product->text, product->rest);
    if (factored.text.size() <= expanded.text.size()) return factored;
  }
  return expanded;
}

Printer::Text Printer::Plus(const Text& text, Dim rest) {
  if (rest == 0) return text;
  const std::string& tail = Print(rest);
  if (text.text[0] == '-' && tail[0] != '-')
    return {absl::StrCat(tail, " - ", text.text.substr(1)), kSum};
  return {tail[0] == '-' ? absl::StrCat(text.text, " - ", tail.substr(1))
                         : absl::StrCat(text.text, " + ", tail),
          kSum};
}

Printer::Text Printer::Expanded(Dim dim) {
  const Polynomial sum(dim);
  std::vector<Term> terms(sum.terms().begin(), sum.terms().end());
  std::ranges::stable_partition(
      terms, [](const Term& term) { return term.coefficient > 0; });
  int64_t constant = sum.constant();

  if (const Term& only = terms[0]; terms.size() == 1 && only.coefficient == 1 &&
                                   IsConstantDivision(only.monomial)) {
    // (h - 1)//32 rather than (h + 31)//32 - 1.
    const Dim dividend = only.monomial.expr().operands[0];
    const Dim divisor = only.monomial.expr().operands[1];
    if (const Dim shifted = dividend + divisor * constant;
        Polynomial(dividend).constant() != 0 && !shifted.is_unknown()) {
      return {absl::StrCat(Operand(shifted, kProduct), "//", divisor.value()),
              kQuotient};
    }
  }

  const bool is_single =
      terms.size() == 1 && constant == 0 && terms[0].coefficient > 0;
  std::string text;
  if (terms[0].coefficient < 0 && constant > 0)
    text = absl::StrCat(std::exchange(constant, 0));
  for (const Term& term : terms) {
    const bool negative = term.coefficient < 0;
    const bool leads = text.empty();
    absl::StrAppend(&text,
                    leads ? (negative ? "-" : "") : (negative ? " - " : " + "));
    const int64_t magnitude = std::abs(term.coefficient);
    if (magnitude != 1) absl::StrAppend(&text, magnitude, "*");
    text +=
        Operand(term.monomial,
                magnitude != 1 || (leads && negative) ? kProduct : kQuotient);
  }
  return Plus({text, is_single ? kProduct : kSum}, constant);
}

// Finds k*(n - d*(n//d)) in `dim`, to print it as k*(n % d).
std::optional<Printer::Part> Printer::Remainder(Dim dim) {
  for (const Dim atom : AtomsOf(dim)) {
    const std::optional<Linear> linear =
        Is(atom, ExprKind::kFloorDiv) ? AsLinear(dim, atom) : std::nullopt;
    if (!linear) continue;
    const Dim dividend = atom.expr().operands[0];
    const Dim divisor = atom.expr().operands[1];
    const Dim times = FloorDiv(-linear->slope, divisor);
    if (!times.is_constant() || times == 0 || times * divisor != -linear->slope)
      continue;
    const Dim rest = linear->rest - times * dividend;
    if (rest.is_unknown() ||
        (rest != 0 && TermCount(rest) >= TermCount(linear->rest)))
      continue;
    const std::string left = Operand(dividend, kProduct);
    const std::string text = absl::StrCat(left, " % ", Operand(divisor, kAtom));
    if (times == 1) return Part{{text, kQuotient}, rest};
    if (times == -1) return Part{{absl::StrCat("-(", text, ")"), kSum}, rest};
    return Part{{absl::StrCat(times.value(), "*(", text, ")"),
                 times.value() < 0 ? kSum : kProduct},
                rest};
  }
  return std::nullopt;
}

// Finds a product of two formulas, plus an integer.
std::optional<Printer::Part> Printer::Factored(Dim dim) {
  // Trying each atom is slow on a long sum, and of use only with a product.
  const auto is_product = [](Dim term) { return Is(term, ExprKind::kProduct); };
  if (TermCount(dim) < 2 ||
      std::ranges::none_of(dim.expr().operands, is_product))
    return std::nullopt;
  for (const Dim atom : AtomsOf(dim)) {
    const std::optional<Linear> linear = AsLinear(dim, atom);
    if (!linear || !linear->slope.is_formula()) continue;
    const Dim factor = Primitive(linear->slope);
    if (!factor.is_formula()) continue;
    const Division division = DividePolynomials(dim, factor);
    if (!division.remainder.is_constant() || !division.quotient.is_formula())
      continue;
    const Dim other = Primitive(division.quotient);
    const Dim scale = FloorDiv(division.quotient, other);
    if (!scale.is_constant() || scale.value() < 0) continue;
    std::string text = scale == 1 ? "" : absl::StrCat(scale.value(), "*");
    const auto [first, second] = std::minmax(other, factor, OrderedBefore);
    absl::StrAppend(&text, Operand(first, kProduct), "*");
    text += Operand(second, kProduct);
    return Part{{text, kProduct}, division.remainder};
  }
  return std::nullopt;
}

std::string Printer::Comparison(Dim difference, const char* relation,
                                const char* reversed) {
  if (Polynomial(difference).terms()[0].coefficient < 0 &&
      !(-difference).is_unknown()) {
    difference = -difference;
    std::swap(relation, reversed);
  }
  std::optional<Part> part = Remainder(difference);
  if (part && part->text.text[0] == '-' && !(-difference).is_unknown()) {
    difference = -difference;
    std::swap(relation, reversed);
    part = Remainder(difference);
  }

  if (!part) part = Factored(difference);
  if (part && !(-part->rest).is_unknown())
    return absl::StrCat(part->text.text, relation, Print(-part->rest));

  const Polynomial sum(difference);
  Polynomial positive;
  for (const Term& term : sum.terms())
    positive.AddTerm(term.monomial, std::max<int64_t>(term.coefficient, 0));
  Dim left = positive.ToDim();
  if ((left - difference).is_unknown()) left = difference;
  const std::string& left_text = Print(left);
  return absl::StrCat(left_text, relation, Print(left - difference));
}

std::string Printer::Print(Condition condition) {
  if (condition.is_unknown()) return "?";
  if (condition.indicator().is_constant())
    return condition.is_true() ? "True" : "False";
  const Expr& expr = condition.indicator().expr();
  switch (expr.kind) {
    case ExprKind::kIsZero:
      return Comparison(expr.operands[0], " == ", " == ");
    case ExprKind::kIsNonZero:
      return Comparison(expr.operands[0], " != ", " != ");
    case ExprKind::kIsNonNegative:
      return Comparison(expr.operands[0], " >= ", " <= ");
    default:
      std::vector<Dim> operands(expr.operands.begin(), expr.operands.end());
      std::ranges::stable_sort(operands, {}, ReadingOrder);
      // Lower bounds come first in a conjunction, and plain cases in a
      // disjunction.
      std::ranges::stable_partition(operands, [&](Dim part) {
        return expr.kind == ExprKind::kAll ? !IsUpperBound(part)
                                           : !Is(part, ExprKind::kAll);
      });
      std::vector<std::string> parts;
      for (const Dim part : operands) {
        const std::string text = Print(Condition::FromIndicator(part));
        const bool nested =
            Is(part, ExprKind::kAll) || Is(part, ExprKind::kAny);
        parts.push_back(nested ? absl::StrCat("(", text, ")") : text);
      }
      return absl::StrJoin(parts,
                           expr.kind == ExprKind::kAll ? " and " : " or ");
  }
}

std::string ToString(Dim dim) { return Printer().Print(dim); }

std::string ToString(Condition condition) { return Printer().Print(condition); }

std::ostream& operator<<(std::ostream& out, Dim dim) {
  return out << ToString(dim);
}

std::ostream& operator<<(std::ostream& out, Condition condition) {
  return out << ToString(condition);
}

}  // namespace tshape
