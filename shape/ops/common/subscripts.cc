#include "shape/ops/common/subscripts.h"

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/rules/size_operands.h"
#include "shape/rules/slice.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape {

rules::Subscripts ReadSubscripts(Context& c) {
  constexpr absl::string_view kWhat = "the lengths of begin, end and strides";
  Dim length = c.In(1, 1)[0];
  length = c.Merge(length, c.In(2, 1)[0], kWhat);
  length = c.Merge(length, c.In(3, 1)[0], kWhat);
  c.Require(Lt(length, 32), "$0 subscripts are more than a mask has bits for",
            length);
  const int items = c.ok() ? static_cast<int>(c.Known(length)) : 0;
  return {.begin = rules::CountedInts(c, 1, items),
          .end = rules::CountedInts(c, 2, items),
          .strides = rules::CountedInts(c, 3, items),
          .begin_mask = c.Int("begin_mask", 0),
          .end_mask = c.Int("end_mask", 0),
          .ellipsis_mask = c.Int("ellipsis_mask", 0),
          .new_axis_mask = c.Int("new_axis_mask", 0),
          .shrink_axis_mask = c.Int("shrink_axis_mask", 0)};
}

}  // namespace tshape
