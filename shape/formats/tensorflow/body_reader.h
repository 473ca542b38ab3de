#ifndef SHAPE_FORMATS_TENSORFLOW_BODY_READER_H_
#define SHAPE_FORMATS_TENSORFLOW_BODY_READER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/formats/tensorflow/attribute_reader.h"
#include "shape/formats/tensorflow/model_scope.h"
#include "shape/formats/tensorflow/name_index.h"
#include "shape/formats/tensorflow/node_def.h"
#include "shape/formats/tensorflow/op_catalog.h"
#include "shape/formats/tensorflow/op_definition.h"
#include "shape/graph/graph.h"
#include "upb/base/string_view.h"

namespace tshape::tensorflow {

// For each node, whether a result or a target depends on it. What computes a
// parameter does not run, as the caller feeds that.
std::vector<bool> RunningNodes(const Function& function);

// Serialized NodeDefs. Those that a GraphDef starts with are not listed, since
// they may be millions.
struct NodeDefs {
  // Whole `node` fields, and their number.
  absl::string_view leading;
  size_t leading_count = 0;
  absl::Span<const upb_StringView> listed;
};

// Reads the nodes of a graph or of a function. What is wrong with a node, and
// what it calls, matter only once it is known to run.
class BodyReader {
 public:
  BodyReader(ModelScope& scope, Function& function,
             absl::Span<const RawAttribute> bindings = {})
      : scope_(scope),
        function_(function),
        bindings_(bindings),
        names_(scope, function) {}

  NameIndex& names() { return names_; }

  absl::Status ReadNodes(const NodeDefs& defs);

  // With the results and targets set: fails if a node that runs is faulty, and
  // instantiates what such nodes call. Idle nodes that are faulty or call a
  // function become sources of which nothing is known.
  absl::Status Finish();

  // After Finish(): why the first faulty idle node is so, if there is one.
  const absl::Status& idle_fault() const { return idle_fault_; }

  // After Finish(): restores the idle calls, if all their functions can be read
  // by `read_functions`.
  absl::Status RestoreIdleCalls(
      absl::FunctionRef<absl::Status()> read_functions);

 private:
  struct Fault {
    NodeId node;
    absl::Status status;
  };
  struct Call {
    NodeId id;
    absl::Span<const RawAttribute> attributes;
    // Set aside here while the node is idle.
    std::optional<Node> idle;
  };

  // A node whose inputs are looked up once all nodes are read.
  struct Unconnected {
    NodeId id;
    int32_t input_count;
  };
  // A node without faults, from which later ones copy all but name and inputs.
  struct Model {
    absl::string_view op;
    // As in NodeDef.
    absl::string_view rest;
    NodeId id = kNoNode;
    std::optional<int64_t> input_count;
  };

  absl::Status ReadNode(absl::string_view bytes);
  absl::Status MalformedNode() const;
  absl::Status AddNode();
  absl::Status ReadLike(const Model& model);
  // Keeps the node in `model`, if that is not null and the node may serve.
  absl::Status ReadAfresh(Model* model);
  bool MayShareAttributes(const Node& node) const;
  void ConnectOrDefer(NodeId id, std::optional<int64_t> input_count);
  absl::Status ReadAttributes(Node& node, const Op& op);
  absl::Status DescribeSource(const Node& node, Role role);
  absl::Status Connect(NodeId user, absl::Span<const absl::string_view> inputs);
  std::optional<int64_t> InputCountOf(const Node& node) const;
  absl::Status CheckInputCount(const Node& node) const;
  absl::Status Link(Node& node, absl::Span<const RawAttribute> attributes);
  absl::Status AtNode(const Node& node, const absl::Status& status) const;
  void Note(NodeId id, absl::Status status);
  void NoteMissingType(const Node& node, const OpDefinition& definition);

  ModelScope& scope_;
  Function& function_;
  absl::Span<const RawAttribute> bindings_;
  NameIndex names_;
  std::vector<Fault> faults_;
  std::vector<Call> calls_;
  absl::Status idle_fault_;

  // The latest for each hash. Empty in a small body.
  std::vector<Model> models_;
  std::vector<Unconnected> unconnected_;
  // The inputs of those, in a row.
  std::vector<absl::string_view> input_names_;
  // For the node at hand.
  NodeDef def_;
  std::vector<TensorId> inputs_;
  std::vector<NodeId> control_inputs_;
};

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_BODY_READER_H_
