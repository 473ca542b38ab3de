#ifndef SHAPE_FORMATS_TENSORFLOW_READER_H_
#define SHAPE_FORMATS_TENSORFLOW_READER_H_

#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/files/source_file.h"
#include "shape/graph/graph.h"
#include "shape/graph/graph_reader.h"

namespace tshape::tensorflow {

// Whether `bytes` look like a GraphDef, a MetaGraphDef or a SavedModel, binary
// or text. Cheap, and no promise that they can be read.
bool Recognizes(absl::string_view bytes);

// `bytes` must outlive the graph.
absl::StatusOr<Graph> Read(absl::string_view bytes, const ReadOptions& options);
absl::StatusOr<GraphReader> OpenForEachSignature(absl::string_view bytes);

// Whether a file with these first bytes is a binary GraphDef.
bool StartsBinaryGraphDef(absl::string_view start);
// Reads such a file from its Skeleton. Nothing if it is another kind of file,
// or has a fault. If there is no weight to leave in the file, the graph's
// `source` is its own copy.
std::optional<Graph> ReadWithoutWeights(
    const std::shared_ptr<const SourceFile>& file, const ReadOptions& options);

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_READER_H_
