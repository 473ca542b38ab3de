#ifndef SHAPE_GRAPH_GRAPH_H_
#define SHAPE_GRAPH_GRAPH_H_

#include <cstdint>
#include <functional>
#include <iterator>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/pool.h"
#include "shape/core/stable_list.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/graph/dialect.h"
#include "shape/graph/semantics.h"

// The graph that every reader produces. A reader guarantees that each index is
// in range and that no rank is past the limit; the engine checks the rest
// (cycles, operand counts, attributes).
namespace tshape {

class SourceFile;

// Indices into Function::tensors and Function::nodes.
using TensorId = int32_t;
using NodeId = int32_t;
inline constexpr TensorId kOmittedTensor = -1;
inline constexpr NodeId kNoNode = -1;

struct Operator {
  Dialect dialect = nullptr;
  absl::string_view name;
  // The values of the attributes that a node leaves out.
  absl::Span<const Attribute> defaults;
  // Whether the tools that write result types into files are known to disagree
  // with this operator's kernel. Set only in a format that records types.
  bool may_be_mistyped = false;
  // The version of the operator's definition, such as its ONNX opset.
  int version = 0;
};

enum class NodeKind : uint8_t {
  kOperator,  // The operator's rule gives the outputs.
  kSource,    // A placeholder or constant, which its output Tensor describes.

  // Control flow over functions, which Node::regions lists.
  kCall,  // {callee}
  kIf,    // {then, else}; input 0 chooses and is not passed on.
  kCase,  // {branches...}; likewise. An index out of range takes the last.
  // {condition, body}. Without the attribute `output_shapes`, a runtime may
  // take its results to have the shapes of its inputs, so a loop that changes
  // one is a gap.
  kLoop,

  // Control flow as dataflow, where a tensor may be dead.
  kSwitch,  // (data, choice): only output `choice` is alive; false is 0.
  kMerge,   // Gives the input that is alive, and its index.
  kEnter,   // Into the loop that the attribute `frame_name` names.
  kLoopCondition,
  kNextIteration,
  kExit,
};

struct Node {
  // Empty in a format that numbers its nodes.
  absl::string_view name;
  // An index into Graph::operators.
  int32_t op = 0;
  NodeKind kind = NodeKind::kOperator;
  // Either may hold kOmittedTensor.
  absl::Span<const TensorId> inputs;
  absl::Span<const TensorId> outputs;
  // Nodes that must run before this one. If one of them is dead, so is this.
  absl::Span<const NodeId> control_inputs;
  absl::Span<const Attribute> attributes;
  absl::Span<const FunctionId> regions;
};

struct Tensor {
  static constexpr int16_t kNoAxis = -1;
  static constexpr int16_t kEveryAxis = -2;

  // Whether the tensor has a quantization scale for each index along `axis`, so
  // that the size of that axis cannot change.
  bool HasScalesAlong(int axis) const {
    return scaled_axis == axis || scaled_axis == kEveryAxis;
  }

  // Empty in a format that names a tensor after its node and port.
  absl::string_view name;
  DataType dtype = DataType::kUnknown;
  // An operator keeps its state here from one run to the next.
  bool is_state = false;
  int16_t scaled_axis = kNoAxis;
  NodeId producer = kNoNode;
  // The shape that the file declares. For an input, or a tensor that no node
  // computes, inference starts from it. For any other tensor it is a cache,
  // which inference does not trust.
  DeclaredShape declared;
  // The sizes that the runtime allocates before any input is resized, such as
  // TFLite's `shape`. Empty in a format that stores none.
  absl::Span<const int64_t> stored;
  // Null, or for each declared size its upper bound or -1.
  const int64_t* bounds = nullptr;
  const Constant* constant = nullptr;
};

struct Function {
  // Empty if the node has none.
  absl::string_view SourceNameOf(NodeId id) const {
    return id < std::ssize(source_names) ? source_names[id] : "";
  }

  absl::string_view name;
  // The format's own number for it, in a format that numbers its functions.
  int32_t number = 0;
  // In any order, unless `runs_every_node`.
  std::vector<Node> nodes;
  std::vector<Tensor> tensors;
  // Neither list holds kOmittedTensor. A parameter of the entry may also be a
  // node's output, such as a Placeholder's.
  std::vector<TensorId> parameters;
  std::vector<TensorId> results;
  // A node runs if a result or one of `targets` depends on it...
  std::vector<NodeId> targets;
  // ...or, if this is set, regardless and in the order listed.
  bool runs_every_node = false;
  // Whether the runtime gives it, and all that it calls, to a compiler.
  bool is_compiled = false;
  // By NodeId: the node's name in the program that the file was made from, if
  // that differs from Node::name. The list may be shorter than `nodes`, and
  // names may repeat.
  std::vector<absl::string_view> source_names;
};

// An input or output of the model, as its users know it.
struct Port {
  absl::string_view name;
  // Another name for it, such as its tensor's where `name` is a signature's.
  absl::string_view alias;
  // The file's names for an input's sizes: one for each declared axis, or none
  // at all. Each is a symbol, a formula such as `2*b`, or "". If the file's
  // shapes are only hints, two sizes with the same name may differ in a run.
  absl::Span<const absl::string_view> size_names;
};

// One way to run a model: an entry function and the functions that it reaches.
// Views point into the bytes that were read, or into `pool`.
struct Graph {
  // As reports name it: "graphdef", "tflite", ...
  absl::string_view format;
  Semantics semantics = {};
  // The signature that was read; empty if the model has none.
  absl::string_view signature;
  // All the bytes that were read, in a format that has a writer.
  absl::string_view source;

  std::vector<Operator> operators;
  // The first is the entry.
  StableList<Function> functions;
  // One for each of the entry's parameters, and for each of its results.
  std::vector<Port> inputs;
  std::vector<Port> outputs;
  // Whether to infer the entry's nodes that do not run too. Their requirements
  // and errors are not reported.
  bool infers_idle_nodes = false;
  // Warnings for the user about a file that could be read.
  std::vector<std::string> warnings;

  std::unique_ptr<Pool> pool = std::make_unique<Pool>();
  // Keeps alive whatever else the views point into.
  std::vector<std::shared_ptr<const void>> owners;
  // Null unless `source` is a file's. Large constants may be left in the file,
  // so read those inside GuardedRead().
  std::shared_ptr<const SourceFile> file;

  const Function& entry() const { return functions.front(); }
  const Function& function(FunctionId id) const {
    return functions[static_cast<int32_t>(id)];
  }
};

// What a user's rule tells of an operator's outputs.
struct OutputList {
  // The least number of outputs of a node, whether or not the graph uses them.
  int least = 0;
  // The outputs' names in order, with "" for an output that has none.
  std::vector<std::string> names;
  // Whether the rule treats its outputs differently from one another. If so, a
  // reader must not guess which output a name refers to.
  bool order_matters = false;
};

// Which part of a file to read as a Graph.
struct ReadOptions {
  // Empty: the default signature, or the only one.
  std::string signature;
  // Empty: the only meta graph, or the one tagged "serve".
  std::vector<std::string> tags;
  // Tensors or nodes that replace the model's own outputs.
  std::vector<std::string> outputs;
  // Asked for the outputs of an operator that neither its runtime nor the file
  // describes. The function may be empty, or return null.
  std::function<const OutputList*(const Operator& op)> outputs_of;
  // A reader's only way to open another file, such as ONNX's external data.
  // Returns `length` bytes at `offset` of the file that the model calls `name`.
  // Empty unless the model was read from a path.
  std::function<absl::StatusOr<std::string>(absl::string_view name,
                                            int64_t offset, int64_t length)>
      read_beside;
};

}  // namespace tshape

#endif  // SHAPE_GRAPH_GRAPH_H_
