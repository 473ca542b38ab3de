#include "shape/formats/mlir/tensor_types.h"

#include <algorithm>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/mlir_types/parser.h"

namespace tshape::mlir {
namespace {

constexpr int64_t kAnyLength[] = {-1};

struct OtherType {
  absl::string_view name;
  DataType dtype;
  absl::Span<const int64_t> sizes = {};
};

constexpr OtherType kOtherTypes[] = {
    {"!shape.shape", DataType::kInt64, kAnyLength},
    {"!shape.size", DataType::kInt64},
    {"!shape.witness", DataType::kBool},
    {"!stablehlo.token", DataType::kUnknown},
    {"!mhlo.token", DataType::kUnknown},
};

}  // namespace

Tensor TensorOfType(const Type& type) {
  if (type.kind == Type::Kind::kTuple)
    return {.dtype = DataType::kVariant, .declared = {.ranked = true}};
  if (type.kind == Type::Kind::kOther) {
    for (const OtherType& other : kOtherTypes) {
      if (type.text == other.name)
        return {.dtype = other.dtype, .declared = {true, other.sizes}};
    }
  }
  return {
      .dtype = type.dtype, .declared = ShapeOf(type), .bounds = type.bounds};
}

bool IsStatic(const Type* type) {
  return type != nullptr && type->ranked &&
         std::ranges::count(type->sizes, -1) == 0;
}

bool IsToken(const Type& type) { return type.text.ends_with("hlo.token"); }

bool IsControl(const Type& type) {
  return type.kind == Type::Kind::kOther &&
         (type.text == "!tf_executor.control" || type.text == "!tfl.control");
}

}  // namespace tshape::mlir
