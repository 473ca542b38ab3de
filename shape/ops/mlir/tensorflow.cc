// Operators of the `tf` dialect that its passes add, and that TensorFlow does
// not register.

#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"

namespace tshape::mlir_ops {
namespace {

constexpr OpRow kOps[] = {
    // The second operand is only advice on how to store the first.
    {"SetStaticDimensionBounds TPUCopyWithLayout",
     [](Context& c) { c.Set(0, c.input(0)); }},
    {"TPUGetLayoutOp", "-> [?]"},
    {"_TPUDeviceOrdinalPlaceholder", "-> []"},
    // It declares nothing, so it holds what is assigned to it.
    {"MlirLocalVarOp", [](Context& c) { c.Set(0, c.Handle("")); }, Checks::kAll,
     Storage::kVariable},
};

}  // namespace

void TensorflowOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::mlir_ops
