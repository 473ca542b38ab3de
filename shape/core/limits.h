#ifndef SHAPE_CORE_LIMITS_H_
#define SHAPE_CORE_LIMITS_H_

#include <cstdint>

// Every limit of the project. docs/limits.md states them for users.
namespace tshape::limits {

// Past these, input is refused.

inline constexpr int kRank = 254;
// Nested messages in a file, and nested brackets in an expression.
inline constexpr int kNesting = 100;
// Nodes, and tensors, over all the functions of a model.
inline constexpr int64_t kNodes = 16'000'000;
inline constexpr int64_t kTensors = 32'000'000;
// Nodes and tensors that a file may ask for, through list lengths and function
// templates, beyond one for each of its bytes.
inline constexpr int64_t kExpansion = 1'000'000;
// A model that is read from a pipe, and so held in memory.
inline constexpr int64_t kStreamBytes = 1 << 30;
// The JSON form of a TFLite model; its flatbuffer may be four times as large.
inline constexpr int64_t kTfLiteJsonBytes = 500'000'000;
// Numbers and characters that a flatbuffer yields, through shared parts or not:
// for each of its bytes, and in all.
inline constexpr int64_t kFlatbufferExpansion = 8;
inline constexpr int64_t kFlatbufferElements = 500'000'000;
// A file of rules.
inline constexpr int64_t kRuleFileBytes = 16 << 20;
// Nodes that a resize visits while it tries readings, and blockers that it
// lists.
inline constexpr int64_t kResizeSteps = 2'000'000;
inline constexpr int kResizeBlockers = 100;

// Past these, results lose precision and stay right.

// Elements of one tensor that inference follows.
inline constexpr int kElements = 256;
// Elements of a constant that are read to check them as indices.
inline constexpr int kCheckedIndices = 1 << 16;
// Options of a custom TFLite operator; larger ones hold weights or code.
inline constexpr int kCustomOptionsBytes = 1 << 20;
// Symbols and operations in one formula.
inline constexpr int kExpressionSize = 400;
// Calls, branches and loops inside one another.
inline constexpr int kCallDepth = 128;
// Trips of one loop that are followed one by one.
inline constexpr int kLoopSteps = 256;
// Visits to nodes inside calls, branches and loops, in one inference.
inline constexpr int64_t kNodeVisits = 4'000'000;
// Passes over a model, as its inputs' ranks and resources' contents settle.
inline constexpr int kPasses = 8;

}  // namespace tshape::limits

#endif  // SHAPE_CORE_LIMITS_H_
