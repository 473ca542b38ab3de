#include "shape/ops/registry.h"

#include "shape/graph/graph.h"
#include "shape/infer/registry.h"
#include "shape/ops/tables.h"

namespace tshape {

const Registry& BuiltinRegistry() {
  static const Registry* const registry = [] {
    auto* all = new Registry;
    for (const DialectTable& table : BuiltinTables())
      all->Add(table.dialect, table.rows());
    return all;
  }();
  return *registry;
}

}  // namespace tshape
