// Operators that look for elements: the greatest, the distinct or the true
// ones.

#include "shape/rules/search.h"

#include <optional>
#include <utility>

#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/element.h"
#include "shape/infer/findings.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/onnx/arguments.h"
#include "shape/ops/resizing.h"
#include "shape/rules/extremes.h"
#include "shape/rules/indices.h"
#include "shape/rules/permute.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

Value Places(Context& c, const Shape& shape, Dim count) {
  Value places = rules::IndicesBelow(c, shape, count);
  places.dtype = DataType::kInt64;
  return places;
}

void ArgExtreme(Context& c) {
  Shape shape = c.input(0).shape();
  if (!shape.ranked()) c.MarkIncomplete(Gap::Reason::kLostRank);
  ExpectRank(c, 0, 1);
  if (shape.empty()) return c.Set(0, c.Make(DataType::kInt64, shape));
  const int64_t given = c.Int("axis", 0);
  if (given < 0 || given >= shape.rank()) {
    const Condition is_empty = c.Simplify(rules::IsEmpty(shape));
    if (!is_empty.is_false())
      c.MarkIncomplete(Gap::Reason::kUnfollowed, !is_empty);
    if (is_empty.is_true()) {
      c.Warn("the input is empty, so ONNX Runtime ignores the axis $0", given);
      return c.Set(0, c.Make(DataType::kInt64, shape));
    }
  }
  const int axis = c.Axis(given, shape.rank());
  const Dim length = shape[axis];
  c.Require(Ge(length, 1) || rules::IsEmpty(Shape(shape).Erase(axis)),
            "axis $0 of $1 is empty", axis, shape);
  c.Set(0, Places(c,
                  c.Bool("keepdims", true) ? shape.Set(axis, 1)
                                           : shape.Erase(axis),
                  length));
}

void TopK(Context& c) {
  c.Set(0, Shape::Unranked());
  c.Set(1, c.Make(DataType::kInt64, Shape::Unranked()));
  if (c.op_version() >= 10) c.In(1, 1);
  const Dim k = c.op_version() < 10 ? c.Positive(c.Int("k"), "k")
                                    : c.NonNegative(c.Single(1), "k");
  Shape shape = c.In(0);
  const int axis = c.Axis(c.Int("axis", -1), shape.rank());
  const Dim length = shape[axis];
  c.Require(Le(k, length), "k is $0, but axis $1 has size $2", k, axis, length);
  rules::Expect(c, Eq(k, 0) || !rules::IsEmpty(Shape(shape).Erase(axis)),
                "ONNX Runtime crashes on an empty input");
  c.Set(0, shape.Set(axis, k));
  c.Set(1, Places(c, shape, length));
}

void NonZero(Context& c) {
  Value input = c.input(0);
  if (input.rank == 0) {
    c.Warn(
        "ONNX Runtime gives a scalar one coordinate, and the specification "
        "none");
    input = c.Reshaped(input, {1});
  }
  // Before opset 11 had Range, exporters listed the places of a vector of ones.
  if (input.rank == 1 && !input.SmallCount() && input.extremes != nullptr &&
      c.Proves(Ge(input.extremes->least, 1))) {
    Value places = c.Make(DataType::kInt64, {1, input.sizes[0]});
    places.extremes = c.pool().New(Extremes{0, input.sizes[0] - 1});
    return c.Set(0, places);
  }
  c.Set(0, rules::Transpose(c, rules::Where(c, input), {1, 0},
                            /*may_repeat=*/false));
}

// The shape of input 0 and the attribute `axis`; without one, it is flattened.
std::pair<Shape, int> AlongAxisOrFlat(Context& c) {
  if (!c.has_attribute("axis")) return {{c.input(0).shape().NumElements()}, 0};
  const Shape shape = c.In(0);
  return {shape, c.Axis(c.Int("axis"), shape.rank())};
}

// The kernel ignores conditions past the end of the axis.
void Compress(Context& c) {
  auto [shape, axis] = AlongAxisOrFlat(c);
  ExpectRank(c, 0, 1);
  const Value& condition = c.input(1);
  Dim count = Dim::Unknown();
  if (const std::optional<Dims> flags = condition.dtype == DataType::kBool
                                            ? c.Elements(condition)
                                            : std::nullopt) {
    count = 0;
    for (int i = 0; i < flags->size(); ++i)
      count += (AsCondition((*flags)[i]) && Lt(i, shape[axis])).indicator();
  }
  if (count.is_unknown())
    count =
        rules::CountUpTo(c, Min(shape[axis], condition.shape().NumElements()));
  c.Set(0, shape.Set(axis, count));
}

void Unique(Context& c) {
  c.Set(0, Shape::Unranked());
  for (int port = 1; port < 4; ++port)
    c.Set(port, c.Make(DataType::kInt64, Shape::Filled(1)));
  auto [shape, axis] = AlongAxisOrFlat(c);
  const Dim length = shape[axis];
  rules::Expect(c, !rules::IsEmpty(Shape(shape).Erase(axis)),
                "ONNX Runtime may crash on empty slices");
  const Dim count = rules::CountUpTo(c, length, Ge(length, 1));
  c.Set(0, shape.Set(axis, count));
  c.Set(1, Places(c, {count}, length));
  c.Set(2, Places(c, {length}, count));
  c.Set(3, c.Make(DataType::kInt64, {count}));
}

constexpr ResizeTraits kArgExtreme = {
    .role = Role::kLocate, .along = Along::kListed, .axes = InOptions("axis")};
constexpr ResizeTraits kTopK = {.role = Role::kLocate,
                                .along = Along::kListed,
                                .sizes = {1, {"k"}},
                                .axes = InOptionOr("axis", -1)};

constexpr OpRow kOps[] = {
    {"ArgMax ArgMin", ArgExtreme, Checks::kAll, &kArgExtreme},
    {"TopK", TopK, Checks::kAll, SizesAt(1), &kTopK},
    {"NonZero", NonZero, Checks::kAll,
     &kResizing<Role::kLocate, Along::kAllButFirst>},
    {"Compress", KeepingType<Compress>, Checks::kAll},
    {"Unique", Unique, Checks::kAll},
};

}  // namespace

void SearchOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
