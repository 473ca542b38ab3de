#include "shape/analysis/resize/regroup.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/layouts.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/search.h"
#include "shape/analysis/resize/step.h"
#include "shape/core/data_type.h"
#include "shape/graph/traits.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

std::optional<std::vector<Factors>> InputFactors(const Step& step) {
  const Shape input = step.In(0);
  const Shape old = step.OldIn(0);
  if (!old.is_constant() || input.rank() != old.rank()) return std::nullopt;
  std::vector<Factors> all;
  for (int axis = 0; axis < old.rank(); ++axis) {
    std::optional<Factors> factors =
        step.axes().FactorsOf(input[axis], old[axis]);
    if (!factors) return std::nullopt;
    all.push_back(*std::move(factors));
  }
  return all;
}

// What the list of layouts depends on. A leading batch can go anywhere, however
// it got there.
Blame Premises(const Step& step) {
  const Shape input = step.In(0);
  const bool leads = step.axes().HasBatch(input[0]) && step.OldIn(0)[0] == 1;
  return step.axes().BlameOf(input.Slice(leads ? 1 : 0).dims());
}

// `choice` is empty if the layout was the only one.
Shape ToShape(Axes& axes, Layout layout, const Blame& choice) {
  Shape shape;
  for (Factors& factors : layout.axes) {
    for (Factor& factor : factors) {
      if (factor.is_batch && !choice.empty()) factor.blame = choice;
      if (factor.blame.erase(Layout::kThisChoice) != 0)
        factor.blame = factor.blame | choice;
    }
    shape.Append(axes.Make(std::move(factors)));
  }
  return shape;
}

// The target as the node has it, from its input or else from its option.
Dims WrittenTarget(const Step& step, bool has_operand) {
  if (has_operand) return step.Elements(step.traits().sizes);
  Dims target;
  for (const int64_t size : IntegersOf(step.node(), step.traits().options[0]))
    target.Append(size);
  return target;
}

// Drops the layouts that differ from what the user gave or the model computes.
void KeepWanted(const Step& step, const Dims& written, const Sizes* given,
                std::vector<Layout>& layouts) {
  std::erase_if(layouts, [&](const Layout& layout) {
    if (given != nullptr && given->size() != layout.axes.size()) return true;
    for (int axis = 0; axis < layout.axes.size(); ++axis) {
      const Dim wanted = given != nullptr ? (*given)[axis]
                         : step.axes().Changes(written[axis])
                             ? step.axes().After(written[axis])
                             : -1;
      if (wanted != -1 && wanted != Product(layout.axes[axis], &Factor::after))
        return true;
    }
    return false;
  });
}

void MoveBatch(Step& step, const std::vector<Factors>& input,
               const Sizes& order) {
  Shape isolated;
  for (const Factors& axis : IsolateBatch(input))
    isolated.Append(step.axes().Make(axis));
  step.Reshape(Change::Kind::kReshape, 0, isolated,
               step.axes().After(isolated.dims()));
  Shape transposed;
  for (const int64_t axis : order) transposed.Append(isolated[axis]);
  step.Reshape(Change::Kind::kTranspose, 0, transposed, order);
}

}  // namespace

void RepairReshape(Step& step) {
  const Traits& traits = step.traits();
  if (step.In(0) == step.OldIn(0)) return;
  const std::optional<std::vector<Factors>> input = InputFactors(step);
  const Shape old_target = step.OldOut();
  if (!input || !old_target.is_constant()) return;

  const Value& operand = step.OldInput(traits.sizes);
  const bool has_operand =
      operand.dtype == DataType::kInt32 && operand.rank == 1;
  Dims written = WrittenTarget(step, has_operand);
  std::optional<int> wildcard;
  if (const Dim* place = std::ranges::find(written, -1); place != written.end())
    wildcard = place - written.begin();
  const Sizes* given =
      has_operand ? step.Given(traits.sizes) : step.Given(traits.options[0]);

  std::vector<Layout> layouts =
      ListLayouts(*input, ToSizes(old_target.dims()), wildcard);
  KeepWanted(step, written, given, layouts);
  if (layouts.empty()) {
    if (given != nullptr) return;
    return step.Fail(
        step.axes().BlameOf(step.In(0).dims()),
        absl::StrCat("its input goes ", step.Transition(0),
                     ", which does not fit the grouping of ",
                     Bracketed(ToSizes(old_target.dims()))),
        absl::StrCat("choose sizes that it divides, or give the target with ",
                     has_operand ? step.SetFlag(traits.sizes)
                                 : step.SetFlag(traits.options[0])));
  }
  std::vector<Option> options;
  options.reserve(layouts.size());
  for (const Layout& layout : layouts) options.push_back(layout.option);
  const auto choice = layouts.size() == 1
                          ? std::pair(size_t{0}, Blame())
                          : step.Choose(options, Premises(step));
  if (!choice) return;
  const Layout& layout = layouts[choice->first];

  if (!layout.order.empty()) MoveBatch(step, *input, layout.order);
  const Shape result = ToShape(step.axes(), layout, choice->second);
  step.SetResult(result);
  if (!step.axes().Changes(result.dims())) return;
  Dims target = result;
  if (wildcard) target.Set(*wildcard, -1);
  if (has_operand)
    return step.SetElements(traits.sizes, target, layout.conventions);
  step.SetOption(traits.options[0], step.axes().After(target.dims()),
                 layout.conventions);
}

void CheckRows(Step& step) {
  if (step.In(0) == step.OldIn(0)) return;
  Axes& axes = step.axes();
  const Dim depth = step.OldIn(1)[1];
  const Shape old_result = step.OldOut();
  const auto object = [&](Blame blame) {
    step.Object(std::move(blame),
                absl::StrCat("its input goes ", step.Transition(0),
                             ", but its weights take rows of ", depth.value()),
                std::string(kConvertAgain));
  };
  if (step.Int(0) != 0 || step.OldIn(0)[-1] == depth) {
    const Dim last = step.In(0)[-1];
    if (axes.Changes(last)) object(axes.BlameOf(last));
    step.Rename(0, step.In(0).Set(-1, step.OldIn(0)[-1]));
  }
  const std::optional<std::vector<Factors>> input = InputFactors(step);
  if (step.Int(0) != 0 || !input || !old_result.is_constant() ||
      !depth.is_constant()) {
    return;
  }
  // A grown 1 beside a leading 1 is no new row.
  for (const Layout& layout :
       ListLayouts(*input, {old_result[0].value(), depth.value()}, {})) {
    if (layout.order.empty() &&
        std::ranges::all_of(layout.axes[1], [](const Factor& factor) {
          return factor.before == factor.after;
        })) {
      return step.SetResult(ToShape(axes, layout, {}).Set(1, old_result[1]));
    }
  }
  object(axes.BlameOf(step.In(0).dims()));
  step.SetResult(old_result);
}

}  // namespace tshape::resize
