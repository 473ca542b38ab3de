#include "shape/rules/reshape.h"

#include <algorithm>
#include <optional>

#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/rules/predicates.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/transform.h"

namespace tshape::rules {
namespace {

// Two numbers of elements, less their common factors. Cancelling before
// multiplying keeps formulas small.
class CountRatio {
 public:
  CountRatio(Context& c, const Shape& top, const Shape& bottom)
      : c_(c), bottom_sizes_(bottom) {
    for (const Dim size : top) {
      const Dim* twin = std::ranges::find(bottom_sizes_, size);
      if (twin == bottom_sizes_.end() || size.is_unknown()) {
        top_sizes_.Append(size);
      } else {
        bottom_sizes_.Erase(twin - bottom_sizes_.begin());
        common_.Append(size);
      }
    }
    if (!top.ranked()) top_sizes_.Append(Dim::Unknown());
    has_zero_ = HasZero(common_) || HasZero(bottom_sizes_);
    top_ = top_sizes_.NumElements();
    bottom_ = bottom_sizes_.NumElements();
    for (const Dim size : top_sizes_) Cancel(size);
    for (const Dim size : bottom_sizes_) Cancel(size);
  }

  Condition IsOne() const {
    return WindowsFit().value_or(Eq(top_, bottom_)) || HasZero(common_);
  }

  Condition IsWhole() const {
    return Eq(top_, bottom_ * PlainQuotient()) || HasZero(common_);
  }

  Dim Quotient() const {
    if (has_zero_.is_false()) return PlainQuotient();
    return Select(has_zero_,
                  FloorDiv(CountIgnoringZeros(top_sizes_),
                           CountIgnoringZeros(bottom_sizes_)),
                  PlainQuotient());
  }

 private:
  Condition HasZero(const Shape& sizes) const {
    return c_.Simplify(IsEmpty(sizes));
  }

  // Where the bottom cuts several sizes into windows, as [h//7, 7, w//7, 7]
  // does [h, w]. Each cut can only lose elements, so none may lose any.
  std::optional<Condition> WindowsFit() const {
    if (!HasSeveralSymbols(top_)) return std::nullopt;
    Condition fits = true;
    Dim kept = 1;
    for (const Dim size : top_sizes_) {
      Dim whole = size;
      for (const Dim window : bottom_sizes_) {
        if (!size.is_formula() || !window.is_constant() || window.value() < 2)
          continue;
        const Dim count = c_.Simplify(FloorDiv(size, window));
        if (std::ranges::count(bottom_sizes_, count) != 0)
          whole = count * window;
      }
      fits = fits && Eq(size, whole);
      kept *= whole;
    }
    if (fits.is_true() || kept.is_unknown() ||
        kept != bottom_sizes_.NumElements())
      return std::nullopt;
    return fits || HasZero(top_sizes_);
  }

  // Given that the bottom has a zero.
  Dim CountIgnoringZeros(const Shape& sizes) const {
    Dim count = 1;
    for (const Dim size : sizes) {
      if (!c_.Proves(Eq(size, 0) || !has_zero_))
        count *= c_.Simplify(Max(size, 1));
    }
    return count;
  }

  void Cancel(Dim factor) {
    if (!factor.is_formula() || !top_.is_formula() || !bottom_.is_formula())
      return;
    const Dim top = FloorDiv(top_, factor);
    const Dim bottom = FloorDiv(bottom_, factor);
    if (top * factor != top_ || bottom * factor != bottom_) return;
    top_ = top;
    bottom_ = bottom;
    common_.Append(factor);
  }

  Dim PlainQuotient() const {
    const bool is_positive =
        bottom_.is_formula() && HasZero(bottom_sizes_).is_false();
    return FloorDiv(top_, is_positive ? bottom_ : c_.Simplify(Max(bottom_, 1)));
  }

  Context& c_;
  Shape top_sizes_;
  Shape bottom_sizes_;
  Shape common_;
  // Of the bottom, before any factor was cancelled.
  Condition has_zero_ = false;
  Dim top_;
  Dim bottom_;
};

// The place of the only size that data decides, if the input's do not.
std::optional<int> LoneDataSize(const Shape& input, const Dims& target) {
  if (std::ranges::count_if(target, DependsOnData) != 1 || !input.ranked() ||
      std::ranges::any_of(input, DependsOnData)) {
    return std::nullopt;
  }
  return std::ranges::find_if(target, DependsOnData) - target.begin();
}

// Unknown unless all are positive integers.
Dim PositiveCount(absl::Span<const Dim> sizes) {
  Dim count = 1;
  for (const Dim size : sizes) {
    if (!size.is_constant() || size.value() < 1) return Dim::Unknown();
    count *= size;
  }
  return count;
}

Shape ResolveTarget(Context& c, const Shape& input, const Dims& target) {
  constexpr absl::string_view kMismatch = "cannot reshape $0 to $1";
  const auto wildcards = WildcardPlaces(c, target);
  Shape result = target;

  // Whether or not it is -1, such a size follows from the others.
  const std::optional<int> lone =
      wildcards.empty()       ? LoneDataSize(input, target)
      : wildcards.size() == 1 ? std::optional(wildcards[0])
                              : std::nullopt;
  if (lone) {
    const Dim given = target[*lone];
    const Shape others = Shape(target).Erase(*lone);
    if (given == -1 || c.Proves(!IsEmpty(others))) {
      const CountRatio ratio(c, input, others);
      const Dim size = ratio.Quotient();
      c.Require(ratio.IsWhole(), kMismatch, input, target);
      if (given != -1)
        c.Require(Eq(given, -1) || Eq(given, size), kMismatch, input, target);
      return result.Set(*lone, size);
    }
  }

  const bool is_from_data = std::ranges::any_of(
      wildcards, [&](int place) { return DependsOnData(target[place]); });
  // A requirement for each case is smaller than one on the formulas.
  Condition has_wildcard = false;
  for (const int place : wildcards) {
    const CountRatio ratio(c, input, Shape(target).Erase(place));
    const Dim given = target[place];
    result.Set(place, SizeOrRest(c, given, ratio.Quotient(), Dim::Unknown()));
    if (is_from_data) continue;
    c.Require(Ne(given, -1) || ratio.IsWhole(), kMismatch, input, target);
    has_wildcard = has_wildcard || Eq(given, -1);
  }
  c.Require(has_wildcard ||
                CountRatio(c, input, is_from_data ? result : target).IsOne(),
            kMismatch, input, target);
  return result;
}

}  // namespace

Value ShapeOf(Context& c, const Value& input) {
  return c.Make(DataType::kUnknown,
                {input.ranked() ? Dim(input.rank) : Dim::Unknown()},
                input.shape());
}

Value RankOf(Context& c, const Value& input) {
  return c.Make(DataType::kUnknown, {},
                {input.ranked() ? Dim(input.rank) : c.Fresh(limits::kRank)});
}

Value SizeOf(Context& c, const Value& input) {
  const Dim count = input.shape().NumElements();
  return c.Make(DataType::kUnknown, {},
                {count.is_unknown() ? c.Fresh() : count});
}

Value Reshape(Context& c, const Value& input, const Dims& target) {
  if (const Dim count = PositiveCount(input.dims());
      input.ranked() && target.ranked() && count.is_constant() &&
      count == PositiveCount(target.dims()))
    return c.Reshaped(input, target);
  const Shape shape = ResolveTarget(c, Simplified(c, input.shape()), target);
  return c.Reshaped(input, Simplified(c, shape));
}

Value Squeeze(Context& c, const Value& input, const Dims& axes) {
  const Shape shape = c.Ranked(input.shape());
  Dims is_named = Dims::Filled(shape.rank(), 0);
  for (const Dim axis : axes) {
    const int index = c.Axis(axis, shape.rank());
    c.Require(Eq(shape[index], 1), "cannot squeeze axis $0 of size $1", axis,
              shape[index]);
    is_named.Set(index, 1);
  }
  Shape result;
  for (int axis = 0; axis < shape.rank(); ++axis) {
    const Dim is_dropped = axes.empty()
                               ? c.Simplify(Eq(shape[axis], 1)).indicator()
                               : is_named[axis];
    if (!is_dropped.is_constant()) return c.Reshaped(input, Shape::Unranked());
    if (is_dropped == 0) result.Append(shape[axis]);
  }
  return c.Reshaped(input, result);
}

Value ExpandDims(Context& c, const Value& input, Dim axis) {
  Shape shape = c.Ranked(input.shape());
  const std::optional<int> index = AxisIfKnown(c, axis, shape.rank() + 1);
  return c.Reshaped(
      input, index ? shape.Insert(*index, 1) : Shape::Filled(shape.rank() + 1));
}

Value Bitcast(Context& c, const Value& input, DataType dtype) {
  if (BitWidth(input.dtype) == 0 || BitWidth(dtype) == 0) c.GiveUp();
  if (input.dtype == dtype) return input;
  // Kernels count in whole bytes.
  const int from = std::max(BitWidth(input.dtype), 8);
  const int to = std::max(BitWidth(dtype), 8);
  Shape shape = input.shape();
  if (from > to) shape.Append(from / to);
  if (from < to) {
    c.Require(Eq(c.WithRankAtLeast(shape, 1)[-1], to / from),
              "the last size must be $0 to make $1 from $2", to / from,
              DataTypeName(dtype), DataTypeName(input.dtype));
    shape.Erase(-1);
  }
  return c.Make(dtype, shape);
}

}  // namespace tshape::rules
