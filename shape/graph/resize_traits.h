#ifndef SHAPE_GRAPH_RESIZE_TRAITS_H_
#define SHAPE_GRAPH_RESIZE_TRAITS_H_

#include <array>
#include <cstdint>

#include "absl/strings/string_view.h"

namespace tshape {

// Where a node has a list of integers: in an input, in one option, or in an
// option for each. With both, the input counts if the node has it.
struct Operand {
  static constexpr int kNoInput = -1;

  bool exists() const { return input != kNoInput || !options[0].empty(); }

  int input = kNoInput;
  std::array<absl::string_view, 3> options = {};
  // A list that a node leaves out is empty, and a number is `fallback`.
  bool is_list = false;
  int8_t fallback = 0;
  // The kernel ignores an input that is no vector of int32.
  bool takes_int32 = false;
};

// What resizing needs to know of an operator, beyond what its rule shows.
struct ResizeTraits {
  // Each comment names the operands that the role reads.
  enum class Role : uint8_t {
    kPlain,    // Holds no size.
    kConvert,  // Gives the same numbers in another type: `scale`.
    kMeasure,  // Reads its input's shape alone.

    // The inputs' axes go together.
    kBroadcast,
    kSubtract,  // A broadcast that gives 0 for equal inputs.
    kScale,     // A broadcast that multiplies or divides.
    kCompare,   // A broadcast that may end a loop.
    kProduct,   // Of the first two, matrices that broadcast: `transposes`.
    kJoin,      // Equal but along `axes`, if any.
    kStack,     // Equal, and stacked along the new axis `axes`.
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

  // The axes of `data` along which one element of the result depends on other
  // places than its own.
  enum class Along : uint8_t {
    kNone,
    kFirst,
    kLast,
    kLastTwo,
    kAllButFirst,
    kAllButTwo,
    kListed,       // By `axes`.
    kListedOrAll,  // Likewise, but an empty list means all.
    kFromListed,   // The one in `axes`, and all after it.
    kSummed,  // Those whose letters the result lacks, in the option `equation`.
    kIndexed,  // The leading ones: `axes` of them, and the last size of
               // `begins`.
  };

  // What computes the same as a pool's window over the whole input.
  enum class Reduction : uint8_t { kNone, kMean, kLargest };

  // Options with a bit for each subscript, and one that makes ends lengths.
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
  // How many axes of `data`, from `channel_axis` back, weights or options fix,
  // even if the kernel lets them be.
  int pinned_axes = 0;
  // -1 for channels last, and 1 for channels first.
  int channel_axis = -1;
  // Positions among the inputs.
  int data = 0;
  int weights = Operand::kNoInput;
  // The first axis of `weights` that lies along an inner axis of `data`.
  int kernel_axis = 0;
  // A bit for each other input whose sizes may change with those of `data`. The
  // rule must state how they relate.
  uint32_t companions = 0;
  // The input with the scale of quantized `data`, or of `number` if it has one.
  // The zero point is the next.
  int scale = Operand::kNoInput;
  // An input of which only the type counts.
  int type_source = Operand::kNoInput;
  // The input with a resampling's factors, as floats.
  int factors = Operand::kNoInput;
  // The input with the number of steps for each row of the batch.
  int lengths = Operand::kNoInput;
  Operand sizes, axes, begins, ends, pads, window, strides, dilations;
  Operand transposes, keeps_axes, time_major, batch_major, rounds_up;
  // If it exists and is not set, a 0 in `sizes` stands for the input's size.
  Operand keeps_zeros;
  Masks masks = {};
  // Whether `pads` has all the befores first, and not a pair for each axis.
  bool lists_ends_last = false;
  // Whether a product's kernel gives wrong numbers if input 0 is transposed and
  // input 1 is broadcast along the axis before its matrices.
  bool fails_to_broadcast = false;
  // Inputs that hold a row of state for each row of the batch; 0 ends the list.
  std::array<int, 4> state = {};
  Reduction reduction = Reduction::kNone;
  // The option that names a function to apply after a pool.
  absl::string_view activation;
  // An input and options with a number, which may have been computed from a
  // size.
  int number = Operand::kNoInput;
  std::array<absl::string_view, 2> numbers = {};
  // None of this holds for a node with one of these options set.
  std::array<absl::string_view, 2> voided_by = {};
  absl::string_view equation, reason;
};

}  // namespace tshape

#endif  // SHAPE_GRAPH_RESIZE_TRAITS_H_
