#include "shape/analysis/resize/counts.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/step.h"
#include "shape/core/data_type.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"
#include "shape/graph/traits.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

using Role = Traits::Role;

// Half precision rounds by less.
constexpr double kTolerance = 1e-3;
// Single precision rounds by less, and 1/(n-1) differs by more.
constexpr double kExactTolerance = 2e-7;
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

// Null for an input or a constant.
const Node* ProducerOf(const Step& step, TensorId tensor) {
  if (tensor == kOmittedTensor) return nullptr;
  const NodeId id = step.function().tensors[tensor].producer;
  return id == kNoNode ? nullptr : &step.function().nodes[id];
}

// Whether the node only gives input 0 another shape.
bool Regroups(const Step& step, const Node& node) {
  if (node.inputs.empty() || node.outputs.size() != 1) return false;
  const Shape from = step.OldValue(node.inputs[0]).shape();
  const Shape to = step.OldValue(node.outputs[0]).shape();
  const Traits& traits = step.TraitsOf(node);
  return traits.role == Role::kReshape ||
         (traits.role == Role::kPlain && !traits.has_weights && from != to &&
          from.NumElements() == to.NumElements());
}

// The nodes that take the result, in whatever shape.
std::vector<const Node*> UsersOfResult(const Step& step) {
  std::set<NodeId> ahead;
  const auto add_users = [&](NodeId id) {
    for (const TensorId output : step.function().nodes[id].outputs) {
      for (const NodeId user : step.UsersOf(output)) {
        if (user > id) ahead.insert(user);
      }
    }
  };
  add_users(step.id());
  std::vector<const Node*> users;
  // The set grows only past the node that is being visited.
  for (const NodeId id : ahead) {
    const Node& node = step.function().nodes[id];
    if (Regroups(step, node)) {
      add_users(id);
    } else {
      users.push_back(&node);
    }
  }
  return users;
}

bool IsOneNumber(const Constant& constant) {
  const size_t width = BitWidth(constant.dtype) / 8;
  const absl::string_view data = constant.data;
  return constant.encoding == Constant::Encoding::kLittleEndian &&
         data.size() >= width && data.starts_with(data.substr(width));
}

bool MultipliesByWeights(const Step& step, const Node& node) {
  const Traits& traits = step.TraitsOf(node);
  if (traits.has_weights || traits.role == Role::kRows) return true;
  if (traits.role != Role::kScale && traits.role != Role::kProduct)
    return false;
  return std::ranges::any_of(node.inputs, [&](TensorId input) {
    const Node* converter = ProducerOf(step, input);
    if (converter != nullptr && converter->inputs.size() == 1)
      input = converter->inputs[0];
    const Constant* constant = step.OldValue(input).constant;
    return constant != nullptr &&
           (traits.role == Role::kProduct || !IsOneNumber(*constant));
  });
}

// Whether an input of a binary node lies along an axis that changes.
bool MustStretch(const Step& step, int input) {
  const Shape shape = step.OldIn(input);
  for (int axis = -shape.size(); axis < 0; ++axis) {
    if (shape[axis] != 1 && step.axes().Changes(step.In(1 - input)[axis]))
      return true;
  }
  return false;
}

// Whether the node scales a sum by exactly its count, which is then renewed.
bool RepairMean(Step& step) {
  for (const int input : {0, 1}) {
    const Node* sum = ProducerOf(step, step.TensorAt(1 - input));
    const Constant* constant = step.OldInput(input).constant;
    double number = 0;
    if (sum == nullptr || step.TraitsOf(*sum).role != Role::kSum ||
        constant == nullptr || constant->dtype != DataType::kFloat32 ||
        ProducerOf(step, step.TensorAt(input)) != nullptr ||
        !IsOneNumber(*constant) || MustStretch(step, input) ||
        !constant->ReadFloats({&number, 1})) {
      continue;
    }
    const Dim before =
        FloorDiv(step.OldValue(sum->inputs[0]).shape().NumElements(),
                 step.OldIn(1 - input).NumElements());
    const Shape summed = step.scope().tracks[sum->inputs[0]].value.shape();
    const Dim after =
        FloorDiv(step.axes().After(summed.NumElements()),
                 step.axes().After(step.In(1 - input).NumElements()));
    if (!before.is_constant() || !after.is_constant() || before.value() < 2 ||
        after.value() < 1) {
      continue;
    }
    for (const int power : {-1, 1}) {
      if (std::abs(number / std::pow(before.value(), power) - 1) <
          kExactTolerance) {
        step.SetCount(input, before.value(), after.value(),
                      static_cast<float>(std::pow(after.value(), power)));
        return true;
      }
    }
  }
  return false;
}

// The count of a sum along changed axes that takes the node's result.
Sizes CountsAhead(const Step& step) {
  Sizes counts;
  for (const Node* user : UsersOfResult(step)) {
    if (step.TraitsOf(*user).role != Role::kSum || user->outputs.empty())
      continue;
    const Dim count =
        FloorDiv(step.OldOut().NumElements(),
                 step.OldValue(user->outputs[0]).shape().NumElements());
    if (!count.is_constant() || count.value() < 2) continue;
    const Dims listed =
        user->inputs.size() > 1 && user->inputs[0] == step.node().outputs[0]
            ? step.ElementsOf(step.OldValue(user->inputs[1]))
            : Dims::Unranked();
    for (const Value& input : step.inputs()) {
      for (int axis = -input.rank; axis < 0; ++axis) {
        const Dim size = input.shape()[axis];
        const bool is_summed =
            listed.is_constant()
                ? std::ranges::count(listed, axis) != 0 ||
                      std::ranges::count(listed, axis + step.OldOut().size()) !=
                          0
                : !step.axes().HasBatch(size);
        if (is_summed && step.axes().Before(size) != step.axes().After(size))
          counts.push_back(count.value());
      }
    }
  }
  return counts;
}

}  // namespace

void CheckSum(Step& step) {
  if (step.has_given() || CountsAlong(step, step.ActiveAxes()).empty()) return;
  const std::vector<const Node*> users = UsersOfResult(step);
  bool is_beside_weights = std::ranges::any_of(users, [&](const Node* user) {
    return MultipliesByWeights(step, *user);
  });
  if (std::ranges::none_of(users, [&](const Node* user) {
        return step.TraitsOf(*user).role == Role::kScale;
      })) {
    const Node* source = ProducerOf(step, step.TensorAt(0));
    while (source != nullptr && Regroups(step, *source))
      source = ProducerOf(step, source->inputs[0]);
    is_beside_weights |=
        source != nullptr && MultipliesByWeights(step, *source);
  }
  if (!is_beside_weights) return;
  step.Object(
      step.axes().BlameOf(step.In(0).dims()),
      absl::StrCat("its input goes ", step.Transition(0),
                   ", and it may be a mean whose old count was merged into the "
                   "weights beside it"),
      absl::StrCat("if it is a plain sum, say so with ",
                   step.SetFlag(step.At(1), ToSizes(step.Elements(1).dims())),
                   "; if not, ", kConvertAgain));
}

void RepairScale(Step& step) {
  if (RepairMean(step)) return;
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
  if (counts.empty() && !step.AnyInputChanges()) return;
  for (int input = 0; input < step.input_count(); ++input) {
    const std::optional<double> number = NumberIn(step, input);
    if (!number || step.Given(input) != nullptr) continue;
    for (const int64_t count : CountsAhead(step)) counts.push_back(count);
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
