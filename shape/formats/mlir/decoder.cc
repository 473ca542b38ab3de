#include "shape/formats/mlir/decoder.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/core/pool.h"
#include "shape/core/sizes.h"
#include "shape/formats/mlir/attribute_parser.h"
#include "shape/formats/mlir/byte_reader.h"
#include "shape/formats/mlir/bytecode_tables.h"
#include "shape/formats/mlir/encodings.h"
#include "shape/formats/mlir/locations.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/graph/constant.h"
#include "shape/mlir_types/parser.h"
#include "shape/mlir_types/scanner.h"

namespace tshape::mlir {
namespace {

using Kind = Attr::Kind;

constexpr Attr kUnknown{.kind = Kind::kUnknown};
constexpr Attr kOpaque{.kind = Kind::kOpaque};

// What an item costs, as `a=1,` would. Strings are seldom read, and may be the
// code of a kernel that every layer calls, so they cost less than their length.
constexpr int64_t kItemCost = 4;
constexpr int64_t kStringBytesPerCost = 8;

bool IsUnknown(const Attr& attribute) {
  return attribute.kind == Kind::kUnknown;
}

// Whole bytes for each element, as `items` of a list.
bool ReadNumbers(DataType dtype, absl::string_view bytes,
                 absl::Span<Attr> items) {
  const Constant numbers{dtype, Constant::Encoding::kLittleEndian, {}, bytes};
  if (IsFloat(dtype)) {
    std::vector<double> floats(items.size());
    if (!numbers.ReadFloats(absl::MakeSpan(floats))) return false;
    std::ranges::transform(floats, items.begin(), [](double number) {
      return Attr{.kind = Kind::kFloat, .number = number};
    });
    return true;
  }
  std::vector<int64_t> integers(items.size());
  if (!numbers.ReadIntegers(absl::MakeSpan(integers))) return false;
  std::ranges::transform(integers, items.begin(),
                         [](int64_t integer) { return IntegerAttr(integer); });
  return true;
}

// A byte for each bool, or one for all. They are written as bits, with 0xFF for
// all true, but for a time were written as bytes. Empty if they are too many.
absl::string_view Unpacked(absl::string_view bytes, int64_t count, Pool& pool) {
  if (bytes == "\xFF") return "\1";
  const auto size = static_cast<int64_t>(bytes.size());
  if (count <= 1 || size != (count - 1) / 8 + 1) return bytes;
  if (count > limits::kCheckedIndices) return "";
  const absl::Span<char> bools = pool.NewArray<char>(count);
  for (size_t i = 0; i < bools.size(); ++i)
    bools[i] = static_cast<char>(bytes[i / 8] >> (i % 8) & 1);
  return {bools.data(), bools.size()};
}

Attr Enumerator(absl::string_view words, uint64_t position) {
  for (const absl::string_view word : absl::StrSplit(words, ' ')) {
    if (position-- == 0) return {.kind = Kind::kString, .text = word};
  }
  return kUnknown;
}

}  // namespace

Decoder::Decoder(const BytecodeTables& tables, const Module& module)
    : tables_(tables),
      module_(module),
      budget_(kItemCost * limits::kExpansion +
              limits::kAliasExpansion * std::ssize(tables.file)),
      types_(tables.types.size()),
      attributes_(tables.attributes.size()),
      location_names_(tables.attributes.size()) {}

// Null after a failure. An entry that holds itself fails as too deep.
template <typename T>
const T* Decoder::Find(uint64_t index, absl::Span<const Encoded> table,
                       std::vector<Decoded<T>>& decoded, Pool& pool,
                       T (Decoder::*decode)(absl::string_view, ByteReader&)) {
  if (index >= table.size()) {
    Fail(ByteReader(tables_.operations).position(),
         "an attribute or a type is used that the bytecode does not have");
  }
  if (!ok()) return nullptr;
  if (decoded[index].value != nullptr) {
    Spend(decoded[index].cost);
    return decoded[index].value;
  }
  ByteReader in(table[index].bytes);
  if (depth_ == limits::kNesting) {
    Fail(in.position(),
         absl::StrCat("the nesting is past the limit of ", limits::kNesting));
    return nullptr;
  }
  const int64_t before = spent_;
  ++depth_;
  const T value = (this->*decode)(table[index].dialect, in);
  --depth_;
  Spend(kItemCost);
  if (!in.ok()) Fail(in.position(), "an attribute or a type is damaged");
  if (!ok()) return nullptr;
  decoded[index] = {pool.New(value), spent_ - before};
  return decoded[index].value;
}

const Type* Decoder::TypeAt(uint64_t index) {
  static constexpr Type kOther;
  const Type* type = Find(index, tables_.types, types_, *module_.lasting,
                          &Decoder::DecodeType);
  return type != nullptr ? type : &kOther;
}

const Attr& Decoder::AttributeAt(uint64_t index) {
  const Attr* attribute = Find(index, tables_.attributes, attributes_,
                               *module_.pool, &Decoder::DecodeAttribute);
  return attribute != nullptr ? *attribute : kUnknown;
}

Attr Decoder::DecodeAttribute(absl::string_view dialect, ByteReader& in) {
  if (dialect.empty()) return ParseAttribute(in.rest());
  const absl::Span<const AttributeEncoding> encodings =
      AttributeEncodingsOf(dialect);
  if (encodings.empty()) return kUnknown;
  const uint64_t code = in.Varint();
  for (const AttributeEncoding& encoding : encodings) {
    if (encoding.code != code) continue;
    const Attr attribute = Decode(encoding, in);
    if (!IsUnknown(attribute)) return attribute;
  }
  return kUnknown;
}

Attr Decoder::Decode(const AttributeEncoding& encoding, ByteReader& in) {
  switch (encoding.form) {
    case AttributeForm::kUnit:
      return {};
    case AttributeForm::kNumber:
      return IntegerAttr(static_cast<int64_t>(in.Varint()));
    case AttributeForm::kInteger:
    case AttributeForm::kFloat:
      return DecodeNumber(encoding.form, in);
    case AttributeForm::kString:
      return DecodeString(in);
    case AttributeForm::kEnumerator:
      return Enumerator(encoding.words, in.Varint());
    case AttributeForm::kSymbol:
      return {.kind = Kind::kSymbol, .text = AttributeAt(in.Varint()).text};
    case AttributeForm::kNestedSymbol:
      return DecodeNestedSymbol(in);
    case AttributeForm::kType:
      return {.kind = Kind::kType, .type = TypeAt(in.Varint())};
    case AttributeForm::kList:
      return DecodeList(in);
    case AttributeForm::kDictionary:
      return DecodeDictionary(in);
    case AttributeForm::kArray:
      return DecodeArray(in);
    case AttributeForm::kDense:
    case AttributeForm::kResource:
      return DecodeElements(encoding.form, in);
    case AttributeForm::kOtherElements:
      return {.kind = Kind::kOpaque, .type = TypeAt(in.Varint())};
    case AttributeForm::kStruct:
      return DecodeStruct(encoding.words, in);
    case AttributeForm::kOpaque:
      break;
  }
  return kOpaque;
}

Attr Decoder::ParseAttribute(absl::string_view text) {
  Spend(std::ssize(text));
  Scanner scanner(text);
  TypeParser types(scanner, *module_.lasting);
  const Attr attribute = AttributeParser(scanner, types, module_).Parse();
  return scanner.ok() ? attribute : kUnknown;
}

Attr Decoder::DecodeNumber(AttributeForm form, ByteReader& in) {
  const Type* type = TypeAt(in.Varint());
  const int width = BitWidth(type->dtype);
  const bool is_float = form == AttributeForm::kFloat;
  if (width == 0 || width > 64 || is_float != IsFloat(type->dtype))
    return kOpaque;
  const int64_t bits = width <= 8 ? in.Byte() : in.SignedVarint();
  Attr number = IntegerAttr(bits);
  if (is_float) {
    const absl::string_view bytes(reinterpret_cast<const char*>(&bits),
                                  width / 8);
    if (!ReadNumbers(type->dtype, bytes, {&number, 1})) number = kOpaque;
  } else if (IsSignedInteger(type->dtype)) {
    number.integer = bits << (64 - width) >> (64 - width);
  }
  number.type = type;
  return number;
}

Attr Decoder::DecodeString(ByteReader& in) {
  const uint64_t index = in.Varint();
  if (index >= tables_.strings.size()) in.Fail();
  if (!in.ok()) return kUnknown;
  Spend(std::ssize(tables_.strings[index]) / kStringBytesPerCost);
  return {.kind = Kind::kString, .text = tables_.strings[index]};
}

Attr Decoder::DecodeNestedSymbol(ByteReader& in) {
  const Attr& root = AttributeAt(in.Varint());
  std::string path(root.kind == Kind::kString ? root.text : "");
  for (const Attr& inner : DecodeList(in).items) {
    if (inner.kind != Kind::kSymbol) return kUnknown;
    Spend(std::ssize(inner.text));
    if (ok()) absl::StrAppend(&path, "::", inner.text);
  }
  Spend(std::ssize(path));
  return {.kind = Kind::kSymbol, .text = module_.lasting->CopyText(path)};
}

absl::Span<Attr> Decoder::NewItems(size_t count) {
  Spend(kItemCost * static_cast<int64_t>(count));
  return module_.pool->NewArray<Attr>(ok() ? count : 0);
}

Attr Decoder::DecodeList(ByteReader& in) {
  const absl::Span<Attr> items = NewItems(in.Count());
  for (Attr& item : items) item = AttributeAt(in.Varint());
  if (std::ranges::any_of(items, IsUnknown)) return kUnknown;
  return {.kind = Kind::kList, .items = items};
}

Attr Decoder::DecodeDictionary(ByteReader& in) {
  const absl::Span<Attr> items = NewItems(in.Count());
  for (Attr& item : items) {
    const Attr& key = AttributeAt(in.Varint());
    if (key.kind != Kind::kString) in.Fail();
    item = AttributeAt(in.Varint());
    item.name = key.text;
  }
  return {.kind = Kind::kDictionary, .items = items};
}

Attr Decoder::DecodeArray(ByteReader& in) {
  const DataType dtype = TypeAt(in.Varint())->dtype;
  const size_t count = in.Count();
  const absl::string_view bytes = in.Blob();
  if (BitWidth(dtype) < 8) return kOpaque;
  if (bytes.size() != count * (BitWidth(dtype) / 8)) in.Fail();
  const absl::Span<Attr> items = NewItems(in.ok() ? count : 0);
  if (!items.empty() && !ReadNumbers(dtype, bytes, items)) return kOpaque;
  return {.kind = Kind::kList, .items = items};
}

Attr Decoder::DecodeElements(AttributeForm form, ByteReader& in) {
  const Type* type = TypeAt(in.Varint());
  absl::string_view bytes;
  if (form == AttributeForm::kResource) {
    const uint64_t index = in.Varint();
    if (index < tables_.resources.size()) bytes = tables_.resources[index];
  } else if (type->dtype == DataType::kBool) {
    bytes = Unpacked(in.Blob(), CheckedProduct(type->sizes).value_or(0),
                     *module_.lasting);
  } else {
    bytes = in.Blob();
  }
  return {
      .kind = Kind::kDense, .type = type, .bytes = module_.pool->New(bytes)};
}

// `in` is a copy, since another form of the struct may fit where this does not.
Attr Decoder::DecodeStruct(absl::string_view fields, ByteReader in) {
  Attrs items;
  for (const absl::string_view field : absl::StrSplit(fields, ' ')) {
    if (field == "...") {
      in.Bytes(in.rest().size());
      break;
    }
    items.push_back(DecodeField(field.back(), in));
    items.back().name = field.substr(0, field.find(':'));
  }
  Spend(kItemCost * std::ssize(items));
  if (!in.ok() || !in.AtEnd() || std::ranges::any_of(items, IsUnknown))
    return kUnknown;
  return {.kind = Kind::kDictionary, .items = module_.pool->Copy(items)};
}

Attr Decoder::DecodeField(char kind, ByteReader& in) {
  if (kind == 'i') return IntegerAttr(in.SignedVarint());
  if (kind == 's') return DecodeString(in);
  if (kind == 'a') return AttributeAt(in.Varint());
  if (kind == 'A') return DecodeList(in);
  const absl::Span<Attr> items = NewItems(in.Count());
  for (Attr& item : items) item = IntegerAttr(in.SignedVarint());
  return {.kind = Kind::kList, .items = items};
}

absl::string_view Decoder::NameInLocationAt(uint64_t index) {
  if (index >= location_names_.size()) return AttributeAt(index).text;
  std::optional<absl::string_view>& name = location_names_[index];
  int steps = kMostLocationSteps;
  if (!name) name = FindName(index, steps);
  return *name;
}

// A location may lead through a whole stack of calls, so none is decoded whole.
absl::string_view Decoder::FindName(uint64_t location, int& steps) {
  if (--steps < 0 || location >= tables_.attributes.size() ||
      tables_.attributes[location].dialect != "builtin") {
    return "";
  }
  ByteReader in(tables_.attributes[location].bytes);
  switch (in.Varint()) {
    case kNameLocation: {
      const Attr& name = AttributeAt(in.Varint());
      if (name.kind != Kind::kString || name.text.size() > kLongestLocation)
        return "";
      return IsOperatorType(name.text) ? FindName(in.Varint(), steps)
                                       : name.text;
    }
    case kCallSiteLocation:
      return FindName(in.Varint(), steps);
    case kFusedLocation:
    case kFusedLocationWithMetadata: {
      absl::string_view name;
      for (size_t count = in.Count(); count > 0 && steps > 0 && name.empty();
           --count) {
        name = FindName(in.Varint(), steps);
      }
      return name;
    }
    default:
      return "";
  }
}

void Decoder::Spend(int64_t characters) {
  if (!ok()) return;
  spent_ += characters;
  if (spent_ <= budget_) return;
  Fail(ByteReader(tables_.operations).position(),
       absl::StrCat("its shared attributes stand for more than the limit of ",
                    limits::kAliasExpansion, " characters for each byte"));
}

void Decoder::Fail(const char* position, absl::string_view message) {
  if (ok()) status_ = ErrorAtByte(tables_.file, position, message);
}

absl::string_view ElementsIn(const Encoded& attribute) {
  const absl::Span<const AttributeEncoding> encodings =
      AttributeEncodingsOf(attribute.dialect);
  ByteReader in(attribute.bytes);
  const auto* encoding =
      std::ranges::find(encodings, in.Varint(), &AttributeEncoding::code);
  if (encoding == encodings.end() || encoding->form != AttributeForm::kDense)
    return "";
  in.Varint();  // Its type.
  return in.Blob();
}

}  // namespace tshape::mlir
