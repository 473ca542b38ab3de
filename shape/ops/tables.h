#ifndef SHAPE_OPS_TABLES_H_
#define SHAPE_OPS_TABLES_H_

#include "absl/types/span.h"
#include "shape/graph/graph.h"
#include "shape/infer/registry.h"

namespace tshape {

struct DialectTable {
  Dialect dialect;
  OpTable (*rows)();
};

absl::Span<const DialectTable> BuiltinTables();

}  // namespace tshape

#endif  // SHAPE_OPS_TABLES_H_
