#include "shape/formats/tflite/signatures.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/status_macros.h"
#include "shape/names/quoted.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {
namespace {

using enum fb::SignatureDef::FlatBuffersVTableOffset;

// A tensor that is listed twice takes its keys in turn.
absl::StatusOr<std::vector<Port>> Ports(const Function& entry,
                                        absl::Span<const TensorId> tensors,
                                        const Table& signature, Slot slot) {
  TSHAPE_ASSIGN_OR_RETURN(const std::vector<TensorKey> maps,
                          ReadKeys(signature, slot, entry.tensors.size()));
  // Keys by tensor, and then in the file's order.
  std::vector<std::pair<uint32_t, uint32_t>> keys;
  keys.reserve(maps.size());
  for (const TensorKey& map : maps) keys.emplace_back(map.tensor, keys.size());
  std::sort(keys.begin(), keys.end());
  std::vector<uint32_t> taken(keys.size());

  std::vector<Port> ports;
  ports.reserve(tensors.size());
  for (const uint32_t id : tensors) {
    Port& port = ports.emplace_back(Port{.name = entry.tensors[id].name});
    const size_t first =
        std::lower_bound(keys.begin(), keys.end(), std::pair(id, 0U)) -
        keys.begin();
    if (first == keys.size()) continue;
    const size_t next = first + taken[first];
    if (next == keys.size() || keys[next].first != id) continue;
    ++taken[first];
    const absl::string_view key = maps[keys[next].second].key;
    if (!key.empty()) port = {.name = key, .alias = port.name};
  }
  return ports;
}

absl::StatusOr<TensorId> FindTensor(const Function& entry,
                                    absl::string_view name) {
  for (size_t id = 0; id < entry.tensors.size(); ++id) {
    if (entry.tensors[id].name == name) return id;
  }
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(name, absl::MaxSplits(':', 1));
  int32_t subgraph = 0;
  uint32_t id = 0;
  if (absl::SimpleAtoi(parts.first, &subgraph) && subgraph == entry.number &&
      absl::SimpleAtoi(parts.second, &id) && id < entry.tensors.size()) {
    return id;
  }
  return absl::NotFoundError(
      absl::StrCat("subgraph ", entry.number, " has no tensor '", name,
                   "'; give a tensor's name, or ", entry.number,
                   ":N for N below ", entry.tensors.size()));
}

}  // namespace

absl::StatusOr<Table> SubgraphAt(const TableList& subgraphs, int64_t index) {
  if (index >= 0 && index < subgraphs.size()) return subgraphs[index];
  return absl::InvalidArgumentError(absl::StrCat(
      "there is no subgraph ", index, "; the model has ", subgraphs.size()));
}

absl::StatusOr<std::vector<TensorKey>> ReadKeys(const Table& signature,
                                                Slot slot,
                                                size_t tensor_count) {
  const TableList maps = signature.Tables(slot);
  std::vector<TensorKey> keys;
  keys.reserve(maps.size());
  for (size_t i = 0; i < maps.size(); ++i) {
    const Table map = maps[i];
    const auto& [key, tensor] = keys.emplace_back(
        TensorKey{map.String(fb::TensorMap::VT_NAME),
                  map.Get<uint32_t>(fb::TensorMap::VT_TENSOR_INDEX)});
    if (tensor < tensor_count) continue;
    return absl::InvalidArgumentError(
        absl::StrCat("a signature's '", key, "' is tensor ", tensor,
                     ", but its subgraph has ", tensor_count));
  }
  return keys;
}

absl::StatusOr<SignatureIndex> SignatureIndex::Of(const Table& model,
                                                  Budget budget) {
  SignatureIndex index;
  index.tables_ = model.Tables(fb::Model::VT_SIGNATURE_DEFS);
  for (size_t i = 0; i < index.tables_.size(); ++i) {
    const Table signature = index.tables_[i];
    const absl::string_view key = signature.String(VT_SIGNATURE_KEY);
    if (!budget.Spend(key.size())) return budget.status();
    index.keys_.push_back(key);
    index.by_key_.try_emplace(key, i);
    if (!index.of_first_subgraph_.is_present() &&
        signature.Get<uint32_t>(VT_SUBGRAPH_INDEX) == 0) {
      index.of_first_subgraph_ = signature;
    }
  }
  return index;
}

absl::StatusOr<Table> SignatureIndex::Find(absl::string_view key) const {
  const auto found = by_key_.find(key.empty() ? "serving_default" : key);
  if (found != by_key_.end()) return tables_[found->second];
  if (key.empty()) return of_first_subgraph_;
  const std::string known = QuotedList(keys_);
  return absl::NotFoundError(absl::StrCat("there is no signature ", Quoted(key),
                                          "; the model has ",
                                          known.empty() ? "none" : known));
}

absl::Status NamePorts(const Table& signature, Graph& graph) {
  const Function& entry = graph.entry();
  graph.signature = signature.String(VT_SIGNATURE_KEY);
  TSHAPE_ASSIGN_OR_RETURN(graph.inputs,
                          Ports(entry, entry.parameters, signature, VT_INPUTS));
  TSHAPE_ASSIGN_OR_RETURN(graph.outputs,
                          Ports(entry, entry.results, signature, VT_OUTPUTS));
  return absl::OkStatus();
}

absl::Status ReplaceOutputs(absl::Span<const std::string> names, Graph& graph) {
  Function& entry = graph.functions.front();
  std::vector<TensorId> results;
  std::vector<Port> outputs;
  for (const std::string& name : names) {
    const auto own =
        std::find_if(graph.outputs.begin(), graph.outputs.end(),
                     [&](const Port& port) { return port.name == name; });
    if (own != graph.outputs.end()) {
      results.push_back(entry.results[own - graph.outputs.begin()]);
      outputs.push_back(*own);
      continue;
    }
    TSHAPE_ASSIGN_OR_RETURN(const TensorId id, FindTensor(entry, name));
    results.push_back(id);
    outputs.push_back({graph.pool->CopyText(name), entry.tensors[id].name});
  }
  entry.results = std::move(results);
  graph.outputs = std::move(outputs);
  return absl::OkStatus();
}

}  // namespace tshape::tflite
