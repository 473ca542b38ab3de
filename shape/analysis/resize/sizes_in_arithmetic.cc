#include "shape/analysis/resize/sizes_in_arithmetic.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <numbers>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/elements.h"
#include "shape/analysis/resize/fixed_values.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/readings.h"
#include "shape/analysis/resize/step.h"
#include "shape/analysis/resize/survey.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/element.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/print.h"

namespace tshape::resize {
namespace {

using Role = ResizeTraits::Role;
using enum Number::Function;

constexpr double kSinglePrecision = 1e-6;
constexpr double kQuantizedPrecision = 6e-3;
// No more than this is added to keep a division or a logarithm finite.
constexpr double kEpsilon = 1.1e-2;

// A function of (a*n + b) / (c*n + d), or of its negative.
struct Form {
  Number At(Dim n, double sign = 1) const {
    return {sign * factor, function, n * a + b, n * c + d};
  }

  absl::string_view text;
  int a, b, c, d;
  Number::Function function = kItself;
  double factor = 1;
};

// The first two are a mean's.
constexpr Form kForms[] = {
    {"1/n", 0, 1, 1, 0},
    {"n", 1, 0, 0, 1},
    {"n - 1", 1, -1, 0, 1},
    {"1/(n - 1)", 0, 1, 1, -1},
    {"2/n", 0, 2, 1, 0},
    {"2/(n - 1)", 0, 2, 1, -1},
    {"n/2", 1, 0, 0, 2},
    {"(n - 1)/2", 1, -1, 0, 2},
    {"n/(n - 1)", 1, 0, 1, -1},
    {"(n - 1)/n", 1, -1, 1, 0},
    {"1/(2*n)", 0, 1, 2, 0},
    {"1/(n + 1)", 0, 1, 1, 1},
    {"sqrt(n)", 1, 0, 0, 1, kRoot},
    {"1/sqrt(n)", 0, 1, 1, 0, kRoot},
    {"sqrt(2/n)", 0, 2, 1, 0, kRoot},
    {"sqrt(n/(n - 1))", 1, 0, 1, -1, kRoot},
    {"1/sqrt(n - 1)", 0, 1, 1, -1, kRoot},
    {"log(n)", 1, 0, 0, 1, kLog},
    {"pi/n", 0, 1, 1, 0, kItself, std::numbers::pi},
    {"2*pi/n", 0, 2, 1, 0, kItself, std::numbers::pi},
};

// Models have these for many other reasons than a size.
constexpr double kCommonplace[] = {0,
                                   1,
                                   2,
                                   3,
                                   6,
                                   10,
                                   0.5,
                                   1.0 / 6,
                                   0.1,
                                   0.2,
                                   std::numbers::sqrt2,
                                   1 / std::numbers::sqrt2};
// These scale pixels; the second list only before any weights.
constexpr double kOfPixels[] = {255, 127.5, 1 / 255., 1 / 127.5};
constexpr double kOfInputPixels[] = {256, 128, 127, 1 / 256., 1 / 128.};

constexpr double kStrides[] = {4, 8, 16, 32, 64};

struct Match {
  Number number;
  // Lifted.
  Dim n;
  std::string text;
  // The plainer forms come first.
  int64_t order;
  bool is_mean = false;
};

void AddEvenIfBatch(const Axes& axes, Dim size, std::vector<Dim>& sizes) {
  const Dim lifted = axes.Lifted(size);
  const Dim old = axes.Old(size);
  if (lifted.is_formula() && old.is_constant() && old.value() > 1 &&
      std::ranges::count(sizes, lifted) == 0) {
    sizes.push_back(lifted);
  }
}

void Add(const Axes& axes, Dim size, std::vector<Dim>& sizes) {
  if (!axes.HasBatch(size)) AddEvenIfBatch(axes, size, sizes);
}

// The product of all of `along` first; then of its runs, and their factors.
void AddCounts(const Axes& axes, const Shape& shape,
               absl::Span<const int> along, std::vector<Dim>& counts) {
  Shape sizes;
  for (const int axis : along.subspan(0, limits::kResizeCountedAxes)) {
    if (!axes.HasBatch(shape[axis])) sizes.Append(shape[axis]);
  }
  if (std::ranges::none_of(sizes, [&](Dim size) { return axes.Varies(size); }))
    return;
  for (int length = sizes.size(); length > 0; --length) {
    for (int begin = 0; begin + length <= sizes.size(); ++begin)
      Add(axes, sizes.Slice(begin, begin + length).NumElements(), counts);
  }
  Add(axes, shape.Slice(1).NumElements(), counts);
  for (const Dim size : sizes) {
    for (const Factor& factor :
         axes.FactorsOf(size, axes.Old(size)).value_or(Factors()))
      Add(axes, factor.size, counts);
  }
}

// The axes of input 0 along which the node adds up or compares.
std::vector<int> SummedAxes(const Step& step) {
  const ResizeTraits& traits = step.traits();
  const int last = step.Data().size() - 1;
  if (traits.role == Role::kProduct)
    return {last - (step.Int(traits.transposes) != 0)};
  if (traits.role == Role::kRows) return {last};
  if (traits.role >= Role::kReduce) return step.ActiveAxes();
  if (traits.role != Role::kPool ||
      step.OldOut().NumElements() == step.OldData().NumElements())
    return {};
  std::vector<int> inner(std::max(last - 1, 0));
  std::iota(inner.begin(), inner.end(), traits.first_inner_axis());
  return inner;
}

// The numbers of items that the node adds up or compares. The batch is one only
// where its rows are summed, as in a covariance.
void AddSummedCounts(const Step& step, const std::vector<int>& summed,
                     std::vector<Dim>& counts) {
  const Axes& axes = step.axes();
  AddCounts(axes, step.Data(), summed, counts);
  for (const int axis :
       absl::MakeConstSpan(summed).subspan(0, limits::kResizeCountedAxes)) {
    if (axes.HasBatch(step.Data()[axis]))
      AddEvenIfBatch(axes, step.Data()[axis], counts);
  }
}

// Whether the node is a product that has its factor in an option, as Gemm and a
// fused attention do.
bool ScalesItsProduct(const ResizeTraits& traits) {
  return traits.companions != 0 && !traits.numbers[0].empty();
}

// The sizes that a constant beside `other` may have been computed from.
std::vector<Dim> SizesAround(const Step& step, int other) {
  const Axes& axes = step.axes();
  std::vector<Dim> sizes = step.TrackOf(step.TensorAt(other)).counts;
  if (ScalesItsProduct(step.traits()))
    AddSummedCounts(step, SummedAxes(step), sizes);
  std::vector<int> inner;
  // A leading axis of rows is the batch, even if that was not 1.
  const bool puts_steps_first = step.work().puts_steps_first;
  const bool has_rows =
      step.In(other).size() > 2 ||
      std::ranges::any_of(axes.variables(), [&](const Variable& variable) {
        return variable.axis == 0 && step.In(other).size() > 1 &&
               variable.symbol == axes.Lifted(step.In(other)[0]);
      });
  for (int axis = has_rows; axis < step.In(other).size(); ++axis)
    inner.push_back(axis);
  AddCounts(axes, step.In(other), inner, sizes);
  for (const Variable& variable : absl::MakeConstSpan(axes.variables())
                                      .subspan(0, limits::kResizeCounts)) {
    if (variable.axis > 0 || puts_steps_first)
      Add(axes, variable.symbol, sizes);
  }
  return sizes;
}

// Whether `value` is the root of a fixed width, by which attention and
// embeddings are scaled.
bool ScalesByWidth(const Step& step, int other, double value) {
  const double square =
      std::abs(value) < 1 ? 1 / (value * value) : value * value;
  const int64_t width = std::llrint(std::min(square, 1e9));
  if (std::abs(square / static_cast<double>(width) - 1) > 4e-3) return false;
  const Survey& survey = step.survey();
  std::vector<const Node*> neighbours = survey.UsersOfResult(step.node());
  std::vector<TensorId> tensors = {step.TensorAt(other)};
  for (int i = 0; i < 4 && i < tensors.size(); ++i) {
    const Node* producer = survey.ProducerOf(tensors[i]);
    if (producer == nullptr) break;
    if (i == 0) neighbours.push_back(producer);
    tensors.push_back(At(producer->inputs, 0));
  }
  const bool is_attention =
      ScalesItsProduct(step.traits()) ||
      std::ranges::any_of(neighbours, [&](const Node* node) {
        const Role role = survey.TraitsOf(*node).role;
        return role == Role::kProduct || role == Role::kSoftmax ||
               role == Role::kLookup;
      });
  return is_attention && std::ranges::any_of(tensors, [&](TensorId tensor) {
           const Shape shape = step.TrackOf(tensor).value.shape();
           return std::ranges::any_of(shape, [&](Dim size) {
             return Mod(size, width) == 0 && size.is_constant();
           });
         });
}

std::vector<Match> FindMatches(const Step& step, int other, double value,
                               double tolerance) {
  const Axes& axes = step.axes();
  const auto is_near = [&](double number) {
    return std::abs(std::abs(value) - number) <= tolerance * number;
  };
  const Shape shape = step.OldIn(other);
  const bool is_image =
      shape.rank() >= 3 && (shape[-1] == 1 || shape[-1] == 3 || shape[1] == 3);
  const bool is_commonplace = std::ranges::any_of(kCommonplace, is_near);
  const bool is_explained =
      (is_image && (std::ranges::any_of(kOfPixels, is_near) ||
                    (!step.TrackOf(step.TensorAt(other)).follows_weights &&
                     std::ranges::any_of(kOfInputPixels, is_near)))) ||
      ScalesByWidth(step, other, value);
  const std::vector<Dim>& counts = step.TrackOf(step.TensorAt(other)).counts;
  const Node* producer = step.survey().ProducerOf(step.TensorAt(other));
  const Role role = producer == nullptr
                        ? Role::kPlain
                        : step.survey().TraitsOf(*producer).role;
  const double sign = value < 0 ? -1 : 1;
  std::vector<Match> matches;
  for (const Dim n : SizesAround(step, other)) {
    const bool is_count = std::ranges::count(counts, n) != 0;
    // Attention's 0.125 is commonplace, and still comes from a depth of 64.
    const bool is_depth = ScalesItsProduct(step.traits())
                              ? n == axes.Lifted(step.In(other)[-1])
                              : is_count && role == Role::kProduct;
    const bool is_telling =
        is_commonplace ? is_depth && !is_explained : is_count || !is_explained;
    for (const Form& form :
         absl::MakeConstSpan(kForms).first(is_telling ? std::size(kForms)
                                           : is_count ? 2
                                                      : 0)) {
      if (!is_near(ValueOf(form.At(axes.Old(n))))) continue;
      matches.push_back({form.At(n, sign), n, std::string(form.text),
                         &form - kForms,
                         is_count && role == Role::kSum && &form < kForms + 2 &&
                             step.traits().role == Role::kScale &&
                             step.OldIn(other).NumElements() * axes.Old(n) ==
                                 step.survey()
                                     .ValueOf(At(producer->inputs, 0))
                                     .shape()
                                     .NumElements()});
      break;
    }
    // A length that is divided by the size, such as an anchor's, is whole when
    // it is multiplied again. So are short fractions, which prove nothing.
    const int64_t old = axes.Old(n).value();
    const int64_t whole =
        std::llrint(std::min(std::abs(value), 4.) * static_cast<double>(old));
    if (is_telling && (matches.empty() || matches.back().n != n) &&
        tolerance <= kSinglePrecision && old <= 8192 && whole < 2 * old &&
        is_near(static_cast<double>(whole) / static_cast<double>(old)) &&
        1000 * whole % old != 0 && old / std::gcd(old, whole) > 8) {
      matches.push_back({{sign, kItself, whole, n},
                         n,
                         absl::StrCat(whole, "/n"),
                         std::ssize(kForms) + old});
    }
    // A share of the size, such as the largest disparity.
    const int64_t twentieths = std::llrint(
        std::min(std::abs(value) / static_cast<double>(old), 1.) * 20);
    if (is_telling && (matches.empty() || matches.back().n != n) &&
        std::abs(value) > 8 && twentieths < 20 &&
        !std::has_single_bit(static_cast<uint64_t>(std::abs(value))) &&
        is_near(static_cast<double>(old * twentieths) / 20)) {
      matches.push_back(
          {{sign, kItself, n * twentieths, 20},
           n,
           absl::StrCat(static_cast<double>(twentieths) / 20, "*n"),
           std::ssize(kForms) + old});
    }
  }
  std::ranges::stable_sort(matches, {}, &Match::order);
  return matches;
}

Reading ToReading(const Axes& axes, const Match& match, Convention convention) {
  return {.convention = convention,
          .values = {match.n - axes.Old(match.n)},
          .note = absl::StrCat(
              match.number.factor < 0 ? "minus " : "", match.text,
              " for n = ", ToString(axes.In(Terms::kRequested, match.n)),
              ", not ", axes.Old(match.n).value())};
}

void RepairNumber(Step& step, int input, int other, const Constant& constant) {
  const Axes& axes = step.axes();
  const bool is_one = IsOneNumber(constant);
  const Dim count = is_one ? 1 : step.OldIn(input).NumElements();
  if (!count.is_constant() || count.value() > limits::kResizeVector) return;
  // What lies along an axis that varies is data.
  for (int axis = -step.OldIn(input).size(); axis < 0 && !is_one; ++axis) {
    if (step.OldIn(input)[axis] != 1 && axes.Varies(step.In(other)[axis]))
      return;
  }
  const double tolerance = constant.dtype == DataType::kFloat16 ? 1e-3
                           : constant.scale != 0 && !is_one
                               ? kQuantizedPrecision
                               : kSinglePrecision;
  const std::vector<double> values = NumbersOf(constant, count.value());
  std::vector<Match> matches;
  const auto requested = [&](const Match& match) {
    Number number = match.number;
    number.numerator = axes.In(Terms::kOpen, number.numerator);
    number.denominator = axes.In(Terms::kOpen, number.denominator);
    return Dims{number.numerator, number.denominator}.is_constant()
               ? ValueOf(number)
               : std::nan("");
  };
  for (const double value : values) {
    if (value == 0 || std::abs(value) == 1 || !std::isfinite(value)) continue;
    const std::vector<Match> found = FindMatches(step, other, value, tolerance);
    // A list may mix sizes with round numbers, but not with learnt ones.
    if (found.empty() && value * 16 != std::rint(value * 16)) return;
    for (const Match& match : found) {
      const bool is_new =
          is_one ? std::ranges::none_of(
                       matches,
                       [&](const Match& known) {
                         return std::abs(requested(known) / requested(match) -
                                         1) < kSinglePrecision;
                       })
                 : matches.empty() &&
                       axes.In(Terms::kOpen, match.n) != axes.Old(match.n);
      if (is_new) matches.push_back(match);
    }
  }
  if (matches.empty()) return;
  const bool is_mean = is_one && matches[0].is_mean;
  Hole hole = {Topic::kNumber, Hole::kNoAxis,
               is_one ? absl::StrCat(values[0]) : "a list"};
  if (is_mean) matches.resize(1);
  if (!is_mean)
    hole.readings.push_back(
        {.convention = Convention::kConstant, .values = {0}, .note = hole.was});
  for (const Match& match : matches) {
    hole.readings.push_back(ToReading(axes, match,
                                      is_mean  ? Convention::kMean
                                      : is_one ? Convention::kSized
                                               : Convention::kLost));
  }
  // A stride is as likely as a size that happens to equal it.
  const std::vector<Dim>& counts = step.TrackOf(step.TensorAt(other)).counts;
  const bool leads = is_one && !is_mean &&
                     (std::ranges::count(counts, matches[0].n) != 0 ||
                      std::ranges::count(kStrides, std::abs(values[0])) == 0);
  if (leads)
    std::rotate(hole.readings.begin(), hole.readings.begin() + 1,
                hole.readings.end());
  const std::optional<Taken> taken = step.Choose(std::move(hole), {});
  if (!taken || taken->convention == Convention::kConstant) return;
  const Match& match = matches[taken->number - (is_mean || leads ? 0 : 1)];
  step.Record({{.kind = Change::Kind::kCount,
                .place = step.PlaceOf(input),
                .before = {axes.Old(match.n).value()},
                .conventions = {taken->convention}},
               {match.n},
               step.OldIn(input),
               match.number});
}

// For a number that cannot be written anew.
void DoubtNumber(Step& step, int other, double value, double tolerance) {
  if (value == 0 || std::abs(value) == 1 || !std::isfinite(value)) return;
  const std::vector<Match> matches = FindMatches(step, other, value, tolerance);
  if (matches.empty()) return;
  const Reading sized = ToReading(step.axes(), matches[0], Convention::kLost);
  step.Choose(Unwritable(Topic::kNumber, Hole::kNoAxis, absl::StrCat(value),
                         sized.values[0], sized.note),
              {});
}

// For an input whose scale and zero point are the next two.
void DoubtQuantized(Step& step, int input, int other) {
  const Constant* integers = step.ConstantOf(input);
  if (integers == nullptr || !IsOneNumber(*integers)) return;
  const Constant number = Dequantized(
      *integers, step.ConstantOf(input + 1), step.ConstantOf(input + 2),
      step.TensorAt(input + 2) != kOmittedTensor);
  for (const double value : NumbersOf(number, 1))
    DoubtNumber(step, other, value, kQuantizedPrecision);
}

// The magnitude of the first input that is one constant number.
std::optional<double> NumberIn(const Survey& survey, const Node& node) {
  for (const TensorId input : node.inputs) {
    const Constant* constant = survey.ConstantOf(input);
    if (constant == nullptr || !IsOneNumber(*constant)) continue;
    for (const double number : NumbersOf(*constant, 1)) return std::abs(number);
  }
  return std::nullopt;
}

// Whether RepairNumbers() will take `factor` for a function of `count`.
bool IsMadeFrom(double factor, int64_t count) {
  const auto is_near = [&](double number) {
    return std::abs(factor / number - 1) < kSinglePrecision;
  };
  return std::ranges::any_of(
      absl::MakeConstSpan(kForms).first(
          std::ranges::any_of(kCommonplace, is_near) ? 2 : std::size(kForms)),
      [&](const Form& form) { return is_near(ValueOf(form.At(count))); });
}

// Whether the tensor is, or is next made, one of few bits with a fixed range.
bool IsQuantized(const Survey& survey, TensorId tensor) {
  const auto is_narrow = [&](TensorId id) {
    const DataType dtype = survey.ValueOf(id).dtype;
    return IsInteger(dtype) && BitWidth(dtype) <= 16;
  };
  return is_narrow(tensor) ||
         std::ranges::any_of(
             survey.UsersOf(tensor).subspan(0, 4), [&](NodeId id) {
               const Node& user = survey.function().nodes[id];
               return survey.TraitsOf(user).scale != Operand::kNoInput &&
                      is_narrow(At(user.outputs, 0));
             });
}

// Whether a converter could have folded a factor into the node.
bool MayHideFactor(const Survey& survey, const Node& node) {
  const ResizeTraits& traits = survey.TraitsOf(node);
  return traits.pinned_axes > 0 ||
         ((traits.role == Role::kScale || traits.role == Role::kProduct ||
           traits.role == Role::kRows) &&
          std::ranges::any_of(node.inputs, [&](TensorId input) {
            // A region sees what it is passed only as a value.
            return survey.ConstantOf(input) != nullptr ||
                   survey.ValueOf(input).constant != nullptr;
          }));
}

}  // namespace

double ValueOf(const Number& number) {
  const double ratio = static_cast<double>(number.numerator.value()) /
                       static_cast<double>(number.denominator.value());
  return number.factor * (number.function == kRoot  ? std::sqrt(ratio)
                          : number.function == kLog ? std::log(ratio)
                                                    : ratio);
}

void RepairNumbers(Step& step) {
  int other = 0;
  while (step.ConstantOf(other) != nullptr) ++other;
  for (int input = 0; input < step.input_count() && other < step.input_count();
       ++input) {
    const Constant* constant = step.ConstantOf(input);
    if (constant != nullptr && input != step.traits().pads.input &&
        input != step.traits().axes.input &&
        step.Given(step.PlaceOf(input)) == nullptr &&
        // A loop's counters have a convention of their own.
        (step.scope().indexed == nullptr ||
         IsFloat(step.OldInput(input).dtype))) {
      RepairNumber(step, input, other, *constant);
    }
  }
}

void RepairOwnNumbers(Step& step) {
  const ResizeTraits& traits = step.traits();
  if (traits.scale != Operand::kNoInput && traits.number != Operand::kNoInput) {
    DoubtQuantized(step, traits.number, traits.data);
    DoubtQuantized(step, traits.data, traits.number);
  } else if (const Constant* constant = step.ConstantOf(traits.number);
             constant != nullptr &&
             step.Given(step.PlaceOf(traits.number)) == nullptr) {
    RepairNumber(step, traits.number,
                 traits.number == traits.data ? Operand::kNoInput : traits.data,
                 *constant);
  }
  for (const absl::string_view option : traits.numbers) {
    if (option.empty()) return;
    const Attribute* attribute = FindAttribute(step.node().attributes, option);
    for (const double value : ValuesOf<double>(attribute))
      DoubtNumber(step, traits.data, value, kSinglePrecision);
    for (const Constant& tensor : ValuesOf<Constant>(attribute)) {
      for (const double value : NumbersOf(tensor, 1))
        DoubtNumber(step, traits.data, value, kSinglePrecision);
    }
  }
}

void DoubtReturnedNumbers(Step& step, absl::Span<const Value> results) {
  for (const Value& result : results) {
    const Dims elements = step.ElementsOf(result);
    if (!IsFloat(result.dtype) || elements.size() != 1) continue;
    DoubtNumber(step, Operand::kNoInput, AsFloat(elements[0]).value_or(0),
                kSinglePrecision);
  }
}

void DoubtSum(Step& step) {
  const Axes& axes = step.axes();
  const Survey& survey = step.survey();
  Dim count = 1;
  Dim varying = 1;
  for (const int axis : SummedAxes(step)) {
    if (axes.HasBatch(step.Data()[axis])) continue;
    count *= step.Data()[axis];
    if (axes.Varies(step.Data()[axis]))
      varying *= axes.Lifted(step.Data()[axis]);
  }
  const Dim old = axes.Old(count);
  if (!axes.Changes(count) || !old.is_constant()) return;
  std::vector<const Node*> neighbours = survey.UsersOfResult(step.node());
  bool is_mean = false;
  // A log-likelihood adds a constant term once for each item.
  bool adds_terms = false;
  for (const Node* user : neighbours) {
    const Role role = survey.TraitsOf(*user).role;
    const double number = NumberIn(survey, *user).value_or(0);
    is_mean |= role == Role::kScale && IsMadeFrom(number, old.value());
    adds_terms |= (role == Role::kBroadcast || role == Role::kSubtract) &&
                  number > kEpsilon &&
                  std::ranges::count(kCommonplace, number) == 0;
  }
  for (const TensorId input : step.node().inputs) {
    if (step.TrackOf(input).weighted == varying) return;
    const Node* source = survey.ProducerOf(input);
    for (int i = 0; i < 8 && source != nullptr && survey.Regroups(*source); ++i)
      source = survey.ProducerOf(At(source->inputs, 0));
    if (source != nullptr) neighbours.push_back(source);
  }
  // The weights may be on the other side of a call or a choice.
  const std::vector<TensorId>& results = step.function().results;
  const bool leaves =
      step.scope().id != FunctionId{0} && step.scope().indexed == nullptr &&
      std::ranges::count(results, At(step.node().outputs, 0)) != 0;
  const bool has_weights = step.traits().role == Role::kSum &&
                           step.ConstantOf(step.traits().weights) != nullptr;
  if (leaves || has_weights ||
      IsQuantized(survey, At(step.node().outputs, 0)) || adds_terms ||
      (!is_mean && std::ranges::any_of(neighbours, [&](const Node* neighbour) {
        return MayHideFactor(survey, *neighbour);
      }))) {
    step.Choose(Hidden(Topic::kSum, Hole::kNoAxis, old, axes.Lifted(count)),
                {});
  }
}

Track TrackOfResult(const Step& step) {
  const ResizeTraits& traits = step.traits();
  const Axes& axes = step.axes();
  const bool has_weights =
      traits.pinned_axes > 0 || step.ConstantOf(traits.weights) != nullptr ||
      (traits.role == Role::kLookup && step.ConstantOf(traits.data) != nullptr);
  Track track = {.follows_weights = has_weights};
  if (has_weights) return track;
  const std::vector<int> summed = SummedAxes(step);
  AddSummedCounts(step, summed, track.counts);
  // Of three operands, one chooses: attention so puts zeros in place of NaNs.
  const bool keeps_weights =
      traits.role == Role::kScale ||
      (traits.role == Role::kBroadcast && step.input_count() == 3) ||
      step.survey().Regroups(step.node());
  for (const TensorId input : step.node().inputs) {
    const Track& from = step.TrackOf(input);
    track.follows_weights |= from.follows_weights;
    if (keeps_weights && from.weighted != 0) track.weighted = from.weighted;
    for (const Dim count : from.counts) {
      if (track.counts.size() < limits::kResizeCounts &&
          std::ranges::count(track.counts, count) == 0)
        track.counts.push_back(count);
    }
  }
  if (traits.role == Role::kSoftmax && !summed.empty())
    track.weighted = axes.Lifted(step.Data()[summed[0]]);
  return track;
}

}  // namespace tshape::resize
