#ifndef SHAPE_INFER_INTERPRETER_H_
#define SHAPE_INFER_INTERPRETER_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/hash_table.h"
#include "shape/graph/graph.h"
#include "shape/infer/environment.h"
#include "shape/infer/frame.h"
#include "shape/infer/loop.h"
#include "shape/infer/program.h"
#include "shape/infer/schedule.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"

namespace tshape {

// One pass over a model. interpreter.cc has the plain nodes, regions.cc control
// flow over functions, and dataflow.cc control flow by switches and merges.
class Interpreter final : public Environment {
 public:
  Interpreter(Program& program, Arena& arena, Pool& pool, Facts& facts,
              ResourceTable& resources)
      : Environment(arena, pool, facts, resources), program_(program) {}

  // Null if the graph is malformed; Program::status() then says how.
  const Frame* RunEntry(absl::Span<const std::pair<TensorId, Value>> feeds);

  // The ranks that LearnRank() was given, by input number.
  const HashMap<int, int>& learned_ranks() const { return learned_ranks_; }

  std::string NodePath() const override;
  absl::string_view OpName() const override;
  std::string Operands() const override;
  std::vector<Value> Call(FunctionId function,
                          absl::Span<const Value> arguments) override {
    return CallRegion(function, 0, arguments);
  }
  void LearnRank(int input, int rank) override {
    learned_ranks_.try_emplace(input, rank);
  }
  bool IsExhausted() const override;

  // As in Question.
  bool infers_untaken_branches = false;

 private:
  using Outputs = absl::InlinedVector<Value, 6>;

  // A branch that may be taken: the condition under which it is, and its
  // results.
  struct Branch {
    Condition choice;
    std::vector<Value> results;
  };

  // A function that is being inferred.
  struct Activation {
    const Function& function;
    const Schedule& schedule;
    const Program::Demand* demand;
    Frame& frame;
    // The condition under which each tensor is alive, and each node runs. Both
    // are empty if the function has no Switch.
    std::vector<Condition> tensor_guards;
    std::vector<Condition> node_guards;
    NodeId node = kNoNode;
    int region = 0;

    bool Runs(NodeId id) const {
      return demand != nullptr ? demand->nodes[id] : schedule.runs[id];
    }
  };

  struct Memo {
    absl::Span<const Value> arguments;
    const Program::Demand* demand;
    const Frame* frame;
    int64_t scope;
  };

  // A node and the calls that lead to it, each as a node and one of its
  // regions.
  using CallPath = std::vector<std::pair<const Node*, int>>;

  // The inputs and results of an inner loop, from the last time that it was
  // inferred inside an outer one.
  struct LoopMemo {
    std::vector<Value> inputs;
    const Program::Demand* demand;
    int64_t scope;
    std::vector<Value> results;
    // The latest first.
    std::vector<Frame::Callee> callees;
    Trips trips;
    bool has_gap;
  };

  Frame& NewFrame(const Function& function);
  void RunFrame(Frame& frame, const Schedule& schedule,
                const Program::Demand* demand);
  void RunSteps(absl::Span<const Schedule::Step> steps);
  void RunNode(NodeId id);
  void EscapeTokensAwaitedBy(const Node& node);
  // Runs `work`, which infers node `id`, under the assumption `guard`. If the
  // runtime would not execute the node, its requirements and errors are not
  // recorded. Returns false if the node can never run.
  bool RunAs(NodeId id, Condition guard, absl::FunctionRef<void()> work);
  bool RunIf(Condition guard, absl::FunctionRef<void()> work);
  void Compute(const Node& node, Outputs& outputs);
  void RunOperator(const Node& node, Outputs& outputs);
  // Warns only once for each operator.
  void WarnOfNoRule(const Node& node);
  void WarnOfStaleTypes(const Node& node, const Outputs& outputs);
  void EscapeInputsOf(const Node& node);
  // Prepares a value to be stored in a tensor: sets its type, simplifies its
  // sizes, and gives each unknown size a symbol.
  Value Settle(Value value, DataType dtype) {
    SettleInPlace(value, dtype);
    return value;
  }
  void SettleInPlace(Value& value, DataType dtype);
  void Check(Value& value);
  void Commit(NodeId id, absl::Span<const Value> outputs, Condition guard);
  Value SourceValue(const Tensor& tensor);
  std::vector<Value> Gather(absl::Span<const TensorId> tensors) const;
  Activation& active() const { return *stack_.back(); }
  // Whether a node's output is kept: it is neither omitted nor fed.
  bool IsComputed(TensorId tensor) const {
    return tensor != kOmittedTensor &&
           !(stack_.size() == 1 && program_.IsFed(tensor));
  }

  // regions.cc
  void RunRegions(const Node& node, Outputs& outputs);
  std::vector<Value> CallRegion(FunctionId id, int region,
                                absl::Span<const Value> arguments);
  const Frame* InferFunction(FunctionId id, const Program::Demand* demand,
                             absl::Span<const Value> arguments);
  // Also records the loop's trips in the frame, under the node `id`.
  std::vector<Value> InferAndNoteLoop(NodeId id,
                                      absl::Span<const Value> initial,
                                      const LoopCode& code);
  std::vector<Value> RunOrRecallLoop(const Node& node,
                                     const std::vector<Value>& inputs);
  CallPath PresentPath() const;
  std::vector<Value> RunLoop(const Node& node,
                             const std::vector<Value>& inputs);
  void JoinPreparedShapes(const std::vector<Value>& inputs,
                          const std::vector<Value>& prepared,
                          std::vector<Value>& results);
  std::vector<Value> RunBranches(const Node& node,
                                 absl::Span<const Value> inputs);
  // If the results of two branches differ in rank, and the nodes that follow
  // fail with one of them but not with the other, rules that branch out.
  void DropBranchThatFailsLater(std::vector<Branch>& branches);
  // Whether the rest of the function fails if the present node takes `branch`.
  bool FailsLater(const Branch& branch);
  // Whether the limits allow one more call or loop to be inferred. If not,
  // warns and calls Escape() on `values`.
  bool MayEnter(absl::Span<const Value> values);
  // The fixed cost of a call or a loop trip, counted against
  // limits::kNodeVisits on top of its nodes.
  int64_t VisitsToEnter() const;
  // About the length of NodePath(), in any format.
  size_t PathBytes() const;
  Condition Truth(const Value& value);
  // For each of `count` branches, the condition under which `selector` picks
  // it. An index out of range picks the last.
  std::vector<Condition> Choices(const Value& selector, int count);
  // A new condition that may go either way.
  Condition Undecided();
  Condition OrUndecided(Condition condition) {
    return condition.is_unknown() ? Undecided() : condition;
  }

  // dataflow.cc
  // Only in a function that has switches.
  Condition GuardOf(const Node& node);
  void RunSwitch(const Node& node, Outputs& outputs);
  void GuardSwitchOutputs(NodeId id);
  void RunMerge(NodeId id);
  void RunDataflowLoop(const Schedule::Loop& loop);
  void LeaveDataflowLoop(const Schedule::Loop& loop,
                         absl::Span<const Value> finals, Condition guard);

  Program& program_;
  std::vector<Activation*> stack_;
  int loop_depth_ = 0;
  bool is_looking_ahead_ = false;
  int64_t visits_ = 0;
  // The warning about a limit that was reached, or empty. It is given again at
  // the end, since a loop's silent trips record no warnings.
  absl::string_view limit_reached_;
  HashMap<std::pair<FunctionId, size_t>, Memo> memos_;
  HashMap<CallPath, LoopMemo> loop_memos_;
  // Many nodes share a small constant, and then its sizes too.
  std::array<Value, 61> recent_constants_;
  HashMap<int, int> learned_ranks_;
  HashSet<absl::string_view> warned_operators_;
};

}  // namespace tshape

#endif  // SHAPE_INFER_INTERPRETER_H_
