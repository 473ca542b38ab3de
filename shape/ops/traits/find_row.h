#ifndef SHAPE_OPS_TRAITS_FIND_ROW_H_
#define SHAPE_OPS_TRAITS_FIND_ROW_H_

#include <initializer_list>

#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/graph/graph.h"

namespace tshape {

template <typename Row>
struct DialectRows {
  Dialect dialect;
  absl::Span<const Row> rows;
};

// The first row of the operator's dialect whose `names`, which spaces separate,
// include its name; or null.
template <typename Row>
const Row* FindRow(const Operator& op,
                   std::initializer_list<DialectRows<Row>> tables) {
  for (const DialectRows<Row>& table : tables) {
    if (table.dialect != op.dialect) continue;
    for (const Row& row : table.rows) {
      for (const absl::string_view name : absl::StrSplit(row.names, ' ')) {
        if (name == op.name) return &row;
      }
    }
  }
  return nullptr;
}

}  // namespace tshape

#endif  // SHAPE_OPS_TRAITS_FIND_ROW_H_
