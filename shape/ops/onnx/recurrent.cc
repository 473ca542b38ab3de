// ONNX's recurrent layers.

#include "absl/strings/string_view.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/graph/cost_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/ops/resizing.h"
#include "shape/rules/extremes.h"
#include "shape/rules/indices.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

enum Input : int {
  kSequence,
  kWeights,
  kRecurrence,
  kBias,
  kLengths,
  kFirstHidden,
  kFirstCell,
  kPeepholes,
};

struct Layer {
  Dim steps;
  Dim batch;
  Dim features;
  Dim directions;
  Dim hidden;
  bool is_batch_first;
};

Layer ReadLayer(Context& c) {
  const absl::string_view direction = c.String("direction", "forward");
  const bool is_both = direction == "bidirectional";
  c.Require(is_both || direction == "forward" || direction == "reverse",
            "the direction cannot be $0", direction);
  const bool is_batch_first = c.Bool("layout", false);
  const bool has_size = c.has_attribute("hidden_size");
  rules::Expect(c, !is_batch_first, "ONNX Runtime refuses a layout of 1");
  rules::Expect(c, has_size, "ONNX Runtime needs the attribute hidden_size");
  const Shape x = c.In(kSequence, 3);
  rules::Expect(c, !rules::IsEmpty(x),
                "ONNX Runtime may crash on an empty input");
  const Dim hidden = has_size ? c.Int("hidden_size") : c.In(kRecurrence, 3)[2];
  return {.steps = x[is_batch_first ? 1 : 0],
          .batch = x[is_batch_first ? 0 : 1],
          .features = x[2],
          .directions = is_both ? 2 : 1,
          .hidden = c.Positive(hidden, "the hidden size"),
          .is_batch_first = is_batch_first};
}

void Match(Context& c, Input index, const Shape& wanted,
           absl::string_view what) {
  if (c.has_input(index)) c.Merge(c.input(index).shape(), wanted, what);
}

// Checks all but the weights, and sets the outputs.
void Run(Context& c, const Layer& layer, int gates) {
  const auto& [steps, batch, features, directions, hidden, is_batch_first] =
      layer;
  Match(c, kBias, {directions, 2 * gates * hidden},
        "the bias's shape and the one that the layer needs");
  Match(c, kLengths, {batch}, "the number of lengths and the batch");
  if (c.has_input(kLengths))
    rules::RequireIndices(c, c.input(kLengths), steps + 1);
  const Shape state = is_batch_first ? Shape{batch, directions, hidden}
                                     : Shape{directions, batch, hidden};
  for (const Input index : {kFirstHidden, kFirstCell}) {
    Match(c, index, state,
          "an initial state's shape and the one that the layer needs");
  }
  Match(c, kPeepholes, {directions, 3 * hidden},
        "the peepholes' shape and the one that the layer needs");
  c.Set(0, Shape(state).Insert(is_batch_first ? 1 : 0, steps));
  c.Set(1, state);
  c.Set(2, state);
}

template <int kGates>
void Recurrent(Context& c) {
  const Layer layer = ReadLayer(c);
  const Shape outer = {layer.directions, kGates * layer.hidden};
  constexpr absl::string_view kWhat =
      "the weights' shape and the one that the layer needs";
  Match(c, kWeights, outer + Shape{layer.features}, kWhat);
  Match(c, kRecurrence, outer + Shape{layer.hidden}, kWhat);
  Run(c, layer, kGates);
}

// For a sequence of length 0, the kernel reads the last state from before its
// buffer.
void Rnn(Context& c) {
  Recurrent<1>(c);
  if (!c.has_input(kLengths) || c.output_count() < 2 ||
      c.input(kLengths).is_free_data())
    return;
  rules::Expect(c, Ge(rules::BoundsOf(c, c.input(kLengths)).least, 1),
                "ONNX Runtime may crash on a length of 0");
}

// This kernel does not check its weights.
void Lstm(Context& c) {
  const Layer layer = ReadLayer(c);
  const Shape outer = {layer.directions, 4 * layer.hidden};
  c.NoteUsuallyEqual(layer.features, c.input(kWeights).shape()[2]);
  for (const Input index : {kWeights, kRecurrence}) {
    const Shape given = c.input(index).shape();
    const Shape wanted =
        outer + Shape{index == kWeights ? layer.features : layer.hidden};
    rules::Expect(c, rules::AreEqual(given, wanted),
                  "the weights are $0, but the layer needs $1", given, wanted);
  }
  Run(c, layer, 4);
}

// Its weights have a layout of their own, which is not checked.
void OtherLstm(Context& c) { Run(c, ReadLayer(c), 4); }

constexpr ResizeTraits kRecurrent = {.role = Role::kRecurrent,
                                     .pinned_axes = 1,
                                     .companions = InputsAt(4, 5, 6),
                                     .lengths = 4,
                                     .batch_major = InOptions("layout"),
                                     .state = {5, 6}};

// The quantized form has its scales and zero points from input 8 on.
constexpr CostTraits kCost = kRecurring<kWeights, kRecurrence>.WithSettings(
    kLengths, kFirstHidden, kFirstCell, 8, 9, 10, 11);

constexpr OpRow kOps[] = {
    {"RNN", Rnn, Checks::kAll, &kRecurrent, &kCost},
    {"GRU", Recurrent<3>, Checks::kAll, &kRecurrent, &kCost},
    {"LSTM", Lstm, Checks::kAll, &kRecurrent, &kCost},
    {"com.microsoft.DynamicQuantizeLSTM", OtherLstm, &kRecurrent, &kCost},
    {"com.microsoft.AttnLSTM", OtherLstm, &kCostVaries},
};

}  // namespace

void RecurrentOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
