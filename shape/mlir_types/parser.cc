#include "shape/mlir_types/parser.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/mlir_types/scanner.h"

namespace tshape::mlir {
namespace {

using Kind = Type::Kind;

constexpr absl::string_view kTensorOpening = "tensor<";
constexpr size_t kLongestRememberedType = 128;

Type Element(DataType dtype) {
  return {.kind = Kind::kElement, .dtype = dtype, .ranked = true};
}

// `i8`, `ui8`, `si8`, `f8E5M2`. Nothing if `word` is no such type.
std::optional<DataType> NumberType(absl::string_view word) {
  if (word == "i1") return DataType::kBool;
  if (word == "index") return DataType::kInt64;
  const size_t digits = std::min(word.find_first_of("123456789"), word.size());
  absl::string_view letters = word.substr(0, digits);
  if (letters == "si") letters = "i";
  if (letters == "ui") letters = "u";
  if (digits == word.size() ||
      (letters != "i" && letters != "u" && letters != "f" && letters != "bf" &&
       word != "tf32")) {
    return std::nullopt;
  }
  return ParseDataType(
             absl::StrCat(letters, absl::AsciiStrToLower(word.substr(digits))))
      .value_or(DataType::kUnknown);
}

// The `string` of `!tf_type.string`. A reference is as what it refers to.
std::optional<DataType> TensorFlowType(absl::string_view name) {
  absl::ConsumeSuffix(&name, "ref");
  if (name == "half") return DataType::kFloat16;
  return ParseDataType(name);
}

bool StartsSize(char c) { return c == '?' || absl::ascii_isdigit(c); }

void ParseSize(Scanner& scanner, std::vector<int64_t>& sizes) {
  if (sizes.size() == limits::kRank)
    scanner.Fail(absl::StrCat("the rank is past the limit of ", limits::kRank));
  if (!StartsSize(scanner.Peek())) scanner.FailExpecting("a size or `?`");
  sizes.push_back(scanner.Try('?') ? -1 : scanner.Integer());
}

}  // namespace

const Type* TypeParser::Parse() {
  const char* const start = scanner_.position();
  absl::string_view plain;
  if (scanner_.rest().starts_with(kTensorOpening)) {
    plain = scanner_.rest().substr(0, kLongestRememberedType);
    plain = plain.substr(0, plain.find('>') + 1);
    if (const auto found = known_.find(plain); found != known_.end()) {
      scanner_.Advance(plain.size());
      return found->second;
    }
  }
  const Scanner::Level level(scanner_);
  Type type;
  if (scanner_.Peek() == '(') {
    type = ParseFunction();
  } else if (scanner_.Peek() != '!') {
    type = ParseBuiltin();
  } else {
    const absl::string_view name = scanner_.Name();
    if (const auto alias = aliases_.find(name); alias != aliases_.end()) {
      scanner_.Expand(alias->second.second);
      return alias->second.first;
    }
    type = ParseOfDialect(name);
  }
  type.text = scanner_.Since(start);
  if (type.kind == Kind::kElement) type.element = type.text;
  const Type* const kept = pool_.New(type);
  if (!plain.empty() && type.text.size() == plain.size()) known_[plain] = kept;
  return kept;
}

void TypeParser::DefineAlias(absl::string_view name, const Type* type,
                             int64_t length) {
  // Nothing reads the scales of a quantized type, which make it long.
  const bool is_plain = type->kind == Kind::kElement && type->parts.empty();
  aliases_[name] = {type, is_plain ? 0 : length};
}

Type TypeParser::ParseBuiltin() {
  const char* const start = scanner_.position();
  const absl::string_view word = scanner_.Word();
  if (word == "tensor") return ParseTensor();
  if (const std::optional<DataType> dtype = NumberType(word))
    return Element(*dtype);
  if (word == "complex") {
    scanner_.Expect('<');
    const DataType part = Parse()->dtype;
    scanner_.Expect('>');
    return Element(ComplexOf(part));
  }
  if (word == "tuple") {
    std::vector<const Type*> members;
    scanner_.Expect('<');
    ParseList('>', members);
    return {.kind = Kind::kTuple, .parts = pool_.Copy(members)};
  }
  if (word == "memref" || word == "vector") {
    scanner_.Bracketed();
  } else if (word != "none") {
    scanner_.Rewind(start);
    scanner_.FailExpecting("a type");
  }
  return {};
}

Type TypeParser::ParseTensor() {
  scanner_.Expect('<');
  const bool ranked = !scanner_.Try('*');
  if (!ranked) scanner_.Expect('x');
  std::vector<int64_t> sizes;
  while (ranked && (StartsSize(scanner_.Peek()) || scanner_.Peek() == '-')) {
    ParseSize(scanner_, sizes);
    scanner_.Expect('x');
  }
  const char* const start = scanner_.position();
  const Type& element = *Parse();
  if (element.kind != Kind::kElement && element.kind != Kind::kOther)
    scanner_.FailAt(start, "a tensor cannot hold tensors, tuples or functions");
  Type tensor{.kind = Kind::kTensor,
              .dtype = element.dtype,
              .ranked = ranked,
              .is_quantized = element.is_quantized,
              .sizes = pool_.Copy(sizes),
              .element = scanner_.Since(start)};
  if (element.kind == Kind::kElement) tensor.parts = element.parts;
  if (ranked && scanner_.Try(',')) ParseEncoding(tensor);
  scanner_.Expect('>');
  return tensor;
}

void TypeParser::ParseEncoding(Type& tensor) {
  const char* const start = scanner_.position();
  while (!scanner_.AtEnd() && scanner_.Peek() != '>') {
    const char next = scanner_.Peek();
    if (next == '"') {
      scanner_.String();
    } else if (next == '<' || next == '[' || next == '{') {
      scanner_.Bracketed();
    } else {
      scanner_.Advance(1);
    }
  }
  tensor.encoding = scanner_.Since(start);
  const auto alias = encodings_.find(tensor.encoding);
  if (alias != encodings_.end()) scanner_.Expand(std::ssize(alias->second));
  Scanner inner(alias != encodings_.end() ? alias->second : tensor.encoding);
  if (!inner.Try("#stablehlo.bounds") && !inner.Try("#mhlo.bounds") &&
      !inner.Try("#stablehlo.type_extensions") &&
      !inner.Try("#mhlo.type_extensions")) {
    return;
  }
  inner.Expect('<');
  if (inner.Try("bounds")) {
    inner.Expect('=');
    inner.Expect('[');
  }
  std::vector<int64_t> bounds;
  while (StartsSize(inner.Peek())) {
    ParseSize(inner, bounds);
    inner.Try(',');
  }
  if (!inner.ok() || !AreBoundsOf(tensor.sizes, bounds)) {
    scanner_.FailAt(start,
                    "the bounds must have an integer or `?` for each dynamic "
                    "size, and `?` for each other");
    return;
  }
  tensor.bounds = pool_.Copy(bounds).data();
}

Type TypeParser::ParseOfDialect(absl::string_view name) {
  const bool has_body = scanner_.Peek() == '<';
  if (name.find('.') == absl::string_view::npos && !has_body) {
    scanner_.FailAt(name.empty() ? scanner_.position() : name.data(),
                    absl::StrCat("the type alias ", name, " is not defined"));
    return {};
  }
  if (absl::ConsumePrefix(&name, "!tf_type.") ||
      absl::ConsumePrefix(&name, "!tf.")) {
    if (const std::optional<DataType> dtype = TensorFlowType(name)) {
      Type type = Element(*dtype);
      std::vector<const Type*> subtypes;
      if (scanner_.Try('<')) ParseList('>', subtypes);
      type.parts = pool_.Copy(subtypes);
      return type;
    }
  }
  const absl::string_view body = has_body ? scanner_.Bracketed() : "";
  if (name != "!quant.uniform" && name != "!quant.any") return {};
  Type type =
      Element(NumberType(Scanner(body).Word()).value_or(DataType::kUnknown));
  type.is_quantized = true;
  return type;
}

Type TypeParser::ParseFunction() {
  std::vector<const Type*> parts;
  scanner_.Expect('(');
  ParseList(')', parts);
  const auto input_count = static_cast<int32_t>(parts.size());
  scanner_.Expect("->");
  if (scanner_.Try('(')) {
    ParseList(')', parts);
  } else {
    parts.push_back(Parse());
  }
  return {.kind = Kind::kFunction,
          .input_count = input_count,
          .parts = pool_.Copy(parts)};
}

void TypeParser::ParseList(char closer, std::vector<const Type*>& types) {
  if (scanner_.Try(closer)) return;
  do {
    types.push_back(Parse());
  } while (scanner_.Try(','));
  scanner_.Expect(closer);
}

DataType ComplexOf(DataType part) {
  return part == DataType::kFloat32   ? DataType::kComplex64
         : part == DataType::kFloat64 ? DataType::kComplex128
                                      : DataType::kUnknown;
}

bool AreBoundsOf(absl::Span<const int64_t> sizes,
                 absl::Span<const int64_t> bounds) {
  return std::ranges::equal(sizes, bounds, [](int64_t size, int64_t bound) {
    return size < 0 || bound < 0;
  });
}

std::optional<std::vector<int64_t>> ParseShapeAttribute(Scanner& scanner) {
  scanner.Expect('<');
  std::optional<std::vector<int64_t>> sizes;
  if (!scanner.Try('*')) sizes.emplace();
  if (sizes && scanner.Peek() != '>') {
    do {
      ParseSize(scanner, *sizes);
    } while (scanner.Try('x'));
  }
  scanner.Expect('>');
  return sizes;
}

}  // namespace tshape::mlir
