#include "shape/formats/mlir/parser.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "shape/core/checkpoint.h"
#include "shape/core/limits.h"
#include "shape/formats/mlir/attribute_parser.h"
#include "shape/formats/mlir/locations.h"
#include "shape/formats/mlir/op_formats.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/mlir_types/parser.h"
#include "shape/mlir_types/scanner.h"

namespace tshape::mlir {
namespace {

// A resource's data starts with its alignment, in four bytes.
constexpr size_t kAlignmentDigits = 8;

}  // namespace

absl::StatusOr<Module> Parser::Parse(absl::string_view source,
                                     absl::string_view part,
                                     bool records_mentions,
                                     int32_t first_line) {
  Parser parser(source, part, records_mentions, first_line);
  parser.ParseFile();
  if (!parser.scanner_.ok()) return parser.scanner_.status();
  return std::move(parser.module_);
}

Parser::Parser(absl::string_view source, absl::string_view part,
               bool records_mentions, int32_t first_line)
    : module_{.source = source},
      scanner_(source, part),
      records_mentions_(records_mentions),
      spare_results_(limits::kExpansion),
      line_(part.data(), first_line) {}

void Parser::ParseFile() {
  std::vector<const Operation*> operations;
  scopes_.Enter();
  while (!scanner_.AtEnd()) {
    if (scanner_.Peek() == '#' || scanner_.Peek() == '!') {
      ParseAlias();
    } else if (scanner_.Try("{-#")) {
      ParseResources();
      scanner_.Expect("#-}");
    } else {
      operations.push_back(ParseOperation());
    }
  }
  scopes_.Leave();
  module_.operations = pool_.Copy(operations);
}

void Parser::ParseAlias() {
  const absl::string_view name = scanner_.Name();
  scanner_.Expect('=');
  const char* const start = scanner_.position();
  const int64_t before = scanner_.expanded_length();
  if (name.starts_with('!')) {
    const Type* type = types_.Parse();
    types_.DefineAlias(name, type, scanner_.expanded_length() - before);
  } else if (scanner_.Try("loc")) {
    module_.locations[name] = scanner_.Bracketed();
    attributes_.DefineAlias(name, {.kind = Attr::Kind::kOpaque}, 0);
  } else {
    const Attr value = attributes_.Parse();
    attributes_.DefineAlias(name, value, scanner_.expanded_length() - before);
    types_.DefineEncodingAlias(name, scanner_.Since(start));
  }
}

void Parser::ParseResources() {
  const Scanner::Level level(scanner_);
  while (scanner_.ok() && scanner_.Peek() != '}' && scanner_.Peek() != '#') {
    const absl::string_view key = attributes_.ParseKey();
    scanner_.Expect(':');
    if (scanner_.Try('{')) {
      ParseResources();
      scanner_.Expect('}');
    } else if (absl::string_view data = attributes_.ParseKey();
               absl::ConsumePrefix(&data, "0x") &&
               data.size() > kAlignmentDigits) {
      module_.resources[key] = data.substr(kAlignmentDigits);
    }
    scanner_.Try(',');
  }
}

const Operation* Parser::ParseOperation() {
  Checkpoint();
  Operation operation{.position = scanner_.position()};
  absl::InlinedVector<std::pair<absl::string_view, int64_t>, 2> names;
  if (scanner_.Peek() == '%') {
    do {
      if (scanner_.Peek() != '%') scanner_.FailExpecting("a result's name");
      const absl::string_view name = scanner_.Name();
      names.emplace_back(name, scanner_.Try(':') ? scanner_.Integer() : 1);
    } while (scanner_.Try(','));
    scanner_.Expect('=');
  } else {
    operation.line = LineOf(operation.position);
  }

  const char* const start = scanner_.position();
  const bool is_generic = scanner_.Peek() == '"';
  const absl::string_view name =
      is_generic ? scanner_.String() : scanner_.Word();
  if (name.empty()) scanner_.FailExpecting("an operation");
  Spelling& spelling = SpellingOf(name);
  operation.name = spelling.name;
  operation.name_index = spelling.index;
  Draft draft{.name = spelling.name};
  if (is_generic) {
    ParseGeneric(draft);
  } else {
    if (spelling.format.empty())
      spelling.format = Compile(FindFormat(spelling.name).value_or(""));
    if (spelling.format.empty()) {
      scanner_.FailAt(
          start, absl::StrCat("the custom syntax of `", name,
                              "` is not known; print the module in generic "
                              "form, with --mlir-print-op-generic"));
    }
    Follow(spelling.format, draft);
    ParseAttributes(draft);
  }
  operation.location = ParseLocation();
  return Finish(draft, operation, names);
}

Parser::Spelling& Parser::SpellingOf(absl::string_view name) {
  Spelling*& spelling = spellings_[name];
  if (spelling == nullptr)
    spelling = pool_.New(Spelling{FullName(name), module_.name_count++});
  return *spelling;
}

void Parser::ParseGeneric(Draft& draft) {
  scanner_.Expect('(');
  ParseOperands(draft);
  scanner_.Expect(')');
  // Its successors.
  if (scanner_.Peek() == '[') scanner_.Bracketed();
  if (scanner_.Peek() == '<') ParseAttributes(draft);
  if (scanner_.Try('(')) {
    do {
      draft.regions.push_back(ParseRegion());
    } while (scanner_.Try(','));
    scanner_.Expect(')');
  }
  ParseAttributes(draft);
  scanner_.Expect(':');
  ParseFunctionalType(draft);
  if (records_mentions_ && draft.name == "func.func") MentionSignature(draft);
}

const Operation* Parser::Finish(
    const Draft& draft, Operation operation,
    absl::Span<const std::pair<absl::string_view, int64_t>> names) {
  const absl::Span<ValueId> results =
      pool_.NewArray<ValueId>(draft.results.size());
  size_t next = 0;
  const auto define = [&](absl::string_view name, int64_t index) {
    results[next] = scopes_.Define(name, index, draft.results[next].type);
    Mention(draft.results[next], results[next]);
    ++next;
  };
  bool fits = true;
  for (const auto& [name, count] : names) {
    fits = fits && count > 0 && count <= results.size() - next;
    for (int64_t index = 0; fits && index < count; ++index) define(name, index);
  }
  if (!fits || (!names.empty() && next != results.size())) {
    scanner_.FailAt(operation.position,
                    absl::StrCat("the names do not fit the ", results.size(),
                                 " results that the types give"));
  }
  while (next < results.size()) define("", 0);

  operation.operands = pool_.Copy(draft.operands);
  operation.results = results;
  operation.attributes = pool_.Copy(draft.attributes);
  operation.regions = pool_.Copy(draft.regions);
  return pool_.New(operation);
}

Region Parser::ParseRegion(const Arguments& arguments) {
  const Scanner::Level level(scanner_);
  scanner_.Expect('{');
  scopes_.Enter();
  absl::InlinedVector<Block, 1> blocks;
  if (!arguments.empty() || (scanner_.Peek() != '^' && scanner_.Peek() != '}'))
    blocks.push_back(ParseBlock(arguments));
  while (scanner_.Peek() == '^') {
    scanner_.Name();
    const Arguments own =
        scanner_.Peek() == '(' ? ParseArguments() : Arguments();
    scanner_.Expect(':');
    blocks.push_back(ParseBlock(own));
  }
  scopes_.Leave();
  scanner_.Expect('}');
  return {pool_.Copy(blocks)};
}

Block Parser::ParseBlock(const Arguments& arguments) {
  const absl::Span<ValueId> values = pool_.NewArray<ValueId>(arguments.size());
  for (size_t i = 0; i < values.size(); ++i) {
    if (arguments[i].name.empty())
      scanner_.Fail("an argument of this block has no name");
    values[i] = scopes_.Define(arguments[i].name, 0, arguments[i].written.type);
    Mention(arguments[i].written, values[i]);
  }
  absl::InlinedVector<const Operation*, 8> operations;
  while (!scanner_.AtEnd() && scanner_.Peek() != '}' && scanner_.Peek() != '^')
    operations.push_back(ParseOperation());
  return {values, pool_.Copy(operations)};
}

Parser::Argument Parser::ParseArgument(Attrs* attributes) {
  Argument argument;
  if (scanner_.Peek() == '%') {
    argument.name = scanner_.Name();
    scanner_.Expect(':');
  }
  argument.written = ParseType();
  Attrs own;
  if (scanner_.Peek() == '{' && attributes != nullptr)
    attributes_.ParseDictionary(own);
  // JAX gives an argument's name as its location.
  if (const absl::string_view name = NameInLocation(ParseLocation(), module_);
      !name.empty())
    own.push_back(LocationAttr(name));
  if (attributes != nullptr) {
    attributes->push_back(
        {.kind = Attr::Kind::kDictionary, .items = pool_.Copy(own)});
  }
  return argument;
}

Parser::Arguments Parser::ParseArguments() {
  Arguments arguments;
  scanner_.Expect('(');
  if (scanner_.Try(')')) return arguments;
  do {
    arguments.push_back(ParseArgument());
  } while (scanner_.Try(','));
  scanner_.Expect(')');
  return arguments;
}

ValueId Parser::ParseOperand() {
  if (scanner_.Peek() != '%') scanner_.FailExpecting("an operand such as %0");
  const absl::string_view name = scanner_.Name();
  const absl::string_view ahead = scanner_.rest();
  const bool has_index =
      ahead.size() > 1 && absl::ascii_isdigit(ahead[1]) && scanner_.Try('#');
  return scopes_.Use(name, has_index ? scanner_.Integer() : 0);
}

void Parser::ParseOperands(Draft& draft) {
  while (scanner_.Peek() == '%') {
    draft.operands.push_back(ParseOperand());
    const char* const comma = scanner_.position();
    if (!scanner_.Try(',') || scanner_.Peek() != '%')
      return scanner_.Rewind(comma);
  }
}

void Parser::ParseAttributes(Draft& draft) {
  if (scanner_.Try('<')) {
    attributes_.ParseDictionary(draft.attributes);
    scanner_.Expect('>');
  }
  if (scanner_.Peek() == '{' && !scanner_.rest().starts_with("{-#"))
    attributes_.ParseDictionary(draft.attributes);
}

Parser::Written Parser::ParseType() {
  const char* const start = scanner_.position();
  const Type* type = types_.Parse();
  return {type, scanner_.Since(start)};
}

Parser::Types Parser::ParseTypes() {
  Types types;
  const bool is_bracketed = scanner_.Try('(');
  if (is_bracketed && scanner_.Try(')')) return types;
  do {
    types.push_back(ParseType());
  } while (scanner_.Try(','));
  if (is_bracketed) scanner_.Expect(')');
  return types;
}

void Parser::ParseFunctionalType(Draft& draft) {
  if (scanner_.Peek() != '(') scanner_.Expect('(');
  Mention(ParseTypes(), draft.operands);
  scanner_.Expect("->");
  draft.results = ParseTypes();
  draft.has_all_types = true;
}

absl::string_view Parser::ParseLocation() {
  return scanner_.Peek() == 'l' && scanner_.Try("loc") ? scanner_.Bracketed()
                                                       : "";
}

int32_t Parser::LineOf(const char* position) {
  auto& [passed, line] = line_;
  if (position > passed)
    line += std::count(std::exchange(passed, position), position, '\n');
  return line;
}

void Parser::Mention(const Written& written, ValueId value) {
  if (records_mentions_ && !written.text.empty())
    module_.mentions.push_back({written.text, written.type, value});
}

void Parser::Mention(const Types& types, absl::Span<const ValueId> values) {
  for (size_t i = 0; records_mentions_ && !types.empty() && i < values.size();
       ++i) {
    Mention(types[std::min(i, types.size() - 1)], values[i]);
  }
}

// A function's type is an attribute, whose parts are read again for their
// places.
void Parser::MentionSignature(const Draft& function) {
  const Attr* type = FindAttr(function.attributes, "function_type");
  if (type == nullptr || !type->text.starts_with('(') ||
      type->kind != Attr::Kind::kType || function.regions.empty() ||
      function.regions[0].blocks.empty()) {
    return;
  }
  const char* const resume = scanner_.position();
  const Block& body = function.regions[0].blocks[0];
  scanner_.Rewind(&type->text.front());
  Mention(ParseTypes(), body.arguments);
  scanner_.Expect("->");
  const Types results =
      scanner_.Peek() == '(' ? ParseTypes() : Types{ParseType()};
  Mention(results, YieldedBy(function.regions[0]));
  scanner_.Rewind(resume);
}

}  // namespace tshape::mlir
