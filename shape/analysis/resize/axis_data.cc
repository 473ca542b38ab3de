#include "shape/analysis/resize/axis_data.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/elements.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/request.h"
#include "shape/analysis/resize/step.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/core/sizes.h"
#include "shape/graph/constant.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

using enum Convention;

struct Array {
  // How far apart the elements are along `axis`.
  int64_t Stride(int axis) const {
    return CheckedProduct(absl::MakeConstSpan(shape).subspan(axis + 1))
        .value_or(1);
  }
  bool IsNear(double a, double b) const {
    return a == b || std::abs(a - b) <= tolerance;
  }

  Sizes shape;
  std::vector<double> numbers;
  // What the constant's type rounds by.
  double tolerance = 0;
};

Array Read(const Constant& constant, Sizes shape) {
  Array array = {
      std::move(shape),
      NumbersOf(constant, CheckedProduct(constant.shape).value_or(-1))};
  double largest = 0;
  for (const double number : array.numbers)
    largest = std::max(largest, std::abs(number));
  array.tolerance = constant.scale != 0                    ? constant.scale
                    : constant.dtype == DataType::kFloat16 ? largest * 1e-3
                    : IsFloat(constant.dtype)              ? largest * 1e-6
                                                           : 0;
  return array;
}

// Nothing unless each line along `axis` can be made `count` long in that way.
std::optional<Array> Extend(const Array& old, int axis, int64_t count,
                            Convention way) {
  const int64_t size = old.shape[axis];
  const int64_t stride = old.Stride(axis);
  const int64_t lines = std::ssize(old.numbers) / size;
  if (count > limits::kResizeElements / lines || (way == kCut && count > size))
    return {};
  Array result = {old.shape, std::vector<double>(lines * count), old.tolerance};
  result.shape[axis] = count;
  for (int64_t line = 0; line < lines; ++line) {
    const double* from =
        &old.numbers[line / stride * stride * size + line % stride];
    double* to =
        &result.numbers[line / stride * stride * count + line % stride];
    const double rise = from[(size - 1) * stride] - from[0];
    const auto at = [&](double i, int64_t steps) {
      return from[0] + (steps == 0 ? 0 : rise * i / static_cast<double>(steps));
    };
    for (int64_t i = 0; i < size && way != kCut; ++i) {
      if (!old.IsNear(from[i * stride], at(i, size - 1))) return {};
    }
    for (int64_t i = 0; i < count; ++i) {
      to[i * stride] = way == kSpread ? at(i, count - 1)
                       : i < size     ? from[i * stride]
                                      : at(i, size - 1);
    }
  }
  return result;
}

// For a mask or a bias that depends on `column - row` alone, and that goes on
// from each corner with an even step.
std::optional<Array> ExtendDiagonals(const Array& old, const Sizes& shape) {
  const int rank = static_cast<int>(shape.size());
  if (rank < 2) return {};
  const int64_t size = old.shape[rank - 1];
  const int64_t count = shape[rank - 1];
  const int64_t planes = std::ssize(old.numbers) / (size * size);
  if (size < 4 || old.shape[rank - 2] != size || shape[rank - 2] != count ||
      !std::equal(shape.begin(), shape.end() - 2, old.shape.begin()) ||
      count * count > limits::kResizeElements / planes) {
    return {};
  }
  Array result = {shape};
  for (int64_t plane = 0; plane < planes; ++plane) {
    const double* from = &old.numbers[plane * size * size];
    const auto at = [&](int64_t offset) {
      return offset < 0 ? from[-offset * size] : from[offset];
    };
    const auto step = [&](int64_t end) {
      const double inner = at(end < 0 ? end + 1 : end - 1);
      return at(end) == inner ? 0 : at(end) - inner;
    };
    for (int64_t i = 0; i < size * size; ++i) {
      if (from[i] != at(i % size - i / size)) return {};
    }
    for (const int64_t side : {-1, 1}) {
      if (!old.IsNear(step(side * (size - 1)), step(side * (size - 2))))
        return {};
    }
    for (int64_t i = 0; i < count * count; ++i) {
      const int64_t offset = i % count - i / count;
      const int64_t end = std::clamp(offset, 1 - size, size - 1);
      result.numbers.push_back(
          offset == end ? at(end)
                        : at(end) + step(end) * static_cast<double>(
                                                    std::abs(offset - end)));
    }
  }
  return result;
}

std::optional<Array> Fit(const Array& old, const Sizes& shape, Convention way) {
  if (old.numbers.empty() || std::ranges::min(shape) < 1) return {};
  std::optional<Array> result = old;
  for (int axis = 0; result && axis < shape.size(); ++axis) {
    if (shape[axis] != old.shape[axis])
      result = Extend(*result, axis, shape[axis], way);
  }
  return result || way != kContinue ? result : ExtendDiagonals(old, shape);
}

// Any array goes on evenly along an axis of 1, which proves nothing of weights.
bool AreWeightsRepeated(const Step& step, const Array& old,
                        const Sizes& sizes) {
  const auto stays = [](int64_t before, int64_t now) {
    return before != 1 || now == 1;
  };
  return step.traits().role == ResizeTraits::Role::kProduct &&
         !std::ranges::equal(old.shape, sizes, stays);
}

// `old` and `sizes` have an axis for each factor of those of `shape`.
void Offer(Step& step, int input, const Shape& shape, const Array& old,
           const Sizes& sizes, const std::vector<Convention>& ways,
           const Blame& blame, const std::string& message) {
  const bool is_fixed = step.axes().In(Terms::kOpen, shape).is_constant();
  std::string remedy = is_fixed ? "" : "with integers for the sizes, ";
  for (const Convention way : ways) {
    // What can be computed from the size is no reason to reject a rival.
    if (AreWeightsRepeated(step, old, sizes)) break;
    const std::optional<Array> fitted = Fit(old, sizes, way);
    if (fitted && way == kContinue && step.work().challenged &&
        old.numbers.size() > 3)
      return step.Rename(input, shape);
    if (!fitted) continue;
    if (const Answer* answer =
            step.AnswerFor(kDataTopic, Answer::kEveryAxis, NameOf(way));
        is_fixed && answer != nullptr) {
      step.work().used_answers.insert(answer);
      return step.Replace(input, shape, fitted->numbers, {way});
    }
    absl::StrAppend(&remedy, "--set ", kDataTopic, "=", NameOf(way), " (",
                    MeaningOf(way), "), or ");
  }
  step.Object(blame, message,
              absl::StrCat(remedy, step.SetFlag({input}, "@FILE.npy"), " with ",
                           step.axes().Show(shape), "; else ", kConvertAgain),
              shape.dims());
  step.Rename(input, shape);
}

}  // namespace

void FitData(Step& step, int input, const Shape& shape, const Blame& blame) {
  const Axes& axes = step.axes();
  const Shape old = step.OldIn(input);
  const std::string message = absl::StrCat(
      "input ", input, " is a constant ", axes.Show(old),
      " with data for each place, and would have to be ", axes.Show(shape));
  const Constant* constant = step.ConstantOf(input);
  if (constant == nullptr) return step.Object(blame, message, kConvertAgain);
  // A converter folds whatever the source computes from sizes alone.
  if (step.work().IsRivalFree() &&
      step.traits().role != ResizeTraits::Role::kProduct)
    return step.Rename(input, shape);
  Sizes before;
  Sizes after;
  for (int axis = 0; axis < old.size(); ++axis) {
    for (const Factor& factor :
         axes.FactorsOf(shape[axis], old[axis]).value_or(Factors())) {
      const Dim size = axes.In(Terms::kOpen, factor.size);
      before.push_back(factor.before);
      after.push_back(size.is_constant() ? size.value() : factor.before + 1);
    }
  }
  Array array = Read(*constant, before);
  if (CheckedProduct(before) != std::ssize(array.numbers))
    array.numbers.clear();
  Offer(step, input, shape, array, after, {kContinue, kSpread, kCut}, blame,
        message);
}

void FitIndices(Step& step, int axis) {
  const Axes& axes = step.axes();
  const int input = step.traits().begins.input;
  const std::string message =
      absl::StrCat("its input goes ", step.Transition(step.traits().data),
                   ", but its indices were made for the old size");
  const Constant* constant = step.ConstantOf(input);
  Shape shape = step.OldIn(input);
  const Array old =
      constant == nullptr ? Array() : Read(*constant, ToSizes(shape));
  // Frames go on along the axis that takes the indices furthest.
  int frames = 0;
  int64_t hop = 0;
  for (int i = 0; i < old.shape.size() && !old.numbers.empty(); ++i) {
    if (old.shape[i] < 2) continue;
    const auto rise =
        static_cast<int64_t>(old.numbers[old.Stride(i)] - old.numbers[0]);
    if (rise * (old.shape[i] - 1) <= hop * (old.shape[frames] - 1)) continue;
    frames = i;
    hop = rise;
  }
  if (hop == 0 || !step.OldData()[axis].is_constant()) {
    return step.Object(
        {}, message,
        absl::StrCat("give them with ", step.SetFlag({input}, "@FILE.npy"),
                     "; else ", kConvertAgain));
  }
  const auto last = static_cast<int64_t>(std::ranges::max(old.numbers));
  const auto spare = [&](Dim size) { return FloorDiv(size - 1 - last, hop); };
  const Dim count = shape[frames] + spare(axes.Lifted(step.Data()[axis])) -
                    spare(step.OldData()[axis]);
  shape.Set(frames, step.axes().Derive(old.shape[frames], count,
                                       axes.BlameOf({step.Data()[axis]})));
  Sizes sizes = ToSizes(axes.In(Terms::kOpen, shape));
  if (axes.IsOpen(count)) sizes[frames] = old.shape[frames] + 1;
  // Indices are no weights, and so no reason to read another node otherwise.
  Offer(step, input, shape, old, sizes, {kContinue}, {}, message);
}

}  // namespace tshape::resize
