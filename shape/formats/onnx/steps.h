#ifndef SHAPE_FORMATS_ONNX_STEPS_H_
#define SHAPE_FORMATS_ONNX_STEPS_H_

#include "absl/strings/match.h"
#include "absl/strings/string_view.h"

// Operators that no file has. The reader puts them around a subgraph, so that
// the engine's own loops and calls can stand for ONNX's.
namespace tshape::onnx::steps {

// (limit?, condition?) -> (count, condition, limit). `count_rank` and
// `condition_rank` are those that the body declares.
inline constexpr char kLoopStart[] = "Loop.Start";
// (count, condition, limit?) -> whether to make another trip.
inline constexpr char kLoopTest[] = "Loop.Test";
// (count) -> count + 1.
inline constexpr char kLoopCount[] = "Loop.Count";
// () -> the rows of a scan output before the first trip.
inline constexpr char kLoopNoRows[] = "Loop.NoRows";
// (rows, row) -> rows.
inline constexpr char kLoopAddRow[] = "Loop.AddRow";
// (rows, count) -> the scan output. `dtype` is what the body declares.
inline constexpr char kLoopStack[] = "Loop.Stack";

// The node's inputs -> (length, batch, the body's inputs...). It and the next
// have the node's attributes.
inline constexpr char kScanSlice[] = "Scan.Slice";
// (length, batch, the states that the body takes..., the body's outputs...) ->
// the node's outputs. `states` is their number.
inline constexpr char kScanStack[] = "Scan.Stack";

// (input) -> the input with what it holds: a tensor of `dtype` and `shape`, in
// a sequence if `is_sequence`, and that in an optional if `is_optional`.
inline constexpr char kInputContents[] = "Input.Contents";

inline bool IsStep(absl::string_view op) {
  return absl::StartsWith(op, "Loop.") || absl::StartsWith(op, "Scan.") ||
         op == kInputContents;
}

}  // namespace tshape::onnx::steps

#endif  // SHAPE_FORMATS_ONNX_STEPS_H_
