#ifndef SHAPE_ANALYSIS_EXPLAIN_ALL_TRACES_H_
#define SHAPE_ANALYSIS_EXPLAIN_ALL_TRACES_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "shape/analysis/explain/answers.h"
#include "shape/analysis/explain/calls.h"
#include "shape/analysis/explain/outline.h"

namespace tshape::explain {

// The traces of every size of an outline. Written out one by one they would
// grow with the square of the model's depth, so they share their stops: the
// places where a number starts, changes, or has several sources.
struct AllTraces {
  // In place of a stop, where tracing would have cost too much.
  static constexpr int32_t kNotTraced = -1;

  struct Stop {
    Slot slot;
    // As Tracer::Back() and Tracer::IsStep() give them.
    std::optional<Origin::Kind> origin;
    bool is_step = false;
    // Positions in `stops`.
    absl::InlinedVector<int32_t, 2> sources;
  };

  std::vector<Stop> stops;
  // The stop at which each trace starts: for each live tensor of the outline in
  // turn, one for each axis, or one for an unknown rank.
  std::vector<int32_t> starts;
};

// Takes time in proportion to the size of the outline.
AllTraces TraceAll(Calls& calls, const Outline& outline);

}  // namespace tshape::explain

#endif  // SHAPE_ANALYSIS_EXPLAIN_ALL_TRACES_H_
