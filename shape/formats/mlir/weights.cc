#include "shape/formats/mlir/weights.h"

#include <optional>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/files/source_file.h"
#include "shape/formats/mlir/bytecode_tables.h"
#include "shape/formats/mlir/decoder.h"
#include "shape/formats/mlir/serialized_export.h"

namespace tshape::mlir {

Bulk FindWeights(const BulkSearch& search) {
  const std::optional<absl::string_view> bytecode = BytecodeIn(search.bytes);
  if (!bytecode) return {};
  const absl::StatusOr<BytecodeTables> tables = ReadTables(*bytecode);
  if (!tables.ok()) return {};
  Bulk found;
  const auto add = [&](absl::string_view elements) {
    if (elements.size() >= search.least_bytes) found.push_back(elements);
  };
  for (const Encoded& attribute : tables->attributes) {
    if (attribute.bytes.size() >= search.least_bytes)
      add(ElementsIn(attribute));
  }
  for (const absl::string_view resource : tables->resources) add(resource);
  return found;
}

}  // namespace tshape::mlir
