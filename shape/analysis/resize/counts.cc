#include "shape/analysis/resize/counts.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/step.h"
#include "shape/core/data_type.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"
#include "shape/graph/traits.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

using Role = Traits::Role;

// Half precision rounds by less.
constexpr double kTolerance = 1e-3;
// Models scale by small numbers for many other reasons.
constexpr int64_t kLeastTellingCount = 17;

Sizes InheritedCounts(const Step& step) {
  Sizes counts;
  for (const TensorId input : step.node().inputs) {
    if (input == kOmittedTensor) continue;
    for (const int64_t count : step.scope().tracks[input].counts) {
      if (std::ranges::count(counts, count) == 0) counts.push_back(count);
    }
  }
  return counts;
}

// What a mean along `axes` of input 0 may have divided by, if one of them
// changes.
Sizes CountsAlong(const Step& step, absl::Span<const int> axes) {
  Sizes counts;
  Dim changed = 1;
  Dim all = 1;
  for (const int axis : axes) {
    const Dim old = step.OldIn(0)[axis];
    all *= old;
    if (!step.axes().Changes(step.In(0)[axis])) continue;
    changed *= old;
    if (step.traits().role != Role::kLocate) continue;
    for (const Factor& factor :
         step.axes().FactorsOf(step.In(0)[axis], old).value_or(Factors()))
      counts.push_back(factor.before);
  }
  if (changed != 1) {
    const Dim row = step.OldIn(0).Slice(1).NumElements();
    for (const int64_t count : ToSizes({changed, all, row}))
      counts.push_back(count);
  }
  std::erase_if(counts, [](int64_t count) { return count < 2; });
  return counts;
}

// The one number that a constant input holds; NaN if it is quantized.
std::optional<double> NumberIn(const Step& step, int input) {
  const Value& value = step.OldInput(input);
  const Constant* constant = step.ConstantOf(input);
  if (constant == nullptr) return std::nullopt;
  for (int axis = 0; axis < value.rank; ++axis) {
    if (value.sizes[axis] != 1 && !step.IsUniform(input, axis))
      return std::nullopt;
  }
  double number = std::numeric_limits<double>::quiet_NaN();
  int64_t integer = 0;
  if (BitWidth(constant->dtype) >= 32 && constant->ReadIntegers({&integer, 1}))
    return integer;
  constant->ReadFloats({&number, 1});
  return number;
}

bool IsCountOrInverse(double number, int64_t count) {
  const double n = static_cast<double>(count);
  return std::abs(number / n - 1) < kTolerance ||
         std::abs(number * n - 1) < kTolerance ||
         (count >= kLeastTellingCount &&
          std::abs(number * (n - 1) - 1) < kTolerance);
}

}  // namespace

void CheckScale(Step& step) {
  Sizes counts = InheritedCounts(step);
  const bool follows_count = !counts.empty();
  // An average over a flattened map may also divide before it sums.
  for (const Value& input : step.inputs()) {
    for (const Dim size : input.dims()) {
      const Factors* factors = step.axes().Find(size);
      const Dim before = step.axes().Before(size);
      if (factors != nullptr && factors->size() > 1 &&
          !step.axes().HasBatch(size) && before != step.axes().After(size) &&
          before.value() >= kLeastTellingCount) {
        counts.push_back(before.value());
      }
    }
  }
  for (int input = 0; input < step.input_count() && !counts.empty(); ++input) {
    const std::optional<double> number = NumberIn(step, input);
    if (!number || step.Given(input) != nullptr) continue;
    for (const int64_t count : counts) {
      if (std::isnan(*number) ? !follows_count
                              : !IsCountOrInverse(*number, count)) {
        continue;
      }
      return step.Object(
          {},
          absl::StrCat("input ", input, " is ",
                       std::isnan(*number) ? "a quantized constant"
                                           : absl::StrCat(*number),
                       ", which seems to be made from the old count ", count),
          std::string(kConvertAgain));
    }
  }
}

Sizes CountsOfResult(const Step& step) {
  const Traits& traits = step.traits();
  if (traits.has_weights || traits.role == Role::kRows ||
      traits.role == Role::kLookup) {
    return {};
  }
  if (traits.role == Role::kProduct)
    return CountsAlong(step, {step.Int(0) != 0 ? -2 : -1});
  Sizes counts = InheritedCounts(step);
  if (traits.role == Role::kSum || traits.role == Role::kLocate) {
    for (const int64_t count : CountsAlong(step, step.ActiveAxes()))
      counts.push_back(count);
  }
  return counts;
}

}  // namespace tshape::resize
