#ifndef SHAPE_CORE_STATUS_MACROS_H_
#define SHAPE_CORE_STATUS_MACROS_H_

#include <utility>

#include "absl/status/status.h"

#define TSHAPE_RETURN_IF_ERROR(expression)         \
  do {                                             \
    absl::Status tshape_status = (expression);     \
    if (!tshape_status.ok()) return tshape_status; \
  } while (false)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define TSHAPE_ASSIGN_OR_RETURN(target, expression)                       \
  TSHAPE_ASSIGN_OR_RETURN_(TSHAPE_JOIN(tshape_result_, __LINE__), target, \
                           expression)
#define TSHAPE_ASSIGN_OR_RETURN_(result, target, expression) \
  auto result = (expression);                                \
  if (!result.ok()) return std::move(result).status();       \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define TSHAPE_JOIN(a, b) TSHAPE_JOIN_(a, b)
#define TSHAPE_JOIN_(a, b) a##b

#endif  // SHAPE_CORE_STATUS_MACROS_H_
