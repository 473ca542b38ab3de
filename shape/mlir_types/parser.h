#ifndef SHAPE_MLIR_TYPES_PARSER_H_
#define SHAPE_MLIR_TYPES_PARSER_H_

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/core/pool.h"
#include "shape/mlir_types/scanner.h"

namespace tshape::mlir {

// Any type of MLIR. Views point into the text that was read.
struct Type {
  enum class Kind : uint8_t {
    kTensor,
    kElement,  // What a tensor could hold: `i32`, `index`, `!tf_type.string`.
    kTuple,
    kFunction,
    kOther,  // `none`, `!shape.shape`, `memref<4xf32>`, ...
  };

  absl::Span<const Type* const> inputs() const {
    return parts.first(input_count);
  }
  absl::Span<const Type* const> results() const {
    return parts.subspan(input_count);
  }

  Kind kind = Kind::kOther;
  // Of the elements, and of their storage if they are quantized. `index` is
  // int64. Unknown for a type that DataType lacks.
  DataType dtype = DataType::kUnknown;
  // An element is ranked, as a scalar.
  bool ranked = false;
  bool is_quantized = false;
  int32_t input_count = 0;
  // -1 for `?`.
  absl::Span<const int64_t> sizes;
  // Null, or for each size its upper bound or -1.
  const int64_t* bounds = nullptr;
  // The members of a tuple, what a resource or variant holds, or a function's
  // inputs and then its results.
  absl::Span<const Type* const> parts;
  absl::string_view text;
  // The `f32` of `tensor<2xf32>`.
  absl::string_view element;
  // What follows a tensor's element and a comma.
  absl::string_view encoding;
};

class TypeParser {
 public:
  TypeParser(Scanner& scanner, Pool& pool) : scanner_(scanner), pool_(pool) {}

  // Never null; the scanner has any failure. Types live in the pool.
  const Type* Parse();

  // `name` starts with `!`, and that of an encoding with `#`.
  void DefineAlias(absl::string_view name, const Type* type, int64_t length);
  void DefineEncodingAlias(absl::string_view name, absl::string_view text) {
    encodings_[name] = text;
  }

 private:
  Type ParseTensor();
  Type ParseFunction();
  Type ParseBuiltin();
  Type ParseOfDialect(absl::string_view name);
  void ParseEncoding(Type& tensor);
  // Up to and with `closer`.
  void ParseList(char closer, std::vector<const Type*>& types);

  Scanner& scanner_;
  Pool& pool_;
  // With the length of what each stands for.
  HashMap<absl::string_view, std::pair<const Type*, int64_t>> aliases_;
  // By their text, the tensors that have no `>` inside.
  HashMap<absl::string_view, const Type*> known_;
  HashMap<absl::string_view, absl::string_view> encodings_;
};

// Of `complex<part>`.
DataType ComplexOf(DataType part);

// Whether there is a bound or -1 for each dynamic size, and -1 for each other.
bool AreBoundsOf(absl::Span<const int64_t> sizes,
                 absl::Span<const int64_t> bounds);

// The `<3x?>`, `<>` or `<*>` after `#tf_type.shape`. Nothing for an unknown
// rank.
std::optional<std::vector<int64_t>> ParseShapeAttribute(Scanner& scanner);

}  // namespace tshape::mlir

#endif  // SHAPE_MLIR_TYPES_PARSER_H_
