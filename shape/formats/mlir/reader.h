#ifndef SHAPE_FORMATS_MLIR_READER_H_
#define SHAPE_FORMATS_MLIR_READER_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/graph/graph.h"
#include "shape/graph/graph_reader.h"
#include "shape/graph/signature_listing.h"

// MLIR as text or bytecode, in the dialects of TensorFlow, TFLite and
// StableHLO.
namespace tshape::mlir {

inline constexpr absl::string_view kFormatName = "mlir";

// `text` must outlive the graph.
absl::StatusOr<Graph> Read(absl::string_view text, const ReadOptions& options);
absl::StatusOr<GraphReader> OpenForEachSignature(absl::string_view text);

// One for each public function that has a body, or for each if none is public.
absl::StatusOr<SignatureListing> ListSignatures(absl::string_view text);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_READER_H_
