#ifndef SHAPE_ANALYSIS_RESIZE_PLAN_H_
#define SHAPE_ANALYSIS_RESIZE_PLAN_H_

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"

// What a resize is asked, and what it answers. docs/resize.md explains both.
namespace tshape::resize {

using Sizes = std::vector<int64_t>;

// A reading of what a model's author meant, where the file no longer says.
enum class Convention : uint8_t {
  kBatch,
  kUnmerge,
  kWildcard,
  kInPlace,
  kScale,
  kFollow,
  kFull,
  kRoll,
  kUniform,
  kBlocks,
  kTrips,
  kSame,
  kMean,
};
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

  friend bool operator==(const Place&, const Place&) = default;
};

// "0:12:1" or "0:12:filter_height": a function, a node, and an input or option.
std::string Label(const Graph& graph, const Place& place);

struct Setting {
  Place place;
  Sizes values;
};

struct Request {
  // One for each of the graph's inputs.
  std::vector<Sizes> inputs;
  std::vector<Setting> settings;
};

struct Change {
  enum class Kind : uint8_t {
    kValues,     // Of an input or an option.
    kFolded,     // A computed input becomes a constant.
    kConstant,   // A constant's shape.
    kState,      // A state tensor's shape.
    kReshape,    // Inserted before the input.
    kTranspose,  // Likewise.
    kCount,      // The count that a factor was made from.
    kPadding,    // What a convolution pads. With a layout, a node does that.
  };

  Kind kind = Kind::kValues;
  Place place;
  Sizes before;
  Sizes after;
  // Of the new input; for a transposition, the order of its axes.
  Sizes layout;
  // With neither of these, the change is forced.
  Conventions conventions;
  bool is_given = false;
  // Whether the node only converts the constant, for others that need it so.
  bool is_converted = false;
  // For kCount, the new factor.
  float number = 0;
};

// About one node, or about the whole model if `node` is empty.
struct Remark {
  std::string node;
  std::string op;
  std::string message;
  // What the user can do; may be empty.
  std::string remedy;
};

// -1 for a size that only a run decides.
struct TensorSizes {
  std::string id;
  std::string name;
  bool ranked = true;
  Sizes sizes;
};

struct Plan {
  bool is_refused() const { return !blockers.empty(); }

  // If there is one, all else is empty.
  std::vector<Remark> blockers;

  std::vector<Change> changes;
  std::vector<Remark> warnings;
  std::vector<TensorSizes> inputs;
  std::vector<TensorSizes> outputs;
  // The tensors whose shape only a run decides.
  std::vector<TensorSizes> dynamic;
  // The changes, every stored shape, and the nodes that are no longer needed.
  Edits edits;
};

// "[1,?,4]".
std::string Bracketed(const Sizes& sizes, absl::string_view minus_one = "-1");

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_PLAN_H_
