#include "shape/formats/tflite/listing.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "shape/core/pool.h"
#include "shape/core/status_macros.h"
#include "shape/formats/tflite/budget.h"
#include "shape/formats/tflite/buffers.h"
#include "shape/formats/tflite/signatures.h"
#include "shape/formats/tflite/table.h"
#include "shape/formats/tflite/tensors.h"
#include "shape/graph/graph.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {
namespace {

absl::StatusOr<std::vector<ListedValue>> ListValues(const Table& signature,
                                                    Slot slot,
                                                    TensorReader& reader,
                                                    Budget& budget) {
  TSHAPE_ASSIGN_OR_RETURN(const std::vector<TensorKey> keys,
                          ReadKeys(signature, slot, reader.size()));
  std::vector<ListedValue> values;
  for (const auto& [key, index] : keys) {
    if (!budget.Spend(key.size())) return budget.status();
    Tensor tensor;
    TSHAPE_RETURN_IF_ERROR(reader.Read(index, tensor));
    ListedValue& value = values.emplace_back();
    value.key = key;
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
  Flatbuffer flatbuffer(file.bytes());
  const Table model = flatbuffer.Root();
  Buffers buffers(flatbuffer, model, nullptr);
  const TableList subgraphs = model.Tables(fb::Model::VT_SUBGRAPHS);
  const TableList sources = model.Tables(fb::Model::VT_SIGNATURE_DEFS);
  for (size_t i = 0; i < sources.size(); ++i) {
    using enum fb::SignatureDef::FlatBuffersVTableOffset;
    const Table source = sources[i];
    TSHAPE_ASSIGN_OR_RETURN(
        const Table subgraph,
        SubgraphAt(subgraphs, source.Get<uint32_t>(VT_SUBGRAPH_INDEX)));
    TensorReader reader(subgraph, buffers, pool, budget);
    ListedSignature& signature = tag_set.signatures.emplace_back();
    signature.key = source.String(VT_SIGNATURE_KEY);
    if (!budget.Spend(signature.key.size() + reader.size()))
      return budget.status();
    TSHAPE_ASSIGN_OR_RETURN(signature.inputs,
                            ListValues(source, VT_INPUTS, reader, budget));
    TSHAPE_ASSIGN_OR_RETURN(signature.outputs,
                            ListValues(source, VT_OUTPUTS, reader, budget));
  }
  return listing;
}

}  // namespace tshape::tflite
