#ifndef SHAPE_ANALYSIS_RESIZE_PLAN_H_
#define SHAPE_ANALYSIS_RESIZE_PLAN_H_

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"

// What a resize answers. docs/resize.md explains it.
namespace tshape::resize {

using Sizes = std::vector<int64_t>;

// A reading of what a model's author meant, where the file no longer says.
// clang-format off
enum class Convention : uint8_t {
  kBatch, kUnmerge, kWildcard, kInPlace, kScale, kFollow, kFull, kUniform,
  kBlocks, kTrips, kSame, kMean, kConstant, kCorners, kShare, kMargins, kTail,
  kCentre, kMultiple, kTarget, kCeil, kBins, kOuter, kInner, kMixed, kSwap,
  kSized, kPlain, kContinue, kSpread, kCut, kLost,
};
// clang-format on
using Conventions = std::set<Convention>;

// "batch", and "a leading 1 is the batch".
absl::string_view NameOf(Convention convention);
absl::string_view MeaningOf(Convention convention);

// An input of a node or, if `option` is not empty, one of its options.
struct Place {
  FunctionId function = {};
  NodeId node = kNoNode;
  int input = 0;
  std::string option;

  friend auto operator<=>(const Place&, const Place&) = default;
};

// "0:12:1" or "pool:kernel_shape": a node, and an input or an option.
std::string Label(const Graph& graph, const Place& place);

struct Change {
  enum class Kind : uint8_t {
    kValues,      // Of an input or an option.
    kFolded,      // A computed input becomes a constant.
    kConstant,    // A uniform constant's shape.
    kState,       // A state tensor's shape.
    kReshape,     // Inserted before the input.
    kTranspose,   // Likewise.
    kCount,       // The size that a number was made from.
    kPadding,     // What a convolution pads.
    kData,        // The shape of a constant that has new elements.
    kInlined,     // The condition of a choice that gives way to its branch.
    kReduction,   // The axes of a reduction that replaces a pool.
    kRegrouping,  // The target of a reshape that replaces a lookup.
  };

  Kind kind = Kind::kValues;
  Place place;
  Sizes before;
  // Where one of them depends on an open size, it is -1, and `formulas` has
  // them all as text.
  Sizes after;
  std::vector<std::string> formulas;
  // With neither of these, the change is forced.
  Conventions conventions;
  bool is_given = false;
};

// About one node, or about the whole model if `node` is empty.
struct Remark {
  std::string node;
  std::string op;
  std::string message;
  // What the user can do; may be empty.
  std::string remedy;
  // Whether it is one of a plan's doubts, in short.
  bool is_doubt = false;
};

// One question, for all the nodes at which it comes up with the same answers.
struct Doubt {
  struct Answer {
    std::string name;
    std::string meaning;
    // At the first of `nodes`.
    std::string gives;
    // Empty if only the source can give it.
    std::string flag;
  };

  std::string topic;
  std::string question;
  std::vector<std::string> nodes;
  // Of the first of `nodes`: its operator, and what the file has there.
  std::string op;
  std::string was;
  // The likeliest first.
  std::vector<Answer> answers;
};

// As in a Change. A size that only a run decides is -1 too, and "?".
struct TensorSizes {
  std::string id;
  std::string name;
  bool ranked = true;
  Sizes sizes;
  std::vector<std::string> formulas;
};

struct Plan {
  bool is_refused() const {
    return !blockers.empty() || (!doubts.empty() && !is_guess);
  }

  // Unless it is a guess, the doubts are among them.
  std::vector<Remark> blockers;
  std::vector<Doubt> doubts;
  // Whether the likeliest answer to each doubt was taken.
  bool is_guess = false;

  // Only if it is refused, and each may be empty. The sizes that raise no doubt
  // and fit, as conditions; the nearest such inputs; and outputs that leave
  // every blocker behind.
  std::vector<std::string> clear_sizes;
  std::vector<std::vector<TensorSizes>> nearest;
  std::vector<TensorSizes> cut;

  // Only if it is not.
  std::vector<Change> changes;
  std::vector<Remark> warnings;
  std::vector<TensorSizes> inputs;
  std::vector<TensorSizes> outputs;
  // What the open sizes must meet; each message is a condition.
  std::vector<Remark> constraints;
  // The tensors whose shape only a run decides.
  std::vector<TensorSizes> dynamic;
  // Once a model with open sizes is written, the tensors that its runtime
  // cannot allocate before their nodes run.
  std::vector<TensorSizes> allocated_late;
  // The changes, every stored shape, and the nodes that are no longer needed.
  Edits edits;
};

// "[1,?,4]", or `formulas` if there are any.
std::string Bracketed(const Sizes& sizes, absl::string_view minus_one = "-1",
                      const std::vector<std::string>& formulas = {});

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_PLAN_H_
