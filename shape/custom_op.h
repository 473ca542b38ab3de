#ifndef SHAPE_CUSTOM_OP_H_
#define SHAPE_CUSTOM_OP_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/formats/tensorflow/op_definition.h"
#include "shape/formats/tensorflow/op_specs.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/graph/graph.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"

// Rules for operators that a program defines at run time.
namespace tshape {

using OpSpecs = tensorflow::OpSpecs;

// What a custom rule sees of a node. The operator's definition supplies what
// the file leaves out: default attributes, and the number and types of the
// outputs.
class CustomNode {
 public:
  // `definition` is null for an operator without a definition.
  CustomNode(Context& context, const tensorflow::OpDefinition* definition);

  // Use it for inputs and requirements. For attributes and outputs, use the
  // methods below, which also consult the definition.
  Context& context() const { return context_; }

  const Attribute* FindAttribute(absl::string_view name) const;

  // A GraphDef does not record how many outputs a node has. So without a
  // definition, this counts only up to the last output that the graph uses.
  int output_count() const { return static_cast<int>(outputs_.size()); }
  // A port past the last is ignored.
  DataType output_dtype(int port) const;
  void SetShape(int port, const Shape& shape);
  void SetDtype(int port, DataType dtype);

  Shape Broadcast(const Shape& a, const Shape& b);

  Value ValueOf(const Constant& constant);
  // Each copies as many leading elements of `value` as fit into `first`, and
  // returns the total number of elements. Returns nullopt if an element is
  // unknown or the type does not match: integer or bool for the first overload,
  // floating point for the second.
  std::optional<int64_t> Read(const Value& value, absl::Span<int64_t> first);
  std::optional<int64_t> Read(const Value& value, absl::Span<double> first);

 private:
  bool HasPort(int port) const { return port >= 0 && port < output_count(); }
  void Define(const tensorflow::OpDefinition& definition);
  void DeriveAttributes(const tensorflow::OpDefinition& definition);

  Context& context_;
  // The node's own attributes, then those that the definition supplies.
  std::vector<Attribute> attributes_;
  std::vector<Value> outputs_;
};

// The arguments of Registry::Add.
struct CustomRule {
  // Fails if `specs` cannot be understood.
  static absl::StatusOr<CustomRule> Create(
      const std::optional<OpSpecs>& specs,
      std::function<void(CustomNode&)> rule);

  Rule::Closure closure;
  OutputList outputs;
};

}  // namespace tshape

#endif  // SHAPE_CUSTOM_OP_H_
