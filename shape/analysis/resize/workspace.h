#ifndef SHAPE_ANALYSIS_RESIZE_WORKSPACE_H_
#define SHAPE_ANALYSIS_RESIZE_WORKSPACE_H_

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/readings.h"
#include "shape/analysis/resize/request.h"
#include "shape/analysis/resize/search.h"
#include "shape/analysis/resize/survey.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/graph/resize_vocabulary.h"
#include "shape/infer/frame.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {

// `factor` times a function of `numerator / denominator`.
struct Number {
  enum class Function : uint8_t { kItself, kRoot, kLog };

  double factor = 1;
  Function function = Function::kItself;
  Dim numerator = 1;
  Dim denominator = 1;
};

// A change whose new values are still formulas.
struct Repair {
  Change change;
  Dims after;
  // Depends on `change.kind`. For kCount, the constant's shape. For kTranspose,
  // the permutation. For kPadding, what an inserted node must pad along each
  // axis, or empty if none is needed.
  Dims operand;
  Number number;
  // For kData, the constant's new elements.
  absl::string_view bytes;
};

// A lifted condition that a node needs.
struct Need {
  Condition condition;
  Site site;
  // If set, the node does not need it. It is only the condition under which a
  // doubt would vanish, and few sizes meet it.
  bool is_doubt = false;
};

// What the walk did in one visit to a function, or in one node of the entry.
struct Log {
  struct Result {
    FunctionId function;
    TensorId tensor;
    Value value;
  };

  std::vector<Repair> repairs;
  // Each function that was visited, with the repairs made in it.
  std::vector<std::pair<FunctionId, std::vector<Repair>>> visits;
  std::vector<Remark> warnings;
  std::vector<Need> needs;
  // The blocker for the first of `needs` that the requested sizes break.
  std::optional<Remark> misfit;
  // The tensors whose stored shapes no longer hold.
  std::vector<Result> results;
};

// A tensor at the new size.
struct Track {
  Value value;
  // The lifted sizes on which its values depend: those of axes that were summed
  // over or indexed.
  std::vector<Dim> counts;
  // If it holds softmax weights, the lifted size of the softmax's axis.
  // Otherwise 0.
  Dim weighted = 0;
  bool follows_weights = false;
};

// One visit to a function.
struct Scope {
  FunctionId id;
  // Its inference at the old sizes.
  const Frame& witness;
  std::vector<Track> tracks;
  // In a loop, the changed axes that its trips index.
  std::vector<Dim>* indexed = nullptr;
  // In a loop's condition, those of `indexed` that limit the number of trips.
  std::vector<Dim>* bounds = nullptr;
  // The new paddings of each node that splits into blocks.
  std::map<NodeId, Dims> block_pads;
  const std::map<std::pair<NodeId, int>, const Frame*> callees =
      CalleesOf(witness);
};

// What the steps of a walk share.
struct Workspace {
  struct Trouble {
    Site site;
    Remark remark;
  };

  const Survey& SurveyOf(const Scope& scope) {
    const Frame& frame = scope.witness;
    return surveys
        .try_emplace(&frame, frame, traits, vocabulary,
                     scope.indexed != nullptr, *witness.pool)
        .first->second;
  }

  // Whether a rival reading is being tried that may conflict with constant data
  // or with other inputs and still count, because a source with that reading
  // would have had other data too. That excuse does not cover a reshape's
  // grouping or a fill's size, which exist to match the tensors around them.
  bool IsRivalFree() const {
    return challenged && challenged != Topic::kReshape &&
           challenged != Topic::kExtent;
  }

  const Graph& graph;
  const Registry& registry;
  const ResizeVocabulary& vocabulary;
  const Request& request;
  Inference& witness;
  // One for each of the graph's operators; may be null.
  std::vector<const ResizeTraits*> traits;
  Axes axes{*request.arena};
  Search search;
  // Whether the inputs have their steps first, and the batch second.
  bool puts_steps_first = false;
  // Whether a softmax or a recurrent layer has run along an axis that varies.
  bool has_steps = false;
  // The first of the inputs' batches that grows.
  std::optional<Dim> batch;
  // Set while the walk tries a rival of a reading that works: the topic of its
  // hole.
  std::optional<Topic> challenged;
  // Whether the batch was moved off the first axis, which an unrolled loop uses
  // for its steps.
  bool has_moved_batch = false;
  // The sizes of the windows into which changed axes have been cut.
  std::set<int64_t> windows;
  // Nodes that are already listed as blockers. The walk skips their failures,
  // to find further blockers.
  std::set<Site> waived;
  // The node and the message of the search's current conflict. Empty if the
  // conflict is that a choice ran out of readings.
  std::optional<Trouble> trouble;
  Log* log = nullptr;
  std::set<const Answer*> used_answers;
  std::map<const Frame*, Survey> surveys;
};

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_WORKSPACE_H_
