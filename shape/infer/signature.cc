#include "shape/infer/signature.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <variant>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "shape/core/status_macros.h"
#include "shape/graph/attribute.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/parse.h"

namespace tshape {
namespace {

struct Item {
  // A name or an expression; "?" or "_".
  absl::string_view text;
  absl::string_view bound;
  bool is_variadic = false;
};

struct Pattern {
  enum Kind : uint8_t { kAnything, kShape, kVector, kScalar };

  Kind kind = kAnything;
  absl::InlinedVector<Item, 4> items;
  bool repeats = false;
};

using Patterns = absl::InlinedVector<Pattern, 4>;

struct Signature {
  Patterns inputs;
  Patterns outputs;
  absl::InlinedVector<absl::string_view, 2> conditions;
};

class SignatureParser {
 public:
  explicit SignatureParser(absl::string_view text)
      : text_(absl::StripAsciiWhitespace(text)) {}

  absl::Status Parse(Signature& signature) {
    if (!Accept("->")) {
      TSHAPE_RETURN_IF_ERROR(ParsePatterns(signature.inputs));
      TSHAPE_RETURN_IF_ERROR(Expect("->"));
    }
    if (!text_.empty() && LeadingName(text_) != "where")
      TSHAPE_RETURN_IF_ERROR(ParsePatterns(signature.outputs));
    for (bool more = Accept("where"); more; more = Accept(",")) {
      const absl::string_view start = text_;
      TSHAPE_RETURN_IF_ERROR(ConsumeCondition(text_, AnyName).status());
      signature.conditions.push_back(Since(start));
    }
    return text_.empty() ? absl::OkStatus() : Expect("where");
  }

 private:
  static absl::StatusOr<Dim> AnyName(absl::string_view) {
    return Dim::Unknown();
  }

  absl::Status ParsePatterns(Patterns& patterns) {
    do {
      Pattern& pattern = patterns.emplace_back();
      TSHAPE_RETURN_IF_ERROR(ParsePattern(pattern));
      pattern.repeats = Accept("*");
    } while (!patterns.back().repeats && Accept(","));
    return absl::OkStatus();
  }

  absl::Status ParsePattern(Pattern& pattern) {
    if (Accept("[")) return ParseItems(Pattern::kShape, "]", pattern);
    if (Accept("{")) return ParseItems(Pattern::kVector, "}", pattern);
    if (Accept("(")) return ParseItems(Pattern::kScalar, ")", pattern);
    const absl::string_view name = Name();
    if (name.empty()) return Expect("[");
    Accept(name);
    if (name != "_")
      pattern = {Pattern::kShape, {{.text = name, .is_variadic = true}}};
    return absl::OkStatus();
  }

  absl::Status ParseItems(Pattern::Kind kind, absl::string_view close,
                          Pattern& pattern) {
    pattern.kind = kind;
    if (Accept(close)) return absl::OkStatus();
    do {
      Item& item = pattern.items.emplace_back();
      if (const absl::string_view name = Name();
          absl::StartsWith(text_.substr(name.size()), "...")) {
        item = {.text = name, .is_variadic = true};
        Accept(name);
        Accept("...");
      } else if (Accept("?")) {
        item.text = "?";
      } else {
        TSHAPE_ASSIGN_OR_RETURN(item.text, Expression());
      }
      if (Accept("<=")) {
        TSHAPE_ASSIGN_OR_RETURN(item.bound, Expression());
      }
    } while (Accept(","));
    return Expect(close);
  }

  absl::StatusOr<absl::string_view> Expression() {
    const absl::string_view start = text_;
    TSHAPE_RETURN_IF_ERROR(ConsumeDim(text_, AnyName).status());
    return Since(start);
  }

  absl::string_view Name() const {
    const size_t sigil = absl::StartsWith(text_, "$") ? 1 : 0;
    return text_.substr(0, sigil + LeadingName(text_.substr(sigil)).size());
  }

  absl::string_view Since(absl::string_view start) const {
    return absl::StripTrailingAsciiWhitespace(
        start.substr(0, start.size() - text_.size()));
  }

  bool Accept(absl::string_view token) {
    if (!absl::ConsumePrefix(&text_, token)) return false;
    text_ = absl::StripLeadingAsciiWhitespace(text_);
    return true;
  }

  absl::Status Expect(absl::string_view token) {
    if (Accept(token)) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat("expected `", token, "` at `", text_.substr(0, 20), "`"));
  }

  absl::string_view text_;
};

class Matcher {
 public:
  explicit Matcher(Context& context) : c_(context) {}

  void Apply(const Signature& signature) {
    for (int index = 0; index < c_.input_count(); ++index) {
      const Pattern* pattern = PatternFor(signature.inputs, index);
      if (pattern != nullptr && c_.has_input(index))
        MatchInput(*pattern, index);
    }
    for (const Check& check : checks_) {
      const Dim expected = Evaluate(check.expression);
      c_.Require(Eq(check.actual, expected),
                 "input $0 has $1 where it needs $2", check.input, check.actual,
                 expected);
    }
    for (const absl::string_view text : signature.conditions) {
      absl::string_view rest = text;
      const auto condition = ConsumeCondition(
          rest, [this](absl::string_view name) { return Resolve(name); });
      c_.Require(condition.value_or(Condition::Unknown()), "needs $0", text);
    }
    for (int port = 0; port < c_.output_count(); ++port) {
      const Pattern* pattern = PatternFor(signature.outputs, port);
      if (pattern != nullptr && pattern->kind != Pattern::kAnything)
        SetOutput(*pattern, port);
    }
  }

 private:
  // An expression is checked once every name is bound.
  struct Check {
    absl::string_view expression;
    Dim actual;
    int input;
  };

  static const Pattern* PatternFor(const Patterns& patterns, int index) {
    if (index < patterns.size()) return &patterns[index];
    return !patterns.empty() && patterns.back().repeats ? &patterns.back()
                                                        : nullptr;
  }

  void MatchInput(const Pattern& pattern, int index) {
    if (pattern.kind == Pattern::kAnything) return;
    const int count = pattern.items.size();
    const int variadic =
        std::ranges::find_if(pattern.items, &Item::is_variadic) -
        pattern.items.begin();
    Shape actual = c_.input(index).shape();
    if (pattern.kind == Pattern::kScalar) {
      actual = {c_.Scalar(index)};
    } else if (pattern.kind == Pattern::kVector) {
      const Dim length = c_.In(index, 1)[0];
      c_.Require(variadic < count ? Ge(length, count - 1) : Eq(length, count),
                 "input $0 cannot have $1 elements", index, length);
      actual = c_.input(index).ranked() && c_.Simplify(length).is_constant()
                   ? c_.Ints(index)
                   : Shape::Unranked();
    }
    if (variadic == count) {
      actual = c_.WithRank(actual, count);
    } else if (count > 1) {
      c_.WithRankAtLeast(actual, count - 1);
    }
    for (int i = 0; i < count; ++i) {
      const Item& item = pattern.items[i];
      if (i == variadic) {
        Bind(item.text,
             count == 1 ? actual
                        : actual.Slice(i, actual.size() - (count - 1 - i)),
             index);
        continue;
      }
      const Dim size = actual[i < variadic ? i : i - count];
      if (LeadingName(item.text) == item.text) {
        Bind(item.text, {size}, index);
      } else {
        checks_.push_back({item.text, size, index});
      }
    }
  }

  void Bind(absl::string_view name, const Shape& actual, int index) {
    if (name == "_") return;
    if (absl::StartsWith(name, "$")) {
      c_.Merge(Lookup(name), actual, "an attribute and an input");
    } else if (Shape* bound = Find(name); bound == nullptr) {
      bindings_.emplace_back(name, actual);
    } else if (bound->rank() == 1 && actual.rank() == 1 &&
               !(*bound)[0].is_unknown() && !actual[0].is_unknown()) {
      c_.Require(Eq((*bound)[0], actual[0]),
                 "input $0 has $1 where it needs $2", index, actual[0],
                 (*bound)[0]);
    } else {
      *bound = c_.Merge(*bound, actual, "the inputs' shapes");
    }
  }

  void SetOutput(const Pattern& pattern, int port) {
    Shape result;
    for (const Item& item : pattern.items) {
      if (item.is_variadic) {
        result = pattern.items.size() == 1 ? Lookup(item.text)
                                           : result + Lookup(item.text);
      } else if (item.text == "?" || (LeadingName(item.text) == item.text &&
                                      Find(item.text) == nullptr)) {
        result.Append(c_.Fresh(item.bound.empty() ? Dim::Unknown()
                                                  : Evaluate(item.bound)));
        if (item.text != "?")
          bindings_.emplace_back(item.text, Shape{result[-1]});
      } else {
        result.Append(Evaluate(item.text));
      }
    }
    if (pattern.kind == Pattern::kShape) {
      c_.Set(port, result);
    } else {
      const Shape shape =
          pattern.kind == Pattern::kScalar
              ? Shape()
              : Shape{result.ranked() ? result.size() : Dim::Unknown()};
      c_.Set(port, c_.Make(c_.output_dtype(port), shape, result));
    }
  }

  Shape* Find(absl::string_view name) {
    const auto found = std::ranges::find(
        bindings_, name, &std::pair<absl::string_view, Shape>::first);
    return found == bindings_.end() ? nullptr : &found->second;
  }

  Shape Lookup(absl::string_view name) {
    if (!absl::ConsumePrefix(&name, "$")) {
      const Shape* bound = Find(name);
      if (bound == nullptr)
        c_.Fail("the input that gives `$0` is missing", name);
      return bound == nullptr ? Shape::Unranked() : *bound;
    }
    const Attribute* attribute = c_.FindAttribute(name);
    const bool is_shape =
        attribute != nullptr &&
        std::holds_alternative<absl::Span<const DeclaredShape>>(
            attribute->values);
    return is_shape ? c_.ShapeAttribute(name) : c_.IntList(name);
  }

  absl::StatusOr<Dim> Resolve(absl::string_view name) {
    const size_t bracket = name.find('[');
    if (bracket == absl::string_view::npos) return Lookup(name).NumElements();
    int index = 0;
    if (!absl::SimpleAtoi(name.substr(bracket + 1, name.size() - bracket - 2),
                          &index))
      return Dim::Unknown();
    const Shape list = Lookup(name.substr(0, bracket));
    c_.Require(!list.ranked() || (index < list.size() && index >= -list.size()),
               "there is no $0 in $1", name, list);
    return list[index];
  }

  Dim Evaluate(absl::string_view text) {
    return ConsumeDim(text,
                      [this](absl::string_view name) { return Resolve(name); })
        .value_or(Dim::Unknown());
  }

  Context& c_;
  absl::InlinedVector<std::pair<absl::string_view, Shape>, 8> bindings_;
  absl::InlinedVector<Check, 4> checks_;
};

}  // namespace

void ApplySignature(Context& context, absl::string_view signature) {
  Signature parsed;
  if (const absl::Status status = SignatureParser(signature).Parse(parsed);
      !status.ok()) {
    context.Warn("the rule for $0 is malformed: $1", context.op_name(),
                 status.message());
    return context.GiveUp();
  }
  Matcher(context).Apply(parsed);
}

absl::Status CheckSignature(absl::string_view signature) {
  Signature parsed;
  return SignatureParser(signature).Parse(parsed);
}

}  // namespace tshape
