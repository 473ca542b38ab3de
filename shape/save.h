#ifndef SHAPE_SAVE_H_
#define SHAPE_SAVE_H_

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"

namespace tshape {

// Where a graph came from, and how it was read.
struct Provenance {
  // The options that read `signature` from the same file, or from an edited
  // copy of it. They keep `read.tags`, but not `read.outputs`.
  ReadOptions ToReadAgain(std::string signature) const;

  // The path that the model was loaded from; empty if it was read from memory.
  // If it is a SavedModel's folder, saving writes a folder with the same files.
  // A saved file's permissions are no wider than the original's.
  std::string path;
  ReadOptions read;
};

// Writes to `path` the whole file that `graph` was read from, with `edits`
// applied. Tensors keep their numbers, and new ones come last.
//
// `verify` gets the new file's bytes, read back from the disk. If it or any
// other step fails, `path` is left unchanged, so `path` may be the model's own
// file. A `path` of "-" is standard output. `notes` receives notes for the user
// about the written file.
//
// Fails with kFailedPrecondition if the edits would lose part of the file.
absl::Status SaveModel(
    const Graph& graph, const Edits& edits, const std::string& path,
    absl::FunctionRef<absl::Status(absl::string_view bytes)> verify,
    std::vector<std::string>& notes, const Provenance& origin = {});

// Whether what is saved to `path` goes to standard output.
bool IsStandardOutput(const std::string& path);

}  // namespace tshape

#endif  // SHAPE_SAVE_H_
