#include "shape/analysis/resize/companions.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/borrowed_sizes.h"
#include "shape/analysis/resize/step.h"
#include "shape/core/data_type.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

// A rule may take a grid or a table of any size, although it was made for one.
void CheckConstant(Step& step, int input) {
  const Axes& axes = step.axes();
  // A vector of integers holds lengths or positions.
  const bool counts =
      step.OldIn(input).size() < 2 && IsInteger(step.OldInput(input).dtype);
  const Dims sizes = step.OldIn(input).size() > 1 ? step.In(input)
                     : counts                     ? step.ReadOld({input})
                                                  : Dims();
  for (const Dim size : step.Data()) {
    const Dim old = axes.Old(size);
    if (old == 1 || !axes.Changes(size) || std::ranges::count(sizes, old) == 0)
      continue;
    step.Object(
        axes.BlameOf({size}),
        absl::StrCat("its input goes ", step.Transition(step.traits().data),
                     ", but input ", input, " is a constant ",
                     axes.Show(step.OldIn(input))),
        kConvertAgain);
  }
}

// `known` has a symbol for each size so far.
Shape WithKnownSymbols(Step& step, Shape shape, std::vector<Dim>& known) {
  const Axes& axes = step.axes();
  for (int axis = 0; axis < shape.size(); ++axis) {
    const Dim size = shape[axis];
    if (!axes.Varies(size)) continue;
    const auto twin = std::ranges::find(
        known, axes.Lifted(size), [&](Dim one) { return axes.Lifted(one); });
    if (twin == known.end()) {
      known.push_back(size);
    } else if (axes.Same(*twin, size).is_true()) {
      shape.Set(axis, *twin);
    } else {
      step.FailOnBatch("mix the rows of the batch");
    }
  }
  return shape;
}

}  // namespace

void AlignCompanions(Step& step) {
  const ResizeTraits& traits = step.traits();
  if (traits.companions == 0 || !step.IsTouched()) return;
  const Axes& axes = step.axes();
  const bool leads_with_batch =
      traits.along == ResizeTraits::Along::kAllButFirst;
  std::vector<Dim> known;
  WithKnownSymbols(step, step.Data(), known);
  for (int input = 0; input < step.input_count(); ++input) {
    if (input == traits.data || !traits.IsCompanion(input) ||
        step.TensorAt(input) == kOmittedTensor)
      continue;
    if (step.ConstantOf(input) != nullptr && leads_with_batch) {
      CheckConstant(step, input);
      FollowWithConstant(step, input, /*may_be_fixed=*/false, [&](int axis) {
        return axis == 0 && step.OldIn(input).size() > 1 &&
               axes.HasBatch(step.Data()[0]);
      });
    }
    if (leads_with_batch &&
        axes.BatchAxis(step.In(input).dims()).value_or(0) != 0)
      step.FailOnBatch("mix the rows of the batch");
    step.Rename(input, WithKnownSymbols(step, step.In(input), known));
  }
}

}  // namespace tshape::resize
