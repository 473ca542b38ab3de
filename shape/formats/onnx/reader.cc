#include "shape/formats/onnx/reader.h"

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/invalid.h"
#include "shape/core/status_macros.h"
#include "shape/formats/onnx/attribute_reader.h"
#include "shape/formats/onnx/builder.h"
#include "shape/formats/onnx/external_data.h"
#include "shape/formats/onnx/model_file.h"
#include "shape/formats/tensorflow/budget.h"
#include "shape/graph/graph.h"
#include "shape/graph/signature_listing.h"
#include "shape/names/quoted.h"

namespace tshape::onnx {
namespace {

constexpr absl::string_view kSignature = "main";

std::vector<ListedValue> ListPorts(const Function& entry,
                                   absl::Span<const TensorId> ids,
                                   absl::Span<const Port> ports) {
  std::vector<ListedValue> values;
  for (size_t i = 0; i < ids.size(); ++i) {
    const Tensor& tensor = entry.tensors[ids[i]];
    ListedValue& value = values.emplace_back();
    value.key = value.name = std::string(ports[i].name);
    value.dtype = tensor.dtype;
    if (tensor.declared.ranked) {
      value.shape.emplace(tensor.declared.sizes.begin(),
                          tensor.declared.sizes.end());
    }
    const absl::Span<const absl::string_view> names = ports[i].size_names;
    if (value.shape && names.size() == value.shape->size())
      value.size_names.assign(names.begin(), names.end());
  }
  return values;
}

}  // namespace

absl::StatusOr<Graph> Read(absl::string_view bytes,
                           const ReadOptions& options) {
  if (!options.signature.empty() && options.signature != kSignature) {
    return Invalid("there is no signature ", Quoted(options.signature),
                   "; an ONNX model has only ", Quoted(kSignature));
  }
  TSHAPE_ASSIGN_OR_RETURN(const ModelFile file, OpenModel(bytes));
  const auto external = std::make_shared<ExternalData>(options.read_beside);
  Graph graph;
  graph.format = kFormatName;
  graph.source = bytes;
  graph.owners = {file.wire, external};
  ModelScope model = {graph, file, *external,
                      tensorflow::Budget(std::ssize(bytes)),
                      AttributeReader(*graph.pool, *external)};
  TSHAPE_RETURN_IF_ERROR(IndexFunctions(model));
  TSHAPE_RETURN_IF_ERROR(Builder(model, /*scope=*/nullptr, /*depth=*/0)
                             .ReadEntry(options.outputs));
  return graph;
}

absl::StatusOr<SignatureListing> ListSignatures(absl::string_view bytes) {
  TSHAPE_ASSIGN_OR_RETURN(const Graph graph, Read(bytes, {}));
  const Function& entry = graph.entry();
  SignatureListing listing = {.format = std::string(kFormatName)};
  listing.tag_sets.emplace_back().signatures.push_back(
      {.key = std::string(kSignature),
       .inputs = ListPorts(entry, entry.parameters, graph.inputs),
       .outputs = ListPorts(entry, entry.results, graph.outputs)});
  return listing;
}

}  // namespace tshape::onnx
