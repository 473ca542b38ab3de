#ifndef SHAPE_ANALYSIS_RESIZE_READINGS_H_
#define SHAPE_ANALYSIS_RESIZE_READINGS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/request.h"
#include "shape/graph/resize_traits.h"
#include "shape/graph/resize_vocabulary.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

// A *hole* is a number in a file that may have been computed from an input
// size, such as the target 32 of a resize whose input was 16. A *reading* is
// one way in which the source may have computed it: `2*h`, or the constant 32.
namespace tshape::resize {

// clang-format off
enum class Topic : uint8_t {
  kResize, kUpsample, kSlice, kPad, kSame, kPool, kReshape, kSplit, kExtent,
  // No reading of these changes a shape.
  kRemainder, kNumber, kSum, kGrowth, kUnrolled,
};
// clang-format on

// For kResize, the name is "resize", the subject is "size", and the question is
// the sentence that says why the size may be in doubt.
absl::string_view NameOf(Topic topic);
absl::string_view SubjectOf(Topic topic);
absl::string_view QuestionOf(Topic topic);
bool IsTopic(absl::string_view name);

struct Reading {
  // Whether the file can be edited to behave as this reading says.
  bool can_be_written() const { return convention != Convention::kLost; }

  Convention convention;
  Dims values;
  // Lower is likelier. A reading is in doubt if another with the same or a
  // lower tier also works. A higher tier is taken only if the model rules out
  // the lower ones.
  int tier = 0;
  // Whether to try this reading after the likelier ones have conflicted with
  // weights. If not, such a conflict is taken to mean that the source accepts
  // no other size.
  bool suits_weights = false;
  // Extra text for the report, where `values` is not enough.
  std::string note;
  // A name that is unique in the hole, such as "follow2", and the reading's
  // position in the list that was passed to Step::Choose().
  std::string name;
  int number = 0;
  // The user's answer that picked this reading, or null.
  const Answer* answer = nullptr;
};

// A number, or a few that go together, with the readings that give its old
// value, the likeliest first.
struct Hole {
  static constexpr int kNoAxis = -1;

  Topic topic;
  int axis = kNoAxis;
  // What the file has, as text.
  std::string was;
  std::vector<Reading> readings;
};

// What is known around a hole on an axis.
struct Clues {
  // The size of that axis of the node's input: lifted, and at the old sizes.
  Dim n;
  int64_t before;
  // The numbers that the file has in the hole.
  Sizes old;
  // The lifted sizes of earlier axes that vary, and whose old size was that of
  // the node's result.
  std::vector<Dim> alike;
  // Whether the likeliest reading gives exactly the size of such an earlier
  // axis.
  bool restores = false;
  // The source may have padded or cropped to a multiple of one of these.
  Sizes moduli;
  // The window that slides along the axis, here or just after; or 0.
  int64_t window = 0;
  int64_t stride = 0;
  // For a slice whose bounds are those of parts of an earlier concatenation:
  // the new begin and end.
  std::optional<Dims> joined;
  // No weights come before the node.
  bool is_on_input = false;
  // For a resize: every axis is scaled by a whole factor.
  bool is_whole = false;
  // For a slice: it is as long as a fixed part of an earlier concatenation, as
  // when a cache is updated.
  bool keeps_state = false;
  // For a padding: it pads only one axis.
  bool is_line = false;
  // For a padding: its result goes to slices or a space-to-batch, which do the
  // work of a sliding window.
  bool feeds_taps = false;
  // For a window: it belongs to a pool.
  bool is_pool = false;
  // For a pool: its window is very small, or is also used at other sizes.
  bool is_common = false;
  // For a pool: a pool with other strides takes the same input.
  bool has_siblings = false;
  // A Pad node feeds a strided convolution somewhere in the function.
  bool has_explicit_pads = false;
  // The model pads some strided window as SAME would, and unevenly.
  bool has_uneven_pads = false;
  NameHints name;
};

// The readings in the table of conventions that give `clues.old`.
Hole Propose(Topic topic, int axis, const Clues& clues, const Axes& axes);

// A hole for a step that a converter may have dropped or folded, because it did
// nothing when `size` was `old`. It is in doubt if `size` now differs.
Hole Hidden(Topic topic, int axis, Dim old, Dim size);

// A hole whose number tshape cannot recompute. Its readings are that the number
// is a constant, or that it came from a size which has since moved by `change`.
// `other` describes the second reading.
Hole Unwritable(Topic topic, int axis, const std::string& was, Dim change,
                std::string other);

// What SAME pads before and after an axis of `size`.
Dims SameSides(Dim size, int64_t window, int64_t stride);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_READINGS_H_
