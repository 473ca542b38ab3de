// Whatever the algebra makes of an expression, by building, printing and
// parsing, simplifying under facts or solving, equals plain integer arithmetic.
//
// The input is a program for a stack, a character to a step: `a3+2%?`.

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "fuzz/check.h"
#include "fuzz/target.h"
#include "shape/core/checked.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/facts.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/parse.h"
#include "shape/symbolic/print.h"
#include "shape/symbolic/solve.h"
#include "shape/symbolic/transform.h"
#include "shape/testing/hostile.h"
#include "shape/testing/samples.h"

namespace tshape::fuzz {
namespace {

using samples::kOperations;
using samples::Number;

constexpr absl::string_view kOperationCodes = "+-*/%\\mM=#<&|:";
static_assert(kOperationCodes.size() == std::size(kOperations));

constexpr absl::string_view kConstantCodes = "0123456789nstuvwxyz";
constexpr int64_t kConstants[] = {0,
                                  1,
                                  2,
                                  3,
                                  4,
                                  5,
                                  6,
                                  7,
                                  8,
                                  9,
                                  -1,
                                  12,
                                  32,
                                  1000,
                                  2147483647,
                                  int64_t{1} << 32,
                                  int64_t{1} << 62,
                                  kInt64Max,
                                  kInt64Min};
static_assert(kConstantCodes.size() == std::size(kConstants));

constexpr absl::string_view kSymbols = "abc";
constexpr int64_t kLeast[] = {1, 0, -4};
constexpr int kPoints = 10;

struct Sample {
  Dim dim;
  std::vector<Number> values;
};

class Machine {
 public:
  explicit Machine(Hostile& random) {
    constexpr int kSpans[] = {3, 3, 8, 8, 8, 40, 40, 2000, 1 << 30};
    for (size_t i = 0; i < kSymbols.size(); ++i) {
      Sample& symbol = symbols_.emplace_back(
          arena_.Named(kSymbols.substr(i, 1), Interval::AtLeast(kLeast[i])));
      for (int point = 0; point < kPoints; ++point)
        symbol.values.emplace_back(kLeast[i] +
                                   random.Below(random.Pick(kSpans)));
    }
  }

  void Step(char code) {
    if (const size_t i = kSymbols.find(code); i != kSymbols.npos) {
      stack_.push_back(symbols_[i]);
    } else if (const size_t i = kConstantCodes.find(code); i != kSymbols.npos) {
      stack_.push_back(
          {kConstants[i], std::vector<Number>(kPoints, kConstants[i])});
    } else if (const size_t i = kOperationCodes.find(code);
               i != kSymbols.npos && stack_.size() >= 2) {
      const Sample b = Pop();
      Sample& a = stack_.back();
      a = {kOperations[i].symbolic(a.dim, b.dim),
           kOperations[i].Apply(a.values, b.values)};
    } else if (code == 'd' && !stack_.empty()) {
      stack_.push_back(stack_.back());
    } else if (code == '!' && !stack_.empty()) {
      Assume(Pop());
    } else if (code == '?' && !stack_.empty()) {
      Examine(stack_.back());
    }
  }

  // Returns whether the program left a formula or a fact.
  bool Finish() {
    if (!assumed_.empty()) CheckSolution();
    if (stack_.empty()) return !assumed_.empty();
    Examine(stack_.back());
    CheckText(stack_.back());
    return stack_.back().dim.is_formula() || !assumed_.empty();
  }

 private:
  Sample Pop() {
    Sample top = std::move(stack_.back());
    stack_.pop_back();
    return top;
  }

  Number At(Dim dim, int point) const {
    return Evaluate(dim, [&](const Symbol& symbol) {
      return symbols_[symbol.index].values[point];
    });
  }

  // Another order of steps may overflow where the program's does not.
  void CheckEqual(const char* step, Dim dim, const Sample& sample,
                  bool under_facts = false) const {
    const Interval range = RangeOf(dim);
    for (int point = 0; point < kPoints; ++point) {
      const Number expected = sample.values[point];
      if (!expected || (under_facts && excluded_[point])) continue;
      if (At(dim, point).value_or(*expected) == *expected &&
          range.Contains(*expected) && CongruenceOf(dim).Contains(*expected))
        continue;
      Fail(step, " ", ToString(sample.dim), " gives ", ToString(dim),
           ", which must be ", *expected, Where(point));
    }
  }

  std::string Where(int point) const {
    std::string text = " at";
    for (const Sample& symbol : symbols_)
      absl::StrAppend(&text, " ", ToString(symbol.dim), "=",
                      *symbol.values[point]);
    for (const Condition fact : assumed_)
      absl::StrAppend(&text, ", given ", ToString(fact));
    return text;
  }

  // Assumes whether `sample` is zero, as it is at the first point.
  void Assume(const Sample& sample) {
    if (!sample.values[0]) return;
    const bool is_zero = sample.values[0] == 0;
    const Condition fact = is_zero ? Eq(sample.dim, 0) : Ne(sample.dim, 0);
    for (int point = 0; point < kPoints; ++point) {
      const Number value = sample.values[point];
      excluded_[point] |= !value || (value == 0) != is_zero;
    }
    facts_.Assume(fact);
    if (fact.indicator().is_formula()) assumed_.push_back(fact);
  }

  void Examine(const Sample& sample) {
    CheckEqual("building", sample.dim, sample);
    CheckEqual("defining", DefinedEverywhere(sample.dim), sample);
    CheckEqual("simplifying", facts_.Simplify(sample.dim), sample, true);
    CheckEqual("tidying", facts_.Readable(sample.dim), sample, true);
    const Interval range = facts_.Range(sample.dim);
    for (int point = 0; point < kPoints; ++point) {
      const Number value = sample.values[point];
      if (value && !excluded_[point] && !range.Contains(*value))
        Fail("the range of ", ToString(sample.dim), " lacks ", *value,
             Where(point));
    }
    Sample first = {sample.dim, std::vector<Number>(kPoints)};
    first.values[0] = sample.values[0];
    CheckEqual("substituting in",
               Substitute(sample.dim, symbols_[0].dim, *symbols_[0].values[0]),
               first);
  }

  void CheckText(const Sample& sample) {
    if (!sample.dim.is_formula()) return;
    const std::string text = ToString(sample.dim);
    const absl::StatusOr<Dim> parsed = ParseDim(text, arena_);
    // The parser has limits on numbers and on length, which Python has not.
    const absl::string_view refusal = parsed.status().message();
    Check(parsed.ok() || absl::StrContains(refusal, "too long") ||
              absl::StrContains(refusal, "below 2^63"),
          text, " is read back: ", refusal);
    if (parsed.ok()) CheckEqual("printing", *parsed, sample);
    if (!sample.dim.expr().is_condition()) return;
    const absl::StatusOr<Condition> condition =
        ParseCondition(ToString(Condition::FromIndicator(sample.dim)), arena_);
    if (condition.ok()) CheckEqual("stating", condition->indicator(), sample);
  }

  void CheckSolution() {
    const Dim symbol = SymbolsOf(assumed_.back().indicator())[0];
    std::vector<Condition> given;
    for (const Condition fact : assumed_) {
      if (SymbolsOf(fact.indicator()) == std::vector{symbol})
        given.push_back(fact);
    }
    if (given.empty()) return;
    const std::optional<std::vector<Condition>> solved = Solve(given);
    for (int point = 0; solved && point < kPoints; ++point) {
      const auto all = [&](const std::vector<Condition>& conditions) {
        Number holds = 1;
        for (const Condition condition : conditions) {
          const Number one = At(condition.indicator(), point);
          holds = holds && one ? *holds & *one : Number();
        }
        return holds;
      };
      const Number expected = all(given);
      if (expected && all(*solved).value_or(*expected) != *expected)
        Fail("the solution for ", ToString(symbol), " differs", Where(point));
    }
  }

  Arena arena_;
  Facts facts_;
  std::vector<Sample> symbols_;
  std::vector<Sample> stack_;
  std::vector<Condition> assumed_;
  bool excluded_[kPoints] = {};
};

}  // namespace

bool Run(absl::string_view input, Hostile& random) {
  Machine machine(random);
  for (const char code : input) machine.Step(code);
  return machine.Finish();
}

std::optional<std::string> Mutate(absl::string_view input, absl::string_view,
                                  Hostile& random) {
  if (random.OneIn(3)) return std::nullopt;
  const absl::string_view operands =
      random.OneIn(8) ? kConstantCodes : "aabc2348";
  std::string steps = {random.Pick(operands), random.Pick(kOperationCodes)};
  if (random.OneIn(6)) steps += random.OneIn(2) ? "d!" : "!a";
  return std::string(input).replace(random.Below(input.size() + 1),
                                    random.OneIn(3) ? 2 : 0, steps);
}

}  // namespace tshape::fuzz
