#ifndef SHAPE_LOAD_H_
#define SHAPE_LOAD_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/files/source_file.h"
#include "shape/graph/graph.h"
#include "shape/graph/graph_reader.h"
#include "shape/graph/signature_listing.h"

// Loads models of any format. The format is detected from the content, never
// from the file's name.
namespace tshape {

// `path` is a file, a pipe or a SavedModel folder, and errors start with it.
absl::StatusOr<Graph> LoadModel(const std::string& path,
                                const ReadOptions& options = {});
absl::StatusOr<SignatureListing> LoadSignatures(const std::string& path);

// Returns `options` with `read_beside` set, so that a reader can open the files
// next to `file`, such as ONNX's external data.
ReadOptions AtFile(const std::string& file, ReadOptions options);

// Finds the parts of a file that can stay mapped instead of being copied: a
// model's large weights, or the whole file if it is not a model.
Bulk FindWeights(const BulkSearch& search);

// Whether `bytes` look like a supported format. Reading them may still fail.
bool IsModel(absl::string_view bytes);

// `bytes` must outlive the graph.
absl::StatusOr<Graph> ReadModel(absl::string_view bytes,
                                const ReadOptions& options = {});
absl::StatusOr<SignatureListing> ReadSignatures(absl::string_view bytes);
absl::StatusOr<GraphReader> OpenForEachSignature(absl::string_view bytes);

// The options that read each signature in `listing`, and each tag set that has
// no signature. Fails if there are more than limits::kSignatures.
absl::StatusOr<std::vector<ReadOptions>> WaysToRead(
    const SignatureListing& listing);

}  // namespace tshape

#endif  // SHAPE_LOAD_H_
