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

// The numbers in a file that may have come from a size, and the ways in which a
// source may have computed them.
namespace tshape::resize {

// clang-format off
enum class Topic : uint8_t {
  kResize, kUpsample, kSlice, kPad, kSame, kPool, kReshape, kSplit, kExtent,
  // No reading of these changes a shape.
  kRemainder, kNumber, kSum, kGrowth, kUnrolled,
};
// clang-format on

// "resize"; what its numbers are; and why they may be in doubt.
absl::string_view NameOf(Topic topic);
absl::string_view SubjectOf(Topic topic);
absl::string_view QuestionOf(Topic topic);
bool IsTopic(absl::string_view name);

struct Reading {
  // Whether the file can be made to do it.
  bool can_be_written() const { return convention != Convention::kLost; }

  Convention convention;
  Dims values;
  // A reading is in doubt if another of its tier or a lower one works too. A
  // higher tier is taken only where the model rules out the lower ones.
  int tier = 0;
  // Whether weights that rule out the likelier readings are reason enough to
  // take it. If not, they show that the source takes no other size.
  bool suits_weights = false;
  // Said of it, where `values` does not say it all.
  std::string note;
  // Unique in its hole, and its place in the list that was offered.
  std::string name;
  int number = 0;
  // The answer that has chosen it, if one has.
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
  // The axis of the node's input, lifted, and its old size.
  Dim n;
  int64_t before;
  Sizes old;
  // Earlier axes that vary, and that had the old size of the node's result.
  std::vector<Dim> alike;
  // Whether the likeliest reading gives back one of those exactly.
  bool restores = false;
  // What the node's result may have been made a multiple of.
  Sizes moduli;
  // The window that slides along the axis, here or just after; or 0.
  int64_t window = 0;
  int64_t stride = 0;
  // The bounds of the part that was joined at this place, if one was.
  std::optional<Dims> joined;
  // No weights come before the node.
  bool is_on_input = false;
  // Of a resize: every axis has a whole factor.
  bool is_whole = false;
  // Of a slice: it is as long as a fixed part that was joined, as a cache is.
  bool keeps_state = false;
  // Of a padding: it is along one axis alone; slices or blocks, which stand for
  // a window, take the result.
  bool is_line = false;
  bool feeds_taps = false;
  // Of a window: it is a pool's; it slides elsewhere in the model too; other
  // pools take the same input; the model pads others explicitly.
  bool is_pool = false;
  bool is_common = false;
  bool has_siblings = false;
  bool has_explicit_pads = false;
  // The model pads some strided window as SAME would, and unevenly.
  bool has_uneven_pads = false;
  NameHints name;
};

// The readings in the table of conventions that give `clues.old`.
Hole Propose(Topic topic, int axis, const Clues& clues, const Axes& axes);

// A hole about something that a converter drops or folds, and that the source
// has done differently unless `size` is `old`.
Hole Hidden(Topic topic, int axis, Dim old, Dim size);

// A hole whose number stays, unless the source made it from a size that has
// since moved by `change`. `other` says how.
Hole Unwritable(Topic topic, int axis, const std::string& was, Dim change,
                std::string other);

// What SAME pads before and after an axis of `size`.
Dims SameSides(Dim size, int64_t window, int64_t stride);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_READINGS_H_
