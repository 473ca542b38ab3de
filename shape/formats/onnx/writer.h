#ifndef SHAPE_FORMATS_ONNX_WRITER_H_
#define SHAPE_FORMATS_ONNX_WRITER_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "shape/files/file_bytes.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"

namespace tshape::onnx {

// As Format::write. Keeps every byte that the edits do not concern.
absl::StatusOr<std::vector<FileBytes>> Write(const Graph& graph,
                                             const ReadOptions& options,
                                             const Edits& edits,
                                             std::vector<std::string>& notes);

}  // namespace tshape::onnx

#endif  // SHAPE_FORMATS_ONNX_WRITER_H_
