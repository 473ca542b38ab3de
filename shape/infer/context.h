#ifndef SHAPE_INFER_CONTEXT_H_
#define SHAPE_INFER_CONTEXT_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/pool.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/infer/findings.h"
#include "shape/infer/message.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape {

class Environment;

Shape ToShape(const DeclaredShape& declared);

// What a rule sees of one node. Nothing here can crash or needs its result
// checked. Instead the context stops, either because the node *fails* (the
// kernel would refuse it) or because the rule *gives up* (a rank or an axis is
// not known). From then on accessors return harmless values, and requirements
// and outputs are ignored. Outputs that were not set are of unknown rank.
class Context {
 public:
  Context(Environment& environment, const Operator& op,
          const Function& function, const Node& node, absl::Span<Value> values,
          absl::Span<Value> outputs)
      : environment_(environment),
        op_(op),
        function_(function),
        node_(node),
        values_(values),
        outputs_(outputs) {}

  bool ok() const { return state_ == State::kRunning; }
  bool failed() const { return state_ == State::kFailed; }
  absl::string_view op_name() const { return op_.name; }
  int op_version() const { return op_.version; }
  Dialect dialect() const { return op_.dialect; }

  // ---- Inputs. A negative index counts from the last; a missing input fails.

  int input_count() const { return static_cast<int>(node_.inputs.size()); }
  bool has_input(int index) const;
  const Value& input(int index);
  // The input's shape. Gives up if its rank is unknown; input(i).shape() does
  // not.
  Shape In(int index);
  // Likewise, but requires that rank. An input of unknown rank is taken to have
  // it, so this never gives up.
  Shape In(int index, int rank) { return WithRank(input(index).shape(), rank); }
  Shape InAtLeast(int index, int rank) {
    return WithRankAtLeast(In(index), rank);
  }

  // The elements of an integer or bool input of any rank, in row-major order.
  // An unknown element becomes a new symbol, and later nodes that read the
  // tensor get the same symbol. Gives up unless the number of elements is known
  // and at most limits::kElements.
  Dims Ints(int index);
  // Likewise, requiring rank 1.
  Dims Vector(int index);
  // Likewise, requiring rank 0.
  Dim Scalar(int index);
  // Likewise, requiring one element at any rank.
  Dim Single(int index);
  // The elements of any value, as element.h describes them; some may be
  // unknown.
  std::optional<Dims> Elements(const Value& value);
  // Likewise, for a rule that checks the elements. An unknown element cannot be
  // checked, so it makes the node a Gap, unless the model's caller chooses the
  // elements (Extremes::Kind::kFreeData).
  std::optional<Dims> ElementsToCheck(const Value& value);
  // The least and the greatest element of an integer constant. Nothing if it is
  // empty, or too large to read.
  std::optional<Extremes> ExtremesOf(const Constant& constant);
  // Whether the input is a constant in the file, which some kernels treat
  // differently from a computed input.
  bool IsConstant(int index);
  // Whether the input is a constant, or its inferred rank is the one that the
  // file declares for it.
  bool HasWrittenRank(int index);

  // ---- Attributes. Reading one that is missing or of another type fails the
  // node.

  bool has_attribute(absl::string_view name) const {
    return FindAttribute(name) != nullptr;
  }
  int64_t Int(absl::string_view name) { return One<int64_t>(name); }
  int64_t Int(absl::string_view name, int64_t fallback) {
    return has_attribute(name) ? Int(name) : fallback;
  }
  bool Bool(absl::string_view name) { return Int(name) != 0; }
  bool Bool(absl::string_view name, bool fallback) {
    return Int(name, fallback ? 1 : 0) != 0;
  }
  double Float(absl::string_view name) { return One<double>(name); }
  absl::string_view String(absl::string_view name) {
    return One<absl::string_view>(name);
  }
  absl::string_view String(absl::string_view name, absl::string_view fallback) {
    return has_attribute(name) ? String(name) : fallback;
  }
  Dims IntList(absl::string_view name);
  // Sizes that the attribute leaves open are unknown.
  Shape ShapeAttribute(absl::string_view name) {
    return ToShape(One<DeclaredShape>(name));
  }
  std::vector<Shape> ShapeList(absl::string_view name);
  // For any alternative of Attribute::Values.
  template <typename T>
  absl::Span<const T> List(absl::string_view name);
  template <typename T>
  T One(absl::string_view name);
  const Attribute* FindAttribute(absl::string_view name) const;
  // The node's own attributes, without the operator's defaults.
  absl::Span<const Attribute> attributes() const { return node_.attributes; }

  // ---- Requirements. Messages take $0, $1, ...: a Dim, a Shape or text. The
  // engine adds the node, the operator and the shapes of the inputs.

  // States that the kernel needs `condition`. If it is proved, nothing happens;
  // if it is refuted, the node fails; otherwise it becomes a constraint.
  // Returns ok().
  template <typename... Arguments>
  bool Require(Condition condition, absl::string_view format,
               const Arguments&... arguments) {
    if (!condition.is_true())
      RequireSlowly(condition, {format, {arguments...}});
    return ok();
  }
  template <typename... Arguments>
  void Fail(absl::string_view format, const Arguments&... arguments) {
    RequireSlowly(false, {format, {arguments...}});
  }
  template <typename... Arguments>
  void Warn(absl::string_view format, const Arguments&... arguments) {
    WarnSlowly({format, {arguments...}});
  }
  // As Fail(), but the error notes that the runtime's optimizer may remove the
  // node before it runs.
  template <typename... Arguments>
  void FailUnlessRemoved(absl::string_view format,
                         const Arguments&... arguments) {
    FailRemovably({format, {arguments...}});
  }
  void GiveUp();
  // Makes the node a Gap, and lets the rule go on. Call it if the kernel has a
  // requirement that the rule cannot state. `unless` is as in Gap.
  void MarkIncomplete(Gap::Reason reason = Gap::Reason::kUnfollowed,
                      Condition unless = false);
  // Says that the two sizes are broadcast together, so that the engine may tie
  // their symbols. Call it before requiring `a == b or a == 1 or b == 1`.
  void Meet(Dim a, Dim b);
  // Says that the model's author surely meant `a == b`, although the kernel
  // does not require it. It narrows the "Valid sizes" of a report, and adds no
  // constraint.
  void NoteUsuallyEqual(Dim a, Dim b);
  // Says that a tensor is [batch, space..., channels], so that its symbols can
  // get names such as `height`.
  void NoteImage(const Shape& image);

  // Requires `a == b`, and returns the more informative of the two: an integer
  // rather than a formula, and a formula rather than an unknown. `what` is a
  // plural for the message: "the inner sizes".
  Dim Merge(Dim a, Dim b, absl::string_view what);
  Shape Merge(const Shape& a, const Shape& b, absl::string_view what);
  // The result has `rank` sizes even if the context has stopped.
  Shape WithRank(Shape shape, int rank);
  // These two let an unknown rank pass.
  Shape WithRankAtLeast(Shape shape, int rank);
  Shape WithRankAtMost(Shape shape, int rank);
  // Gives up, and returns a scalar, if the rank is unknown.
  Shape Ranked(Shape shape);
  // Each requires that of `dim`, and returns it. `what` is a singular for the
  // message: "a multiple".
  Dim NonNegative(Dim dim, absl::string_view what);
  Dim Positive(Dim dim, absl::string_view what);
  // Gives up, and returns 0, unless `dim` is an integer.
  int64_t Known(Dim dim);
  // Requires -rank <= axis < rank, and returns the axis counted from the front:
  // -1 gives rank - 1. Returns 0 if the context has stopped.
  int Axis(Dim axis, int rank);

  // These three use the assumptions, and all that earlier nodes have required.
  bool Proves(Condition condition);
  Dim Simplify(Dim dim);
  Condition Simplify(Condition condition);

  // A new symbol for a size that only the data decides. If the kernel makes
  // several sizes equal, use the same symbol for all of them.
  Dim Fresh(Dim at_most = Dim::Unknown(), int64_t at_least = 0);

  // ---- Outputs. A port past the last is ignored. An unknown size is shown as
  // unknown, and each size is required not to be negative.

  int output_count() const { return static_cast<int>(outputs_.size()); }
  DataType output_dtype(int port) const { return OutputTensor(port).dtype; }
  // The output as the file describes it. Only for the few operators whose
  // output shape is specified there and nowhere else.
  const Tensor& OutputTensor(int port) const;
  void Set(int port, const Shape& shape);
  void Set(int port, const Value& value);
  void SetAll(const Shape& shape);
  // As Inference::trusts_written_types.
  bool trusts_written_types() const;
  // If trusts_written_types(), gives each output the shape that the file
  // declares for it.
  void SetAsWritten();

  Value Make(DataType dtype, const Shape& shape);
  // Keeps `elements` only if `shape` has exactly that many, and they are at
  // most limits::kElements.
  Value Make(DataType dtype, const Shape& shape, const Dims& elements);
  // The same elements in the same order, under another shape.
  Value Reshaped(Value value, const Shape& shape);
  // A scalar variant, such as a tensor list, that holds `parts`. If they exceed
  // limits::kContainerParts, its contents are unknown.
  Value Container(absl::Span<const Value> parts);
  // A value that covers both `a` and `b`: [2,3] and [2,4] give [2,?].
  Value Join(const Value& a, const Value& b);
  Pool& pool();

  // ---- State.

  // A scalar handle to the resource called `shared_name`. If that is empty, the
  // resource is private to this node.
  Value Handle(absl::string_view shared_name = {});
  // A handle to a second resource that goes with that of `handle`.
  Value CompanionHandle(const Value& handle, absl::string_view name);
  // The Join() of every value that any node stores in that part of the
  // resource. It is absent if no node stores there, and unknown if the handle's
  // resource is not known.
  Value Load(const Value& handle, int part = 0);
  void Store(const Value& handle, int part, const Value& value);

  // Whether the node is inferred although the runtime would not execute it.
  bool is_idle() const;

  // Says that a user wrote the rule. Its outputs then do not take the data type
  // of input 0 by default (DialectSpec::keeps_first_type).
  void MarkAsUsers() { is_of_user_ = true; }

  // The results of a function on these arguments.
  std::vector<Value> Call(FunctionId function,
                          absl::Span<const Value> arguments);

 private:
  enum class State : uint8_t { kRunning, kGaveUp, kFailed };

  TensorId InputTensor(int index) const;
  void RequireSlowly(Condition condition, const Message& message);
  void WarnSlowly(const Message& message);
  void FailRemovably(const Message& message);
  Value HandleTo(absl::string_view key);

  Environment& environment_;
  const Operator& op_;
  const Function& function_;
  const Node& node_;
  // The value of each tensor of the function, by TensorId.
  absl::Span<Value> values_;
  absl::Span<Value> outputs_;
  State state_ = State::kRunning;
  bool is_of_user_ = false;
};

template <typename T>
absl::Span<const T> Context::List(absl::string_view name) {
  const Attribute* attribute = FindAttribute(name);
  if (attribute == nullptr) {
    Fail("the attribute $0 is missing", name);
  } else if (const auto* values =
                 std::get_if<absl::Span<const T>>(&attribute->values)) {
    return *values;
  } else if (attribute->values.index() != 0) {
    Fail("the attribute $0 has the wrong type", name);
  }
  return {};
}

template <typename T>
T Context::One(absl::string_view name) {
  const absl::Span<const T> values = List<T>(name);
  Require(values.size() == 1, "the attribute $0 must have one value", name);
  return values.empty() ? T{} : values[0];
}

}  // namespace tshape

#endif  // SHAPE_INFER_CONTEXT_H_
