#ifndef SHAPE_OPS_TRAITS_FIND_ROW_H_
#define SHAPE_OPS_TRAITS_FIND_ROW_H_

#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace tshape {

// The first row whose `names`, which spaces separate, include `name`; or null.
template <typename Row>
const Row* FindRow(absl::Span<const Row> rows, absl::string_view name) {
  for (const Row& row : rows) {
    for (const absl::string_view listed : absl::StrSplit(row.names, ' ')) {
      if (listed == name) return &row;
    }
  }
  return nullptr;
}

}  // namespace tshape

#endif  // SHAPE_OPS_TRAITS_FIND_ROW_H_
