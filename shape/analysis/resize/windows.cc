#include "shape/analysis/resize/windows.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/borrowed_sizes.h"
#include "shape/analysis/resize/operands.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/readings.h"
#include "shape/analysis/resize/request.h"
#include "shape/analysis/resize/step.h"
#include "shape/analysis/resize/survey.h"
#include "shape/core/limits.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

using Role = ResizeTraits::Role;

// A window no larger than this is as likely to halve as to be global.
constexpr int64_t kCommonWindow = 2;

struct Window {
  // What SAME pads before and after.
  Dims Sides(Dim size) const { return SameSides(size, extent, stride); }
  Dim Count(Dim padded) const { return FloorDiv(padded - extent, stride) + 1; }

  int axis;
  int64_t extent;
  int64_t stride;
};

Dims StridesOf(const Survey& survey, const Node& node) {
  const ResizeTraits& traits = survey.TraitsOf(node);
  const Dims strides = survey.Read(node, traits.strides);
  const int inner = survey.ValueOf(At(node.inputs, traits.data)).rank - 2;
  return strides.empty() ? Dims::Filled(std::max(inner, 0), 1) : strides;
}

// One for each inner axis, or none.
std::vector<Window> WindowsOf(const Survey& survey, const Node& node) {
  const ResizeTraits& traits = survey.TraitsOf(node);
  if (traits.role != Role::kPool && traits.role != Role::kConvolve) return {};
  const Shape kernel = survey.ValueOf(At(node.inputs, traits.weights)).shape();
  std::vector<Window> windows;
  const Dims dilations = survey.Read(node, traits.dilations);
  for (const Dim stride : StridesOf(survey, node)) {
    const int i = static_cast<int>(windows.size());
    const Dim taps = traits.role == Role::kPool
                         ? survey.Read(node, traits.window)[i]
                         : kernel[traits.kernel_axis + i];
    const Dim extent =
        (taps - 1) * (dilations.empty() ? 1 : Max(dilations[i], 1)) + 1;
    if (!(Ge(extent, 1) && Ge(stride, 1)).is_true() || !extent.is_constant())
      return {};
    windows.push_back(
        {traits.first_inner_axis() + i, extent.value(), stride.value()});
  }
  return windows;
}

// Whether the node works out its padding from the size.
bool PadsAsSame(const Step& step, const Node& node) {
  const ResizeVocabulary& vocabulary = step.work().vocabulary;
  return std::ranges::count(vocabulary.no_padding,
                            WordOf(node, vocabulary.padding)) == 0;
}

bool PadsItself(const Step& step, const Node& node) {
  const Survey& survey = step.survey();
  return PadsAsSame(step, node) ||
         std::ranges::any_of(survey.Read(node, survey.TraitsOf(node).pads),
                             [](Dim side) { return side != 0; });
}

// For a node that lists its padding. An exporter writes the numbers that SAME
// comes to.
void RepairListedPads(Step& step, const std::vector<Window>& windows) {
  const Axes& axes = step.axes();
  const Survey& survey = step.survey();
  const ResizeTraits& traits = step.traits();
  const Dims old = step.ReadOld(traits.pads);
  Dims pairs = survey.PairsOf(step.node(), old);
  Dims same = pairs;
  Conventions conventions;
  for (const Window& window : windows) {
    const int before = 2 * window.axis;
    const Dim size = axes.Lifted(step.Data()[window.axis]);
    const Dims implied = window.Sides(size);
    same.Set(before, implied[0]).Set(before + 1, implied[1]);
    std::optional<Clues> clues = step.CluesOn(window.axis);
    if (!clues || window.stride == 1 || step.Int(traits.rounds_up) != 0)
      continue;
    clues->old = ToSizes(pairs.Slice(before, before + 2));
    clues->window = window.extent;
    clues->stride = window.stride;
    Hole hole = Propose(Topic::kPad, window.axis, *clues, axes);
    std::erase_if(hole.readings, [](const Reading& reading) {
      return reading.convention != Convention::kConstant &&
             reading.convention != Convention::kSame;
    });
    if (hole.readings.size() < 2) continue;
    std::ranges::stable_partition(hole.readings, [](const Reading& reading) {
      return reading.convention == Convention::kSame;
    });
    const std::optional<Taken> taken =
        step.Choose(std::move(hole), axes.BlameOf({step.Data()[window.axis]}));
    if (!taken) return;
    const Dims& sides = taken->values;
    if (sides != ToDims(clues->old)) conventions.insert(taken->convention);
    pairs.Set(before, sides[0]).Set(before + 1, sides[1]);
    step.Decide(window.axis, window.Count(size + sides[0] + sides[1]),
                taken->blame);
  }
  if (conventions.empty()) return;
  const Dims open = axes.In(Terms::kOpen, pairs);
  // The kernels pad for SAME as if the window were not dilated.
  const bool is_same = !open.is_constant() &&
                       open == axes.In(Terms::kOpen, same) &&
                       step.ReadOld(traits.dilations).NumElements() == 1;
  step.Record(
      {{.kind = is_same ? Change::Kind::kPadding : Change::Kind::kValues,
        .place = step.PlaceOf(traits.pads.options[0]),
        .before = ToSizes(old),
        .conventions = std::move(conventions)},
       survey.FromPairs(step.node(), pairs)});
}

// A converter turns an explicit padding into SAME wherever the two agree.
void RepairSame(Step& step, const std::vector<Window>& windows) {
  const Axes& axes = step.axes();
  const Place place = step.PlaceOf(step.work().vocabulary.padding);
  const Setting* given = step.Given(place);
  const bool pads = PadsAsSame(step, step.node());
  Repair repair = {{.kind = Change::Kind::kPadding, .place = place}};
  Dims implied;
  Dims all = Dims::Filled(2 * step.OldData().size(), 0);
  Shape result = step.OldOut().Set(0, step.Data()[0]);
  for (const Window& window : windows) {
    const Dim size = axes.Lifted(step.Data()[window.axis]);
    const Dims old =
        pads ? window.Sides(step.OldData()[window.axis]) : Dims{0, 0};
    Dims sides = pads ? window.Sides(size) : old;
    implied = implied + sides;
    std::optional<Clues> clues = step.CluesOn(window.axis);
    if (given != nullptr) {
      sides = ToDims(given->values).Slice(repair.after.size()).Slice(0, 2);
    } else if (clues && window.stride > 1) {
      clues->old = ToSizes(old);
      clues->window = window.extent;
      clues->stride = window.stride;
      clues->is_pool = step.traits().role == Role::kPool;
      clues->has_explicit_pads = step.survey().has_explicit_pads();
      Hole hole = Propose(Topic::kSame, window.axis, *clues, axes);
      for (Reading& reading : hole.readings) {
        // Zeros are not what a pool leaves out.
        if (clues->is_pool && reading.convention == Convention::kConstant)
          reading.convention = Convention::kLost;
      }
      const std::optional<Taken> taken = step.Choose(
          std::move(hole), axes.BlameOf({step.Data()[window.axis]}));
      if (!taken) return;
      sides = taken->values;
      if (axes.In(Terms::kOpen, implied.Slice(-2)) != old)
        repair.change.conventions.insert(taken->convention);
      step.Decide(window.axis, window.Count(size + sides[0] + sides[1]),
                  taken->blame);
    }
    repair.after = repair.after + sides;
    for (const int64_t side : ToSizes(old))
      repair.change.before.push_back(side);
    all.Set(2 * window.axis, sides[0]).Set(2 * window.axis + 1, sides[1]);
    result.Set(window.axis, window.Count(size + sides[0] + sides[1]));
  }
  if (axes.In(Terms::kOpen, repair.after) != axes.In(Terms::kOpen, implied))
    repair.operand = all;
  if (given != nullptr) step.SetResult(result);
  // What SAME pads is worth a line only as a few integers.
  if (!repair.operand.empty() ||
      axes.In(Terms::kOpen, repair.after).is_constant())
    step.Record(std::move(repair));
}

// No option can hold a size that stays open, but a window over everything is a
// reduction.
void Reduce(Step& step, const std::vector<Window>& windows,
            const Dims& extents) {
  const ResizeTraits& traits = step.traits();
  Shape result = step.Data();
  Dims reduced;
  bool is_possible = traits.reduction != ResizeTraits::Reduction::kNone &&
                     At(step.node().outputs, 1) == kOmittedTensor;
  for (int i = 0; i < windows.size(); ++i) {
    const int axis = windows[i].axis;
    if (extents[i] == step.axes().Lifted(result[axis])) {
      reduced.Append(axis);
      result.Set(axis, 1);
    } else {
      is_possible &= extents[i] == 1 && windows[i].stride == 1;
    }
  }
  const absl::string_view activation = WordOf(step.node(), traits.activation);
  is_possible &=
      activation.empty() || activation == step.work().vocabulary.no_activation;
  // A rival need not be one that can be written.
  if (!is_possible && !step.work().challenged)
    return step.Fail({}, "its window depends on a size that is to stay open",
                     "give that size an integer");
  step.SetResult(result);
  step.Record({{.kind = Change::Kind::kReduction,
                .place = step.PlaceOf(0),
                .conventions = {Convention::kFull}},
               reduced});
}

// Returns whether the window or the stride follows a size.
bool RepairPool(Step& step, const std::vector<Window>& windows) {
  const ResizeTraits& traits = step.traits();
  const Survey& survey = step.survey();
  const Axes& axes = step.axes();
  const Dims old = step.ReadOld(traits.window);
  Dims extents = old;
  Dims strides = StridesOf(survey, step.node());
  if (step.ReadOld(traits.dilations).NumElements() != 1 ||
      (traits.pads.exists() && PadsItself(step, step.node()) &&
       !PadsAsSame(step, step.node())))
    return false;
  Conventions conventions;
  for (int i = 0; i < windows.size(); ++i) {
    const auto [axis, extent, stride] = windows[i];
    std::optional<Clues> clues = step.CluesOn(axis);
    if (!clues || extent == 1 || extent > clues->before ||
        step.OldOut()[axis] != windows[i].Count(clues->before)) {
      continue;
    }
    clues->old = {extent, stride};
    clues->window = extent;
    clues->stride = stride;
    clues->is_common = (extent == clues->before ? std::ranges::max(ToSizes(old))
                                                : stride) <= kCommonWindow ||
                       survey.IsCommonWindow(axis, extent);
    for (const NodeId user :
         survey.UsersOf(step.TensorAt(traits.data)).subspan(0, 16)) {
      const Node& other = step.function().nodes[user];
      const ResizeTraits& its = survey.TraitsOf(other);
      clues->has_siblings |=
          its.role == Role::kPool &&
          survey.Read(other, its.strides) != step.ReadOld(traits.strides);
    }
    const std::optional<Taken> taken =
        step.Choose(Propose(Topic::kPool, axis, *clues, axes),
                    axes.BlameOf({step.Data()[axis]}));
    if (!taken) return false;
    const Dim size = taken->values[0];
    extents.Set(i, size);
    strides.Set(i, taken->values[1]);
    const bool is_fixed = taken->convention == Convention::kConstant;
    const Dim count = PadsAsSame(step, step.node()) ? CeilDiv(clues->n, stride)
                      : step.Int(traits.rounds_up) != 0
                          ? Dim::Unknown()
                          : windows[i].Count(clues->n);
    step.Decide(axis, is_fixed ? count : step.OldOut()[axis], taken->blame);
    if (is_fixed) continue;
    conventions.insert(taken->convention);
    step.Require(Ge(strides[i], 1), taken->blame,
                 [] { return "it would have empty bins"; });
    // Equal windows leave a remainder, which may make one more.
    if (taken->convention == Convention::kBins && size == strides[i]) {
      step.Require(Ge(size - 1, clues->n - size * step.OldOut()[axis]),
                   taken->blame, [] { return "it would have more bins"; });
    }
  }
  if (conventions.empty()) return false;
  if (!axes.In(Terms::kOpen, extents).is_constant()) {
    Reduce(step, windows, extents);
  } else {
    step.Write(traits.window, extents, conventions);
    if (strides != StridesOf(survey, step.node()) || step.has_given())
      step.Write(traits.strides, strides, conventions);
  }
  return true;
}

// Where paddings are written as they are, only an input may have been padded
// to whole patches without a trace, by a test in the source.
bool IsLeftAsItIs(const Step& step, const Clues& clues) {
  return clues.name.is_literal && !clues.has_uneven_pads &&
         (step.traits().role == Role::kPool || !clues.is_on_input);
}

// Windows that used their input up may have had a padding of 0 before them, and
// a kernel as large as its input was meant to be global.
void DoubtRemainders(Step& step, const std::vector<Window>& windows) {
  const Survey& survey = step.survey();
  const Node* producer = survey.ProducerOf(step.TensorAt(step.traits().data));
  if (producer != nullptr && survey.TraitsOf(*producer).role == Role::kPad)
    return;
  for (const auto [axis, extent, stride] : windows) {
    const std::optional<Clues> clues = step.CluesOn(axis);
    if (clues && extent == clues->before && extent > 1 &&
        step.traits().role != Role::kPool) {
      step.Choose(Hidden(Topic::kGrowth, axis, extent, clues->n), {});
    } else if (clues && stride > 1 && !clues->name.drops_remainder &&
               !IsLeftAsItIs(step, *clues) &&
               (extent == stride || step.traits().role == Role::kPool) &&
               (clues->before - extent) % stride == 0) {
      step.Choose(
          Hidden(Topic::kRemainder, axis, 0, Mod(clues->n - extent, stride)),
          {});
    }
  }
}

// The window that slides along the padded axis, if it relies on that padding.
void FindWindow(const Step& step, int axis, Clues& clues) {
  const Survey& survey = step.survey();
  for (const Node* user : survey.UsersOfResult(step.node())) {
    const Shape data = survey.ValueOf(At(user->inputs, 0)).shape();
    const Role role = survey.TraitsOf(*user).role;
    clues.feeds_taps |=
        role == Role::kToBatch || (role == Role::kSlice && clues.old[0] > 0);
    for (const Window& window : WindowsOf(survey, *user)) {
      if (PadsItself(step, *user) || data[window.axis] != step.OldOut()[axis] ||
          (data == step.OldOut() && window.axis != axis) ||
          window.extent < clues.window) {
        continue;
      }
      clues.window = window.extent;
      clues.stride = window.stride;
      clues.is_pool = survey.TraitsOf(*user).role == Role::kPool;
    }
  }
}

// For an input that is padded by `old` along `axis`.
std::optional<Taken> ChoosePadding(Step& step, int input, int axis,
                                   const Dims& old, bool is_line) {
  const Axes& axes = step.axes();
  const Dim size = step.In(input)[axis];
  std::optional<Clues> clues = step.CluesOn(input, axis);
  const Dim total = old[0] + old[1];
  // What is cut off may have been a remainder, or may have left a fixed size.
  if (clues && old.is_constant() &&
      std::min(old[0].value(), old[1].value()) < 0 && axes.Varies(size))
    step.Choose(Unwritable(Topic::kPad, axis, axes.Show(old),
                           clues->n - clues->before, ""),
                {});
  if (!clues || !old.is_constant() || total.value() < 1 || axes.HasBatch(size))
    return {};
  // An axis that stays may be padded to one that does not, as for a square.
  if (!axes.Varies(size) && (!clues->is_on_input || !is_line)) return {};
  clues->old = ToSizes(old);
  clues->is_line = is_line;
  if (axes.Varies(size))
    clues->moduli =
        FindModuli(step, clues->before + total.value(), total.value());
  FindWindow(step, axis, *clues);
  FindAlike(step, axis, clues->n + total, *clues);
  std::optional<Taken> taken = step.Choose(
      Propose(Topic::kPad, axis, *clues, axes), axes.BlameOf({size}));
  if (!taken) return {};
  const Dim all = taken->values[0] + taken->values[1];
  step.Require(Ge(all, 0), taken->blame, [&] {
    return absl::StrCat("its input goes ", step.Transition(input),
                        ", past what it is padded to");
  });
  step.Decide(axis, clues->n + all, taken->blame);
  return taken;
}

// The node that joins the blocks that this one makes.
std::optional<NodeId> FindJoiner(const Step& step) {
  const Survey& survey = step.survey();
  for (NodeId id = step.id();;) {
    const auto users = survey.UsersOf(At(step.function().nodes[id].outputs, 0));
    if (users.empty() || users[0] <= id) return std::nullopt;
    id = users[0];
    const Role role = survey.TraitsOf(step.function().nodes[id]).role;
    if (role == Role::kFromBatch) return id;
    if (role == Role::kToBatch) return std::nullopt;
  }
}

}  // namespace

void RepairWindow(Step& step) {
  const std::vector<Window> windows = WindowsOf(step.survey(), step.node());
  const bool is_given =
      step.Given(step.PlaceOf(step.work().vocabulary.padding)) != nullptr;
  if (windows.empty() || (step.Data() == step.OldData() && !is_given)) return;
  if (step.traits().role == Role::kPool && RepairPool(step, windows)) return;
  if (!is_given && !PadsItself(step, step.node())) {
    DoubtRemainders(step, windows);
  } else if (!step.traits().pads.exists()) {
    if (is_given || !step.has_given()) RepairSame(step, windows);
  } else if (!PadsAsSame(step, step.node()) && !step.has_given()) {
    // Where a padding can be listed, SAME is the source's own choice.
    RepairListedPads(step, windows);
  }
}

Sizes FindModuli(const Step& step, int64_t size, int64_t part) {
  Sizes moduli;
  const auto add = [&](Dim modulus) {
    if (modulus.is_constant() && modulus.value() > part &&
        size % modulus.value() == 0 && moduli.size() < limits::kResizeModuli &&
        std::ranges::count(moduli, modulus.value()) == 0) {
      moduli.push_back(modulus.value());
    }
  };
  const Survey& survey = step.survey();
  for (const NodeId id :
       survey.UsersOf(At(step.node().outputs, 0)).subspan(0, 4)) {
    const Node& user = step.function().nodes[id];
    const Shape split = survey.ValueOf(At(user.outputs, 0)).shape();
    for (int axis = 1; axis < split.size(); ++axis) {
      if (survey.TraitsOf(user).role == Role::kReshape &&
          split[axis - 1] * split[axis] == size && split[axis - 1] != 1) {
        add(split[axis]);
      }
    }
  }
  if (!moduli.empty()) return moduli;
  for (int64_t power = std::bit_ceil<uint64_t>(part + 1); power <= size;
       power *= 2)
    add(power);
  // One item more or less makes a size even, or shifts it.
  for (int64_t modulus = part + 1;
       part > 1 && moduli.empty() && modulus <= 4 * part; ++modulus)
    add(modulus);
  if (part == 1 && moduli.size() > 1 && step.traits().role == Role::kSlice)
    moduli.resize(1);
  return moduli;
}

void RepairPad(Step& step) {
  const Operand& operand = step.traits().pads;
  Dims pads = step.survey().PairsOf(step.node(), step.Read(operand));
  if (step.Data() == step.OldData() || !pads.ranked()) return;
  int padded = 0;
  for (int i = 0; i < pads.size(); i += 2)
    padded += pads[i] != 0 || pads[i + 1] != 0;
  Conventions conventions;
  for (int axis = 0; 2 * axis < pads.size(); ++axis) {
    const Dims old = pads.Slice(2 * axis, 2 * axis + 2);
    const std::optional<Taken> taken =
        ChoosePadding(step, step.traits().data, axis, old, padded == 1);
    if (!taken) continue;
    pads.Set(2 * axis, taken->values[0]).Set(2 * axis + 1, taken->values[1]);
    if (taken->values != old) conventions.insert(taken->convention);
  }
  step.Write(operand, step.survey().FromPairs(step.node(), pads), conventions);
}

void RepairJoinedPad(Step& step) {
  if (step.input_count() != 2 || !step.traits().axes.exists()) return;
  const int side = step.ConstantOf(0) == nullptr;
  const int rank = step.OldOut().size();
  const int64_t along = step.Int(step.traits().axes);
  const auto axis = static_cast<int>(along < 0 ? along + rank : along);
  const Dim length = step.OldIn(side)[axis];
  // One item is a token.
  if (axis < 0 || !Gt(length, 1).is_true() ||
      !step.axes().Varies(step.In(1 - side)[axis]) ||
      !step.IsUniform(side, axis))
    return;
  const std::optional<Taken> taken =
      ChoosePadding(step, 1 - side, axis, Dims{0, 0}.Set(side, length), true);
  if (!taken || taken->values[side] == length) return;
  step.Stretch(side,
               step.In(side).Set(
                   axis, step.axes().Derive(length.value(), taken->values[side],
                                            taken->blame)),
               {taken->convention});
}

// What fills the last block is the part of the padding that is cropped again.
void RepairToBatch(Step& step) {
  const Dims block = step.Read(step.traits().window);
  const std::optional<NodeId> joiner = FindJoiner(step);
  Dims pads = step.Read(step.traits().pads);
  if (!joiner || !block.is_constant() || !pads.is_constant()) return;
  const Node& other = step.function().nodes[*joiner];
  const Dims crops =
      step.survey().Read(other, step.survey().TraitsOf(other).pads);
  if (!crops.is_constant() || crops.size() != pads.size()) return;
  for (int i = 0; i < block.size(); ++i) {
    const int end = 2 * i + 1;
    const std::optional<Clues> clues = step.CluesOn(i + 1);
    const Dim kept = pads[end] - crops[end];
    if (!clues || !(Ge(kept, 0) && Lt(crops[end], block[i])).is_true())
      continue;
    pads.Set(end, kept + Mod(-(clues->n + pads[end - 1] + kept), block[i]));
  }
  step.Write(step.traits().pads, pads, {Convention::kBlocks});
  step.scope().block_pads[step.id()] = pads;
}

void RepairFromBatch(Step& step) {
  const Survey& survey = step.survey();
  const Node* splitter = &step.node();
  while (survey.TraitsOf(*splitter).role != Role::kToBatch) {
    const Node* producer = survey.ProducerOf(At(splitter->inputs, 0));
    if (producer == nullptr || producer >= splitter) return;
    splitter = producer;
  }
  const auto pads =
      step.scope().block_pads.find(splitter - step.function().nodes.data());
  if (pads == step.scope().block_pads.end()) return;
  const Dims old = survey.Read(*splitter, survey.TraitsOf(*splitter).pads);
  Dims crops = step.Read(step.traits().pads);
  for (int i = 0; i < crops.size(); ++i)
    crops.Set(i, crops[i] + pads->second[i] - old[i]);
  step.Write(step.traits().pads, crops, {Convention::kBlocks});
}

}  // namespace tshape::resize
