#ifndef SHAPE_FORMATS_TENSORFLOW_NAME_INDEX_H_
#define SHAPE_FORMATS_TENSORFLOW_NAME_INDEX_H_

#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/hash/hash.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/formats/tensorflow/model_scope.h"
#include "shape/graph/graph.h"

namespace tshape::tensorflow {

// Creates the tensors of one graph or function, and finds them by name.
class NameIndex {
 public:
  NameIndex(ModelScope& scope, Function& function)
      : scope_(scope), function_(function) {}

  void Reserve(size_t nodes) { nodes_.reserve(nodes); }
  // False if the name is taken. The function's nodes must not move from now on.
  bool AddNode(const Node& node) { return nodes_.insert(&node).second; }
  absl::Status AddParameter(const OpDefinition& definition,
                            const Argument& argument,
                            absl::Span<const Attribute> attributes);
  // Gives a node the outputs that `definition` says.
  absl::Status AddOutputs(NodeId id, const OpDefinition& definition);
  // Gives a node outputs like those of `model`, whose own are not open.
  absl::Status AddOutputsLike(NodeId id, NodeId model);
  // Gives a node one output, and more as they are asked for.
  absl::Status AddOpenOutputs(NodeId id);
  // Gives a node the rest of the outputs that a user's rule lists.
  absl::Status AddListedOutputs(NodeId id);

  // kNoNode if there is none. It is quickest to find one just before `user`.
  NodeId FindNode(absl::string_view name, NodeId user = kNoNode) const;
  bool IsParameter(absl::string_view name) const {
    return parameters_.contains(name);
  }
  // Takes `node` or `node:port`; in a function also `parameter[:index]` and
  // `node:output[:index]`, where no index means a whole list.
  absl::StatusOr<absl::Span<const TensorId>> FindTensors(
      absl::string_view reference, NodeId user = kNoNode);
  // Does what FindTensors() would, if that is plain before the later nodes are
  // read. Otherwise gives kOmittedTensor.
  TensorId FindEarlierTensor(absl::string_view reference, NodeId user) const;

 private:
  // A table of pointers is a third of one of names, and misses the cache less.
  struct ByName {
    size_t operator()(const Node* node) const {
      return absl::Hash<absl::string_view>()(node->name);
    }
    bool operator()(const Node* a, const Node* b) const {
      return a->name == b->name;
    }
  };

  size_t NameBytes(NodeId id) const;
  absl::StatusOr<absl::Span<const TensorId>> NewTensors(
      const OpDefinition& definition, absl::Span<const Argument> arguments,
      absl::Span<const Attribute> attributes, NodeId producer);
  absl::StatusOr<absl::Span<const TensorId>> NamedOutput(
      NodeId id, absl::string_view output);
  const OutputList* ListedOutputs(NodeId id) const;
  absl::StatusOr<int64_t> OpenPort(NodeId id, absl::string_view output,
                                   int64_t index);
  int64_t GuessPort(NodeId id, absl::string_view output, int64_t index);
  absl::Status Widen(NodeId id, int64_t outputs);

  ModelScope& scope_;
  Function& function_;
  HashSet<const Node*, ByName, ByName> nodes_;
  HashMap<absl::string_view, absl::Span<const TensorId>> parameters_;
  // Nodes with open outputs, and the room that each has for them.
  HashMap<NodeId, absl::Span<TensorId>> open_;
  HashMap<std::tuple<NodeId, absl::string_view, int64_t>, int64_t>
      guessed_ports_;
  HashSet<std::pair<NodeId, int64_t>> taken_ports_;
  std::vector<DataType> types_;
};

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_NAME_INDEX_H_
