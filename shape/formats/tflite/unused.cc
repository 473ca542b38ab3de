#include "shape/formats/tflite/unused.h"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <set>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "shape/core/hash_table.h"
#include "shape/core/status_macros.h"
#include "shape/formats/tflite/views.h"

namespace tshape::tflite {
namespace {

using Ids = HashSet<int64_t>;

// Some of a subgraph's tensors. It ignores numbers that are none.
class TensorSet {
 public:
  explicit TensorSet(size_t tensor_count) : has_(tensor_count) {}

  void insert(uint64_t id) {
    if (id < has_.size()) has_[id] = true;
  }
  bool contains(uint64_t id) const { return id < has_.size() && has_[id]; }

 private:
  std::vector<bool> has_;
};

void Add(const auto& list, auto& ids) {
  for (const int64_t id : list) ids.insert(id);
}

// Adds the tensors that hold the scales and zero points of `tensor`.
void AddScales(const fb::Tensor& tensor, TensorSet& ids) {
  const fb::QuantizationParameters* quantization = tensor.quantization();
  if (quantization == nullptr) return;
  const auto add = [&](const auto& details) {
    ids.insert(details.scales());
    ids.insert(details.zero_points());
  };
  if (const auto* details = quantization->details_as_BlockwiseQuantization())
    add(*details);
  if (const auto* details = quantization->details_as_MultiAxisQuantization())
    add(*details);
}

// The tensors that a subgraph mentions, once `changes` are made.
TensorSet UsedTensors(const fb::SubGraph& subgraph,
                      const SubgraphChanges& changes) {
  TensorSet used(View(subgraph.tensors()).size() + changes.new_tensors.size());
  changes.inputs ? Add(*changes.inputs, used)
                 : Add(View(subgraph.inputs()), used);
  changes.outputs ? Add(*changes.outputs, used)
                  : Add(View(subgraph.outputs()), used);
  // The reader does not bound how often these are shared.
  HashSet<const void*> intermediates;
  for (NodeId id = 0; id < std::ssize(View(subgraph.operators())); ++id) {
    if (changes.removals.contains(id)) continue;
    const fb::Operator& op = *subgraph.operators()->Get(id);
    const auto change = changes.operators.find(id);
    change != changes.operators.end() && !change->second.inputs.empty()
        ? Add(change->second.inputs, used)
        : Add(View(op.inputs()), used);
    Add(View(op.outputs()), used);
    if (op.intermediates() != nullptr &&
        intermediates.insert(op.intermediates()).second)
      Add(View(op.intermediates()), used);
  }
  for (const auto& [before, op] : changes.insertions) {
    Add(op.inputs, used);
    used.insert(op.output);
  }
  const auto& tensors = View(subgraph.tensors());
  for (TensorId id = 0; id < std::ssize(tensors); ++id) {
    if (used.contains(id)) AddScales(*tensors[id], used);
  }
  for (const NewTensor& tensor : changes.new_tensors) {
    if (tensor.like != kOmittedTensor) AddScales(*tensors[tensor.like], used);
  }
  return used;
}

// `named` are the tensors that signatures name.
absl::Status FindInSubgraph(const fb::SubGraph& subgraph, int64_t index,
                            const Ids& named, SubgraphChanges& changes) {
  const TensorSet before = UsedTensors(subgraph, {});
  TensorSet after = UsedTensors(subgraph, changes);
  Add(named, after);
  for (TensorId id = 0; id < std::ssize(View(subgraph.tensors())); ++id) {
    // A cut also takes away what was unused already.
    if ((changes.outputs || before.contains(id)) && !after.contains(id))
      changes.unused_tensors.insert(id);
  }
  if (changes.inputs) {
    const Ids kept(changes.inputs->begin(), changes.inputs->end());
    for (const TensorId id : View(subgraph.inputs())) {
      if (kept.contains(id) || !after.contains(id)) continue;
      return absl::InvalidArgumentError(
          absl::StrCat("tensor ", id, " in subgraph ", index,
                       " is needed, but is no longer an input"));
    }
  }
  Ids computed;
  for (const auto& [before_node, op] : changes.insertions)
    computed.insert(op.output);
  for (const NodeId node : changes.removals) {
    for (const TensorId id : View(subgraph.operators()->Get(node)->outputs())) {
      if (id == kOmittedTensor || !after.contains(id) || computed.contains(id))
        continue;
      return absl::InvalidArgumentError(
          absl::StrCat("tensor ", id, " in subgraph ", index,
                       " is needed, but its operator is removed"));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status FindUnusedTensors(const fb::Model& model, Changes& changes) {
  HashMap<int64_t, Ids> named;
  for (const fb::SignatureDef* signature : View(model.signature_defs())) {
    if (changes.signatures.contains(signature)) continue;
    for (const auto* maps : {signature->inputs(), signature->outputs()}) {
      for (const fb::TensorMap* map : View(maps))
        named[signature->subgraph_index()].insert(map->tensor_index());
    }
  }
  for (auto& [index, subgraph] : changes.subgraphs) {
    if (subgraph.operators.empty() && subgraph.removals.empty() &&
        !subgraph.outputs) {
      continue;
    }
    TSHAPE_RETURN_IF_ERROR(FindInSubgraph(*model.subgraphs()->Get(index), index,
                                          named[index], subgraph));
  }
  return absl::OkStatus();
}

void FindUnusedBuffers(const fb::Model& model, Changes& changes) {
  Ids used;
  Ids released;
  const SubgraphChanges none;
  for (int64_t index = 0; index < std::ssize(View(model.subgraphs()));
       ++index) {
    const auto found = changes.subgraphs.find(index);
    const SubgraphChanges& subgraph =
        found != changes.subgraphs.end() ? found->second : none;
    const auto& tensors = View(model.subgraphs()->Get(index)->tensors());
    for (TensorId id = 0; id < std::ssize(tensors); ++id) {
      const bool goes =
          subgraph.is_unused || subgraph.unused_tensors.contains(id);
      (goes ? released : used).insert(tensors[id]->buffer());
    }
  }
  for (const fb::Metadata* entry : View(model.metadata())) {
    (changes.dropped_metadata.contains(entry) ? released : used)
        .insert(entry->buffer());
  }
  Add(View(model.metadata_buffer()), used);
  for (const int64_t buffer : released) {
    if (!used.contains(buffer)) changes.unused_buffers.insert(buffer);
  }
}

}  // namespace tshape::tflite
