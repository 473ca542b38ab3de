// The types of bytecode.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/formats/mlir/byte_reader.h"
#include "shape/formats/mlir/decoder.h"
#include "shape/formats/mlir/encodings.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/mlir_types/parser.h"
#include "shape/mlir_types/scanner.h"

namespace tshape::mlir {
namespace {

using Kind = Type::Kind;

Type Element(DataType dtype, absl::string_view text = {}) {
  return {.kind = Kind::kElement, .dtype = dtype, .ranked = true, .text = text};
}

DataType IntegerType(uint64_t width, bool is_unsigned) {
  if (width == 1) return is_unsigned ? DataType::kUnknown : DataType::kBool;
  return ParseDataType(absl::StrCat(is_unsigned ? "u" : "i", width))
      .value_or(DataType::kUnknown);
}

// The least integer stands for `?`.
int64_t SizeOf(int64_t written, ByteReader& in) {
  if (written < 0 && written != std::numeric_limits<int64_t>::min()) in.Fail();
  return std::max<int64_t>(written, -1);
}

}  // namespace

Type Decoder::DecodeType(absl::string_view dialect, ByteReader& in) {
  if (dialect.empty()) {
    Scanner scanner(in.rest());
    const Type& type = *TypeParser(scanner, *module_.lasting).Parse();
    if (!type.parts.empty()) Spend(std::ssize(in.rest()));
    return scanner.ok() ? type : Type();
  }
  const absl::Span<const TypeEncoding> encodings = TypeEncodingsOf(dialect);
  if (encodings.empty()) return {};
  const auto* encoding =
      std::ranges::find(encodings, in.Varint(), &TypeEncoding::code);
  if (encoding == encodings.end()) return {};
  std::vector<const Type*> parts;
  switch (encoding->form) {
    case TypeForm::kElement:
      return Element(encoding->dtype, encoding->text);
    case TypeForm::kInteger: {
      constexpr uint64_t kUnsigned = 2;
      const uint64_t both = in.Varint();
      return Element(IntegerType(both >> 2, (both & 3) == kUnsigned));
    }
    case TypeForm::kComplex:
      return Element(ComplexOf(TypeAt(in.Varint())->dtype));
    case TypeForm::kQuantized:
      return DecodeQuantized(in);
    case TypeForm::kTensor:
    case TypeForm::kEncodedTensor:
    case TypeForm::kUnrankedTensor:
      return DecodeTensor(encoding->form, in);
    case TypeForm::kTuple:
      DecodeTypes(in, parts);
      return {.kind = Kind::kTuple, .parts = module_.lasting->Copy(parts)};
    case TypeForm::kFunction: {
      DecodeTypes(in, parts);
      const auto input_count = static_cast<int32_t>(parts.size());
      DecodeTypes(in, parts);
      return {.kind = Kind::kFunction,
              .input_count = input_count,
              .parts = module_.lasting->Copy(parts)};
    }
    case TypeForm::kOther:
      break;
  }
  return {.text = encoding->text};
}

// The storage's own type may have no sign. The lowest flag gives that.
Type Decoder::DecodeQuantized(ByteReader& in) {
  const bool is_signed = in.FlaggedVarint().flag;
  const DataType storage = TypeAt(in.Varint())->dtype;
  Type type =
      Element(IsInteger(storage) ? IntegerType(BitWidth(storage), !is_signed)
                                 : storage);
  type.is_quantized = true;
  return type;
}

Type Decoder::DecodeTensor(TypeForm form, ByteReader& in) {
  const Attr* encoding =
      form == TypeForm::kEncodedTensor ? &AttributeAt(in.Varint()) : nullptr;
  const bool ranked = form != TypeForm::kUnrankedTensor;
  const size_t rank = ranked ? in.Count() : 0;
  if (rank > limits::kRank) {
    Fail(in.position(),
         absl::StrCat("the rank is past the limit of ", limits::kRank));
    return {};
  }
  const absl::Span<int64_t> sizes = module_.lasting->NewArray<int64_t>(rank);
  for (int64_t& size : sizes) size = SizeOf(in.SignedVarint(), in);
  const Type& element = *TypeAt(in.Varint());
  if (element.kind != Kind::kElement && element.kind != Kind::kOther) in.Fail();
  return {
      .kind = Kind::kTensor,
      .dtype = element.dtype,
      .ranked = ranked,
      .is_quantized = element.is_quantized,
      .sizes = sizes,
      .bounds = encoding != nullptr ? BoundsOf(*encoding, sizes, in) : nullptr,
      .parts = element.parts,
      .element = element.text};
}

const int64_t* Decoder::BoundsOf(const Attr& encoding,
                                 absl::Span<const int64_t> sizes,
                                 ByteReader& in) {
  const Attr* listed = FindAttr(encoding.items, "bounds");
  if (listed == nullptr) return nullptr;
  std::vector<int64_t> bounds;
  for (const Attr& bound : listed->items)
    bounds.push_back(SizeOf(bound.integer, in));
  if (!AreBoundsOf(sizes, bounds)) in.Fail();
  return in.ok() ? module_.lasting->Copy(bounds).data() : nullptr;
}

void Decoder::DecodeTypes(ByteReader& in, std::vector<const Type*>& types) {
  for (size_t count = in.Count(); count > 0 && ok(); --count)
    types.push_back(TypeAt(in.Varint()));
}

}  // namespace tshape::mlir
