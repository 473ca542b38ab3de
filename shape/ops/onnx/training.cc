// The domain ai.onnx.preview.training. ONNX Runtime has no kernels for it, so
// these rules follow the specification.

#include "shape/formats/onnx/dialect.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/costing.h"
#include "shape/rules/broadcast.h"

namespace tshape::onnx_ops {
namespace {

// After the rate and the step come n tensors, their n gradients, and n of each
// kind of state. The outputs are the new tensors, and then the new states.
template <int kStates>
void Optimizer(Context& c) {
  constexpr int kFirst = 2;
  constexpr int kLists = 2 + kStates;
  const int count = (c.input_count() - kFirst) / kLists;
  c.Require(count > 0 && c.input_count() == kFirst + count * kLists,
            "after the first two, the inputs must be $0 lists of one length",
            kLists);
  for (int i = 0; i < count && c.ok(); ++i) {
    const Value& tensor = c.input(kFirst + i);
    const Shape gradient = rules::Broadcast(
        c, tensor.shape(), c.input(kFirst + count + i).shape());
    Shape updated = gradient;
    for (int state = 0; state < kStates; ++state) {
      const Value& old = c.input(kFirst + (2 + state) * count + i);
      const Shape shape = rules::Broadcast(c, gradient, old.shape());
      c.Set((1 + state) * count + i, c.Make(old.dtype, shape));
      updated = rules::Broadcast(c, updated, shape);
    }
    c.Set(i, c.Make(tensor.dtype, updated));
  }
}

void Gradient(Context& c) {
  for (int port = 0; port < c.output_count(); ++port)
    c.Set(port, c.input(port).WithoutElements());
}

constexpr OpRow kOps[] = {
    {"ai.onnx.preview.training.Adagrad ai.onnx.preview.training.Momentum",
     Optimizer<1>},
    {"ai.onnx.preview.training.Adam", Optimizer<2>},
    {"ai.onnx.preview.training.Gradient", Gradient, &kRunsUnseenCode},
};

}  // namespace

void TrainingOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
