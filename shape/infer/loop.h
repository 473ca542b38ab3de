#ifndef SHAPE_INFER_LOOP_H_
#define SHAPE_INFER_LOOP_H_

#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "shape/infer/environment.h"
#include "shape/infer/frame.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"

namespace tshape {

// A loop, in whichever way its format writes it. Both functions infer nodes,
// and report failures through the ledger.
struct LoopCode {
  // Whether to make another trip. Never unknown.
  absl::FunctionRef<Condition(absl::Span<const Value>)> test;
  // The variables after one trip. `test` has just been called on the same
  // values.
  absl::FunctionRef<std::vector<Value>(absl::Span<const Value>)> step;
};

struct LoopResult {
  // The loop's variables when it ends.
  std::vector<Value> values;
  Trips trips;
};

// Infers a loop. The final calls of `code` get values that stand for any trip,
// so the frames that those calls leave are the ones to report.
LoopResult InferLoop(Environment& environment, absl::Span<const Value> initial,
                     const LoopCode& code);

}  // namespace tshape

#endif  // SHAPE_INFER_LOOP_H_
