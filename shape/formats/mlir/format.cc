#include "shape/formats/mlir/format.h"

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/formats/format.h"
#include "shape/formats/mlir/dialect.h"
#include "shape/formats/mlir/embedded.h"
#include "shape/formats/mlir/opening.h"
#include "shape/formats/mlir/reader.h"
#include "shape/formats/mlir/weights.h"
#include "shape/formats/mlir/writer.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/graph/semantics.h"

namespace tshape::mlir {
namespace {

constexpr absl::string_view kExtensions[] = {".mlir", ".mlirbc"};

std::vector<OperatorList> ListOperators() {
  return {{kHloDialect,
           {"async_start", "case", "composite", "constant", "fusion", "if",
            "while"}},
          {kMlirDialect}};
}

}  // namespace

constexpr Format kFormat = {
    .kinds_of_file = "MLIR module",
    .extensions = kExtensions,
    .recognizes = OpensAsMlir,
    .read = Read,
    .open = OpenForEachSignature,
    .list_signatures = ListSignatures,
    .find_weights = FindWeights,
    .open_embedded = OpenEmbeddedModules,
    .list_operators = ListOperators,
    .semantics = {.recorded = Recorded::kTypes},
    .write = [](const Graph& graph, const ReadOptions&, const Edits& edits,
                std::vector<std::string>&) { return Write(graph, edits); },
};

}  // namespace tshape::mlir
