#include "shape/formats/onnx/weights.h"

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "shape/core/limits.h"
#include "shape/core/wire.h"
#include "shape/files/source_file.h"
#include "shape/formats/onnx/fields.h"
#include "shape/formats/onnx/model_file.h"

namespace tshape::onnx {
namespace {

enum class Part : uint8_t {
  kModel,
  kFunction,
  kGraph,
  kNode,
  kAttribute,
  kSparseTensor,
  kTensor,
  kElements,
};
using enum Part;

constexpr struct {
  Part outer;
  Tag field;
  Part inner;
} kWays[] = {
    {kModel, model_proto::kGraph, kGraph},
    {kModel, model_proto::kFunction, kFunction},
    {kFunction, function_proto::kNode, kNode},
    {kGraph, graph_proto::kNode, kNode},
    {kGraph, graph_proto::kInitializer, kTensor},
    {kGraph, graph_proto::kSparseInitializer, kSparseTensor},
    {kNode, node_proto::kAttribute, kAttribute},
    {kAttribute, attribute_proto::kGraph, kGraph},
    {kAttribute, attribute_proto::kTensor, kTensor},
    {kAttribute, attribute_proto::kSparseTensor, kSparseTensor},
    {kSparseTensor, sparse_proto::kValues, kTensor},
    {kSparseTensor, sparse_proto::kIndices, kTensor},
    {kTensor, tensor_proto::kRawData, kElements},
    {kTensor, tensor_proto::kFloats, kElements},
    {kTensor, tensor_proto::kDoubles, kElements},
    {kTensor, tensor_proto::kInt32s, kElements},
    {kTensor, tensor_proto::kInt64s, kElements},
    {kTensor, tensor_proto::kUint64s, kElements},
};

void Search(absl::string_view message, Part part, size_t least_bytes, int depth,
            Bulk& found) {
  if (part == kElements) return found.push_back(message);
  if (depth == limits::kNesting) return;
  ForEachField(message, [&](const WireField& field) {
    if (field.payload.size() < least_bytes) return;
    for (const auto& way : kWays) {
      if (way.outer == part && way.field == TagOf(field))
        Search(field.payload, way.inner, least_bytes, depth + 1, found);
    }
  });
}

void ListFiles(absl::string_view message, Part part, int depth,
               std::set<std::string>& names) {
  // A level of subgraphs takes a graph, a node and an attribute.
  if (part == kElements || depth > 3 * (limits::kNesting + 2)) return;
  // Most messages are short, and quicker to search than to parse.
  constexpr size_t kShortBytes = 1024;
  if (message.size() < kShortBytes && !absl::StrContains(message, "location"))
    return;
  ForEachField(message, [&](const WireField& field) {
    if (part == kTensor && TagOf(field) == tensor_proto::kExternalData &&
        LastPayload(field.payload, entry_proto::kKey) == "location")
      names.emplace(LastPayload(field.payload, entry_proto::kValue));
    for (const auto& way : kWays) {
      if (way.outer == part && way.field == TagOf(field))
        ListFiles(field.payload, way.inner, depth + 1, names);
    }
  });
}

}  // namespace

std::vector<std::string> ExternalFiles(absl::string_view bytes) {
  std::set<std::string> names;
  ListFiles(bytes, kModel, 0, names);
  return {names.begin(), names.end()};
}

Bulk FindWeights(const BulkSearch& search) {
  Bulk found;
  if (IsBinaryModel(search.bytes))
    Search(search.bytes, kModel, search.least_bytes, 0, found);
  return found;
}

}  // namespace tshape::onnx
