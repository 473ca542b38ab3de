#include "shape/symbolic/parse.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/limits.h"
#include "shape/core/status_macros.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape {
namespace {

constexpr absl::string_view kReserved =
    " False None True and as assert async await break class continue def del "
    "elif else except finally for from "
    "global if import in is lambda max min nonlocal not or pass raise return "
    "try while with yield ";

struct Relation {
  absl::string_view token;
  Condition (*make)(Dim, Dim);
};
constexpr Relation kRelations[] = {{"==", Eq}, {"!=", Ne}, {"<=", Le},
                                   {">=", Ge}, {"<", Lt},  {">", Gt}};

void AnyDivisor(Dim /*divisor*/) {}

// As in Python, a condition is a number too. After an error, it reads nothing
// more.
class Parser {
 public:
  Parser(absl::string_view& text, NameResolver resolve, DivisorCheck check)
      : text_(text), resolve_(resolve), check_(check) {
    Skip(0);
  }

  const absl::Status& status() const { return status_; }

  Dim Or() {
    Dim result = And();
    while (AcceptWord("or"))
      result = (Ne(result, 0) || Ne(And(), 0)).indicator();
    return result;
  }

  Dim Sum() {
    Dim result = Product();
    while (!absl::StartsWith(text_, "->")) {
      if (Accept("+")) {
        result += Product();
      } else if (Accept("-")) {
        result -= Product();
      } else {
        break;
      }
    }
    return result;
  }

 private:
  Dim And() {
    Dim result = Not();
    while (AcceptWord("and"))
      result = (Ne(result, 0) && Ne(Not(), 0)).indicator();
    return result;
  }

  Dim Not() {
    int count = 0;
    while (AcceptWord("not")) ++count;
    const Dim operand = Comparison();
    return count == 0
               ? operand
               : (count % 2 == 1 ? Eq(operand, 0) : Ne(operand, 0)).indicator();
  }

  Dim Comparison() {
    Dim left = Sum();
    Condition all = true;
    for (bool compared = false;; compared = true) {
      const auto relation = std::ranges::find_if(
          kRelations, [this](const Relation& r) { return Accept(r.token); });
      if (relation == std::end(kRelations))
        return compared ? all.indicator() : left;
      const Dim right = Sum();
      all = all && relation->make(std::exchange(left, right), right);
    }
  }

  Dim Product() {
    Dim result = Signed();
    while (true) {
      if (Accept("*")) {
        result *= Signed();
      } else if (Accept("//")) {
        result = FloorDiv(result, Divisor());
      } else if (Accept("%")) {
        result = Mod(result, Divisor());
      } else {
        if (absl::StartsWith(text_, "/"))
          Fail("`//`, since sizes are integers,");
        return result;
      }
    }
  }

  Dim Divisor() {
    const Dim divisor = Signed();
    check_(divisor);
    return divisor;
  }

  Dim Signed() {
    bool negative = false;
    while (Accept("-")) negative = !negative;
    if (++depth_ > limits::kNesting)
      Fail(absl::StrCat("at most ", limits::kNesting, " nested brackets"));
    const Dim operand = Atom();
    --depth_;
    return negative ? -operand : operand;
  }

  Dim Atom() {
    if (!status_.ok()) return 0;
    if (Accept("(")) {
      const Dim inner = Or();
      Expect(")");
      return inner;
    }
    if (AcceptWord("min")) return Fold(Min);
    if (AcceptWord("max")) return Fold(Max);
    const size_t sigil = absl::StartsWith(text_, "$") ? 1 : 0;
    if (const size_t length = LeadingName(text_.substr(sigil)).size()) {
      return Name(text_.substr(0, sigil + length));
    }
    const absl::string_view digits =
        text_.substr(0, text_.find_first_not_of("0123456789"));
    int64_t value = 0;
    if (!absl::SimpleAtoi(digits, &value))
      Fail(digits.empty() ? "a number or a name" : "a number below 2^63");
    if (status_.ok()) Skip(digits.size());
    return value;
  }

  Dim Name(absl::string_view name) {
    if (absl::StartsWith(text_.substr(name.size()), "[")) {
      name = text_.substr(0, std::min(text_.find(']'), text_.size()) + 1);
    }
    const absl::StatusOr<Dim> meaning = resolve_(name);
    status_.Update(meaning.status());
    Skip(name.size());
    return meaning.value_or(0);
  }

  Dim Fold(Dim (*combine)(Dim, Dim)) {
    Expect("(");
    Dim result = Sum();
    while (Accept(",")) result = combine(result, Sum());
    Expect(")");
    return result;
  }

  void Skip(size_t length) {
    text_ = absl::StripLeadingAsciiWhitespace(text_.substr(length));
  }

  bool Accept(absl::string_view token) {
    if (!status_.ok() || !absl::StartsWith(text_, token)) return false;
    Skip(token.size());
    return true;
  }

  bool AcceptWord(absl::string_view word) {
    return LeadingName(text_) == word && Accept(word);
  }

  void Expect(absl::string_view token) {
    if (!Accept(token)) Fail(absl::StrCat("`", token, "`"));
  }

  void Fail(absl::string_view expected) {
    status_.Update(absl::InvalidArgumentError(absl::StrCat(
        "expected ", expected,
        text_.empty()
            ? " at the end"
            : absl::StrCat(" at `", absl::CHexEscape(text_.substr(0, 20)),
                           "`"))));
  }

  absl::string_view& text_;
  NameResolver resolve_;
  DivisorCheck check_;
  absl::Status status_;
  int depth_ = 0;
};

absl::Status CheckWhole(Dim result, absl::string_view rest) {
  if (!rest.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "unexpected `", absl::CHexEscape(rest.substr(0, 20)), "`"));
  }
  if (result.is_unknown()) {
    return absl::InvalidArgumentError(
        "the expression overflows, divides by zero or is too long");
  }
  return absl::OkStatus();
}

}  // namespace

absl::string_view LeadingName(absl::string_view text) {
  if (text.empty() || absl::ascii_isdigit(text[0])) return {};
  const auto end = std::ranges::find_if(
      text, [](char c) { return !absl::ascii_isalnum(c) && c != '_'; });
  return text.substr(0, end - text.begin());
}

absl::StatusOr<Dim> InputSymbol(absl::string_view name, Arena& arena) {
  if (name.empty() || LeadingName(name) != name || name[0] == '_' ||
      absl::StrContains(kReserved, absl::StrCat(" ", name, " "))) {
    return absl::InvalidArgumentError(
        absl::StrCat("`", absl::CHexEscape(name),
                     "` cannot name a size: Python's keywords, min, max and a "
                     "leading _ are reserved"));
  }
  return arena.Named(name);
}

absl::StatusOr<Dim> ConsumeDim(absl::string_view& text, NameResolver resolve) {
  return ConsumeCheckedDim(text, resolve, AnyDivisor);
}

absl::StatusOr<Dim> ConsumeCheckedDim(absl::string_view& text,
                                      NameResolver resolve,
                                      DivisorCheck check) {
  Parser parser(text, resolve, check);
  const Dim result = parser.Sum();
  TSHAPE_RETURN_IF_ERROR(parser.status());
  return result;
}

absl::StatusOr<Condition> ConsumeCondition(absl::string_view& text,
                                           NameResolver resolve) {
  Parser parser(text, resolve, AnyDivisor);
  const Dim result = parser.Or();
  TSHAPE_RETURN_IF_ERROR(parser.status());
  return Ne(result, 0);
}

absl::StatusOr<Dim> ParseDim(absl::string_view text, Arena& arena) {
  TSHAPE_ASSIGN_OR_RETURN(const Dim result,
                          ConsumeDim(text, [&](absl::string_view name) {
                            return InputSymbol(name, arena);
                          }));
  TSHAPE_RETURN_IF_ERROR(CheckWhole(result, text));
  return result;
}

absl::StatusOr<Condition> ParseCondition(absl::string_view text, Arena& arena) {
  return ParseCondition(
      text, [&](absl::string_view name) { return InputSymbol(name, arena); });
}

absl::StatusOr<Condition> ParseCondition(absl::string_view text,
                                         NameResolver resolve) {
  TSHAPE_ASSIGN_OR_RETURN(const Condition result,
                          ConsumeCondition(text, resolve));
  TSHAPE_RETURN_IF_ERROR(CheckWhole(result.indicator(), text));
  return result;
}

}  // namespace tshape
