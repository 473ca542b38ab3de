#ifndef SHAPE_ANALYSIS_RESIZE_STEP_H_
#define SHAPE_ANALYSIS_RESIZE_STEP_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/search.h"
#include "shape/core/pool.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/graph/traits.h"
#include "shape/infer/frame.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {

// A tensor at the new size.
struct Track {
  Value value;
  // Old sizes that its values depend on: what was summed over, or indexed.
  Sizes counts;
};

// What the walk did in one visit to a function, or in one node of the entry.
struct Log {
  std::vector<Change> changes;
  std::vector<Remark> warnings;
  // Each function that was visited, with the changes made in it.
  std::vector<std::pair<FunctionId, std::vector<Change>>> visits;
  // The tensors whose stored shapes no longer hold.
  std::vector<std::pair<FunctionId, TensorId>> stale;
};

// One visit to a function.
struct Scope {
  FunctionId id;
  // Its inference at the old sizes.
  const Frame& witness;
  std::vector<Track> tracks;
  // In a loop, the changed axes that its trips index.
  std::vector<Dim>* indexed = nullptr;
  // In a loop's condition, those of them that bound it.
  std::vector<Dim>* bounds = nullptr;
  // What the node that splits into blocks leaves for the one that joins them.
  std::map<NodeId, Dims> crops;
  const std::map<std::pair<NodeId, int>, const Frame*> callees =
      CalleesOf(witness);
};

// What the steps of a walk share.
struct Workspace {
  struct Trouble {
    Site site;
    Remark remark;
  };

  // The nodes that take a tensor, in order, and once for each time they do.
  absl::Span<const NodeId> UsersOf(FunctionId function, TensorId tensor);

  const Graph& graph;
  const Registry& registry;
  const Request& request;
  Inference& witness;
  // One for each of the graph's operators; may be null.
  std::vector<const Traits*> traits;
  Axes axes{*witness.arena};
  Search search;
  // The first input's leading 1 that grows.
  std::optional<Dim> batch;
  // Nodes that are known to block, which the walk passes to find others.
  std::set<Site> waived;
  // Behind the search's present failure, unless a choice ran out of options.
  std::optional<Trouble> trouble;
  Log* log = nullptr;
  // By tensor, for the functions that UsersOf() was asked about.
  std::map<FunctionId, std::vector<std::vector<NodeId>>> users;
};

// One node, between its inputs at the new size and its rule. Repairs change the
// inputs and options that the rule will see, and record that.
class Step {
 public:
  Step(Workspace& work, Scope& scope, NodeId id);

  Workspace& work() const { return work_; }
  Scope& scope() const { return scope_; }
  Axes& axes() const { return work_.axes; }
  Pool& pool() const { return *work_.witness.pool; }
  const Function& function() const { return *scope_.witness.function; }
  NodeId id() const { return id_; }
  const Node& node() const { return node_; }
  Place At(int input) const { return {scope_.id, id_, input}; }
  Place At(absl::string_view option) const {
    return {scope_.id, id_, 0, std::string(option)};
  }
  const Traits& traits() const { return TraitsOf(node_); }
  // Plain ones for an operator that has none.
  const Traits& TraitsOf(const Node& node) const;
  absl::Span<const NodeId> UsersOf(TensorId tensor) const {
    return work_.UsersOf(scope_.id, tensor);
  }

  // ---- Inputs. One that is missing has an unknown rank.

  int input_count() const { return static_cast<int>(inputs_.size()); }
  absl::Span<const Value> inputs() const { return inputs_; }
  Shape In(int input) const;
  const Value& OldValue(TensorId tensor) const;
  const Value& OldInput(int input) const { return OldValue(TensorAt(input)); }
  Shape OldIn(int input) const { return OldInput(input).shape(); }
  Shape OldOut() const;
  std::vector<Value> OldOutputs() const;
  // Of unknown length if they are not known.
  Dims Elements(int input) const;
  Dims OldElements(int input) const { return ElementsOf(OldInput(input)); }
  Dims ElementsOf(const Value& value) const;
  TensorId TensorAt(int input) const;
  // The constant that an input is, or that it is converted from; or null.
  const Constant* ConstantOf(int input) const;
  // Whether an input's shape or known elements change.
  bool Changes(int input) const;
  bool AnyInputChanges() const;
  // Whether the rule would see anything else than it did in the witness.
  bool IsTouched() const;
  // The integer option that `traits().options[index]` names; 0 without one.
  int64_t Int(int index) const { return IntOf(node_, index); }
  int64_t IntOf(const Node& node, int index) const;
  // The axes of the data input that traits().along means.
  std::vector<int> ActiveAxes() const;

  // ---- Repairs. What the user has set takes the place of any of them.

  const Sizes* Given(int input) const { return Given(At(input)); }
  const Sizes* Given(absl::string_view name) const { return Given(At(name)); }
  const Sizes* Given(const Place& place) const;
  bool has_given() const { return has_given_; }
  void SetElements(int input, Dims elements, Conventions conventions);
  void SetOption(absl::string_view name, const Sizes& values,
                 Conventions conventions);
  // Another way to write the same shape.
  void Rename(int input, const Shape& shape);
  // Whether the input is a constant that is the same all along `axis`.
  bool IsUniform(int input, int axis) const;
  // For such a constant.
  void Stretch(int input, const Shape& shape, Conventions conventions);
  // For state and for inserted nodes.
  void Reshape(Change::Kind kind, int input, const Shape& shape, Sizes layout);
  // For a float32 constant that is one number, made from a count.
  void SetCount(int input, int64_t before, int64_t after, float number);
  // Lists what the node pads by itself, if that changes or is given.
  void NotePadding(Sizes before, Sizes after);
  // Has input 0 padded to `shape` as given, and the node pad no more.
  void PadFirst(Sizes before, const Shape& shape);
  bool has_new_options() const { return !options_.empty(); }
  // Takes the place of the rule.
  void SetResult(const Shape& shape) { result_ = shape; }
  const std::optional<Shape>& result() const { return result_; }
  // The node with its new options.
  Node Repaired() const;

  // ---- Choices and failures.

  // The option to take, and what depends on it. With a setting, the first.
  std::optional<std::pair<size_t, Blame>> Choose(
      absl::Span<const Option> options, const Blame& premises = {});
  // The node cannot stay so, but its outputs' shapes are still meaningful.
  void Object(Blame blame, std::string message, std::string remedy = "",
              absl::Span<const Dim> hints = {});
  void Fail(Blame blame, std::string message, std::string remedy = "",
            absl::Span<const Dim> hints = {});
  // Fails, as an operator would that mixes or drops rows of the batch.
  void FailOnBatch(absl::string_view what);
  void Warn(std::string message);
  bool ok() const { return !has_failed_ && !work_.search.failed(); }

  // For messages: "from [1,8] to [4,8]", and "--set 0:3:1=...".
  std::string Transition(int input) const;
  std::string SetFlag(int input) const { return SetFlag(At(input)); }
  std::string SetFlag(absl::string_view name) const {
    return SetFlag(At(name));
  }
  std::string SetFlag(const Place& place, const Sizes& values) const;

 private:
  std::string SetFlag(const Place& place) const;
  // Where ConstantOf() the input is taken in.
  std::optional<Place> ConstantBehind(int input) const;
  Remark Say(std::string message, std::string remedy) const;
  void Record(Change change);
  void ReplaceOption(absl::string_view name, const Sizes& values, Change why);

  Workspace& work_;
  Scope& scope_;
  const NodeId id_;
  const Node& node_;
  const size_t first_change_;
  std::vector<Value> inputs_;
  // These come before the node's own.
  std::vector<Attribute> options_;
  std::optional<Shape> result_;
  bool has_given_ = false;
  bool has_failed_ = false;
};

// Empty unless the node has such an option.
absl::Span<const int64_t> IntegersOf(const Node& node, absl::string_view name);

Remark RemarkOn(const Graph& graph, Site site, std::string message,
                std::string remedy = "");

// A convolution's option, which is set as a top, bottom, left and right, and
// its value for no padding.
inline constexpr absl::string_view kPaddingOption = "padding";
inline constexpr absl::string_view kNoPadding = "VALID";

inline constexpr absl::string_view kConvertAgain =
    "keep that size, or convert the model again from its source";
inline constexpr absl::string_view kKeepOneRow =
    "keep a batch of 1, and run the model once for each row";

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_STEP_H_
