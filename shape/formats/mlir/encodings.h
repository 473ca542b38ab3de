#ifndef SHAPE_FORMATS_MLIR_ENCODINGS_H_
#define SHAPE_FORMATS_MLIR_ENCODINGS_H_

#include <cstdint>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"

// How each dialect writes its types and attributes in bytecode: a code, and
// then what the form says. A list is a count and then its items, and a type, an
// attribute or a string inside another is an index into the file's table.
namespace tshape::mlir {

enum class TypeForm : uint8_t {
  kElement,         // Nothing.
  kInteger,         // Its width, and two bits for its signedness.
  kComplex,         // A type.
  kQuantized,       // Flags, and the type of its storage.
  kTensor,          // Sizes, and a type.
  kEncodedTensor,   // An attribute, sizes, and a type.
  kUnrankedTensor,  // A type.
  kTuple,           // Types.
  kFunction,        // Types, twice.
  kOther,           // Nothing that is read.
};

struct TypeEncoding {
  uint8_t code;
  TypeForm form;
  DataType dtype = DataType::kUnknown;
  // Type::text, where something depends on that.
  absl::string_view text = {};
};

enum class AttributeForm : uint8_t {
  kUnit,
  kNumber,         // Itself, without a sign.
  kInteger,        // A type, and its bits.
  kFloat,          // Likewise.
  kString,         // A string.
  kEnumerator,     // The position of one of the `words`.
  kSymbol,         // An attribute.
  kNestedSymbol,   // An attribute, and a list of them.
  kType,           // A type.
  kList,           // Attributes.
  kDictionary,     // Pairs of attributes.
  kArray,          // A type, a count and a blob.
  kDense,          // A type and a blob.
  kResource,       // A type, and the index of a resource.
  kOtherElements,  // A type, and what is not read.
  // The fields that `words` lists as `name:kind`. The kinds are `i` for a
  // signed number, `s` for a string and `a` for an attribute; a capital is a
  // list of such. A last word `...` stands for fields that are not read.
  kStruct,
  kOpaque,  // No shape depends on it.
};

struct AttributeEncoding {
  uint8_t code;
  AttributeForm form;
  absl::string_view words = {};
};

// Codes of the builtin dialect.
enum LocationCode : uint8_t {
  kCallSiteLocation = 10,
  kFusedLocation = 12,
  kFusedLocationWithMetadata = 13,
  kNameLocation = 14,
  kUnknownLocation = 15,
};

// Empty for a dialect that is not known. A struct has a row for each form that
// it has had.
absl::Span<const TypeEncoding> TypeEncodingsOf(absl::string_view dialect);
absl::Span<const AttributeEncoding> AttributeEncodingsOf(
    absl::string_view dialect);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_ENCODINGS_H_
