#include "shape/formats/tflite/listing.h"

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "shape/core/pool.h"
#include "shape/core/status_macros.h"
#include "shape/formats/tflite/budget.h"
#include "shape/formats/tflite/signatures.h"
#include "shape/formats/tflite/tensors.h"
#include "shape/formats/tflite/views.h"
#include "shape/graph/graph.h"

namespace tshape::tflite {
namespace {

absl::StatusOr<std::vector<ListedValue>> ListValues(
    const TensorMaps* maps, const fb::SubGraph& subgraph, TensorReader& reader,
    Budget& budget) {
  const auto& tensors = View(subgraph.tensors());
  std::vector<ListedValue> values;
  for (const fb::TensorMap* map : View(maps)) {
    TSHAPE_RETURN_IF_ERROR(CheckTensorMap(*map, tensors.size()));
    if (!budget.Spend(View(map->name()).size())) return budget.status();
    Tensor tensor;
    TSHAPE_RETURN_IF_ERROR(reader.Read(*tensors[map->tensor_index()], tensor));
    ListedValue& value = values.emplace_back();
    value.key = View(map->name());
    value.name = tensor.name;
    value.dtype = tensor.dtype;
    if (tensor.declared.ranked) {
      value.shape.emplace(tensor.declared.sizes.begin(),
                          tensor.declared.sizes.end());
    }
  }
  return values;
}

}  // namespace

absl::StatusOr<SignatureListing> List(const File& file) {
  SignatureListing listing = {.format = std::string(kFormatName)};
  ListedTagSet& tag_set = listing.tag_sets.emplace_back();
  Pool pool;
  Budget budget(file.bytes().size());
  for (const fb::SignatureDef* source : View(file.model().signature_defs())) {
    TSHAPE_ASSIGN_OR_RETURN(const fb::SubGraph* subgraph,
                            file.Subgraph(source->subgraph_index()));
    if (!budget.Spend(View(source->signature_key()).size() +
                      View(subgraph->tensors()).size())) {
      return budget.status();
    }
    TensorReader reader(file, *subgraph, pool, budget);
    ListedSignature& signature = tag_set.signatures.emplace_back();
    signature.key = View(source->signature_key());
    TSHAPE_ASSIGN_OR_RETURN(
        signature.inputs,
        ListValues(source->inputs(), *subgraph, reader, budget));
    TSHAPE_ASSIGN_OR_RETURN(
        signature.outputs,
        ListValues(source->outputs(), *subgraph, reader, budget));
  }
  return listing;
}

}  // namespace tshape::tflite
