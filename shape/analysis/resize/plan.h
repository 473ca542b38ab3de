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

// For kBatch, the name is "batch" and the meaning starts "a leading 1 is the
// batch".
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
    kValues,      // New integers for an input or an option.
    kFolded,      // A computed input becomes a constant.
    kConstant,    // A uniform constant's shape.
    kState,       // A state tensor's shape.
    kReshape,     // Inserted before the input.
    kTranspose,   // Likewise.
    kCount,       // The size from which a constant was computed, as n in 1/n.
    kPadding,     // What a convolution pads.
    kData,        // The shape of a constant that has new elements.
    kInlined,     // The condition of an If that is replaced by its branch.
    kReduction,   // The axes of a reduction that replaces a pool.
    kRegrouping,  // The target of a reshape that replaces a lookup.
  };

  Kind kind = Kind::kValues;
  Place place;
  Sizes before;
  // A value that depends on an open size is -1. If there is one, `formulas` has
  // all the values as text.
  Sizes after;
  std::vector<std::string> formulas;
  // Why the change was made: by these conventions, or because the user gave it.
  // With neither, no other value would fit.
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
  // Whether it is the summary of one of the plan's doubts.
  bool is_doubt = false;
};

// One question, for all the nodes at which it comes up with the same answers.
struct Doubt {
  struct Answer {
    std::string name;
    std::string meaning;
    // The value that this answer gives at the first of `nodes`.
    std::string gives;
    // The flag that picks this answer. Empty if the file cannot be edited to do
    // it, so that the model must be converted again.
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

// A tensor's new shape, with `sizes` and `formulas` as in Change. A size that
// only a run decides is -1 in `sizes`, and "?" in `formulas`.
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

  // Includes a summary of each doubt, unless `is_guess`.
  std::vector<Remark> blockers;
  std::vector<Doubt> doubts;
  // Whether the likeliest answer to each doubt was taken.
  bool is_guess = false;

  // These three are ways out of a refusal, and each may be empty. They are the
  // conditions under which sizes fit and raise no doubt; the nearest input
  // shapes that meet them; and new outputs that would cut off every blocker.
  std::vector<std::string> clear_sizes;
  std::vector<std::vector<TensorSizes>> nearest;
  std::vector<TensorSizes> cut;

  // The remaining fields are set only if the plan is not refused.
  std::vector<Change> changes;
  std::vector<Remark> warnings;
  std::vector<TensorSizes> inputs;
  std::vector<TensorSizes> outputs;
  // What the open sizes must meet; each message is a condition.
  std::vector<Remark> constraints;
  // The tensors whose shape only a run decides.
  std::vector<TensorSizes> dynamic;
  // The tensors that the runtime cannot allocate before their nodes run. Set
  // only once a model with open sizes has been written.
  std::vector<TensorSizes> allocated_late;
  // The changes, every stored shape, and the nodes that are no longer needed.
  Edits edits;
};

// "[1,?,4]", or `formulas` if there are any.
std::string Bracketed(const Sizes& sizes, absl::string_view minus_one = "-1",
                      const std::vector<std::string>& formulas = {});

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_PLAN_H_
