#include "shape/ops/tables.h"

#include "absl/types/span.h"
#include "shape/graph/graph.h"
#include "shape/ops/tf/identity.h"
#include "shape/ops/tf/random.h"
#include "shape/ops/tflite/random.h"

namespace tshape {

absl::Span<const DialectTable> BuiltinTables() {
  static constexpr DialectTable kTables[] = {
      {Dialect::kTensorFlow, tf_ops::IdentityOps},
      {Dialect::kTensorFlow, tf_ops::RandomOps},
      {Dialect::kTfLite, tflite_ops::RandomOps},
  };
  return kTables;
}

}  // namespace tshape
