#ifndef SHAPE_ANALYSIS_RESIZE_STEP_H_
#define SHAPE_ANALYSIS_RESIZE_STEP_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/readings.h"
#include "shape/analysis/resize/request.h"
#include "shape/analysis/resize/search.h"
#include "shape/analysis/resize/survey.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/core/pool.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {

inline constexpr absl::string_view kConvertAgain =
    "keep that size, or convert the model again from its source";
inline constexpr absl::string_view kKeepOneRow =
    "keep a batch of 1, and run the model once for each row";
inline constexpr absl::string_view kOtherSizes = "choose other sizes";

// A reading that has been taken, and the choices that would change it.
struct Taken : Reading {
  Blame blame;
};

// The walk's visit to one node. It starts with the node's inputs at the new
// sizes. Repairs then change the inputs and options that the node's rule will
// see, and each is logged.
class Step {
 public:
  Step(Workspace& work, Scope& scope, NodeId id);

  Workspace& work() const { return work_; }
  Scope& scope() const { return scope_; }
  Axes& axes() const { return work_.axes; }
  Pool& pool() const { return *work_.witness.pool; }
  const Survey& survey() const { return survey_; }
  const Function& function() const { return survey_.function(); }
  NodeId id() const { return id_; }
  Site site() const { return {scope_.id, id_}; }
  const Node& node() const { return node_; }
  const ResizeTraits& traits() const { return traits_; }
  Place PlaceOf(int input) const { return {scope_.id, id_, input}; }
  Place PlaceOf(absl::string_view option) const {
    return {scope_.id, id_, 0, std::string(option)};
  }

  // ---- Inputs. One that is missing has an unknown rank.

  int input_count() const { return static_cast<int>(inputs_.size()); }
  absl::Span<const Value> inputs() const { return inputs_; }
  TensorId TensorAt(int input) const { return At(node_.inputs, input); }
  const Track& TrackOf(TensorId tensor) const;
  Shape In(int input) const;
  const Value& OldInput(int input) const {
    return survey_.ValueOf(TensorAt(input));
  }
  Shape OldIn(int input) const { return OldInput(input).shape(); }
  Shape Data() const { return In(traits().data); }
  Shape OldData() const { return OldIn(traits().data); }
  Shape OldOut() const { return survey_.ValueOf(At(node_.outputs, 0)).shape(); }
  std::vector<Value> OldOutputs() const;
  // The result has an unknown length if the elements are not known.
  Dims ElementsOf(const Value& value) const;
  // The operand's values as the model computes them at the new sizes, before
  // any repair.
  Dims Read(const Operand& operand) const;
  Dims ReadOld(const Operand& operand) const {
    return survey_.Read(node_, operand);
  }
  // The first integer of an option.
  int64_t Int(const Operand& operand) const;
  // As Survey::ConstantOf().
  const Constant* ConstantOf(int input) const;
  // Whether the request changes an input's shape or known elements.
  bool Changes(int input) const;
  bool AnyInputChanges() const;
  // Whether the rule would see anything else than it did in the witness.
  bool IsTouched() const;
  // The axes of the data input that traits().along means.
  std::vector<int> ActiveAxes() const;
  // The clues for a hole on that axis of the data. Nothing unless it varies.
  std::optional<Clues> CluesOn(int axis) const;
  // The same for an axis of any input. Nothing unless its size is known.
  std::optional<Clues> CluesOn(int input, int axis) const;

  // ---- Repairs. What the user has set takes the place of any of them.

  const Setting* Given(const Place& place) const;
  bool has_given() const { return has_given_; }
  // Sets an operand to `values`. If `written` is given, the file gets that
  // instead: an equivalent form, such as a -1 for an open size.
  void Write(const Operand& operand, const Dims& values,
             const Conventions& conventions,
             const std::optional<Dims>& written = std::nullopt);
  // Gives an input an equal shape with other symbols. Nothing is logged.
  void Rename(int input, const Shape& shape);
  // Whether the input is a constant that is the same all along `axis`.
  bool IsUniform(int input, int axis) const;
  // Repeats such a constant to fill `shape`.
  void Stretch(int input, const Shape& shape, Conventions conventions);
  // Replaces a constant's elements. `shape` must be all integers at the
  // requested sizes.
  void Replace(int input, const Shape& shape, absl::Span<const double> numbers,
               Conventions conventions);
  // Gives a state tensor a new shape, or inserts a reshape or a transpose
  // before the input, as `kind` says.
  void Reshape(Change::Kind kind, int input, const Shape& shape,
               const Dims& order = {});
  void Record(Repair repair);
  // The node with its new options.
  Node Repaired() const;

  // ---- The first output. These take the place of what the rule says.

  struct Decision {
    // If it is unknown, the rule's size is kept.
    Dim size;
    Blame blame;
  };
  void Decide(int axis, Dim size, const Blame& blame);
  const Decision* DecisionOn(int axis) const;
  void SetResult(const Shape& shape) { result_ = shape; }
  const std::optional<Shape>& result() const { return result_; }

  // ---- Choices and failures.

  // Picks a reading for `hole`; `premises` are the earlier choices that the
  // readings depend on. If the user gave a setting for this node, it picks the
  // first.
  std::optional<Taken> Choose(Hole hole, const Blame& premises);
  // The user's answer that picks `reading` for this node, or null.
  const Answer* AnswerFor(absl::string_view topic, int axis,
                          absl::string_view reading) const;
  // Reports a conflict with weights or constant data. Unlike after Fail(), the
  // shapes of the node's outputs are still meaningful.
  void Object(Blame blame, std::string message, absl::string_view remedy,
              absl::Span<const Dim> hints = {});
  void Fail(Blame blame, std::string message, absl::string_view remedy,
            absl::Span<const Dim> hints = {});
  // Fails because the node would mix or drop rows of the batch.
  void FailOnBatch(absl::string_view what);
  // Logs `condition` as a Need if Axes::IsPlausible(), and otherwise fails.
  void Require(Condition condition, const Blame& blame,
               absl::FunctionRef<std::string()> message,
               absl::string_view remedy = kOtherSizes,
               absl::Span<const Dim> hints = {});
  void Warn(std::string message);
  bool ok() const { return !has_failed_ && !work_.search.conflict(); }

  // For messages: "from [1,8] to [4,8]", and "--set 0:3:1=...".
  std::string Transition(int input) const;
  std::string SetFlag(const Operand& operand,
                      absl::string_view value = "...") const;

 private:
  Remark Say(std::string message, absl::string_view remedy) const;
  void Report(Conflict conflict, std::string message, absl::string_view remedy,
              absl::Span<const Dim> hints);
  // `values`, or what is given for `place`.
  Dims WithGiven(const Place& place, Dims values) const;
  void WriteOption(absl::string_view name, const Dims& values,
                   const Conventions& conventions);
  void ApplyAnswers(Hole& hole) const;

  Workspace& work_;
  Scope& scope_;
  const Survey& survey_;
  const NodeId id_;
  const Node& node_;
  const size_t first_repair_;
  const ResizeTraits& traits_ = survey_.TraitsOf(node_);
  std::vector<Value> inputs_;
  // The options that repairs have set. They override the node's own.
  std::vector<Attribute> options_;
  std::map<int, Decision> decisions_;
  std::optional<Shape> result_;
  bool has_given_ = false;
  bool has_failed_ = false;
};

Remark RemarkOn(const Graph& graph, Site site, std::string message,
                absl::string_view remedy = "");

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_STEP_H_
