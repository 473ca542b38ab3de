#include "shape/infer/schedule.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/hash_table.h"
#include "shape/core/status_macros.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"

namespace tshape {
namespace {

constexpr int32_t kOutermost = -1;

absl::string_view FrameName(const Node& enter) {
  const auto names = ValuesOf<absl::string_view>(
      FindAttribute(enter.attributes, "frame_name"));
  return names.empty() ? "" : names.front();
}

NodeId ComputedBy(const Function& function, const std::vector<bool>& fed,
                  TensorId tensor) {
  return tensor == kOmittedTensor || (!fed.empty() && fed[tensor])
             ? kNoNode
             : function.tensors[tensor].producer;
}

// Marks the `pending` nodes and all that they depend on.
std::vector<bool> Reach(const Function& function, const std::vector<bool>& fed,
                        std::vector<NodeId> pending) {
  std::vector<bool> reached(function.nodes.size());
  while (!pending.empty()) {
    const NodeId id = pending.back();
    pending.pop_back();
    if (id == kNoNode || reached[id]) continue;
    reached[id] = true;
    for (const TensorId input : function.nodes[id].inputs)
      pending.push_back(ComputedBy(function, fed, input));
    for (const NodeId control : function.nodes[id].control_inputs)
      pending.push_back(control);
  }
  return reached;
}

// The nodes that would compute the fed tensors, were those not fed.
std::vector<NodeId> ReplacedNodes(const Function& function,
                                  std::vector<bool> fed) {
  std::vector<NodeId> replaced;
  if (fed.empty()) return replaced;
  for (const TensorId parameter : function.parameters) fed[parameter] = false;
  for (TensorId id = 0; id < fed.size(); ++id) {
    if (fed[id]) replaced.push_back(function.tensors[id].producer);
  }
  return replaced;
}

std::vector<NodeId> RootsOf(const Function& function,
                            const std::vector<bool>& fed) {
  std::vector<NodeId> roots = function.targets;
  for (const TensorId result : function.results)
    roots.push_back(ComputedBy(function, fed, result));
  return roots;
}

// Most files list each node after those that it depends on, and have no loop as
// dataflow. Then one sweep does all of Scheduler's work, and reads memory in
// sequence. Returns nullopt for a function that is not like that.
std::optional<Schedule> ScheduleInFileOrder(const Function& function,
                                            const std::vector<bool>& fed,
                                            bool with_idle_nodes) {
  const auto count = static_cast<NodeId>(function.nodes.size());
  Schedule schedule{.runs = std::vector<bool>(count)};
  for (const NodeId root : RootsOf(function, fed)) {
    if (root != kNoNode) schedule.runs[root] = true;
  }
  for (NodeId id = count - 1; id >= 0; --id) {
    const Node& node = function.nodes[id];
    const bool runs = schedule.runs[id];
    bool is_in_order = node.kind != NodeKind::kEnter;
    const auto depend_on = [&](NodeId other) {
      is_in_order &= other < id;
      if (runs && other != kNoNode) schedule.runs[other] = true;
    };
    for (const TensorId input : node.inputs)
      depend_on(ComputedBy(function, fed, input));
    std::ranges::for_each(node.control_inputs, depend_on);
    if (!is_in_order) return std::nullopt;
    schedule.has_switches |= node.kind == NodeKind::kSwitch;
  }
  schedule.steps.reserve(count);
  for (NodeId id = 0; id < count; ++id) {
    if (with_idle_nodes || schedule.runs[id])
      schedule.steps.push_back({false, id});
  }
  return schedule;
}

// Sorts a graph whose vertices are the function's nodes, numbered first, and
// one more for each loop.
class Scheduler {
 public:
  Scheduler(const Function& function, const std::vector<bool>& fed)
      : function_(function), fed_(fed), node_count_(function.nodes.size()) {}

  absl::StatusOr<Schedule> Make(bool with_idle_nodes) {
    schedule_.runs = NodesThatRun(function_, fed_);
    TSHAPE_RETURN_IF_ERROR(Sort(with_idle_nodes));
    const auto has = [this](NodeKind kind) {
      return std::ranges::count(function_.nodes, kind, &Node::kind) != 0;
    };
    schedule_.has_switches = has(NodeKind::kSwitch);
    if (has(NodeKind::kEnter)) {
      FindLoops();
      TSHAPE_RETURN_IF_ERROR(Sort(with_idle_nodes));
      PlaceInLoops();
      std::erase_if(order_,
                    [this](int32_t vertex) { return vertex >= node_count_; });
      if (!schedule_.loops.empty()) schedule_.order = std::move(order_);
    } else {
      schedule_.steps.reserve(order_.size());
      for (const NodeId id : order_) schedule_.steps.push_back({false, id});
    }
    return std::move(schedule_);
  }

 private:
  struct Nest {
    int32_t parent;
    int depth;
    std::vector<int32_t> members;
  };

  NodeId ProducerOf(TensorId tensor) const {
    return ComputedBy(function_, fed_, tensor);
  }

  bool IsBackEdge(const Node& node, NodeId producer) const {
    return node.kind == NodeKind::kMerge && producer != kNoNode &&
           function_.nodes[producer].kind == NodeKind::kNextIteration;
  }

  int DependencyCount(int32_t vertex) const {
    if (vertex >= node_count_)
      return nests_[vertex - node_count_].members.size();
    const Node& node = function_.nodes[vertex];
    return node.inputs.size() + node.control_inputs.size() +
           (node.kind == NodeKind::kExit && !exited_.empty() ? 1 : 0);
  }

  // kNoNode where nothing need come first.
  int32_t Dependency(int32_t vertex, size_t i) const {
    if (vertex >= node_count_) return nests_[vertex - node_count_].members[i];
    const Node& node = function_.nodes[vertex];
    if (i < node.inputs.size()) {
      const NodeId producer = ProducerOf(node.inputs[i]);
      return IsBackEdge(node, producer) ? kNoNode : producer;
    }
    i -= node.inputs.size();
    if (i < node.control_inputs.size()) return node.control_inputs[i];
    return exited_[vertex] == kOutermost ? kNoNode
                                         : node_count_ + exited_[vertex];
  }

  // Keeps the file's order wherever the dependencies allow it.
  absl::Status Sort(bool with_idle_nodes) {
    enum Mark : uint8_t { kNew, kOpen, kDone };
    std::vector<Mark> marks(node_count_ + nests_.size(), kNew);
    std::vector<std::pair<int32_t, int>> path;
    order_.clear();
    order_.reserve(marks.size());
    for (int32_t root = 0; root < marks.size(); ++root) {
      if (marks[root] != kNew ||
          (root < node_count_ && !with_idle_nodes && !schedule_.runs[root]))
        continue;
      marks[root] = kOpen;
      path.emplace_back(root, 0);
      while (!path.empty()) {
        const auto [vertex, next] = path.back();
        if (next == DependencyCount(vertex)) {
          marks[vertex] = kDone;
          order_.push_back(vertex);
          path.pop_back();
          continue;
        }
        ++path.back().second;
        const int32_t dependency = Dependency(vertex, next);
        if (dependency == kNoNode || marks[dependency] == kDone) continue;
        if (marks[dependency] == kNew) {
          marks[dependency] = kOpen;
          path.emplace_back(dependency, 0);
        } else if (const NodeId id = std::min(vertex, dependency);
                   id < node_count_ && schedule_.runs[id]) {
          return absl::InvalidArgumentError(
              absl::StrCat("the graph has a cycle through the node ",
                           function_.nodes[id].name));
        }
      }
    }
    return absl::OkStatus();
  }

  int Depth(int32_t loop) const {
    return loop == kOutermost ? 0 : nests_[loop].depth;
  }

  void FindLoops() {
    HashMap<std::pair<int32_t, absl::string_view>, int32_t> by_name;
    std::vector<int32_t> exited(node_count_, kOutermost);
    output_loop_.assign(node_count_, kOutermost);
    loop_of_.assign(node_count_, kOutermost);
    for (const NodeId id : order_) {
      const Node& node = function_.nodes[id];
      int32_t loop = kOutermost;
      for (int i = 0; i < DependencyCount(id); ++i) {
        const NodeId dependency = Dependency(id, i);
        if (dependency != kNoNode &&
            Depth(output_loop_[dependency]) > Depth(loop))
          loop = output_loop_[dependency];
      }
      if (node.kind == NodeKind::kExit && loop != kOutermost) {
        exited[id] = loop;
        schedule_.loops[loop].exits.push_back(id);
        loop = nests_[loop].parent;
      }
      loop_of_[id] = output_loop_[id] = loop;
      if (loop != kOutermost) nests_[loop].members.push_back(id);
      if (node.kind != NodeKind::kEnter) continue;
      const auto [entry, is_new] =
          by_name.try_emplace(std::pair(loop, FrameName(node)), nests_.size());
      if (is_new) {
        if (loop != kOutermost)
          nests_[loop].members.push_back(node_count_ + entry->second);
        nests_.push_back({loop, Depth(loop) + 1});
        schedule_.loops.emplace_back();
      }
      output_loop_[id] = entry->second;
      nests_[entry->second].members.push_back(id);
      schedule_.loops[entry->second].enters.push_back(id);
    }
    exited_ = std::move(exited);
  }

  void PlaceInLoops() {
    std::vector<bool> in_body(node_count_ + nests_.size());
    for (const int32_t vertex : order_) {
      const bool is_loop = vertex >= node_count_;
      const Schedule::Step step{is_loop,
                                is_loop ? vertex - node_count_ : vertex};
      const int32_t around = LoopAround(vertex);
      if (around == kOutermost) {
        schedule_.steps.push_back(step);
        continue;
      }
      Schedule::Loop& loop = schedule_.loops[around];
      for (int i = 0; i < DependencyCount(vertex); ++i) {
        const int32_t dependency = Dependency(vertex, i);
        if (dependency != kNoNode && LoopAround(dependency) == around &&
            in_body[dependency])
          in_body[vertex] = true;
      }
      if (!is_loop) {
        const Node& node = function_.nodes[vertex];
        if (std::ranges::any_of(node.inputs, [&](TensorId input) {
              return IsBackEdge(node, ProducerOf(input));
            })) {
          loop.variables.push_back(vertex);
          continue;
        }
        if (node.kind == NodeKind::kLoopCondition) loop.condition = vertex;
        if (IsLoopSwitch(function_, node)) in_body[vertex] = true;
      }
      (in_body[vertex] ? loop.body : loop.test).push_back(step);
    }
  }

  int32_t LoopAround(int32_t vertex) const {
    return vertex < node_count_ ? loop_of_[vertex]
                                : nests_[vertex - node_count_].parent;
  }

  const Function& function_;
  const std::vector<bool>& fed_;
  const int32_t node_count_;
  Schedule schedule_;
  std::vector<int32_t> order_;
  std::vector<Nest> nests_;
  // By node: the loop that has it as a step, the loop that its outputs are in
  // (which differs for an Enter), and the loop that it leaves if it is an Exit.
  std::vector<int32_t> loop_of_;
  std::vector<int32_t> output_loop_;
  std::vector<int32_t> exited_;
};

}  // namespace

std::vector<bool> NodesThatRun(const Function& function,
                               const std::vector<bool>& fed) {
  std::vector<NodeId> roots = RootsOf(function, fed);
  if (function.runs_every_node) {
    const std::vector<NodeId> replaced = ReplacedNodes(function, fed);
    if (replaced.empty()) return std::vector<bool>(function.nodes.size(), true);
    const std::vector<bool> upstream = Reach(function, {}, replaced);
    for (NodeId id = 0; id < upstream.size(); ++id) {
      if (!upstream[id]) roots.push_back(id);
    }
  }
  return Reach(function, fed, std::move(roots));
}

absl::StatusOr<Schedule> MakeSchedule(const Function& function,
                                      const std::vector<bool>& fed,
                                      bool with_idle_nodes) {
  if (!function.runs_every_node) {
    if (auto in_order = ScheduleInFileOrder(function, fed, with_idle_nodes))
      return *std::move(in_order);
    return Scheduler(function, fed).Make(with_idle_nodes);
  }
  Schedule schedule;
  schedule.runs = NodesThatRun(function, fed);
  schedule.steps.reserve(function.nodes.size());
  for (NodeId id = 0; id < function.nodes.size(); ++id)
    schedule.steps.push_back({false, id});
  return schedule;
}

bool IsProducedBy(const Function& function, TensorId tensor, NodeKind kind) {
  const NodeId producer =
      tensor == kOmittedTensor ? kNoNode : function.tensors[tensor].producer;
  return producer != kNoNode && function.nodes[producer].kind == kind;
}

bool IsLoopSwitch(const Function& function, const Node& node) {
  return node.kind == NodeKind::kSwitch && node.inputs.size() == 2 &&
         node.outputs.size() == 2 &&
         IsProducedBy(function, node.inputs[1], NodeKind::kLoopCondition);
}

}  // namespace tshape
