#ifndef SHAPE_GRAPH_TRAITS_H_
#define SHAPE_GRAPH_TRAITS_H_

#include <array>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/graph/graph.h"

namespace tshape {

// What resizing needs to know of an operator, beyond what its rule shows.
struct Traits {
  // Where a comment lists names, they are the meanings of `options`.
  enum class Role : uint8_t {
    kPlain,    // Holds no size.
    kMeasure,  // Reads its input's shape alone.

    // The inputs' axes go together.
    kBroadcast,
    kScale,    // A broadcast that multiplies or divides.
    kCompare,  // A broadcast that may end a loop.
    kProduct,  // Of matrices, broadcast. {whether each is transposed}
    kJoin,     // Equal but for one axis, if any. {that axis}
    kUpdate,   // Input 1 replaces a part of input 0.

    // The input `sizes` holds...
    kReshape,   // the result's shape. {the same as an option}
    kFill,      // the result's shape, to which `data`, if any, is broadcast.
    kTile,      // a multiple for each axis.
    kResample,  // the result's inner sizes.
    kUpsample,  // the result's shape. {a stride for each inner axis}
    kSlice,     // where it begins, and the next input its sizes.
    kStridedSlice,  // where it begins, and the next two its ends and strides.
                    // {masks: begin, end, ellipsis, new axis, shrink;
                    // whether ends are lengths}
    kSplit,         // the parts' sizes, and the next input the axis.
    kToBatch,       // a block, and the next input paddings.
    kFromBatch,     // a block, and the next input crops.
    kLookup,        // indices into the axes that it acts along.

    kRows,       // Cuts `data` into rows. {whether it keeps the axes instead}
    kPool,       // {a window for each inner axis, then a stride for each}
    kRecurrent,  // {whether steps come before the batch}
    kReduce,
    kSum,     // A reduction that may be the first half of a mean.
    kLocate,  // Gives positions along the axes that it acts along.
    kFixed,   // Works at one size alone. {why}
  };

  // The axes of `data` along which one element of the result depends on other
  // places than its own.
  enum class Along : uint8_t {
    kNone,
    kFirst,
    kLast,
    kAllButFirst,
    kListed,   // By input 1.
    kOption,   // By the first of `options`.
    kIndexed,  // As many leading axes as the last size of the input `sizes`.
  };

  static constexpr int kNone = -1;

  // One or more, separated by spaces.
  absl::string_view names;
  Role role = Role::kPlain;
  Along along = Along::kNone;
  // Whether weights fix the last size of `data`, even if the kernel lets it be.
  bool has_weights = false;
  // Positions among the inputs.
  int data = 0;
  int sizes = kNone;
  // Inputs that hold a row of state for each row of the batch; 0 ends the list.
  std::array<int, 4> state = {};
  std::array<absl::string_view, 6> options = {};
};

// The traits of one format's operators.
struct TraitsTable {
  // Null for an operator whose sizes cannot be changed safely.
  const Traits* (*find)(const Operator& op);
  // Each takes a tensor and a constant of int32.
  Operator reshape;
  Operator transpose;
  Operator pad;
};

}  // namespace tshape

#endif  // SHAPE_GRAPH_TRAITS_H_
