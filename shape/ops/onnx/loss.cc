// ONNX's losses.

#include "absl/strings/string_view.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"

namespace tshape::onnx_ops {
namespace {

// ONNX Runtime gathers the targets' scores, so there may be fewer targets than
// rows. A second output holds the logarithms of the probabilities.
void Loss(Context& c) {
  const absl::string_view reduction = c.String("reduction", "mean");
  const Shape scores = c.WithRankAtLeast(c.input(0).shape(), 2);
  Shape targets = c.input(1).shape();
  // Weights of another rank broadcast against the losses.
  if (c.has_input(2) && c.input(2).rank > 1) return c.GiveUp();
  if (scores.ranked()) {
    const Shape rows = Shape(scores).Erase(1);
    targets = c.WithRank(targets, rows.size());
    for (int axis = 0; axis < rows.size(); ++axis) {
      c.NoteUsuallyEqual(targets[axis], rows[axis]);
      c.Require(Le(targets[axis], rows[axis]),
                "the targets $0 do not fit the scores $1", targets, scores);
    }
  }
  c.Set(0, reduction == "none" ? targets : Shape());
  c.Set(1, scores);
}

constexpr OpRow kOps[] = {
    {"NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss", Loss},
};

}  // namespace

void LossOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
