#include "shape/infer/context.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/core/pool.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/infer/environment.h"
#include "shape/infer/join.h"
#include "shape/infer/message.h"
#include "shape/infer/resource.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"

namespace tshape {
namespace {

constexpr Value kUnknownValue;
constexpr Tensor kUnknownTensor;

Resource* ResourceOf(const Value& handle) {
  return handle.contents == nullptr ? nullptr : handle.contents->resource;
}

// Whether `parts`, at all depths, number at most `room`. Nested containers may
// share their parts, so that a few nodes can make very many.
bool FitIn(absl::Span<const Value> parts, int& room) {
  return std::ranges::all_of(parts, [&](const Value& part) {
    --room;
    return room >= 0 && FitIn(part.parts(), room);
  });
}

// An integer is best, then a formula of earlier symbols, then a shorter one.
Dim BetterKnown(Dim a, Dim b) {
  if (a.is_constant() || b.is_unknown()) return a;
  if (b.is_constant() || a.is_unknown()) return b;
  const auto cost = [](const Expr& e) {
    return std::pair(e.last_symbol, e.size);
  };
  return cost(b.expr()) < cost(a.expr()) ? b : a;
}

bool RequireIntegers(Context& c, int index) {
  const DataType dtype = c.input(index).dtype;
  if (dtype != DataType::kUnknown && dtype != DataType::kBool &&
      !IsInteger(dtype))
    c.Fail("input $0 must hold integers, not $1", index, DataTypeName(dtype));
  return c.ok();
}

}  // namespace

Shape ToShape(const DeclaredShape& declared) {
  if (!declared.ranked) return Shape::Unranked();
  Shape shape;
  for (const int64_t size : declared.sizes)
    shape.Append(size < 0 ? Dim::Unknown() : size);
  return shape;
}

TensorId Context::InputTensor(int index) const {
  if (index < 0) index += input_count();
  return index >= 0 && index < input_count() ? node_.inputs[index]
                                             : kOmittedTensor;
}

bool Context::has_input(int index) const {
  return InputTensor(index) != kOmittedTensor;
}

const Value& Context::input(int index) {
  const TensorId tensor = InputTensor(index);
  if (tensor != kOmittedTensor) return values_[tensor];
  Fail("input $0 is missing", index);
  return kUnknownValue;
}

Shape Context::In(int index) { return Ranked(input(index).shape()); }

Dims Context::Ints(int index) {
  const Value& value = input(index);
  if (!RequireIntegers(*this, index)) return {};
  Value& slot = values_[InputTensor(index)];
  Value sized = value;
  if (!sized.SmallCount()) {
    // The facts may show that the length is an integer. But they may hold only
    // in this branch, so simplify a copy and leave the tensor's own shape
    // alone.
    Shape shape = value.shape();
    for (int axis = 0; axis < shape.size(); ++axis)
      shape.Set(axis, Simplify(shape[axis]));
    sized.SetShape(shape, pool());
  }
  const std::optional<int> count = sized.SmallCount();
  if (!count) {
    GiveUp();
    return {};
  }
  const std::optional<absl::Span<const Dim>> known = ElementsOf(sized, pool());
  Dims elements = known ? Dims(*known) : Dims::Filled(*count);
  if (std::ranges::any_of(elements, &Dim::is_unknown)) {
    if (value.constant != nullptr && value.constant->fetch != nullptr)
      Warn("input $0 is external data that could not be read", index);
    const bool is_bool = value.dtype == DataType::kBool;
    for (int i = 0; i < *count; ++i) {
      if (!elements[i].is_unknown()) continue;
      const Dim symbol = environment_.arena.Fresh(
          SymbolKind::kData, is_bool ? Interval{0, 1} : Interval{});
      elements.Set(i, is_bool ? Ne(symbol, 0).indicator() : symbol);
    }
    if (slot.SmallCount()) slot.elements = pool().Copy(elements).data();
  }
  for (int i = 0; i < *count; ++i) {
    if (const Dim element = elements[i]; element.is_formula())
      elements.Set(i, Simplify(element));
  }
  return elements;
}

Dims Context::Vector(int index) {
  In(index, 1);
  return Ints(index);
}

Dim Context::Scalar(int index) {
  In(index, 0);
  return Single(index);
}

Dim Context::Single(int index) {
  const Value& value = input(index);
  const Dim count = value.shape().NumElements();
  if (!Require(Eq(count, 1), "input $0 must have one element", index) ||
      !RequireIntegers(*this, index))
    return Dim::Unknown();
  return count == 1 ? Ints(index)[0]
                    : environment_.arena.Fresh(SymbolKind::kData, Interval{});
}

std::optional<Dims> Context::Elements(const Value& value) {
  const std::optional<absl::Span<const Dim>> elements =
      ElementsOf(value, pool());
  return elements ? std::optional(Dims(*elements)) : std::nullopt;
}

std::optional<Dims> Context::ElementsToCheck(const Value& value) {
  std::optional<Dims> elements = Elements(value);
  if (!value.is_free_data() &&
      (!elements || std::ranges::any_of(*elements, &Dim::is_unknown)))
    MarkIncomplete();
  return elements;
}

std::optional<Extremes> Context::ExtremesOf(const Constant& constant) {
  const Dim count = ToShape({true, constant.shape}).NumElements();
  if (!count.is_constant() || count.value() < 1 ||
      count.value() > limits::kCheckedIndices)
    return std::nullopt;
  const auto [entry, is_new] = environment_.extremes.try_emplace(&constant);
  if (!is_new) return entry->second;
  std::vector<int64_t> integers(count.value());
  if (constant.ReadIntegers(absl::MakeSpan(integers))) {
    const auto [least, greatest] = std::ranges::minmax(integers);
    entry->second = {least, greatest};
  }
  return entry->second;
}

bool Context::IsConstant(int index) {
  return has_input(index) &&
         function_.tensors[InputTensor(index)].constant != nullptr;
}

bool Context::HasWrittenRank(int index) {
  return IsConstant(index) ||
         (has_input(index) && input(index).ranked() &&
          ToShape(function_.tensors[InputTensor(index)].declared).rank() ==
              input(index).rank);
}

const Attribute* Context::FindAttribute(absl::string_view name) const {
  const Attribute* attribute = tshape::FindAttribute(node_.attributes, name);
  return attribute != nullptr ? attribute
                              : tshape::FindAttribute(op_.defaults, name);
}

Dims Context::IntList(absl::string_view name) {
  Dims list;
  for (const int64_t value : List<int64_t>(name)) list.Append(value);
  return list;
}

std::vector<Shape> Context::ShapeList(absl::string_view name) {
  std::vector<Shape> shapes;
  for (const DeclaredShape& declared : List<DeclaredShape>(name))
    shapes.push_back(ToShape(declared));
  return shapes;
}

void Context::RequireSlowly(Condition condition, const Message& message) {
  if (!ok() || environment_.ledger.Require(condition)) return;
  environment_.ledger.Fail(message);
  state_ = State::kFailed;
}

void Context::FailRemovably(const Message& message) {
  if (!ok()) return;
  environment_.ledger.Fail(message, /*may_be_removed=*/true);
  state_ = State::kFailed;
}

void Context::WarnSlowly(const Message& message) {
  if (ok()) environment_.ledger.Warn(message);
}

void Context::GiveUp() {
  if (!ok()) return;
  MarkIncomplete();
  state_ = State::kGaveUp;
}

void Context::MarkIncomplete(Gap::Reason reason, Condition unless) {
  environment_.ledger.MarkIncomplete(reason, unless);
}

void Context::Meet(Dim a, Dim b) {
  if (ok()) environment_.ledger.Meet(a, b);
}

void Context::NoteUsuallyEqual(Dim a, Dim b) {
  if (ok()) environment_.ledger.NoteUsuallyEqual(a, b);
}

void Context::NoteImage(const Shape& image) {
  if (ok()) environment_.ledger.NoteImage(image.dims());
}

Dim Context::Merge(Dim a, Dim b, absl::string_view what) {
  if (a == b && !a.is_unknown()) return a;
  // An unknown may come from a declared shape such as [?,3], where any size is
  // allowed.
  if (!a.is_unknown() && !b.is_unknown())
    Require(Eq(a, b), "$0 differ: $1 and $2", what, a, b);
  return BetterKnown(a, b);
}

Shape Context::Merge(const Shape& a, const Shape& b, absl::string_view what) {
  if (!a.ranked() && !b.ranked()) {
    MarkIncomplete();
    return a.rank_input() != Shape::kNoInput ? a : b;
  }
  if (!a.ranked()) return Merge(WithRank(a, b.rank()), b, what);
  if (!b.ranked()) return Merge(a, WithRank(b, a.rank()), what);
  Require(a.rank() == b.rank(), "$0 differ in rank: $1 and $2", what, a, b);
  Shape merged = a;
  for (int axis = 0; axis < a.rank() && ok(); ++axis) {
    if (a[axis] == b[axis]) continue;
    if (!a[axis].is_unknown() && !b[axis].is_unknown()) {
      Require(Eq(a[axis], b[axis]), "$0 differ: $1 and $2", what, a, b);
    }
    merged.Set(axis, BetterKnown(a[axis], b[axis]));
  }
  return merged;
}

Shape Context::WithRank(Shape shape, int rank) {
  if (shape.rank() == rank && rank >= 0) return shape;
  if (!Require(rank >= 0 && rank <= limits::kRank, "rank $0 is out of range",
               rank)) {
    return Shape::Filled(std::clamp(rank, 0, limits::kRank));
  }
  Require(!shape.ranked(), "expected rank $0, but $1 has rank $2", rank, shape,
          shape.rank());
  if (!ok()) return Shape::Filled(rank);
  MarkIncomplete();
  if (shape.rank_input() != Shape::kNoInput &&
      environment_.ledger.is_certain()) {
    environment_.LearnRank(shape.rank_input(), rank);
  }
  return Shape::Filled(rank);
}

Shape Context::WithRankAtLeast(Shape shape, int rank) {
  if (!shape.ranked()) MarkIncomplete(Gap::Reason::kLostRank);
  Require(!shape.ranked() || shape.rank() >= rank,
          "expected rank $0 or more, but $1 has rank $2", rank, shape,
          shape.rank());
  return shape;
}

Shape Context::WithRankAtMost(Shape shape, int rank) {
  if (!shape.ranked()) MarkIncomplete(Gap::Reason::kLostRank);
  Require(shape.rank() <= rank, "expected rank $0 or less, but $1 has rank $2",
          rank, shape, shape.rank());
  return shape;
}

Shape Context::Ranked(Shape shape) {
  if (shape.ranked()) return shape;
  if (ok()) MarkIncomplete(Gap::Reason::kLostRank);
  GiveUp();
  return {};
}

Dim Context::NonNegative(Dim dim, absl::string_view what) {
  Require(Ge(dim, 0), "$0 must not be negative, but is $1", what, dim);
  return dim;
}

Dim Context::Positive(Dim dim, absl::string_view what) {
  Require(Ge(dim, 1), "$0 must be positive, but is $1", what, dim);
  return dim;
}

int64_t Context::Known(Dim dim) {
  dim = Simplify(dim);
  if (dim.is_constant()) return dim.value();
  GiveUp();
  return 0;
}

int Context::Axis(Dim axis, int rank) {
  if (rank < 0) GiveUp();
  Require(Ge(axis, -rank) && Lt(axis, rank),
          "axis $0 is out of range for rank $1", axis, rank);
  if (rank == 1) return 0;
  const int64_t index = Known(axis);
  return ok() ? static_cast<int>(index < 0 ? index + rank : index) : 0;
}

bool Context::Proves(Condition condition) {
  return environment_.facts.Proves(condition);
}

Dim Context::Simplify(Dim dim) { return environment_.facts.Simplify(dim); }

Condition Context::Simplify(Condition condition) {
  return environment_.facts.Simplify(condition);
}

Dim Context::Fresh(Dim at_most, int64_t at_least) {
  return environment_.arena.Fresh(SymbolKind::kData,
                                  Interval::AtLeast(at_least), at_most);
}

const Tensor& Context::OutputTensor(int port) const {
  const bool exists = port >= 0 && port < output_count() &&
                      node_.outputs[port] != kOmittedTensor;
  return exists ? function_.tensors[node_.outputs[port]] : kUnknownTensor;
}

bool Context::trusts_written_types() const {
  return environment_.trusts_written_types;
}

void Context::SetAsWritten() {
  if (!trusts_written_types()) return;
  for (int port = 0; port < output_count(); ++port) {
    const Tensor& tensor = OutputTensor(port);
    Shape shape = ToShape(tensor.declared);
    for (int axis = 0; tensor.bounds != nullptr && axis < shape.size();
         ++axis) {
      if (tensor.bounds[axis] >= 0) shape.Set(axis, Fresh(tensor.bounds[axis]));
    }
    Set(port, shape);
  }
}

void Context::Set(int port, const Shape& shape) {
  const bool keeps_type =
      op_.dialect->keeps_first_type && !is_of_user_ && has_input(0);
  Value value;
  if (keeps_type) value.dtype = input(0).dtype;
  // Most outputs have the shape of the first input, and can share its memory.
  if (const Value* first = has_input(0) ? &input(0) : nullptr;
      first != nullptr && first->rank > 0 && first->dims() == shape.dims()) {
    value.rank = first->rank;
    value.sizes = first->sizes;
  } else {
    value.SetShape(shape, pool());
  }
  Set(port, value);
}

void Context::Set(int port, const Value& value) {
  if (ok() && port >= 0 && port < output_count())
    outputs_[port] = value.is_live() ? value : Value();
}

void Context::SetAll(const Shape& shape) {
  for (int port = 0; port < output_count(); ++port) Set(port, shape);
}

Value Context::Make(DataType dtype, const Shape& shape) {
  return {dtype, shape, pool()};
}

Value Context::Make(DataType dtype, const Shape& shape, const Dims& elements) {
  Value value = Make(dtype, shape);
  if (elements.ranked() && value.SmallCount() == elements.size())
    value.elements = pool().Copy(elements).data();
  return value;
}

Value Context::Reshaped(Value value, const Shape& shape) {
  value.SetShape(shape, pool());
  return value;
}

Value Context::Container(absl::Span<const Value> parts) {
  Value container = Make(DataType::kVariant, {});
  if (int room = limits::kContainerParts; FitIn(parts, room)) {
    container.contents = pool().New(Contents{pool().Copy(parts)});
  } else {
    std::ranges::for_each(parts, Escape);
  }
  return container;
}

Value Context::Join(const Value& a, const Value& b) {
  return tshape::Join(Condition::Unknown(), a, b, environment_.facts, pool());
}

Pool& Context::pool() { return environment_.pool; }

Value Context::Handle(absl::string_view shared_name) {
  return HandleTo(shared_name.empty()
                      ? absl::StrCat("node ", environment_.NodePath())
                      : absl::StrCat("name ", shared_name));
}

Value Context::CompanionHandle(const Value& handle, absl::string_view name) {
  const Resource* resource = ResourceOf(handle);
  if (resource == nullptr) return Make(DataType::kResource, {});
  return HandleTo(
      absl::StrCat(reinterpret_cast<uintptr_t>(resource), " ", name));
}

Value Context::HandleTo(absl::string_view key) {
  Value handle = Make(DataType::kResource, {});
  handle.contents =
      pool().New(Contents{.resource = &environment_.resources.Find(key)});
  return handle;
}

Value Context::Load(const Value& handle, int part) {
  Resource* resource = ResourceOf(handle);
  return resource == nullptr || part < 0
             ? Value()
             : environment_.resources.Load(*resource, part);
}

void Context::Store(const Value& handle, int part, const Value& value) {
  Resource* resource = ResourceOf(handle);
  if (resource == nullptr || part < 0 || failed()) return;
  // After the rule gives up, `value` may be built from the dummy values that
  // accessors then return.
  environment_.resources.Store(*resource, part, ok() ? value : Value(),
                               environment_.facts);
}

bool Context::is_idle() const { return environment_.is_idle; }

std::vector<Value> Context::Call(FunctionId function,
                                 absl::Span<const Value> arguments) {
  if (!ok()) return {};
  std::vector<Value> results = environment_.Call(function, arguments);
  if (!std::ranges::all_of(results, &Value::is_live)) state_ = State::kFailed;
  return results;
}

}  // namespace tshape
