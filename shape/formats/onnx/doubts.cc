#include "shape/formats/onnx/doubts.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/formats/onnx/steps.h"
#include "shape/graph/attribute.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"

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

bool OnlyReshapes(absl::string_view op) {
  return op == "Reshape" || op == "Squeeze" || op == "Unsqueeze";
}

class Finder {
 public:
  // If `folds_shapes`, the runtime will know each shape that is fixed.
  Finder(const Graph& graph, const Edits& edits, bool folds_shapes)
      : graph_(graph),
        folds_shapes_(folds_shapes),
        shapes_(graph.functions.size()),
        has_doubt_(graph.functions.size()) {
    for (size_t id = 0; id < shapes_.size(); ++id)
      shapes_[id].resize(graph.functions[id].tensors.size());
    for (const Edits::StoredShape& shape : edits.shapes) {
      Shapes& of_old = shapes_[static_cast<size_t>(shape.function)];
      if (shape.tensor < std::ssize(of_old)) of_old[shape.tensor] = &shape;
    }
    for (const Edits::Removal& edit : edits.removals)
      removed_.insert(&graph.function(edit.function).nodes[edit.node]);
    // A node's own name may hold a slash too.
    for (absl::string_view path : edits.warned) {
      warned_.insert(path);
      for (size_t slash = path.find('/'); slash != path.npos;
           slash = path.find('/', slash + 1))
        warned_.insert(path.substr(slash + 1));
    }
  }

  // What follows from a doubtful node may be inferred wrongly, and may then
  // conflict with anything that it meets. So all that leads there stays too.
  SafeShapes Find() {
    const Function& entry = graph_.entry();
    SafeShapes safe;
    std::vector<std::vector<NodeId>> users(entry.tensors.size());
    std::vector<NodeId> reached;
    std::vector<bool> stays(entry.nodes.size());
    const auto reach = [&](NodeId id) {
      if (id == kNoNode || stays[id]) return;
      stays[id] = true;
      reached.push_back(id);
    };
    const std::vector<bool> is_doubtful = Doubtful(entry, shapes_[0]);
    for (NodeId id = 0; id < entry.nodes.size(); ++id) {
      for (const TensorId input : entry.nodes[id].inputs) {
        if (input != kOmittedTensor) users[input].push_back(id);
      }
      if (!is_doubtful[id]) continue;
      safe.doubtful.push_back(entry.nodes[id].name);
      reach(id);
    }
    for (size_t next = 0; next < reached.size();) {
      for (const TensorId output : entry.nodes[reached[next++]].outputs) {
        if (output != kOmittedTensor)
          std::ranges::for_each(users[output], reach);
      }
    }
    for (size_t next = 0; next < reached.size();) {
      for (const TensorId input : entry.nodes[reached[next++]].inputs) {
        if (input != kOmittedTensor) reach(entry.tensors[input].producer);
      }
    }
    for (const TensorId id : entry.parameters) Keep(shapes_[0], id, safe);
    for (NodeId id = 0; id < entry.nodes.size(); ++id) {
      if (!stays[id]) Keep(entry.nodes[id], shapes_[0], safe);
    }
    return safe;
  }

 private:
  // The runtime's optimizer has faults that only known sizes bring out.
  // `is_folded` marks the tensors that it makes constants of.
  bool TripsOptimizer(const Function& function, const Call& c,
                      const std::vector<bool>& is_folded) const {
    const auto op_of = [&](const Node* node) {
      return node == nullptr ? "" : graph_.operators[node->op].name;
    };
    const auto producer = [&](const Node& node, size_t i) -> const Node* {
      if (i >= node.inputs.size() || node.inputs[i] == kOmittedTensor)
        return nullptr;
      const NodeId id = function.tensors[node.inputs[i]].producer;
      return id == kNoNode ? nullptr : &function.nodes[id];
    };
    // Past the nodes that it may remove.
    const auto source = [&](size_t i) {
      const Node* node = producer(c.node, i);
      for (int left = limits::kNesting;
           left > 0 && (op_of(node) == "Identity" || op_of(node) == "Cast");
           --left)
        node = producer(*node, 0);
      return node;
    };
    // It follows a size through these, and takes the result for a scalar.
    if (c.op.name == "TopK" && c.Out(0) != nullptr) {
      static constexpr absl::string_view kFollowed[] = {"Gather", "Add", "Sub",
                                                        "Mul", "Div"};
      const int64_t rank = std::ssize(*c.Out(0));
      int64_t axis = c.Int("axis", 0, -1);
      if (axis < 0) axis += rank;
      return axis >= 0 && axis < rank && (*c.Out(0))[axis] >= 0 &&
             std::ranges::count(kFollowed, op_of(source(1))) > 0;
    }
    // It fuses two such nodes, but loses a target that is computed.
    const Node* first = source(0);
    return OnlyReshapes(c.op.name) && IsFixed(c.Out(0)) &&
           OnlyReshapes(op_of(first)) && producer(*first, 1) != nullptr &&
           !is_folded[first->inputs[1]];
  }

  // By node.
  std::vector<bool> Doubtful(const Function& function, const Shapes& shapes) {
    std::vector<bool> is_folded;
    is_folded.reserve(function.tensors.size());
    for (const Tensor& tensor : function.tensors)
      is_folded.push_back(tensor.constant != nullptr);
    const auto is_known = [&](TensorId id) {
      return id == kOmittedTensor || is_folded[id];
    };
    const auto has_doubt = [this](FunctionId id) { return HasDoubt(id); };
    std::vector<bool> doubtful;
    for (const Node& node : function.nodes) {
      const Call c = {node, graph_.operators[node.op], shapes,
                      warned_.contains(node.name)};
      const bool folds =
          (c.op.name == "Shape" && folds_shapes_ && IsFixed(c.In(0))) ||
          (!node.inputs.empty() && std::ranges::all_of(node.inputs, is_known));
      for (const TensorId output : node.outputs) {
        if (folds && output != kOmittedTensor) is_folded[output] = true;
      }
      doubtful.push_back(!removed_.contains(&node) &&
                         (std::ranges::any_of(node.regions, has_doubt) ||
                          IsDisputed(c) ||
                          TripsOptimizer(function, c, is_folded)));
    }
    return doubtful;
  }

  // ONNX infers a branch that never runs too, and may find that it cannot.
  bool HasDoubt(FunctionId id) {
    std::optional<bool>& answer = has_doubt_[static_cast<size_t>(id)];
    if (answer) return *answer;
    const Shapes& shapes = shapes_[static_cast<size_t>(id)];
    const bool runs = std::ranges::any_of(
        shapes, [](const auto* shape) { return shape != nullptr; });
    const Function& function = graph_.function(id);
    if (runs) {
      const std::vector<bool> doubtful = Doubtful(function, shapes);
      answer = std::count(doubtful.begin(), doubtful.end(), true) > 0;
    } else {
      answer = !std::ranges::all_of(function.nodes, [&](const Node& node) {
        return TakesAnyShape(graph_.operators[node.op].name);
      });
    }
    return *answer;
  }

  static void Keep(const Shapes& shapes, TensorId id, SafeShapes& safe) {
    if (id != kOmittedTensor && shapes[id] != nullptr)
      safe.shapes.push_back(shapes[id]);
  }

  void Keep(const Node& node, const Shapes& shapes, SafeShapes& safe) const {
    for (const TensorId id : node.outputs) Keep(shapes, id, safe);
    // A local function is not written in.
    if (node.kind == NodeKind::kCall &&
        graph_.operators[node.op].name != "Scan")
      return;
    for (const FunctionId id : node.regions) {
      for (const Node& inner : graph_.function(id).nodes)
        Keep(inner, shapes_[static_cast<size_t>(id)], safe);
    }
  }

  const Graph& graph_;
  const bool folds_shapes_;
  // By function.
  std::vector<Shapes> shapes_;
  std::vector<std::optional<bool>> has_doubt_;
  HashSet<absl::string_view> warned_;
  HashSet<const Node*> removed_;
};

}  // namespace

SafeShapes FindSafeShapes(const Graph& graph, const Edits& edits) {
  SafeShapes safe = Finder(graph, edits, /*folds_shapes=*/true).Find();
  if (safe.doubtful.empty()) return safe;
  return Finder(graph, edits, /*folds_shapes=*/false).Find();
}

}  // namespace tshape::onnx
