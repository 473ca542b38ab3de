// LSTM, RNN and SVDF, for one step or for a sequence.

#include <array>
#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"
#include "shape/formats/tflite/dialect.h"
#include "shape/graph/cost_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/ops/resizing.h"
#include "shape/rule_language/text_rule.h"
#include "shape/rules/multiply_adds.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tflite_ops {
namespace {

constexpr absl::string_view kMisfit = "$0 (input $1) must be $2, not $3";

// What a layer reads at each step.
struct Step {
  Dim batch;
  Dim features;
};

Step StepOf(Context& c, const Shape& sequence) {
  rules::Expect(c, Ge(sequence[2], 1), "the input $0 has no features",
                sequence);
  return {sequence[c.Bool("time_major", false) ? 1 : 0], sequence[2]};
}

// Passes an omitted input.
void RequireShape(Context& c, int index, const Shape& expected,
                  absl::string_view what) {
  if (!c.has_input(index)) return;
  const Shape actual = c.In(index, expected.rank());
  for (int axis = 0; axis < expected.rank(); ++axis) {
    c.Require(Eq(actual[axis], expected[axis]), kMisfit, what, index, expected,
              actual);
  }
}

constexpr int kNoAxis = -1;

// For weights whose rank the kernel does not check, and of whose sizes it may
// check only one, or kNoAxis. Any size suits an unknown one. Returns their
// shape.
Shape ExpectWeights(Context& c, int index, const Shape& expected,
                    absl::string_view what,
                    std::optional<int> checked_axis = std::nullopt) {
  const Shape actual =
      c.input(index).ranked() ? c.In(index) : c.In(index, expected.rank());
  Condition fits = actual.rank() == expected.rank();
  for (int axis = 0; axis < expected.rank(); ++axis) {
    if (expected[axis].is_unknown()) continue;
    const Condition same = Eq(actual[axis], expected[axis]);
    if (checked_axis.value_or(axis) == axis)
      c.Require(same, kMisfit, what, index, expected, actual);
    fits = fits && same;
  }
  rules::Expect(c, fits, kMisfit, what, index, expected, actual);
  return actual;
}

// An LSTM's state may have any shape. It keeps the one that the file gave it.
void RequireState(Context& c, int index, Dim batch, Dim units) {
  const Shape state = c.input(index).shape();
  c.Require(Eq(state.NumElements(), batch * units),
            "the state $0 does not hold $1 units for a batch of $2", state,
            units, batch);
}

// Where the operands of one direction of an LSTM are.
struct LstmOperands {
  // The first of 17 that are in the order of LstmWeights.
  int weights;
  // The output's, which the cell's follows.
  int state;
};

// Each of the first kinds has one for each gate, the output gate last.
enum LstmWeights : uint8_t {
  kInputWeights = 0,
  kRecurrentWeights = 4,
  kPeepholes = 8,
  kGateBiases = 11,
  kProjection = 15,
  kProjectionBias = 16,
};
constexpr int kGates = 4;
constexpr LstmOperands kLoneLstm = {.weights = 1, .state = 18};
constexpr int kLayerNorms = 20;
constexpr LstmOperands kForwardLstm = {.weights = 1, .state = 35};
constexpr LstmOperands kBackwardLstm = {.weights = 18, .state = 37};

// Returns the size of the output. Recurrent weights of rank 1 are diagonal.
Dim LstmUnits(Context& c, const Step& step, const LstmOperands& operands) {
  const int first = operands.weights;
  const Dim cells = c.In(first + kInputWeights + kGates - 1, 2)[0];
  const Dim units = c.In(first + kRecurrentWeights + kGates - 1)[-1];
  for (int gate = 0; gate < kGates; ++gate) {
    const int recurrent = first + kRecurrentWeights + gate;
    const bool is_diagonal =
        c.has_input(recurrent) && c.input(recurrent).rank == 1;
    RequireShape(c, first + kInputWeights + gate, {cells, step.features},
                 "the input's weights");
    if (is_diagonal) {
      // Few of the kernels take them, and only for all gates at once.
      c.MarkIncomplete();
      ExpectWeights(c, recurrent, {cells}, "the recurrent weights", kNoAxis);
    } else if (gate > 0 && c.op_name() == "UNIDIRECTIONAL_SEQUENCE_LSTM") {
      c.In(recurrent, 2);
      ExpectWeights(c, recurrent, {cells, units}, "the recurrent weights",
                    /*checked_axis=*/1);
    } else {
      RequireShape(c, recurrent, {cells, units}, "the recurrent weights");
    }
    RequireShape(c, first + kGateBiases + gate, {cells}, "a gate's bias");
  }
  for (int index = kPeepholes; index < kGateBiases; ++index)
    RequireShape(c, first + index, {cells}, "a peephole's weights");
  RequireShape(c, first + kProjection, {units, cells}, "the projection");
  RequireShape(c, first + kProjectionBias, {units}, "the projection's bias");
  RequireState(c, operands.state, step.batch, units);
  RequireState(c, operands.state + 1, step.batch, cells);
  return units;
}

Dim LoneLstmUnits(Context& c, const Step& step) {
  const Dim units = LstmUnits(c, step, kLoneLstm);
  const Dim cells = c.In(kLoneLstm.weights + kGates - 1, 2)[0];
  for (int gate = 0; gate < kGates; ++gate)
    RequireShape(c, kLayerNorms + gate, {cells}, "a layer norm's weights");
  return units;
}

void Lstm(Context& c) {
  if (c.String("kernel_type", "FULL") == "BASIC") {
    return ApplyTextRule(c,
                         "[b,n], [b,c], [4*c,n+c], [4*c], [b,c] "
                         "-> [b,c], [b,c], [b,n+c], [b,4*c]");
  }
  const Shape input = c.WithRankAtLeast(c.input(0).shape(), 2);
  c.Set(0, Shape{input[0], LoneLstmUnits(c, {input[0], input[1]})});
}

void SequenceLstm(Context& c) {
  Shape sequence = c.In(0, 3);
  c.Set(0, sequence.Set(2, LoneLstmUnits(c, StepOf(c, sequence))));
}

// From `first` come the weights, the recurrent weights, the bias and the state.
// Returns the size of the output.
Dim RnnUnits(Context& c, const Step& step, int first,
             std::optional<int> recurrent_axis = std::nullopt) {
  const Dim units = ExpectWeights(c, first, {Dim::Unknown(), step.features},
                                  "the input's weights")[0];
  ExpectWeights(c, first + 1, {units, units}, "the recurrent weights",
                recurrent_axis);
  c.Merge(c.In(first + 2)[0], units, "the numbers of biases and of units");
  rules::Expect(c, c.input(first + 2).rank != 0, "the bias is a scalar");
  RequireShape(c, first + 3, {step.batch, units}, "the state");
  return units;
}

// The kernel reads `count` sizes of the input, however many it has.
Shape UncheckedInput(Context& c, int count) {
  const Shape input = c.input(0).shape();
  rules::Expect(c, !input.ranked() || input.rank() >= count,
                "the input $0 has fewer than $1 axes", input, count);
  return input;
}

void Rnn(Context& c) {
  const Shape input = UncheckedInput(c, 2);
  c.Set(0, Shape{input[0], RnnUnits(c, {input[0], input[1]}, 1)});
}

void SequenceRnn(Context& c) {
  const Shape sequence = UncheckedInput(c, 3);
  const Dim units = RnnUnits(c, StepOf(c, sequence), 1);
  c.Set(0, Shape{sequence[0], sequence[1], units});
}

// An auxiliary input, if it has weights, goes step by step with the main one.
void SetBothDirections(Context& c, Shape sequence, Dim forward, Dim backward,
                       int auxiliary, int auxiliary_weights) {
  if (c.has_input(auxiliary_weights)) {
    RequireShape(c, auxiliary,
                 {sequence[0], sequence[1], c.In(auxiliary_weights, 2)[1]},
                 "the auxiliary input");
  }
  const bool merges = c.Bool("merge_outputs", false);
  c.Set(0, sequence.Set(2, merges ? forward + backward : forward));
  c.Set(1, sequence.Set(2, backward));
}

void BidirectionalLstm(Context& c) {
  const Shape sequence = c.In(0, 3);
  const Step step = StepOf(c, sequence);
  const Dim forward = LstmUnits(c, step, kForwardLstm);
  const Dim backward = LstmUnits(c, step, kBackwardLstm);
  SetBothDirections(c, sequence, forward, backward, /*auxiliary=*/39,
                    /*auxiliary_weights=*/41);
}

void BidirectionalRnn(Context& c) {
  const Shape sequence = c.In(0, 3);
  const Step step = StepOf(c, sequence);
  const Dim forward = RnnUnits(c, step, 1, /*recurrent_axis=*/0);
  const Dim backward = RnnUnits(c, step, 5, /*recurrent_axis=*/1);
  SetBothDirections(c, sequence, forward, backward, /*auxiliary=*/9,
                    /*auxiliary_weights=*/10);
}

// Each unit has `rank` filters, and each filter a memory of past steps.
void Svdf(Context& c) {
  const Shape input = UncheckedInput(c, 2);
  const Dim filters = ExpectWeights(c, 1, {Dim::Unknown(), input[1]},
                                    "the features' weights")[0];
  const Dim memory = ExpectWeights(c, 2, {filters, Dim::Unknown()},
                                   "the weights over time")[1];
  const Dim rank = c.Positive(c.Int("rank", 0), "the rank");
  c.Require(Eq(Mod(filters, rank), 0),
            "the rank $0 does not divide the $1 filters", rank, filters);
  const Dim units = FloorDiv(filters, rank);
  if (c.has_input(3)) ExpectWeights(c, 3, {units}, "the bias");
  RequireShape(c, 4, {input[0], memory * filters}, "the state");
  c.Set(0, Shape{input[0], units});
}

constexpr ResizeTraits WithState(std::array<int, 4> inputs) {
  return {.role = Role::kRecurrent,
          .pinned_axes = 1,
          .time_major = InOptions("time_major"),
          .state = inputs};
}

constexpr ResizeTraits kLstm = WithState({18, 19});
constexpr ResizeTraits kBidirectionalLstm = WithState({35, 36, 37, 38});
constexpr ResizeTraits kRnn = WithState({4});
constexpr ResizeTraits kBidirectionalRnn = WithState({4, 8});

// The bits of the matrices of one direction.
constexpr uint64_t MatricesOf(LstmOperands operands) {
  return ((uint64_t{1} << kPeepholes) - 1 + (uint64_t{1} << kProjection))
         << operands.weights;
}

constexpr CostTraits kLstmCost = {[](Context& c, const Shape& result) {
  const bool is_basic = c.String("kernel_type", "FULL") == "BASIC";
  return rules::RecurrentMacs(
      c, result.Slice(0, -1).NumElements(),
      is_basic ? uint64_t{1} << 2 : MatricesOf(kLoneLstm));
}};
constexpr CostTraits kBidirectionalLstmCost = {
    [](Context& c, const Shape& result) {
      constexpr uint64_t kAuxiliaryMatrices = uint64_t{0xFF} << 40;
      return rules::RecurrentMacs(c, result[0] * result[1],
                                  MatricesOf(kForwardLstm) |
                                      MatricesOf(kBackwardLstm) |
                                      kAuxiliaryMatrices);
    }};

constexpr OpRow kOps[] = {
    {"LSTM", Lstm, Checks::kAll, &kLstm, &kLstmCost},
    {"UNIDIRECTIONAL_SEQUENCE_LSTM", SequenceLstm, Checks::kAll, &kLstm,
     &kLstmCost},
    {"BIDIRECTIONAL_SEQUENCE_LSTM", BidirectionalLstm, Checks::kAll,
     &kBidirectionalLstm, &kBidirectionalLstmCost},
    {"RNN", Rnn, Checks::kAll, &kRnn, &kRecurring<1, 2>},
    {"UNIDIRECTIONAL_SEQUENCE_RNN", SequenceRnn, Checks::kAll, &kRnn,
     &kRecurring<1, 2>},
    {"BIDIRECTIONAL_SEQUENCE_RNN", BidirectionalRnn, &kBidirectionalRnn,
     &kRecurring<1, 2, 5, 6, 10, 11>},
    {"SVDF", Svdf, Checks::kAll, &kRnn, &kRecurring<1, 2>},
};

}  // namespace

void RecurrentOps(TableSink add) { add(kTfLiteDialect, kOps); }

}  // namespace tshape::tflite_ops
