// Fused recurrent cells, and connectionist temporal classification.

#include <cstdint>

#include "shape/core/data_type.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/cost_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/rule_language/text_rule.h"
#include "shape/rules/multiply_adds.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

bool HasCellState(Context& c) { return c.String("rnn_mode") == "lstm"; }

// The length of the parameters and the reserved spaces are cuDNN's secrets.
void CudnnRnn(Context& c) {
  // The parameters and, in the third version, the lengths of the sequences.
  for (int index = 3; index < c.input_count(); ++index) c.In(index, 1);
  Shape sequence = c.In(0, 3);
  const Shape hidden = c.In(1, 3);
  const int batch = c.Bool("time_major", true) ? 1 : 0;
  const int directions = c.String("direction") == "bidirectional" ? 2 : 1;
  c.Merge(sequence[batch], hidden[batch], "the batches of input and state");
  c.Require(Eq(Mod(hidden[1 - batch], directions), 0),
            "the state $0 must have both directions of each layer", hidden);
  Shape cell;
  if (HasCellState(c)) {
    cell = c.In(2, 3);
    const int shared = c.Int("num_proj", 0) == 0 ? 3 : 2;
    c.Merge(hidden.Slice(0, shared), cell.Slice(0, shared),
            "the shapes of the two states");
  }
  c.MarkIncomplete();
  c.Set(0, sequence.Set(2, directions * hidden[2]));
  c.Set(1, hidden);
  c.Set(2, cell);
}

void CudnnRnnBackprop(Context& c) {
  c.MarkIncomplete();
  c.Set(0, c.In(0, 3));
  c.Set(1, c.In(1, 3));
  c.Set(2, HasCellState(c) ? c.In(2, 3) : Shape());
  c.Set(3, c.input(3).shape());
}

// The weights come before the biases.
void CudnnRnnParamsToCanonical(Context& c) {
  const int64_t weights = c.Int(
      c.has_attribute("num_params") ? "num_params" : "num_params_weights");
  c.MarkIncomplete();
  for (int port = 0; port < c.output_count(); ++port)
    c.Set(port, Shape::Filled(port < weights ? 2 : 1));
}

// The inputs are [time, batch, classes] and a length for each of the batch.
// Returns the first.
Shape Logits(Context& c, int lengths_index) {
  Shape logits = c.In(0, 3);
  logits.Set(1, c.Merge(logits[1], c.In(lengths_index, 1)[0],
                        "the batch and the number of sequence lengths"));
  rules::RequireElements(c, logits, "the logits");
  for (const Dim length :
       c.ElementsToCheck(c.input(lengths_index)).value_or(Dims())) {
    if (length.is_unknown()) continue;
    c.Require(Le(length, logits[0]),
              "a sequence's length is $0, but there are $1 steps", length,
              logits[0]);
  }
  return logits;
}

void CtcLoss(Context& c) {
  const Shape logits = Logits(c, 3);
  ApplyTextRule(c, "_, [labels,2], [labels] ->");
  c.Set(0, Shape{logits[1]});
  c.Set(1, logits);
}

// The outputs are each path's indices, then their values, then their shapes.
void CtcDecoder(Context& c) {
  const Shape logits = Logits(c, 1);
  const Dim steps = logits[0];
  const Dim batch = logits[1];
  const Dim blank = c.Int("blank_index", -1);
  c.Require(Ge(blank, -logits[2]) && Lt(blank, logits[2]),
            "the blank index $0 is out of range for $1 classes", blank,
            logits[2]);
  const int paths = c.output_count() / 3;
  for (int path = 0; path < paths; ++path) {
    const Dim labels = c.Fresh(steps * batch);
    c.Set(path, Shape{labels, 2});
    c.Set(paths + path, Shape{labels});
    c.Set(2 * paths + path,
          c.Make(DataType::kInt64, {2}, {batch, c.Fresh(steps)}));
  }
  c.Set(3 * paths, Shape{batch, paths});
}

constexpr CostTraits kBlockLstmCost = {[](Context& c, const Shape&) {
  return rules::RecurrentMacs(c, c.Single(0) * c.In(1)[1], uint64_t{1} << 4);
}};

// Each layer after the first reads both directions of the one before.
constexpr CostTraits kCudnnCost = {[](Context& c, const Shape& result) {
  if (c.Int("num_proj", 0) != 0 || c.String("input_mode") != "linear_input")
    return Dim::Unknown();
  const int gates = HasCellState(c) ? 4 : c.String("rnn_mode") == "gru" ? 3 : 1;
  const int directions = c.String("direction") == "bidirectional" ? 2 : 1;
  const Dim cells = c.In(1)[c.Bool("time_major", true) ? 0 : 1];
  const Dim units = c.In(1)[2];
  const Dim columns = cells * units + directions * c.In(0)[2] +
                      (cells - directions) * result[2];
  return result[0] * result[1] * gates * units * columns;
}};

// In these, b is the batch, n the size of an input and c that of the cell.
constexpr OpRow kOps[] = {
    {"LSTMBlockCell",
     "[b,n], [b,c], [b,c], [n+c,4*c], [_], [_], [_], [4*c] -> [b,c]* "
     "where b >= 1, c >= 1",
     Checks::kAll, &kRecurring<3>},
    {"LSTMBlockCellGrad",
     "[b,n], [b,c], [b,c], [n+c,4*c], wci, wcf, wco, [4*c], [b,c]* "
     "-> [b,c], [b,4*c], wci, wcf, wco",
     &kCostVaries},
    {"BlockLSTM BlockLSTMV2",
     "(steps), [t,b,n], [b,c], [b,c], [n+c,4*c], [c], [c], [c], [4*c] "
     "-> [t,b,c]* where steps <= t",
     &kBlockLstmCost},
    // The kernel compares few of the sizes.
    {"BlockLSTMGrad BlockLSTMGradV2",
     "[], [t,b,n], [cb,cc], [hb,hc], [rows,gates], [i], [f], [o], [biases] "
     "-> [t,b,n], [cb,cc], [hb,hc], [rows,gates], [i], [f], [o], [biases] "
     "where rows == n + gates//4, biases//4 == gates//4",
     &kCostVaries},
    {"GRUBlockCell", "[b,n], [b,c], [n+c,2*c], [n+c,c], [2*c], [c] -> [b,c]*",
     Checks::kAll, &kRecurring<2, 3>},
    {"GRUBlockCellGrad",
     "[b,n], [b,c], [n+c,2*c], [n+c,c], [2*c], [c], [b,c]* "
     "-> [b,n], [b,c], [b,c], [b,2*c]",
     Checks::kAll, &kCostVaries},

    {"CudnnRNN CudnnRNNV2 CudnnRNNV3", CudnnRnn, &kCudnnCost},
    {"CudnnRNNBackprop CudnnRNNBackpropV2 CudnnRNNBackpropV3", CudnnRnnBackprop,
     &kCostVaries},
    {"CudnnRNNParamsSize", "[], [], [] -> [1]"},
    {"CudnnRNNCanonicalToParams CudnnRNNCanonicalToParamsV2",
     "[], [], [] -> [?]"},
    {"CudnnRNNParamsToCanonical CudnnRNNParamsToCanonicalV2",
     CudnnRnnParamsToCanonical},

    {"CTCLoss CTCLossV2", CtcLoss},
    {"CTCBeamSearchDecoder CTCGreedyDecoder", CtcDecoder},
};

}  // namespace

void RecurrentOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
