#include "shape/formats/tensorflow/lone_node.h"

#include <cstdint>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/pool.h"
#include "shape/core/status_macros.h"
#include "shape/formats/tensorflow/attribute_reader.h"
#include "shape/formats/tensorflow/message.h"
#include "shape/formats/tensorflow/node_def.h"
#include "shape/formats/tensorflow/op_signature.h"
#include "shape/formats/tensorflow/op_table.h"

namespace tshape::tensorflow {

absl::StatusOr<LoneNode> ReadLoneNode(absl::string_view bytes, Pool& pool) {
  NodeDef def;
  if (!def.Parse(bytes)) return Malformed("NodeDef");
  LoneNode node{.op = {.name = def.op}};
  TSHAPE_ASSIGN_OR_RETURN(node.attributes,
                          AttributeReader(pool).ReadAll(def.attributes));

  const OpSignature* signature = FindOpSignature(node.op.name, pool);
  if (signature == nullptr) return node;
  node.op.defaults = signature->defaults;
  TSHAPE_ASSIGN_OR_RETURN(
      const int64_t count,
      signature->Count(signature->outputs, node.attributes));
  const absl::Span<DataType> types = pool.NewArray<DataType>(count);
  signature->Types(signature->outputs, node.attributes, types);
  node.output_types = types;
  return node;
}

}  // namespace tshape::tensorflow
