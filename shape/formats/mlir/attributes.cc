#include "shape/formats/mlir/attributes.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/core/pool.h"
#include "shape/core/sizes.h"
#include "shape/formats/mlir/builder.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/formats/mlir/tensor_types.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/mlir_types/parser.h"

namespace tshape::mlir {
namespace {

using Kind = Attr::Kind;
using Encoding = Constant::Encoding;

template <typename T>
absl::string_view BytesOf(T number, Pool& pool) {
  return {reinterpret_cast<const char*>(pool.New(number)), sizeof number};
}

Constant NumberConstant(const Attr& value, DataType dtype, Pool& pool) {
  Constant constant{dtype, Encoding::kLittleEndian};
  if (value.kind == Kind::kInteger) {
    constant.data = BytesOf(value.integer, pool).substr(0, BitWidth(dtype) / 8);
  } else if (dtype == DataType::kFloat32) {
    constant.data = BytesOf(static_cast<float>(value.number), pool);
  } else if (dtype == DataType::kFloat64) {
    constant.data = BytesOf(value.number, pool);
  } else {
    constant.encoding = Encoding::kUnreadable;
  }
  return constant;
}

// Whether data of that `size` is one element for all, or each of them.
bool HoldsOneOrAll(const Constant& constant, size_t size, size_t element_size) {
  return element_size != 0 && size % element_size == 0 &&
         (size == element_size ||
          CheckedProduct(constant.shape) ==
              static_cast<int64_t>(size / element_size));
}

Constant ElementsConstant(const Attr& value, const Module& module) {
  Constant constant{value.type->dtype, Encoding::kUnreadable,
                    value.type->sizes};
  absl::string_view data = value.bytes != nullptr ? *value.bytes : value.text;
  if (value.bytes != nullptr) {
    if (HoldsOneOrAll(constant, data.size(), BitWidth(constant.dtype) / 8))
      return {constant.dtype, Encoding::kLittleEndian, constant.shape, data};
    return constant;
  }
  if (value.kind == Kind::kResource) {
    const auto found = module.resources.find(data);
    if (found == module.resources.end()) return constant;
    data = found->second;
  } else if (value.kind != Kind::kDense || data.empty() ||
             BitWidth(constant.dtype) == 0) {
    return constant;
  } else if (!absl::ConsumePrefix(&data, "\"0x") ||
             !absl::ConsumeSuffix(&data, "\"")) {
    return {constant.dtype, Encoding::kLiterals, constant.shape, data};
  }
  // Bools may be packed, in some versions; one byte could then be either.
  const bool may_be_packed = constant.dtype == DataType::kBool &&
                             data.size() == 2 && data != "00" && data != "FF" &&
                             CheckedProduct(constant.shape) != 1;
  if (!may_be_packed &&
      HoldsOneOrAll(constant, data.size(), BitWidth(constant.dtype) / 8 * 2))
    return {constant.dtype, Encoding::kHexadecimal, constant.shape, data};
  return constant;
}

class Flattener {
 public:
  Flattener(Builder& builder, const Operation& operation, DenseAs dense_as)
      : builder_(builder), operation_(operation), dense_as_(dense_as) {}

  void AddAll(absl::Span<const Attr> attributes) {
    for (const Attr& attribute : attributes) {
      if (attribute.kind == Kind::kList) {
        AddList(attribute.name, attribute.items);
      } else if (attribute.kind == Kind::kDense ||
                 attribute.kind == Kind::kResource) {
        AddDense(attribute);
      } else {
        AddList(attribute.name, {&attribute, 1});
      }
    }
  }

  Attributes flat;

 private:
  template <typename Read>
  void Add(absl::string_view name, absl::Span<const Attr> items, Read read) {
    const auto values = pool().NewArray<decltype(read(items[0]))>(items.size());
    std::ranges::transform(items, values.begin(), read);
    flat.push_back({name, absl::MakeConstSpan(values)});
  }

  void AddList(absl::string_view name, absl::Span<const Attr> items) {
    if (items.empty()) return flat.push_back({name});
    const Kind kind = items[0].kind;
    if (std::ranges::count(items, kind, &Attr::kind) != items.size()) return;
    switch (kind) {
      case Kind::kUnit:
        return Add(name, items, [](const Attr&) { return int64_t{1}; });
      case Kind::kInteger:
        return Add(name, items, [](const Attr& a) { return a.integer; });
      case Kind::kFloat:
        return Add(name, items, [](const Attr& a) { return a.number; });
      case Kind::kString:
      case Kind::kSymbol:
        return Add(name, items, [](const Attr& a) { return a.text; });
      case Kind::kType:
        return Add(name, items, [](const Attr& a) { return a.type->dtype; });
      case Kind::kShape:
        return Add(name, items, [](const Attr& a) { return ShapeOf(*a.type); });
      case Kind::kList:
        return AddMatrix(name, items);
      default:
        return;
    }
  }

  void AddMatrix(absl::string_view name, absl::Span<const Attr> rows) {
    const int64_t shape[] = {std::ssize(rows), std::ssize(rows[0].items)};
    std::vector<int64_t> values;
    for (const Attr& row : rows) {
      if (std::ssize(row.items) != shape[1]) return;
      for (const Attr& item : row.items) {
        if (item.kind != Kind::kInteger) return;
        values.push_back(item.integer);
      }
    }
    AddIntegers(name, pool().Copy(values), pool().Copy(shape));
  }

  void AddDense(const Attr& attribute) {
    if (!IsStatic(attribute.type)) return;
    const Constant constant = ElementsConstant(attribute, builder_.module());
    auto& known = builder_.integer_lists();
    if (const auto found = known.find(attribute.bytes);
        dense_as_ == DenseAs::kList && found != known.end()) {
      return AddIntegers(attribute.name, found->second, constant.shape);
    }
    const int64_t count = CheckedProduct(constant.shape).value_or(-1);
    if (dense_as_ == DenseAs::kList && count >= 0 &&
        count <= limits::kCheckedIndices &&
        (IsInteger(constant.dtype) || constant.dtype == DataType::kBool) &&
        builder_.Spend(operation_, count)) {
      const absl::Span<int64_t> values = pool().NewArray<int64_t>(count);
      if (count == 0 || constant.ReadIntegers(values)) {
        if (attribute.bytes != nullptr) known[attribute.bytes] = values;
        return AddIntegers(attribute.name, values, constant.shape);
      }
    }
    flat.push_back(SingleAttribute(attribute.name, constant, pool()));
  }

  void AddIntegers(absl::string_view name, absl::Span<const int64_t> values,
                   absl::Span<const int64_t> shape) {
    flat.push_back({name, values});
    if (shape.size() > 1)
      flat.push_back({pool().CopyText(absl::StrCat(name, "_shape")), shape});
  }

  Pool& pool() { return builder_.pool(); }

  Builder& builder_;
  const Operation& operation_;
  const DenseAs dense_as_;
};

}  // namespace

Attributes AttributesOf(Builder& builder, const Operation& operation,
                        DenseAs dense_as) {
  Flattener flattener(builder, operation, dense_as);
  flattener.AddAll(operation.attributes);
  // Last, so that none hides an attribute of the same name. A custom call has
  // its options as annotations.
  for (const Attr& attribute : operation.attributes) {
    if (attribute.kind == Kind::kDictionary &&
        (!IsAnnotation(attribute.name) ||
         operation.name.ends_with(".custom_call")))
      flattener.AddAll(attribute.items);
  }
  return std::move(flattener.flat);
}

const Constant* ConstantOf(Builder& builder, const Operation& at,
                           const Attr* value) {
  if (value != nullptr && at.results.size() == 1) {
    const Type& result = builder.TypeOf(at.results[0]);
    if (value->kind == Kind::kInteger || value->kind == Kind::kFloat) {
      return builder.pool().New(
          NumberConstant(*value, TensorOfType(result).dtype, builder.pool()));
    }
    Attr typed = *value;
    if (typed.type == nullptr) typed.type = &result;
    if (IsStatic(typed.type)) {
      Constant constant = ElementsConstant(typed, builder.module());
      // Quantized elements are written as their storage, and may not be read as
      // numbers.
      if (result.is_quantized || constant.dtype != result.dtype)
        constant = {result.dtype, Encoding::kUnreadable, constant.shape};
      return builder.pool().New(constant);
    }
  }
  builder.Fail(at, "it needs one result, and a value of a static shape");
  return nullptr;
}

}  // namespace tshape::mlir
