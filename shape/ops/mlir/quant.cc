// The `quant` dialect, and TensorFlow's two forks of it.

#include "shape/formats/mlir/dialect.h"
#include "shape/infer/registry.h"
#include "shape/rules/elementwise.h"
#include "shape/rules/forward.h"

namespace tshape::mlir_ops {
namespace {

constexpr OpRow kOps[] = {
    {"quant.dcast quant.qcast quant.scast quantfork.const_fake_quant "
     "quantfork.const_fake_quant_per_axis quantfork.dcast quantfork.qcast "
     "quantfork.scast quantization.const_fake_quant "
     "quantization.const_fake_quant_per_axis quantization.dcast "
     "quantization.qcast quantization.scast",
     rules::SameShape, Checks::kAll},
    // They only note the range that calibration saw.
    {"quant.stats quantfork.coupled_ref quantfork.stats quantfork.stats_ref "
     "quantization.coupled_ref quantization.stats quantization.stats_ref",
     rules::Forward, Checks::kAll},
};

}  // namespace

void QuantOps(TableSink add) { add(kMlirDialect, kOps); }

}  // namespace tshape::mlir_ops
