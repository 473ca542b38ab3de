#include "shape/ops/tables.h"

#include "absl/types/span.h"
#include "shape/graph/graph.h"
#include "shape/ops/tf/identity.h"

namespace tshape {

absl::Span<const DialectTable> BuiltinTables() {
  static constexpr DialectTable kTables[] = {
      {Dialect::kTensorFlow, tf_ops::IdentityOps},
  };
  return kTables;
}

}  // namespace tshape
