#include "shape/formats/onnx/doubts.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/formats/onnx/steps.h"
#include "shape/graph/attribute.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/graph/lookup.h"

namespace tshape::onnx {
namespace {

using Sizes = std::vector<int64_t>;
using Shapes = std::vector<const Edits::StoredShape*>;

// A node, with the shapes of its function by tensor.
struct Call {
  // Null if the rank is unknown.
  const Sizes* At(absl::Span<const TensorId> ids, size_t i) const {
    if (i >= ids.size() || ids[i] == kOmittedTensor) return nullptr;
    const Edits::StoredShape* shape = shapes[ids[i]];
    return shape != nullptr && shape->sizes ? &*shape->sizes : nullptr;
  }
  const Sizes* In(size_t i) const { return At(node.inputs, i); }
  const Sizes* Out(size_t i) const { return At(node.outputs, i); }
  absl::Span<const int64_t> Ints(absl::string_view name) const {
    return ValuesOf<int64_t>(FindAttribute(node.attributes, name));
  }
  int64_t Int(absl::string_view name, size_t i, int64_t otherwise) const {
    return i < Ints(name).size() ? Ints(name)[i] : otherwise;
  }
  bool PadsSame() const {
    const auto word =
        ValuesOf<absl::string_view>(FindAttribute(node.attributes, "auto_pad"));
    return !word.empty() && absl::StartsWith(word[0], "SAME");
  }
  bool HasEmptyInput() const {
    for (size_t i = 0; i < node.inputs.size(); ++i) {
      if (In(i) != nullptr && std::ranges::count(*In(i), 0) > 0) return true;
    }
    return false;
  }

  const Node& node;
  const Operator& op;
  const Shapes& shapes;
  bool is_warned;
};

// ONNX infers nothing of a size that is no integer.
bool HasFixedSpace(const Sizes* image) {
  return image != nullptr && image->size() > 2 &&
         *std::max_element(image->begin() + 2, image->end()) >= 0;
}

bool IsDisputed(const Call& c) {
  const absl::string_view op = c.op.name;
  if (op == "MaxPool" || op == "AveragePool" || op == "LpPool") {
    return HasFixedSpace(c.In(0)) &&
           (c.is_warned || (c.PadsSame() && c.Int("ceil_mode", 0, 0) != 0));
  }
  if (op == "ConvTranspose") {
    return !c.Ints("output_shape").empty() ||
           (c.PadsSame() && HasFixedSpace(c.In(0)) &&
            (c.is_warned || !c.Ints("output_padding").empty()));
  }
  if (op == "STFT" && c.Ints("onesided").empty()) return true;
  if (op == "Attention" && c.Out(3) != nullptr) return true;
  if (op == "Squeeze" && !std::ranges::is_sorted(c.Ints("axes"))) return true;
  if ((op == "Squeeze" || op == "Unsqueeze") && c.op.version < 11 &&
      std::ranges::any_of(c.Ints("axes"), [](int64_t i) { return i < 0; }))
    return true;
  if (op == "Concat" && c.HasEmptyInput()) {
    for (size_t i = 0; c.Out(0) != nullptr && i < c.node.inputs.size(); ++i) {
      if (c.In(i) == nullptr) continue;
      if (c.In(i)->size() != c.Out(0)->size()) return true;
      const int64_t rank = std::ssize(*c.In(i));
      const int64_t joined = c.Int("axis", 0, 1);
      for (int64_t axis = 0; axis < rank; ++axis) {
        if (axis != joined && axis - rank != joined && (*c.In(i))[axis] >= 0 &&
            (*c.In(i))[axis] != (*c.Out(0))[axis])
          return true;
      }
    }
  }
  if (op == steps::kLoopStack)
    return c.Out(0) != nullptr && *c.Out(0) == Sizes{0};
  if (op == "SplitToSequence") return c.is_warned;
  // IsRangeOfLists() tells when its warning matters.
  if (op == "Range") return false;
  // Other warnings are of a node of which nothing is known.
  return c.is_warned && c.node.regions.empty() && c.Out(0) != nullptr &&
         !absl::StrContains(op, '.');
}

// Whether ONNX's inference takes it whatever the shapes of its inputs.
bool TakesAnyShape(absl::string_view op) {
  static constexpr absl::string_view kOperators[] = {
      "Cast", "Constant", "Identity", "Shape", "Size"};
  return std::ranges::count(kOperators, op) > 0 ||
         absl::StartsWith(op, "Loop.");
}

bool IsFixed(const Sizes* sizes) {
  return sizes != nullptr &&
         std::ranges::all_of(*sizes, [](int64_t size) { return size >= 0; });
}

// The kernel takes operands of shape [1]; ONNX does not, once they are
// constant.
bool IsRangeOfLists(const Call& c) {
  const auto is_list = [&](size_t i) {
    return c.In(i) != nullptr && !c.In(i)->empty();
  };
  return c.op.name == "Range" && IsFixed(c.Out(0)) &&
         (is_list(0) || is_list(1) || is_list(2));
}

// Whether the runtime would keep such a constant outside its message.
bool IsLarge(const Edits::StoredShape* shape) {
  constexpr double kLeastBits = 128 * 8;
  if (shape == nullptr || !shape->sizes || !IsFixed(&*shape->sizes))
    return false;
  double bits = BitWidth(shape->dtype);
  for (const int64_t size : *shape->sizes) bits *= static_cast<double>(size);
  return bits >= kLeastBits;
}

bool OnlyReshapes(absl::string_view op) {
  return op == "Reshape" || op == "Squeeze" || op == "Unsqueeze";
}

bool MayBeRemoved(absl::string_view op) {
  return op == "Identity" || op == "Cast" || op == "Dropout";
}

// Whether the file declares another rank or integer for a computed tensor.
bool Contradicts(const Tensor& tensor, const Edits::StoredShape* shape) {
  const auto agrees = [](int64_t a, int64_t b) {
    return a < 0 || b < 0 || a == b;
  };
  return shape != nullptr && shape->sizes && tensor.declared.ranked &&
         !std::ranges::equal(tensor.declared.sizes, *shape->sizes, agrees);
}

// Enough of a name to tell it from others, so that a long one costs no more.
absl::string_view Tail(absl::string_view name) {
  constexpr size_t kLongest = 256;
  return name.substr(name.size() - std::min(name.size(), kLongest));
}

// Why shapes around a node are left out, from the mildest.
enum class Doubt : uint8_t {
  kNone,
  // Loading may fail if ONNX learns the shapes of its inputs.
  kInputs,
  // ONNX may infer it wrongly, which may conflict with any shape that it meets.
  kResults,
};

// How much of a tensor's shape is left out.
enum class Hidden : uint8_t { kNothing, kSizes, kShape };

// Whether the runtime makes a constant of a tensor before it fuses nodes.
enum class Folded : uint8_t { kNever, kPerhaps, kGivenShapes, kAlways };

bool DependsOnShapes(Folded folded) {
  return folded == Folded::kPerhaps || folded == Folded::kGivenShapes;
}

class Finder {
 public:
  Finder(const Graph& graph, const Edits& edits)
      : graph_(graph), functions_(graph.functions.size()) {
    for (size_t id = 0; id < functions_.size(); ++id) {
      functions_[id].shapes.resize(graph.functions[id].tensors.size());
      functions_[id].hidden.resize(graph.functions[id].tensors.size());
    }
    for (const Edits::StoredShape& shape : edits.shapes) {
      Shapes& of_old = StateOf(shape.function).shapes;
      if (shape.tensor < std::ssize(of_old)) of_old[shape.tensor] = &shape;
    }
    for (const FunctionId id : edits.untaken) StateOf(id).is_untaken = true;
    for (const Edits::NewTensor& tensor : edits.tensors)
      StateOf(tensor.function)
          .is_new_constant.push_back(tensor.data.has_value());
    for (const Edits::Input& edit : edits.inputs) {
      if (edit.input == 1)
        targets_[&graph.function(edit.function).nodes[edit.node]] = edit.tensor;
    }
    for (const Edits::Removal& edit : edits.removals)
      removed_.insert(&graph.function(edit.function).nodes[edit.node]);
    for (const Edits::Inlining& edit : edits.inlinings) {
      const Node& node = graph.function(edit.function).nodes[edit.node];
      inlined_.insert(&node);
      StateOf(node.regions[1 - edit.region]).is_dropped = true;
    }
    // A node's own name may hold a slash too.
    for (absl::string_view path : edits.warned) {
      path = Tail(path);
      warned_.insert(path);
      for (size_t slash = path.find('/'); slash != path.npos;
           slash = path.find('/', slash + 1))
        warned_.insert(path.substr(slash + 1));
    }
  }

  // The runtime cannot fold a shape that is left out, which may bring out more
  // faults. After a few rounds, it is taken to fold none.
  SafeShapes Find() {
    constexpr int kRounds = 3;
    const Function& entry = graph_.entry();
    std::vector<Doubt> doubts;
    for (int round = 0; round <= kRounds && std::exchange(hid_more_, false);
         ++round) {
      folds_shapes_ = round < kRounds;
      for (State& state : functions_) state.doubt.reset();
      doubts = DoubtsByNode(FunctionId{0}, /*is_written=*/true);
      HideAround(doubts);
    }
    SafeShapes safe;
    for (const TensorId id : entry.parameters) Keep(functions_[0], id, safe);
    for (NodeId id = 0; id < entry.nodes.size(); ++id) {
      if (doubts[id] != Doubt::kNone)
        safe.doubtful.push_back(entry.nodes[id].name);
      Keep(entry.nodes[id], functions_[0], Hidden::kNothing, safe);
    }
    return safe;
  }

 private:
  struct State {
    // These two are by tensor.
    Shapes shapes;
    std::vector<Hidden> hidden;
    // Of the tensors that the edits add.
    std::vector<bool> is_new_constant;
    bool is_untaken = false;
    // It is a branch that the written file lacks.
    bool is_dropped = false;
    // Of a branch, by parameter. Empty for any other function.
    std::vector<Folded> captures;
    // The gravest of its nodes'.
    std::optional<Doubt> doubt;
  };

  State& StateOf(FunctionId id) { return functions_[static_cast<size_t>(id)]; }

  absl::string_view OpOf(const Node* node) const {
    return node == nullptr ? "" : graph_.operators[node->op].name;
  }

  // A local function is not written in.
  bool WritesRegions(const Node& node) const {
    return node.kind != NodeKind::kCall || OpOf(&node) == "Scan";
  }

  void Hide(State& state, const Node& node, Hidden what) {
    for (const TensorId id : node.outputs) {
      if (id == kOmittedTensor || state.hidden[id] >= what) continue;
      state.hidden[id] = what;
      hid_more_ = true;
    }
  }

  // Hides all that leads to a doubtful node, and to what may follow wrongly.
  void HideAround(const std::vector<Doubt>& doubts) {
    if (std::ranges::count(doubts, Doubt::kNone) == std::ssize(doubts)) return;
    const Function& entry = graph_.entry();
    std::vector<std::vector<NodeId>> users(entry.tensors.size());
    std::vector<NodeId> reached;
    std::vector<bool> is_reached(entry.nodes.size());
    const auto reach = [&](NodeId id) {
      if (id == kNoNode || is_reached[id]) return;
      is_reached[id] = true;
      reached.push_back(id);
    };
    for (NodeId id = 0; id < entry.nodes.size(); ++id) {
      for (const TensorId input : entry.nodes[id].inputs) {
        if (input != kOmittedTensor) users[input].push_back(id);
      }
      if (doubts[id] == Doubt::kResults) reach(id);
    }
    for (size_t next = 0; next < reached.size();) {
      for (const TensorId output : entry.nodes[reached[next++]].outputs) {
        if (output != kOmittedTensor)
          std::ranges::for_each(users[output], reach);
      }
    }
    for (NodeId id = 0; id < entry.nodes.size(); ++id) {
      if (doubts[id] == Doubt::kInputs) reach(id);
    }
    for (size_t next = 0; next < reached.size();) {
      const Node& node = entry.nodes[reached[next++]];
      Hide(functions_[0], node, Hidden::kShape);
      for (const TensorId input : node.inputs) {
        if (input != kOmittedTensor) reach(entry.tensors[input].producer);
      }
    }
  }

  // The nodes that compute an input of `node`, from the nearest to the first
  // that the runtime will not remove.
  std::vector<const Node*> Sources(const Function& function, const Node& node,
                                   size_t input) const {
    std::vector<const Node*> sources;
    for (const Node* user = &node;
         input < user->inputs.size() && user->inputs[input] != kOmittedTensor &&
         sources.size() < limits::kNesting;
         input = 0) {
      const NodeId id = function.tensors[user->inputs[input]].producer;
      if (id == kNoNode) break;
      user = sources.emplace_back(&function.nodes[id]);
      if (!MayBeRemoved(OpOf(user))) break;
    }
    return sources;
  }

  // The optimizer follows a known size through a few operators, and then takes
  // the result for a scalar, which is no `k`.
  bool LosesRankOfK(const Function& function, const Call& c) const {
    static constexpr absl::string_view kFollowed[] = {"Gather", "Add", "Sub",
                                                      "Mul", "Div"};
    if (c.op.name != "TopK" || c.Out(0) == nullptr) return false;
    const int64_t rank = std::ssize(*c.Out(0));
    int64_t axis = c.Int("axis", 0, -1);
    if (axis < 0) axis += rank;
    const std::vector<const Node*> sources = Sources(function, c.node, 1);
    return axis >= 0 && axis < rank && (*c.Out(0))[axis] >= 0 &&
           !sources.empty() &&
           std::ranges::count(kFollowed, OpOf(sources.back())) > 0;
  }

  // The optimizer fuses a Reshape with a like node whose result is fixed, and
  // fails if the first one's target is computed. It is enough to leave out the
  // sizes of the two, unless other shapes tell the second one's target.
  Doubt AvoidFusion(FunctionId id, const Call& c,
                    const std::vector<Folded>& folded, bool is_written) {
    if (!OnlyReshapes(c.op.name) || !IsFixed(c.Out(0))) return Doubt::kNone;
    const auto target_of = [&](const Node& node) {
      TensorId target =
          node.inputs.size() < 2 ? kOmittedTensor : node.inputs[1];
      if (const auto found = targets_.find(&node); found != targets_.end())
        target = found->second;
      return target == kOmittedTensor ? Folded::kAlways : folded[target];
    };
    const std::vector<const Node*> sources =
        Sources(graph_.function(id), c.node, 0);
    if (sources.empty() || OpOf(sources.back()) != "Reshape" ||
        target_of(*sources.back()) >= Folded::kGivenShapes)
      return Doubt::kNone;
    if (!is_written ||
        (c.op.name == "Reshape" && DependsOnShapes(target_of(c.node))))
      return Doubt::kInputs;
    for (const Node* node : sources) Hide(StateOf(id), *node, Hidden::kSizes);
    Hide(StateOf(id), c.node, Hidden::kSizes);
    return Doubt::kNone;
  }

  // The optimizer puts a branch in place of an If whose condition it knows, and
  // fails if it has folded a large constant in that branch. Where both are
  // constant in any case, no shape is to blame.
  bool FailsToInline(const Node& node, const std::vector<Folded>& outer) {
    if (node.kind != NodeKind::kIf || node.inputs[0] == kOmittedTensor ||
        outer[node.inputs[0]] == Folded::kNever || inlined_.contains(&node))
      return false;
    for (const FunctionId id : node.regions) {
      const Function& branch = graph_.function(id);
      if (StateOf(id).is_untaken) continue;
      const std::vector<Folded> folded = FindFolded(id);
      const std::vector<bool> is_result = MaskOf(branch.results, branch);
      for (const Node& inner : branch.nodes) {
        for (const TensorId output : inner.outputs) {
          if (output == kOmittedTensor || inner.inputs.empty() ||
              (OpOf(&inner) == "Identity" && !is_result[output]))
            continue;
          if (DependsOnShapes(
                  std::min(folded[output], outer[node.inputs[0]])) &&
              IsLarge(StateOf(id).shapes[output]))
            return true;
        }
      }
    }
    return false;
  }

  void PassCaptures(const Node& node, const std::vector<Folded>& folded) {
    if (node.kind != NodeKind::kIf) return;
    for (const FunctionId id : node.regions) {
      std::vector<Folded>& captures = StateOf(id).captures;
      captures.clear();
      for (const TensorId input : node.inputs.subspan(1))
        captures.push_back(folded[input]);
    }
  }

  // By tensor, new ones included.
  std::vector<Folded> FindFolded(FunctionId id) {
    const Function& function = graph_.function(id);
    const State& state = StateOf(id);
    std::vector<Folded> folded;
    for (const Tensor& tensor : function.tensors) {
      const bool may_be_captured =
          tensor.producer == kNoNode && id != FunctionId{0};
      folded.push_back(tensor.constant != nullptr ? Folded::kAlways
                       : may_be_captured          ? Folded::kPerhaps
                                                  : Folded::kNever);
    }
    for (size_t i = 0; i < state.captures.size(); ++i)
      folded[function.parameters[i]] = state.captures[i];
    for (const bool is_constant : state.is_new_constant)
      folded.push_back(is_constant ? Folded::kAlways : Folded::kNever);
    for (const Node& node : function.nodes) {
      if (node.inputs.empty()) continue;
      Folded result = Folded::kAlways;
      for (const TensorId input : node.inputs) {
        if (input != kOmittedTensor) result = std::min(result, folded[input]);
      }
      if (OpOf(&node) == "Shape" && IsFixed(CallOf(node, state).In(0))) {
        const bool is_shown =
            folds_shapes_ && state.hidden[node.inputs[0]] == Hidden::kNothing;
        result = std::max(result,
                          is_shown ? Folded::kGivenShapes : Folded::kPerhaps);
      }
      for (const TensorId output : node.outputs) {
        if (output != kOmittedTensor) folded[output] = result;
      }
    }
    return folded;
  }

  Call CallOf(const Node& node, const State& state) const {
    return {node, graph_.operators[node.op], state.shapes,
            warned_.contains(Tail(node.name))};
  }

  std::vector<Doubt> DoubtsByNode(FunctionId id, bool is_written) {
    const Function& function = graph_.function(id);
    State& state = StateOf(id);
    const std::vector<Folded> folded = FindFolded(id);
    std::vector<Doubt> doubts;
    for (const Node& node : function.nodes) {
      Doubt& doubt = doubts.emplace_back(Doubt::kNone);
      if (removed_.contains(&node)) continue;
      const Call c = CallOf(node, state);
      PassCaptures(node, folded);
      if (IsDisputed(c)) {
        doubt = Doubt::kResults;
      } else if (LosesRankOfK(function, c) || IsRangeOfLists(c) ||
                 FailsToInline(node, folded)) {
        doubt = Doubt::kInputs;
      } else {
        doubt = AvoidFusion(id, c, folded, is_written);
      }
      for (const FunctionId region : node.regions) {
        doubt =
            std::max(doubt, DoubtOf(region, is_written && WritesRegions(node)));
      }
      // If the runtime removes it, its input may get the shape of its result.
      if (MayBeRemoved(c.op.name) && c.In(0) != nullptr &&
          state.hidden[node.inputs[0]] == Hidden::kSizes)
        Hide(state, node, Hidden::kSizes);
    }
    return doubts;
  }

  // ONNX infers a branch that never runs too, and may find that it cannot.
  Doubt DoubtOf(FunctionId id, bool is_written) {
    State& state = StateOf(id);
    if (state.is_dropped) return Doubt::kNone;
    if (state.doubt) return *state.doubt;
    const Function& function = graph_.function(id);
    Doubt gravest = Doubt::kNone;
    if (std::ranges::count(state.shapes, nullptr) == std::ssize(state.shapes)) {
      for (const Node& node : function.nodes) {
        if (!TakesAnyShape(OpOf(&node))) gravest = Doubt::kInputs;
      }
    } else {
      for (const Doubt doubt : DoubtsByNode(id, is_written))
        gravest = std::max(gravest, doubt);
    }
    for (size_t i = 0; state.is_untaken && i < state.shapes.size(); ++i) {
      if (Contradicts(function.tensors[i], state.shapes[i]))
        gravest = std::max(gravest, Doubt::kInputs);
    }
    state.doubt = gravest;
    return gravest;
  }

  // The element type is always safe, and a quantizer needs it.
  static void Keep(const State& state, TensorId id, SafeShapes& safe,
                   Hidden at_least = Hidden::kNothing) {
    if (id == kOmittedTensor || state.shapes[id] == nullptr) return;
    const Edits::StoredShape& shape = *state.shapes[id];
    const Hidden hidden = std::max(state.hidden[id], at_least);
    if (hidden == Hidden::kNothing) return safe.shapes.push_back(&shape);
    Edits::StoredShape& vague = safe.vague.emplace_back(Edits::StoredShape{
        .function = shape.function, .tensor = id, .dtype = shape.dtype});
    // A rank of 0 would tell all the sizes.
    if (hidden == Hidden::kSizes && shape.sizes && !shape.sizes->empty())
      vague.sizes.emplace(shape.sizes->size(), -1);
    safe.shapes.push_back(&vague);
  }

  void Keep(const Node& node, const State& state, Hidden at_least,
            SafeShapes& safe) {
    for (const TensorId id : node.outputs) {
      Keep(state, id, safe, at_least);
      if (id != kOmittedTensor && state.hidden[id] == Hidden::kShape)
        at_least = Hidden::kShape;
    }
    if (!WritesRegions(node)) return;
    for (const FunctionId id : node.regions) {
      const State& region = StateOf(id);
      const bool is_doubtful = region.doubt != Doubt::kNone;
      const Hidden inside =
          region.is_untaken || is_doubtful ? Hidden::kShape : at_least;
      for (const Node& inner : graph_.function(id).nodes)
        Keep(inner, region, inside, safe);
    }
  }

  const Graph& graph_;
  std::vector<State> functions_;
  HashSet<absl::string_view> warned_;
  HashSet<const Node*> removed_;
  HashSet<const Node*> inlined_;
  // The second inputs that the edits replace.
  HashMap<const Node*, TensorId> targets_;
  bool folds_shapes_ = true;
  bool hid_more_ = true;
};

}  // namespace

SafeShapes FindSafeShapes(const Graph& graph, const Edits& edits) {
  return Finder(graph, edits).Find();
}

}  // namespace tshape::onnx
