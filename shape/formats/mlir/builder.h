#ifndef SHAPE_FORMATS_MLIR_BUILDER_H_
#define SHAPE_FORMATS_MLIR_BUILDER_H_

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/hash_table.h"
#include "shape/core/pool.h"
#include "shape/formats/mlir/symbols.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/mlir_types/parser.h"

namespace tshape::mlir {

using Tensors = absl::InlinedVector<TensorId, 6>;

// What the node that carries a module, if one does, settles for it.
struct Host {
  // Those that the module may call back, by their position.
  absl::Span<const FunctionId> functions;
  bool skips_shape_assertions = false;
};

// Adds the functions of a module to a Graph. A dialect says what becomes of
// each of its operations, through the functions here. After the first failure
// nothing more is lowered, and what they return is harmless.
class Builder {
 public:
  using Lowering = std::function<void(const Operation&)>;
  // Called once for each name of an operation.
  using Dialects = Lowering (*)(Builder&, absl::string_view name);

  // Where a value is defined in the graph.
  struct Place {
    FunctionId function{-1};
    TensorId tensor = kOmittedTensor;
  };

  // The state of the function that is being built.
  struct Scope {
    FunctionId id;
    const Symbol* symbol;
    // New nodes run after these.
    absl::Span<const NodeId> controls = {};
    // For a node whose operation has no named result.
    absl::string_view label = {};
    // Whether a node that has effects runs even if nothing depends on it.
    bool keeps_effects = true;
    bool may_repeat_names = false;
  };

  Builder(const Module& module, const Symbols& symbols, Dialects dialects,
          Graph& graph, const Host& host = {});

  // ---- Functions.

  // Its body is lowered by Finish(), after `prologue` has bound its arguments.
  FunctionId Declare(const Symbol& symbol,
                     std::function<void(const Block&)> prologue = nullptr);
  // Null if there is none.
  const Symbol* FindFunction(absl::string_view name) const {
    return symbols_.Find(*scope_.symbol, name);
  }
  const Symbols& symbols() const { return symbols_; }
  // The function that an attribute of `user` names.
  FunctionId Callee(const Operation& user, const Attr* symbol);
  absl::Status Finish();
  const HashMap<const Symbol*, FunctionId>& declared() const {
    return declared_;
  }
  bool FollowsCallsOf(const Operation& operation) const {
    return callers_.contains(&operation);
  }

  // ---- Values.

  const Module& module() const { return module_; }
  const Type& TypeOf(ValueId value) const {
    return *module_.values[value].type;
  }
  // kOmittedTensor for a value of the type `none`.
  TensorId TensorOf(ValueId value);
  Tensors TensorsOf(absl::Span<const ValueId> values);
  // Makes each value another name for its tensor.
  void Bind(const Operation& at, absl::Span<const ValueId> values,
            absl::Span<const TensorId> tensors);
  void Bind(ValueId value, TensorId tensor) {
    places_[value] = {scope_.id, tensor};
  }
  TensorId NewTensor(const Type& type, absl::string_view name = {});
  void AddParameter(ValueId value);
  absl::Span<const Place> places() const { return places_; }

  // The nodes that a token of control waits for; nothing for any other value.
  const absl::Span<const NodeId>* ControlsOf(ValueId value) const;
  void BindControls(ValueId value, absl::Span<const NodeId> nodes) {
    Bind(value, kOmittedTensor);
    controls_[value] = nodes;
  }

  // ---- Nodes. A reference lasts until the next node is added.

  // An index into Graph::operators. The first call for a name gives defaults.
  int32_t OperatorNamed(Dialect dialect, absl::string_view name,
                        absl::Span<const Attribute> defaults = {});
  // With a new output for each of `results`.
  Node& AddNode(const Operation& at, int32_t op, NodeKind kind,
                absl::Span<const TensorId> inputs,
                absl::Span<const ValueId> results);
  // With the operands and results of `operation`.
  Node& AddNode(const Operation& operation, int32_t op,
                NodeKind kind = NodeKind::kOperator) {
    return AddNode(operation, op, kind, TensorsOf(operation.operands),
                   operation.results);
  }
  // Stands for no operation of the text. Returns its one output.
  TensorId AddHelper(absl::string_view name, int32_t op, NodeKind kind,
                     absl::Span<const TensorId> inputs, const Type& type,
                     absl::Span<const Attribute> attributes = {});
  NodeId last_node() { return function().nodes.size() - 1; }

  // ---- Regions, each of one block that ends in a terminator.

  // Lowers it in place, and returns what its terminator takes.
  absl::Span<const ValueId> Inline(const Operation& at, const Region& region);
  // The values that the regions use from outside.
  std::vector<ValueId> CapturesOf(const Operation& operation);
  // A function of the block's arguments and then of `captures`.
  FunctionId Outline(const Operation& at, const Region& region,
                     absl::Span<const ValueId> captures);

  // ---- The rest.

  // Counts what the text does not spell out against the limit on expansion.
  bool Spend(const Operation& at, int64_t count);
  void Fail(const char* position, absl::string_view message);
  void Fail(const Operation& at, absl::string_view message);
  bool ok() const { return status_.ok(); }

  // By Attr::bytes, those that were decoded. Thousands of collectives may share
  // one list of thousands of devices.
  using IntegerLists =
      HashMap<const absl::string_view*, absl::Span<const int64_t>>;
  IntegerLists& integer_lists() { return integer_lists_; }

  Graph& graph() { return graph_; }
  const Host& host() const { return host_; }
  Pool& pool() { return *graph_.pool; }
  Scope& scope() { return scope_; }
  Function& function() { return *function_; }

 private:
  struct Pending {
    const Symbol* symbol;
    FunctionId id;
    std::function<void(const Block&)> prologue;
  };

  FunctionId NewFunction(absl::string_view name);
  void Enter(const Scope& scope);
  void LowerFunction(const Pending& pending);
  void LowerOpaqueFunction(const Symbol& symbol);
  void FinishFunction(absl::Span<const ValueId> results);
  const Block& SoleBlock(const Operation& at, const Region& region);
  absl::Span<const ValueId> LowerBlock(const Block& block);
  absl::string_view LabelOf(const Operation& operation);

  const Module& module_;
  const Symbols& symbols_;
  const Dialects dialects_;
  Graph& graph_;
  const Host host_;
  absl::Status status_;
  int64_t budget_;

  Scope scope_{};
  Function* function_ = nullptr;
  std::vector<Pending> pending_;
  HashMap<const Symbol*, FunctionId> declared_;
  HashSet<const Operation*> callers_;
  // By Operation::name_index.
  std::vector<Lowering> lowerings_;
  HashMap<std::pair<Dialect, absl::string_view>, int32_t> operators_;
  // By value.
  std::vector<Place> places_;
  HashMap<ValueId, absl::Span<const NodeId>> controls_;
  IntegerLists integer_lists_;
};

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_BUILDER_H_
