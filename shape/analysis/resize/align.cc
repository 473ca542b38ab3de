#include "shape/analysis/resize/align.h"

#include <algorithm>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/axis_data.h"
#include "shape/analysis/resize/borrowed_sizes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/step.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

using Role = ResizeTraits::Role;

// Axes count from the last here: -1, -2, ...
class Aligner {
 public:
  explicit Aligner(Step& step)
      : step_(step),
        axes_(step.axes()),
        role_(step.traits().role),
        broadcasts_(role_ < Role::kJoin),
        count_(AlignedCount(step)) {
    for (int input = 0; input < count_; ++input) {
      old_.push_back(step.OldIn(input));
      rank_ = std::max(rank_, old_.back().rank());
    }
  }

  void Run() {
    const bool restores = step_.work().vocabulary.drops_reshapes;
    if (role_ == Role::kProduct && rank_ == 2) {
      if (restores) RestoreMatrixBatch();
      return AlignDepths();
    }
    if (broadcasts_ && restores) RestoreBatchAxis();
    if (role_ == Role::kProduct) AlignDepths();
    for (int input = 0; input < count_; ++input)
      shapes_.push_back(step_.In(input));
    fits_.resize(count_);
    const int end = role_ == Role::kProduct ? -2 : 0;
    for (int axis = -rank_; axis < end && step_.ok(); ++axis) {
      if (!IsJoined(axis)) Align(axis);
    }
    if (step_.traits().fails_to_broadcast) AvoidBroadcast();
    for (int input = 0; input < count_; ++input) {
      if (fits_[input].has_data) {
        FitData(step_, input, shapes_[input], fits_[input].blame);
      } else if (fits_[input].stretches) {
        step_.Stretch(input, shapes_[input], {});
      } else {
        step_.Rename(input, shapes_[input]);
      }
      if (broadcasts_ && role_ != Role::kProduct) FollowAlone(input);
    }
  }

 private:
  // How a constant is to get its new shape.
  struct Fit {
    bool stretches = false;
    bool has_data = false;
    Blame blame;
  };

  bool Has(int input, int axis) const { return old_[input].rank() >= -axis; }

  bool IsJoined(int axis) const {
    if (role_ == Role::kUpdate)
      return count_ < 2 || old_[0][axis] != old_[1][axis];
    const Operand& along = step_.traits().axes;
    if (role_ == Role::kPick && old_[0][axis] != old_[count_ - 1][axis])
      return true;
    return (role_ == Role::kJoin || role_ == Role::kPick) && along.exists() &&
           (step_.Int(along) == axis || step_.Int(along) == axis + rank_);
  }

  // At a batch of 1, [1,c] and [n,c] broadcast against [1,n,c] as they are, so
  // a converter drops the reshapes that gave them its rank.
  void RestoreBatchAxis() {
    std::vector<int> short_inputs;
    for (int input = 0; input < count_; ++input) {
      const std::optional<int> axis = axes_.BatchAxis(step_.In(input).dims());
      if (old_[input].rank() == rank_) {
        if (old_[input][0] != 1 || axis.value_or(0) != 0) return;
      } else if (axis) {
        if (!IsBatchOutermost(input)) return;
        short_inputs.push_back(input);
      }
    }
    for (const int input : short_inputs) SplitOffBatch(input, rank_);
  }

  // Each row of the batch needs matrices of its own. The result gains an axis,
  // which only a reshape can take.
  void RestoreMatrixBatch() {
    const Node& node = step_.node();
    const auto is_reshape = [&](NodeId user) {
      return step_.survey().TraitsOf(step_.function().nodes[user]).role ==
             Role::kReshape;
    };
    if (count_ != 2 || node.outputs.size() != 1 || !IsBatchOutermost(0) ||
        !IsBatchOutermost(1) ||
        std::ranges::count(step_.function().results, node.outputs[0]) != 0 ||
        !std::ranges::all_of(step_.survey().UsersOf(node.outputs[0]),
                             is_reshape)) {
      return;
    }
    for (const int input : {0, 1}) SplitOffBatch(input, 3);
    const Shape a = step_.In(0);
    const Dims transposes = step_.ReadOld(step_.traits().transposes);
    const int rows = transposes[0] != 0 ? 2 : 1;
    Factors merged = *axes_.Find(a[0]);
    for (const Factor& factor :
         axes_.FactorsOf(a[rows], old_[0][rows]).value_or(Factors()))
      merged.push_back(factor);
    step_.SetResult(
        {axes_.Make(merged), step_.In(1)[transposes[1] != 0 ? 1 : 2]});
  }

  bool IsBatchOutermost(int input) const {
    const std::optional<int> axis = axes_.BatchAxis(step_.In(input).dims());
    const Factors* factors =
        axis ? axes_.Find(step_.In(input)[*axis]) : nullptr;
    return factors != nullptr && factors->front().is_batch &&
           old_[input].is_constant() &&
           old_[input].Slice(0, *axis).NumElements() == 1 &&
           !axes_.Changes(step_.In(input).Slice(0, *axis).dims());
  }

  void SplitOffBatch(int input, int rank) {
    Shape shape = step_.In(input);
    const int axis = axes_.BatchAxis(shape.dims()).value_or(0);
    Factors factors = *axes_.Find(shape[axis]);
    const Dim batch = axes_.Make({factors.front()});
    factors.erase(factors.begin());
    const Shape ones = Shape::Filled(rank - shape.rank() - 1, 1);
    shape = Shape{batch} + ones + shape.Set(axis, axes_.Make(factors));
    step_.Reshape(Change::Kind::kReshape, input, shape);
    old_[input] = Shape{1} + ones + old_[input];
  }

  // The input whose axis the others must match: one that did not broadcast and,
  // of those, one that changes whatever is chosen.
  int Leader(int axis) const {
    const auto key = [&](int input) {
      const Dim size = shapes_[input][axis];
      return std::tuple(!Has(input, axis), old_[input][axis] == 1,
                        !axes_.Varies(size), size.is_constant(),
                        axes_.BlameOf({size}).size());
    };
    int leader = 0;
    for (int input = 1; input < count_; ++input) {
      if (key(input) < key(leader)) leader = input;
    }
    return leader;
  }

  void Align(int axis) {
    const int leader = Leader(axis);
    const Dim lead = shapes_[leader][axis];
    for (int input = 0; input < count_; ++input) {
      const Dim size = shapes_[input][axis];
      const Dim old = old_[input][axis];
      if (!Has(input, axis) || size == lead || !old.is_constant() ||
          (size.is_constant() && lead.is_constant())) {
        continue;
      }
      // A 1 goes on broadcasting, unless it has grown with the others.
      if (broadcasts_ && old == 1 && !axes_.Changes(size)) {
        shapes_[input].Set(axis, 1);
        continue;
      }
      if (!old_[leader][axis].is_constant() && !axes_.Changes(size)) continue;
      if (old == old_[leader][axis] && step_.ConstantOf(input) != nullptr &&
          step_.Given(step_.PlaceOf(input)) == nullptr) {
        const bool is_uniform =
            step_.IsUniform(input, axis + old_[input].rank());
        fits_[input].stretches |= is_uniform;
        fits_[input].has_data |= !is_uniform && axes_.Changes(lead);
        if (!is_uniform)
          fits_[input].blame.merge(BlameFor(leader, lead, input, size));
      } else {
        Match(leader, lead, input, size);
      }
      shapes_[input].Set(axis, lead);
    }
  }

  Blame BlameFor(int leader, Dim lead, int input, Dim size) const {
    Blame blame = axes_.BlameOf({lead, size});
    for (const int one : {leader, input}) {
      if (axes_.HasBatch(lead) || axes_.HasBatch(size))
        blame.merge(axes_.BatchBlame(step_.In(one).dims()));
    }
    return blame;
  }

  void Match(int leader, Dim lead, int input, Dim size) {
    // Neither changes, though one of them would at other sizes.
    if (!axes_.Changes({lead, size}) && axes_.Old(lead) == axes_.Old(size))
      return;
    const auto message = [&] {
      if (step_.Given(step_.PlaceOf(input)) != nullptr) {
        return absl::StrCat("input ", input, " is given as ",
                            axes_.Show(step_.In(input)), ", but input ", leader,
                            " goes ", step_.Transition(leader));
      }
      const bool stays = !axes_.Changes(step_.In(input).dims());
      return absl::StrCat(
          "input ", leader, " goes ", step_.Transition(leader), ", but input ",
          input, stays ? " stays " : " goes ",
          stays ? axes_.Show(old_[input]) : step_.Transition(input));
    };
    step_.Require(axes_.Same(lead, size), BlameFor(leader, lead, input, size),
                  message,
                  "choose sizes at which they agree, and give axes that go "
                  "together the same size",
                  {lead, size});
  }

  void AvoidBroadcast() {
    constexpr int kAxis = -3;
    if (count_ != 2 || step_.Int(step_.traits().transposes) == 0 ||
        old_[0][kAxis] != 1 || shapes_[1][kAxis] != 1 ||
        !axes_.Changes(shapes_[0][kAxis])) {
      return;
    }
    if (!step_.IsUniform(1, old_[1].rank() + kAxis)) {
      return step_.Fail(axes_.BlameOf({shapes_[0][kAxis]}),
                        "its kernel would give wrong numbers, with input 0 "
                        "transposed and input 1 broadcast",
                        kConvertAgain);
    }
    shapes_[1].Set(kAxis, shapes_[0][kAxis]);
    fits_[1].stretches = true;
  }

  // The axes along which a product of matrices adds up.
  void AlignDepths() {
    const Dims transposes = step_.ReadOld(step_.traits().transposes);
    const int axes[] = {transposes[0] != 0 ? -2 : -1,
                        transposes[1] != 0 ? -1 : -2};
    const int leader = step_.ConstantOf(0) != nullptr;
    const int input = 1 - leader;
    const Dim lead = step_.In(leader)[axes[leader]];
    const Dim size = step_.In(input)[axes[input]];
    if (lead == size || !step_.OldIn(input)[axes[input]].is_constant()) return;
    if (axes_.HasBatch(lead) || axes_.HasBatch(size)) {
      if (rank_ > 2) step_.FailOnBatch("add up the rows of the batch");
    } else if (step_.ConstantOf(input) == nullptr || step_.has_given()) {
      Match(leader, lead, input, size);
      step_.Rename(input, step_.In(input).Set(axes[input], lead));
    } else if (axes_.Changes(lead)) {
      FitData(step_, input, step_.In(input).Set(axes[input], lead),
              axes_.BlameOf({lead}));
    } else {
      step_.Rename(leader, step_.In(leader).Set(axes[leader], size));
    }
  }

  // A uniform constant that alone gives the result an axis, as ones_like did.
  void FollowAlone(int input) {
    const int rank = old_[input].rank();
    FollowWithConstant(step_, input, /*may_be_fixed=*/true, [&](int axis) {
      for (int other = 0; other < count_; ++other) {
        const bool is_unit =
            !Has(other, axis - rank) || old_[other][axis - rank] == 1;
        if (is_unit == (other == input)) return false;
      }
      return true;
    });
  }

  Step& step_;
  Axes& axes_;
  const Role role_;
  const bool broadcasts_;
  const int count_;
  int rank_ = 0;
  std::vector<Shape> old_;
  std::vector<Shape> shapes_;
  std::vector<Fit> fits_;
};

}  // namespace

int AlignedCount(const Step& step) {
  const Role role = step.traits().role;
  if (role < Role::kBroadcast || role > Role::kUpdate) return 0;
  const bool takes_two = role == Role::kProduct || role >= Role::kPick;
  return takes_two ? std::min(2, step.input_count()) : step.input_count();
}

void AlignInputs(Step& step) {
  if (AlignedCount(step) > 0) Aligner(step).Run();
}

}  // namespace tshape::resize
