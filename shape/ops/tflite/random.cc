// Random numbers.

#include "shape/formats/tflite/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/registry.h"
#include "shape/ops/resizing.h"

namespace tshape::tflite_ops {
namespace {

constexpr OpRow kOps[] = {
    {"RANDOM_UNIFORM RANDOM_STANDARD_NORMAL", "{s...} -> s", Checks::kAll,
     SizesAt(0), &kFillsShape},
    {"MULTINOMIAL",
     "[batch,classes], (samples) -> [batch,samples] where classes >= 1",
     Checks::kAll, SizesAt(0, 1)},
};

}  // namespace

void RandomOps(TableSink add) { add(kTfLiteDialect, kOps); }

}  // namespace tshape::tflite_ops
