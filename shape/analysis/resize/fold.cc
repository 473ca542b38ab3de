#include "shape/analysis/resize/fold.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/builder.h"
#include "shape/analysis/resize/elements.h"
#include "shape/analysis/resize/frames.h"
#include "shape/analysis/resize/operands.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/core/pool.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/graph/lookup.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/element.h"
#include "shape/infer/frame.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

// What a node computes from. Each includes those before it.
enum class Origin : uint8_t { kConstants, kShapes, kData };

// The names that a graph's functions give to their tensors and nodes.
class DefinedNames {
 public:
  explicit DefinedNames(const Graph& graph) : graph_(graph) {}

  // Whether those of `taken` are found nowhere else, unless in `other`.
  bool AreOwn(FunctionId taken, FunctionId other);

 private:
  // By name, and by whether that is a node's.
  using Counts = HashMap<std::pair<absl::string_view, bool>, int>;

  const Graph& graph_;
  Counts counts_;
};

// What the folding of one function leaves for the next.
struct FoldMemory {
  DefinedNames names;
  // Those that only a choice runs.
  std::set<FunctionId> branches;
  // By function and tensor, whether anything still reads it.
  std::map<FunctionId, std::vector<bool>> is_used;
};

bool DefinedNames::AreOwn(FunctionId taken, FunctionId other) {
  const auto count = [](const Function& function, Counts& counts) {
    for (const Tensor& tensor : function.tensors) {
      if (tensor.producer != kNoNode || tensor.constant != nullptr)
        counts[{tensor.name, false}] += 1;
    }
    // The nodes that stand for one of the file have its name.
    absl::string_view last;
    for (const Node& node : function.nodes) {
      if (std::exchange(last, node.name).data() != node.name.data())
        counts[{node.name, true}] += 1;
    }
  };
  if (counts_.empty()) {
    for (const Function& function : graph_.functions) count(function, counts_);
  }
  Counts own;
  count(graph_.function(taken), own);
  Counts dropped;
  count(graph_.function(other), dropped);
  return std::ranges::all_of(own, [&](const auto& entry) {
    const auto& [name, uses] = entry;
    return name.first.empty() || counts_[name] == uses + dropped[name];
  });
}

// By function, whether its format lets shapes be folded in it.
std::vector<bool> FindFoldable(const Workspace& work) {
  const Graph& graph = work.graph;
  std::vector<bool> folds(graph.functions.size(), true);
  const auto folds_into = work.vocabulary.folds_into;
  std::vector<FunctionId> closed;
  for (const Function& function : graph.functions) {
    for (const Node& node : function.nodes) {
      if (folds_into != nullptr && !node.regions.empty() &&
          !folds_into(graph, node, -1))
        closed.insert(closed.end(), node.regions.begin(), node.regions.end());
    }
  }
  while (!closed.empty()) {
    const auto id = static_cast<size_t>(closed.back());
    closed.pop_back();
    if (!folds[id]) continue;
    folds[id] = false;
    for (const Node& node : graph.functions[id].nodes)
      closed.insert(closed.end(), node.regions.begin(), node.regions.end());
  }
  return folds;
}

class Folder {
 public:
  Folder(const Workspace& work, FunctionId id, const Frames& frames, Pool& pool,
         FoldMemory& memory, Plan& plan)
      : work_(work),
        id_(id),
        function_(work.graph.function(id)),
        frames_(frames),
        pool_(pool),
        plan_(plan),
        memory_(memory),
        builder_(work.graph, id, work.vocabulary, plan.edits),
        is_used_(MaskOf(function_.results, function_)) {}

  // Goes from the last node up, so that a node is idle once its users are.
  std::set<TensorId> Run() {
    NoteEdits();
    for (const Node& node : function_.nodes) origins_.push_back(OriginOf(node));
    std::set<TensorId> idle;
    for (auto id = static_cast<NodeId>(function_.nodes.size()); id-- > 0;) {
      const Node& node = function_.nodes[id];
      if (removed_.contains(id) || node.kind == NodeKind::kSource) continue;
      if (origins_[id] != Origin::kData &&
          std::ranges::none_of(node.outputs, [&](TensorId output) {
            return output != kOmittedTensor && is_used_[output];
          })) {
        plan_.edits.removals.push_back({id_, id});
        idle.insert(node.outputs.begin(), node.outputs.end());
        continue;
      }
      if (Inline(id)) continue;
      for (int input = 0; input < node.inputs.size(); ++input) {
        if (node.inputs[input] != kOmittedTensor &&
            !edited_.contains({id, input}) && !Fold(id, input))
          is_used_[node.inputs[input]] = true;
      }
    }
    memory_.is_used[id_] = std::move(is_used_);
    return idle;
  }

 private:
  void NoteEdits() {
    const Edits& edits = plan_.edits;
    const auto use = [&](TensorId tensor) {
      if (tensor != kOmittedTensor && tensor < is_used_.size())
        is_used_[tensor] = true;
    };
    for (const Edits::Input& edit : edits.inputs) {
      if (edit.function != id_) continue;
      edited_.emplace(edit.node, edit.input);
      use(edit.tensor);
    }
    for (const Edits::Insertion& edit : edits.insertions) {
      if (edit.function == id_) std::ranges::for_each(edit.inputs, use);
    }
    for (const Edits::Removal& edit : edits.removals) {
      if (edit.function == id_) removed_.insert(edit.node);
    }
  }

  Origin OriginOf(TensorId id) const {
    const Tensor& tensor = function_.tensors[id];
    if (tensor.constant != nullptr) return Origin::kConstants;
    // Whatever is known of a captured value holds whenever the branch runs.
    if (tensor.producer == kNoNode && memory_.branches.contains(id_))
      return Origin::kShapes;
    return tensor.producer == kNoNode || tensor.producer >= origins_.size()
               ? Origin::kData
               : origins_[tensor.producer];
  }

  Origin OriginOf(const Node& node) const {
    const ResizeTraits* traits = TraitsFor(node, work_.traits);
    if (traits == nullptr) return Origin::kData;
    if (traits->role == ResizeTraits::Role::kMeasure) return Origin::kShapes;
    Origin origin = Origin::kConstants;
    for (const TensorId input : node.inputs) {
      if (input != kOmittedTensor) origin = std::max(origin, OriginOf(input));
    }
    return origin;
  }

  // The bytes that a tensor holds on every run.
  std::optional<std::string> KnownBytes(TensorId tensor) const {
    std::optional<std::string> known;
    for (const Frame* frame : frames_) {
      const Value& value = frame->values[tensor];
      // Narrower integers may be quantized.
      if (BitWidth(value.dtype) < 32 && value.dtype != DataType::kBool)
        return {};
      // Matrices of floats or of truths are data.
      if (!IsInteger(value.dtype) && value.rank > 1) return {};
      // Arithmetic on open sizes does not keep the sign of a 0.
      if (IsFloat(value.dtype) && value.elements != nullptr &&
          value.SmallCount() &&
          std::count(value.elements, value.elements + *value.SmallCount(),
                     FloatElement(0)) != 0)
        return {};
      const absl::StatusOr<std::string> bytes = EncodeElements(value, pool_);
      if (!bytes.ok() || *bytes != known.value_or(*bytes)) return {};
      known = *bytes;
    }
    return ShapeIn(frames_, tensor).is_constant() ? known : std::nullopt;
  }

  // Arithmetic on constants alone stays, unless it gives a size.
  bool IsWorthFolding(const Node& node, int input) const {
    const TensorId tensor = node.inputs[input];
    const auto folds_into = work_.vocabulary.folds_into;
    if (function_.tensors[tensor].constant != nullptr ||
        (folds_into != nullptr && !folds_into(work_.graph, node, input)))
      return false;
    return OriginOf(tensor) == Origin::kShapes ||
           (OriginOf(tensor) == Origin::kConstants &&
            work_.registry.TraitsOf(work_.graph.operators[node.op])
                .size_inputs.Has(node, input));
  }

  bool Fold(NodeId id, int input) {
    const Node& node = function_.nodes[id];
    if (!IsWorthFolding(node, input)) return false;
    const TensorId tensor = node.inputs[input];
    std::optional<std::string> bytes = KnownBytes(tensor);
    if (!bytes) return false;
    const Value& value = frames_[0]->values[tensor];
    const Sizes shape = ToSizes(value.shape());
    const Dims elements(*ElementsOf(value, pool_));
    Change change = {
        Change::Kind::kFolded, {id_, id, input}, {}, ToSizes(elements)};
    if (IsFloat(value.dtype)) {
      std::ranges::fill(change.after, -1);
      for (const Dim element : elements)
        change.formulas.push_back(absl::StrCat(*AsFloat(element)));
    }
    plan_.changes.push_back(std::move(change));
    plan_.edits.inputs.push_back(
        {id_, id, input,
         IsFloat(value.dtype)
             ? builder_.AddConstant(value.dtype, shape, *std::move(bytes))
             : builder_.AddIntegers(elements, shape, value.dtype)});
    return true;
  }

  bool Inline(NodeId id) {
    const Node& node = function_.nodes[id];
    if (node.kind != NodeKind::kIf || !work_.vocabulary.inlines_branches)
      return false;
    const std::optional<std::string> condition = KnownBytes(node.inputs[0]);
    const auto is_tensor = [&](TensorId output) {
      return output == kOmittedTensor ||
             frames_[0]->values[output].dtype != DataType::kVariant;
    };
    if (!condition || !std::ranges::all_of(node.outputs, is_tensor))
      return false;
    const int region = (*condition)[0] != 0 ? 0 : 1;
    if (!memory_.names.AreOwn(node.regions[region], node.regions[1 - region]))
      return false;
    const FunctionId taken = node.regions[region];
    const std::vector<TensorId>& captures =
        work_.graph.function(taken).parameters;
    const auto inside = memory_.is_used.find(taken);
    for (size_t i = 0; i < captures.size(); ++i) {
      if (inside == memory_.is_used.end() || inside->second[captures[i]])
        is_used_[node.inputs[i + 1]] = true;
    }
    plan_.edits.inlinings.push_back({id_, id, region});
    plan_.changes.push_back(
        {Change::Kind::kInlined, {id_, id, 0}, {}, {1 - region}});
    return true;
  }

  const Workspace& work_;
  const FunctionId id_;
  const Function& function_;
  const Frames& frames_;
  Pool& pool_;
  Plan& plan_;
  FoldMemory& memory_;
  Builder builder_;
  std::vector<bool> is_used_;
  std::vector<Origin> origins_;
  std::set<std::pair<NodeId, int>> edited_;
  std::set<NodeId> removed_;
};

}  // namespace

std::vector<std::set<TensorId>> FoldShapes(const Workspace& work,
                                           const std::vector<Frames>& frames,
                                           Pool& pool, Plan& plan) {
  FoldMemory memory = {DefinedNames(work.graph)};
  for (const Function& function : work.graph.functions) {
    for (const Node& node : function.nodes) {
      if (node.kind == NodeKind::kIf && work.vocabulary.inlines_branches)
        memory.branches.insert(node.regions.begin(), node.regions.end());
    }
  }
  const std::vector<bool> folds = FindFoldable(work);
  std::vector<std::set<TensorId>> idle(frames.size());
  // A branch comes after its function, which needs to know what it still reads.
  for (auto id = static_cast<int32_t>(frames.size()); id-- > 0;) {
    if (folds[id] && !frames[id].empty())
      idle[id] =
          Folder(work, FunctionId{id}, frames[id], pool, memory, plan).Run();
  }
  return idle;
}

}  // namespace tshape::resize
