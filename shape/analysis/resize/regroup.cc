#include "shape/analysis/resize/regroup.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/layouts.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/readings.h"
#include "shape/analysis/resize/request.h"
#include "shape/analysis/resize/step.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"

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
    // A factor that is 1 at both the old and the new sizes needs no place.
    std::erase_if(*factors, [&](const Factor& factor) {
      return factor.before == 1 &&
             step.axes().In(Terms::kOpen, factor.size) == 1;
    });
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
      const bool is_chosen =
          factor.blame.erase(Layout::kThisChoice) != 0 || factor.is_batch;
      if (is_chosen && !choice.empty()) factor.blame = choice;
    }
    shape.Append(axes.Make(std::move(factors)));
  }
  return shape;
}

// The sizes for one row of the batch. Wherever the batch goes, layouts that
// agree on them compute the same, unless they mix its rows.
Reading ToReading(const Layout& layout) {
  Reading reading = {layout.split, {}, layout.tier, true};
  for (const Factors& axis : layout.axes) {
    Dim size = 1;
    for (const Factor& factor : axis) size *= factor.is_batch ? 1 : factor.size;
    reading.values.Append(size);
  }
  return reading;
}

// Drops the layouts that differ from what the user gave or the model computes.
void KeepWanted(const Axes& axes, const Dims& written, const Setting* given,
                std::vector<Layout>& layouts) {
  std::erase_if(layouts, [&](const Layout& layout) {
    if (given != nullptr && given->values.size() != layout.axes.size())
      return true;
    for (int axis = 0; axis < layout.axes.size(); ++axis) {
      const Dim wanted = given != nullptr              ? given->values[axis]
                         : axes.Changes(written[axis]) ? written[axis]
                                                       : -1;
      if (wanted == -1) continue;
      const Dim size = Product(layout.axes[axis]);
      const Dim a = axes.In(Terms::kRequested, wanted);
      const Dim b = axes.In(Terms::kRequested, size);
      // Integers need no formula for their equality.
      if (a.is_constant() && b.is_constant()
              ? a != b
              : !axes.In(Terms::kRequested, Eq(wanted, size)).is_true()) {
        return true;
      }
    }
    return false;
  });
}

void MoveBatch(Step& step, const std::vector<Factors>& input,
               const Sizes& order) {
  Shape isolated;
  for (const Factors& axis : IsolateBatch(input))
    isolated.Append(step.axes().Make(axis));
  step.Reshape(Change::Kind::kReshape, 0, isolated);
  Shape transposed;
  for (const int64_t axis : order) transposed.Append(isolated[axis]);
  step.Reshape(Change::Kind::kTranspose, 0, transposed, ToDims(order));
}

// Beside sizes that only a run decides, no grouping can be worked out. Each
// axis that changes must then be in the target that the model computes.
void CheckComputed(Step& step, const Dims& written) {
  for (const Dim size : step.In(0)) {
    if (!step.axes().Changes(size) ||
        std::ranges::any_of(written,
                            [&](Dim part) { return Occurs(size, part); }) ||
        (size == step.In(0)[0] && written[0] == -1 &&
         step.axes().HasBatch(size))) {
      continue;
    }
    return step.Fail(
        step.axes().BlameOf({size}),
        absl::StrCat(
            "its input goes ", step.Transition(0),
            ", and it regroups a size that changes with one that is open"),
        "give the open sizes integers");
  }
}

// Likewise, a leading batch stays where the target has a leading 1.
bool KeepsLeadingBatch(Step& step, const Dims& written) {
  const Shape input = step.In(0);
  if (!step.axes().HasBatch(input[0]) || step.OldIn(0)[0] != 1 ||
      written[0] != 1 || step.axes().Changes(input.Slice(1).dims()) ||
      !step.OldOut().ranked())
    return false;
  step.SetResult(step.OldOut().Set(0, input[0]));
  step.Write(step.traits().sizes, Dims(written).Set(0, input[0]),
             {Convention::kBatch});
  return true;
}

// The plainest target for `result`, where a 0 stands for the input's size. It
// needs nodes to compute it only if two open sizes are left.
Dims WithCopies(const Step& step, Dims result) {
  const Axes& axes = step.axes();
  std::optional<int> wildcard;
  for (int axis = 0; axis < result.size(); ++axis) {
    if (!axes.IsOpen(result[axis])) continue;
    if (axes.Lifted(result[axis]) == axes.Lifted(step.In(0)[axis])) {
      result.Set(axis, 0);
    } else {
      wildcard = axis;
    }
  }
  return wildcard ? result.Set(*wildcard, -1) : result;
}

}  // namespace

void RepairAsReshape(Step& step) {
  const Shape result = step.OldOut().Set(0, *step.work().batch);
  const Factors* rows = step.axes().Find(step.In(0)[0]);
  if (rows == nullptr || !rows->front().is_batch)
    return step.FailOnBatch("index across the rows of the batch");
  step.SetResult(result);
  step.Record({{.kind = Change::Kind::kRegrouping,
                .place = step.PlaceOf(0),
                .before = ToSizes(step.OldOut()),
                .conventions = {Convention::kBatch}},
               result});
}

void RepairFlatten(Step& step) {
  const std::optional<std::vector<Factors>> input = InputFactors(step);
  if (step.In(0) == step.OldIn(0) || !input) return;
  const int64_t axis = step.Int(step.traits().axes);
  const int64_t columns = axis < 0 ? axis + std::ssize(*input) : axis;
  Factors merged[2];
  for (int i = 0; i < std::ssize(*input); ++i) {
    for (const Factor& factor : (*input)[i])
      merged[i < columns ? 0 : 1].push_back(factor);
  }
  step.SetResult({step.axes().Make(merged[0]), step.axes().Make(merged[1])});
}

void RepairReshape(Step& step) {
  const Operand& operand = step.traits().sizes;
  Axes& axes = step.axes();
  if (step.In(0) == step.OldIn(0)) return;
  const std::optional<std::vector<Factors>> input = InputFactors(step);
  const Shape old_target = step.OldOut();
  const Dims literal = step.Read(operand);
  const bool can_copy = step.traits().keeps_zeros.exists() &&
                        std::ranges::count(old_target, 0) == 0;
  Dims written = literal;
  for (int axis = 0; axis < literal.size() && can_copy; ++axis) {
    if (literal[axis] == 0) written.Set(axis, step.In(0)[axis]);
  }
  if (!input || !old_target.is_constant()) {
    if (!KeepsLeadingBatch(step, written)) CheckComputed(step, written);
    return;
  }

  std::optional<int> wildcard;
  if (const Dim* place = std::ranges::find(written, -1); place != written.end())
    wildcard = place - written.begin();
  const Setting* given = step.Given(step.PlaceOf(operand.input));
  if (given == nullptr) given = step.Given(step.PlaceOf(operand.options[0]));
  std::vector<Layout> layouts =
      ListLayouts(*input, ToSizes(old_target), wildcard);
  KeepWanted(axes, written, given, layouts);
  const auto misfit = [&] {
    return absl::StrCat("its input goes ", step.Transition(0),
                        ", which does not fit the grouping of ",
                        axes.Show(old_target));
  };
  if (layouts.empty()) {
    if (given != nullptr) return;
    return step.Fail(
        axes.BlameOf(step.In(0).dims()), misfit(),
        absl::StrCat("give the target with ", step.SetFlag(operand)));
  }
  Hole hole = {Topic::kReshape, Hole::kNoAxis, axes.Show(old_target)};
  for (const Layout& layout : layouts)
    hole.readings.push_back(ToReading(layout));
  const std::optional<Taken> taken =
      step.Choose(std::move(hole), Premises(step));
  if (!taken) return;
  Layout& layout = layouts[taken->number];
  step.Require(layout.divides, taken->blame, misfit);
  step.work().windows.insert(layout.windows.begin(), layout.windows.end());
  if (layout.split != Convention::kInPlace)
    layout.conventions.insert(layout.split);

  if (!layout.order.empty()) MoveBatch(step, *input, layout.order);
  const Shape result =
      ToShape(axes, layout, layouts.size() > 1 ? taken->blame : Blame());
  step.SetResult(result);
  if (!axes.Changes(result.dims())) return;
  // A -1 saves most where the size stays open.
  for (int axis = 0; axis < result.size(); ++axis) {
    if (axes.IsOpen(result[axis]) &&
        !(wildcard && axes.IsOpen(result[*wildcard])))
      wildcard = axis;
  }
  Dims target = result;
  for (int axis = 0; axis < result.size(); ++axis) {
    if (axes.Changes(written[axis])) target.Set(axis, written[axis]);
  }
  if (wildcard && !axes.Changes(written.dims())) target.Set(*wildcard, -1);
  for (int axis = 0; axis < result.size(); ++axis) {
    if (written[axis] == -1 && axes.Changes(written.dims()))
      target.Set(axis, -1);
  }
  if (!can_copy) return step.Write(operand, target, layout.conventions);
  for (int axis = 0; axis < result.size(); ++axis) {
    if (literal[axis] == 0 &&
        axes.Lifted(result[axis]) == axes.Lifted(step.In(0)[axis]))
      target.Set(axis, 0);
  }
  step.Write(operand, target, layout.conventions,
             axes.In(Terms::kOpen, result).is_constant()
                 ? target
                 : WithCopies(step, result));
}

void RepairRows(Step& step) {
  const int weights = step.traits().weights;
  if (step.In(0) == step.OldIn(0) && step.In(weights) == step.OldIn(weights))
    return;
  Axes& axes = step.axes();
  const Dim old_depth = step.OldIn(weights)[1];
  const Dim depth = step.In(weights)[1];
  const Shape old_result = step.OldOut();
  const bool keeps_axes = step.Int(step.traits().keeps_axes) != 0;
  // A converter writes a product of two computed matrices so, too.
  if (axes.BatchAxis(step.In(weights).dims()))
    return step.FailOnBatch("mix the rows of the batch");
  const auto fit = [&](Dim row, const Blame& blame) {
    const auto message = [&] {
      return absl::StrCat("its input goes ", step.Transition(0),
                          ", which makes rows of ", axes.Show({row}),
                          ", but its weights take rows of ",
                          axes.Show({depth}));
    };
    if (depth != old_depth)
      return step.Require(axes.Same(row, depth), blame | axes.BlameOf({depth}),
                          message);
    if (!axes.Changes(row)) return;
    const TensorId source = step.survey().SourceOf(step.TensorAt(weights));
    const bool can_be_given =
        step.ConstantOf(weights) != nullptr &&
        step.function().tensors[source].scaled_axis == Tensor::kNoAxis;
    step.Object(
        blame, message(),
        can_be_given
            ? absl::StrCat(step.SetFlag({weights}, "@FILE.npy"), " with ",
                           axes.Show(step.In(weights).Set(1, row)), "; else ",
                           kConvertAgain)
            : kConvertAgain);
  };
  if (keeps_axes || step.OldIn(0)[-1] == old_depth) {
    const Dim last = step.In(0)[-1];
    fit(last, axes.BlameOf({last}));
    step.Rename(0, step.In(0).Set(-1, depth));
    if (keeps_axes) return;
  }
  const std::optional<std::vector<Factors>> input = InputFactors(step);
  if (!old_result.is_constant() || !old_depth.is_constant() || !input) {
    if (step.OldIn(0)[-1] != old_depth) CheckComputed(step, {-1});
    return;
  }
  const std::vector<Layout> layouts =
      ListLayouts(*input, {old_result[0].value(), old_depth.value()}, {});
  const auto has_rows = [&](const Layout& layout) {
    return layout.order.empty() &&
           Product(layout.axes[1]) == axes.Lifted(depth);
  };
  const auto found = std::ranges::find_if(layouts, has_rows);
  if (layouts.empty() ||
      (found == layouts.end() && !layouts[0].order.empty())) {
    return step.Fail(
        axes.BlameOf(step.In(0).dims()),
        absl::StrCat("its input goes ", step.Transition(0),
                     ", which is no list of rows of ", axes.Show({depth})),
        kConvertAgain);
  }
  const Shape rows =
      ToShape(axes, found == layouts.end() ? layouts[0] : *found, {});
  if (found == layouts.end()) fit(rows[1], axes.BlameOf(step.In(0).dims()));
  step.SetResult({rows[0], step.In(weights)[0]});
}

}  // namespace tshape::resize
