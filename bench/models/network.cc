#include "bench/models/network.h"

#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/string_view.h"

namespace tshape::bench {
namespace {

using enum Op;

constexpr int kEntry = 0;
constexpr int kInput = 0;
constexpr int kStrides = 5;
constexpr int kLoopDepth = 3;

// With the constants, and the arithmetic on shapes and counters.
int NodesInGraphDef(Op op) {
  switch (op) {
    case kPool:
    case kTanh:
    case kAdd:
    case kCall:
      return 1;
    case kLoop:
      return 4;
    case kReshape:
      return 6;
    default:
      return 2;
  }
}

class Builder {
 public:
  explicit Builder(int64_t nodes) : nodes_left_(nodes) { NewRoutine(); }

  Network Take() { return std::move(network_); }

  // A deep residual network.
  void Chain() {
    int value = kInput;
    for (int block = 0; HasRoom(); ++block)
      value = Block(kEntry, value, block < kStrides ? 2 : 1);
    Return(kEntry, value);
  }

  // One tensor with many consumers, and one node with many inputs.
  void Fan() {
    Step join = {kConcat, {}};
    while (HasRoom())
      join.inputs.push_back(Add(kEntry, {kPool, {kInput}, /*stride=*/2}));
    Return(kEntry, Add(kEntry, std::move(join)));
  }

  // Many functions that are called once, and one that they all call.
  void Calls() {
    const int shared = NewRoutine();
    Return(shared, Add(shared, {kTranspose, {Add(shared, {kPool, {kInput}})}}));
    int value = kInput;
    while (HasRoom()) {
      const int own = NewRoutine();
      Return(own, Apply(own, kCall, shared, Add(own, {kBias, {kInput}})));
      value = Apply(kEntry, kCall, own, value);
    }
    Return(kEntry, value);
  }

  // One nest of loops after another.
  void Loops() {
    int value = kInput;
    while (HasRoom()) value = Nest(kEntry, value, kLoopDepth);
    Return(kEntry, value);
  }

  // Many inputs, whose sizes constrain each other in pairs. The first is free,
  // so that it can be given a shape alone.
  void Symbols() {
    constexpr int kNodesOfPair = 8;
    const int pairs = static_cast<int>(nodes_left_ / kNodesOfPair);
    network_.routines[kEntry].parameters += 2 * pairs;
    Return(kEntry, Add(kEntry, {kTanh, {kInput}}));
    for (int pair = 0; pair < pairs; ++pair) {
      const int left = Add(kEntry, {kConvolution, {(2 * pair) + 1}, 2});
      const int right = Add(kEntry, {kPool, {(2 * pair) + 2}, 2});
      Return(kEntry,
             Add(kEntry, {kTanh, {Add(kEntry, {kConcat, {left, right}})}}));
    }
  }

  void Repeat(Op op) {
    int value = kInput;
    while (HasRoom()) {
      Step step = {op, {value}};
      if (op == kAdd || op == kConcat) step.inputs.push_back(kInput);
      value = Add(kEntry, std::move(step));
    }
    Return(kEntry, value);
  }

 private:
  bool HasRoom() const { return nodes_left_ > 0; }

  int NewRoutine() {
    network_.routines.emplace_back();
    return static_cast<int>(network_.routines.size()) - 1;
  }

  int Add(int to, Step step) {
    Routine& routine = network_.routines[to];
    nodes_left_ -= NodesInGraphDef(step.op);
    routine.steps.push_back(std::move(step));
    return routine.parameters + static_cast<int>(routine.steps.size()) - 1;
  }

  int Apply(int to, Op op, int callee, int value) {
    return Add(to, {.op = op, .inputs = {value}, .callee = callee});
  }

  void Return(int from, int value) {
    network_.routines[from].results.push_back(value);
  }

  int Block(int to, int value, int stride) {
    value = Add(to, {kConvolution, {value}, stride});
    const int skip = value = Add(to, {kTanh, {Add(to, {kBias, {value}})}});
    for (const Op op : {kConvolution, kBias, kPool, kMatMul, kReshape})
      value = Add(to, {op, {value}});
    return Add(to, {kAdd, {value, skip}});
  }

  int Nest(int to, int value, int depth) {
    value = Add(to, {kPool, {value}});
    if (depth == 0) return value;
    const int body = NewRoutine();
    network_.routines[body].is_loop_body = true;
    Return(body, Nest(body, kInput, depth - 1));
    return Apply(to, kLoop, body, value);
  }

  Network network_;
  int64_t nodes_left_;
};

}  // namespace

std::optional<Network> MakeNetwork(absl::string_view kind, int64_t nodes) {
  constexpr void (Builder::* kMakers[std::size(kStructures)])() = {
      &Builder::Chain, &Builder::Fan, &Builder::Calls, &Builder::Loops,
      &Builder::Symbols};
  Builder builder(nodes);
  if (const auto* structure = absl::c_find(kStructures, kind);
      structure != std::end(kStructures)) {
    (builder.*kMakers[structure - kStructures])();
  } else if (const auto* rule = absl::c_find(kRules, kind);
             rule != std::end(kRules)) {
    builder.Repeat(static_cast<Op>(rule - kRules));
  } else {
    return std::nullopt;
  }
  return builder.Take();
}

}  // namespace tshape::bench
