#ifndef SHAPE_FORMATS_TFLITE_READER_H_
#define SHAPE_FORMATS_TFLITE_READER_H_

#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/files/source_file.h"
#include "shape/graph/graph.h"
#include "shape/graph/graph_reader.h"
#include "shape/graph/signature_listing.h"

// Reads TFLite models: the flatbuffer, or the JSON that flatc makes of it.
namespace tshape::tflite {

// Whether `bytes` claim to be such a model. They may still be malformed.
bool Recognizes(absl::string_view bytes);

// The subgraph of the chosen signature, and those that it reaches. Tensors and
// nodes keep the runtime's indices. `bytes` must outlive the graph.
//
// A builtin's attributes are the fields of its options table, defaults
// included. Without that table it has none, and Operator::defaults holds the
// zeros that the runtime then uses.
absl::StatusOr<Graph> Read(absl::string_view bytes,
                           const ReadOptions& options = {});

// The same for one signature after another, with the file verified once.
absl::StatusOr<GraphReader> Open(absl::string_view bytes);

// The same from a file that is not settled. It reads and checks only what the
// graph needs, and the bytes of a large constant only when they are asked for.
// If anything is amiss it gives nothing, and Read() says what. Nor does it
// take a model without large weights.
std::optional<Graph> ReadInParts(const std::shared_ptr<const SourceFile>& file,
                                 const ReadOptions& options);

// For tests and fuzzers: the checks of ReadInParts(), on aligned bytes.
std::optional<Graph> ReadUnverified(absl::string_view bytes);

// A model without signatures is listed with none.
absl::StatusOr<SignatureListing> ListSignatures(absl::string_view bytes);

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_READER_H_
