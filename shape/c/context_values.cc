// What a shape function reads: attributes, and the elements of tensors.

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <variant>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/c/boundary.h"
#include "shape/c/context.h"
#include "shape/c/tshape.h"
#include "shape/core/data_type.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/infer/context.h"
#include "shape/infer/value.h"

using tshape::Attribute;
using tshape::Value;
using tshape::c::FromDataType;
using tshape::c::Lift;
using tshape::c::Within;

namespace {

const Attribute* Find(const tshape_ctx* ctx, const char* name) {
  return ctx == nullptr || name == nullptr ? nullptr
                                           : ctx->node.FindAttribute(name);
}

// Null if the node has failed for lack of it.
template <typename T>
const T* FindItem(tshape_ctx* ctx, const char* name, size_t item) {
  const Attribute* attribute = Find(ctx, name);
  if (attribute == nullptr) {
    ctx->c.Fail("the attribute $0 is missing", name == nullptr ? "NULL" : name);
  } else if (item >= tshape_attr_count(ctx, name)) {
    ctx->c.Fail("the attribute $0 has no item $1", name, item);
  } else if (const auto* items =
                 std::get_if<absl::Span<const T>>(&attribute->values)) {
    return &(*items)[item];
  } else {
    ctx->c.Fail("the attribute $0 has the wrong type", name);
  }
  return nullptr;
}

template <typename T>
T Item(tshape_ctx* ctx, const char* name, size_t item) {
  const T* found = Within(ctx, [&] { return FindItem<T>(ctx, name, item); });
  return found == nullptr ? T{} : *found;
}

template <typename T>
int64_t ReadElements(tshape_ctx* ctx, tshape_value value, T* elements,
                     size_t capacity) {
  std::optional<int64_t> count;
  Within(ctx, [&] {
    if (elements == nullptr && capacity > 0)
      return ctx->c.Fail("the shape function reads elements into NULL");
    count = ctx->node.Read(ctx->Get(value), absl::MakeSpan(elements, capacity));
  });
  return count.value_or(-1);
}

}  // namespace

tshape_dtype tshape_value_dtype(tshape_ctx* ctx, tshape_value value) {
  return Within(ctx, [&] { return FromDataType(ctx->Get(value).dtype); });
}

tshape_dims tshape_value_shape(tshape_ctx* ctx, tshape_value value) {
  return Lift(ctx, [](const Value& tensor) { return tensor.shape(); }, value);
}

int64_t tshape_value_ints(tshape_ctx* ctx, tshape_value value,
                          int64_t* elements, size_t capacity) {
  return ReadElements(ctx, value, elements, capacity);
}

int64_t tshape_value_floats(tshape_ctx* ctx, tshape_value value,
                            double* elements, size_t capacity) {
  return ReadElements(ctx, value, elements, capacity);
}

tshape_attr_kind tshape_attr_get_kind(const tshape_ctx* ctx, const char* name) {
  // In the order of Attribute::Values.
  constexpr tshape_attr_kind kKinds[] = {TSHAPE_ATTR_EMPTY,  TSHAPE_ATTR_INT,
                                         TSHAPE_ATTR_FLOAT,  TSHAPE_ATTR_STRING,
                                         TSHAPE_ATTR_DTYPE,  TSHAPE_ATTR_SHAPE,
                                         TSHAPE_ATTR_TENSOR, TSHAPE_ATTR_EMPTY};
  static_assert(std::size(kKinds) == std::variant_size_v<Attribute::Values>);
  const Attribute* attribute = Find(ctx, name);
  return attribute == nullptr ? TSHAPE_ATTR_MISSING
                              : kKinds[attribute->values.index()];
}

size_t tshape_attr_count(const tshape_ctx* ctx, const char* name) {
  if (tshape_attr_get_kind(ctx, name) <= TSHAPE_ATTR_EMPTY) return 0;
  return std::visit(
      [](const auto& items) -> size_t {
        if constexpr (requires { items.size(); }) return items.size();
        return 0;
      },
      Find(ctx, name)->values);
}

int64_t tshape_attr_int(tshape_ctx* ctx, const char* name, size_t item) {
  return Item<int64_t>(ctx, name, item);
}

bool tshape_attr_bool(tshape_ctx* ctx, const char* name, size_t item) {
  return tshape_attr_int(ctx, name, item) != 0;
}

double tshape_attr_float(tshape_ctx* ctx, const char* name, size_t item) {
  return tshape_attr_get_kind(ctx, name) == TSHAPE_ATTR_INT
             ? static_cast<double>(tshape_attr_int(ctx, name, item))
             : Item<double>(ctx, name, item);
}

const char* tshape_attr_string(tshape_ctx* ctx, const char* name, size_t item,
                               size_t* size) {
  const auto text = Item<absl::string_view>(ctx, name, item);
  const char* kept = Within(ctx, [&] { return ctx->Keep(text); });
  if (size != nullptr) *size = kept == nullptr ? 0 : text.size();
  return kept == nullptr ? "" : kept;
}

tshape_dtype tshape_attr_dtype(tshape_ctx* ctx, const char* name, size_t item) {
  return FromDataType(Item<tshape::DataType>(ctx, name, item));
}

tshape_dims tshape_attr_shape(tshape_ctx* ctx, const char* name, size_t item) {
  return Lift(ctx, [&] {
    return ToShape(Item<tshape::DeclaredShape>(ctx, name, item));
  });
}

tshape_value tshape_attr_tensor(tshape_ctx* ctx, const char* name,
                                size_t item) {
  return Lift(ctx, [&] {
    const auto* constant = FindItem<tshape::Constant>(ctx, name, item);
    return constant == nullptr ? Value() : ctx->node.ValueOf(*constant);
  });
}
