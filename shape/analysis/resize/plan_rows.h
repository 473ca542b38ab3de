#ifndef SHAPE_ANALYSIS_RESIZE_PLAN_ROWS_H_
#define SHAPE_ANALYSIS_RESIZE_PLAN_ROWS_H_

#include <cstdint>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/analysis/resize/plan.h"
#include "shape/formats/format.h"

// For tests: a model in the notation of sketch.h, new sizes, and the plan.
namespace tshape::resize {

// Sizes that stay open.
inline constexpr int64_t n = -1, h = -2, w = -3;

// One test case. In `model`, a constant that lists two elements is taken to
// vary along every axis, as weights do.
struct Row {
  absl::string_view model;
  std::vector<Sizes> inputs;
  // The changes, the outputs and the constraints. For a refusal, a substring of
  // "refused: " followed by the reasons.
  absl::string_view expected;
  // As --set takes them, or "guess".
  std::vector<absl::string_view> settings;
  // The name to give the first node's result.
  absl::string_view name;
};

void CheckRows(const Format& format, const std::vector<Row>& rows);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_PLAN_ROWS_H_
