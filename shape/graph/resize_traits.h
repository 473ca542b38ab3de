#ifndef SHAPE_GRAPH_RESIZE_TRAITS_H_
#define SHAPE_GRAPH_RESIZE_TRAITS_H_

#include <array>
#include <cstdint>

#include "absl/strings/string_view.h"

namespace tshape {

// Says where a node keeps a list of integers: in an input, in one option, or in
// a separate option for each integer (such as `stride_h` and `stride_w`). If
// both an input and options are named, the input is used if the node has it.
struct Operand {
  static constexpr int kNoInput = -1;

  bool exists() const { return input != kNoInput || !options[0].empty(); }

  int input = kNoInput;
  std::array<absl::string_view, 3> options = {};
  // If the node lacks an option, it reads as an empty list if `is_list`, and as
  // `fallback` otherwise.
  bool is_list = false;
  int8_t fallback = 0;
  // Whether the kernel ignores the input unless it is a vector of int32.
  bool takes_int32 = false;
};

// What resizing needs to know of an operator, beyond what its rule shows.
struct ResizeTraits {
  // What the operator does with sizes. A name in backquotes is a field below
  // that the role uses.
  enum class Role : uint8_t {
    kPlain,    // Holds no size.
    kConvert,  // Gives the same numbers in another type: `scale`.
    kMeasure,  // Reads its input's shape alone.

    // In this group, the inputs' axes are matched against each other.
    kBroadcast,
    kSubtract,  // A broadcast that gives 0 for equal inputs.
    kScale,     // A broadcast that multiplies or divides.
    kCompare,   // A broadcast that may end a loop.
    kProduct,   // A matrix product of inputs 0 and 1: `transposes`.
    kJoin,      // A concatenation along `axes`; other sizes are equal.
    kStack,     // Stacks equal shapes along the new axis `axes`.
    kPick,      // A lookup with an index for each element of the result.
    kUpdate,    // Input 1 replaces the part of input 0 at `begins`.

    kReshape,    // To `sizes`: `keeps_zeros`.
    kFlatten,    // To a matrix whose columns start at the axis `axes`.
    kFill,       // To `sizes`, to which `data`, if any, is broadcast.
    kExpand,     // Likewise, but a 1 in `sizes` is broadcast too.
    kTile,       // `sizes` has a multiple for each axis.
    kResample,   // By `factors`, or to `sizes` along `axes`.
    kUpsample,   // `sizes` has the result's last sizes: `strides`.
    kOneHot,     // `sizes` has the size of the new axis `axes`.
    kSlice,      // `begins`; `ends` or `sizes`; `strides`; `axes` or `masks`.
    kSplit,      // Along `axes`, into `sizes` or else into equal parts.
    kUnstack,    // Along `axes`.
    kPad,        // `pads` has a before and an after for each of `axes`, or all.
    kToBatch,    // `window` has the block, and `pads` the paddings.
    kFromBatch,  // `pads` has the crops.
    kLookup,     // `begins` has indices into the axes that it acts along.

    kRows,       // Multiplies rows of `data` by `weights`: `keeps_axes`.
    kConvolve,   // `weights`, `kernel_axis`, `strides`, `dilations`, `pads`.
    kPool,       // `window`, `strides`, `pads`, `rounds_up`, `reduction`.
    kRecurrent,  // `time_major` or `batch_major`; `state`, `lengths`.
    kReduce,
    kSum,      // A reduction that may be the first half of a mean.
    kSoftmax,  // Gives weights that add up to 1.
    kLocate,   // Gives positions; `sizes`, if any, says how many.
    kFixed,    // Works at one size alone: `reason`.
  };

  // The axes of `data` along which the operator combines elements, as a softmax
  // does along its axis. Along any other axis, each position is computed
  // separately.
  enum class Along : uint8_t {
    kNone,
    kFirst,
    kLast,
    kLastTwo,
    kAllButFirst,
    // All but the first two.
    kAllButTwo,
    kListed,       // By `axes`.
    kListedOrAll,  // Likewise, but an empty list means all.
    kFromListed,   // The one in `axes`, and all after it.
    kSummed,       // Those that the einsum in the option `equation` sums over.
    // The leading axes that a gather indexes. Their number is `axes` plus the
    // last size of `begins`.
    kIndexed,
  };

  // The reduction that can replace a pool whose window covers the whole input.
  enum class Reduction : uint8_t { kNone, kMean, kLargest };

  // The names of a strided slice's options. The first five are bit masks, with
  // a bit for each subscript; `item` marks those that drop their axis. If the
  // option `lengths` is set, `ends` holds lengths.
  struct Masks {
    absl::string_view begin, end, ellipsis, new_axis, item, lengths;
  };

  // The first of the axes that a window slides along.
  int first_inner_axis() const { return channel_axis == 1 ? 2 : 1; }
  bool IsCompanion(int input) const {
    return input < 32 && (companions >> input & 1) != 0;
  }

  Role role = Role::kPlain;
  Along along = Along::kNone;
  // How many axes of `data` must keep their size because weights or options
  // depend on it, even if the kernel does not check that. They are counted
  // backwards from `channel_axis`.
  int pinned_axes = 0;
  // -1 for channels last, and 1 for channels first.
  int channel_axis = -1;
  // Positions among the inputs.
  int data = 0;
  int weights = Operand::kNoInput;
  // The first spatial axis of `weights`.
  int kernel_axis = 0;
  // A bit for each other input whose sizes may change along with those of
  // `data`. The operator's rule must state how their sizes relate.
  uint32_t companions = 0;
  // The input that holds the quantization scale: that of the input `number` if
  // the operator has one, and else that of `data`. The next input holds the
  // zero point.
  int scale = Operand::kNoInput;
  // An input that is used only for its data type.
  int type_source = Operand::kNoInput;
  // The input with a resampling's factors, as floats.
  int factors = Operand::kNoInput;
  // The input with the number of steps for each row of the batch.
  int lengths = Operand::kNoInput;
  Operand sizes, axes, begins, ends, pads, window, strides, dilations;
  Operand transposes, keeps_axes, time_major, batch_major, rounds_up;
  // The option that makes a 0 in `sizes` a real 0. If the operator has that
  // option and a node does not set it, a 0 copies the input's size.
  Operand keeps_zeros;
  Masks masks = {};
  // Whether `pads` is ordered [before0, before1, ..., after0, after1, ...], and
  // not [before0, after0, before1, after1, ...].
  bool lists_ends_last = false;
  // Whether a product's kernel gives wrong numbers if input 0 is transposed and
  // input 1 is broadcast along the axis before its matrices.
  bool fails_to_broadcast = false;
  // Inputs that hold a row of state for each row of the batch; 0 ends the list.
  std::array<int, 4> state = {};
  Reduction reduction = Reduction::kNone;
  // The option that names a function to apply after a pool.
  absl::string_view activation;
  // An input, and options, that hold a number which the model's source may have
  // computed from a size.
  int number = Operand::kNoInput;
  std::array<absl::string_view, 2> numbers = {};
  // If a node sets one of these options, it is treated as having no traits.
  std::array<absl::string_view, 2> voided_by = {};
  absl::string_view equation, reason;
};

}  // namespace tshape

#endif  // SHAPE_GRAPH_RESIZE_TRAITS_H_
