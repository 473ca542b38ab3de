#ifndef SHAPE_FORMATS_FORMAT_H_
#define SHAPE_FORMATS_FORMAT_H_

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/files/file_bytes.h"
#include "shape/files/source_file.h"
#include "shape/graph/dialect.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/graph/graph_reader.h"
#include "shape/graph/semantics.h"
#include "shape/graph/signature_listing.h"

namespace tshape {

// The operators of a dialect, as its format knows them.
struct OperatorList {
  Dialect dialect;
  // Constants, inputs and control flow, which need no rule.
  std::vector<absl::string_view> structural = {};
  // Absent if no list of them all exists.
  std::optional<std::vector<absl::string_view>> others = {};
};

// All that the library knows of a file format. A function that the comments
// call optional may be null.
struct Format {
  // ---- Recognising.

  // For a message that lists what can be read.
  absl::string_view kinds_of_file;
  // A file with such a name is meant as a model, even if it is damaged.
  absl::Span<const absl::string_view> extensions;
  // Cheap, and no promise that `bytes` can be read.
  bool (*recognizes)(absl::string_view bytes);
  // Whether that goes by a mark which no other format has. Such a format is
  // asked first.
  bool has_mark = false;
  // Optional, for a format whose models are folders. The file that holds the
  // model at `path`, or `path` itself; or why no model is there.
  absl::StatusOr<std::string> (*locate)(const std::string& path) = nullptr;

  // ---- Reading. `bytes` must outlive the results.

  absl::StatusOr<Graph> (*read)(absl::string_view bytes, const ReadOptions&);
  // Optional, where it is faster than `read` for each signature.
  absl::StatusOr<GraphReader> (*open)(absl::string_view bytes) = nullptr;
  // Optional, together. The first says by a file's first bytes whether the
  // second is for it. That reads from a file that is not settled, and checks
  // only what it reads. If it gives nothing, `read` is asked.
  IsReadInParts is_read_in_parts = nullptr;
  std::optional<Graph> (*read_in_parts)(
      const std::shared_ptr<const SourceFile>& file,
      const ReadOptions&) = nullptr;
  absl::StatusOr<SignatureListing> (*list_signatures)(absl::string_view bytes);
  // Optional: without it, the whole file is copied into memory.
  FindBulk find_weights = nullptr;
  // Optional. Opens what a graph of any format carries in this one.
  void (*open_embedded)(Graph& graph) = nullptr;
  std::vector<OperatorList> (*list_operators)();
  Semantics semantics;

  // ---- Writing.

  // Optional. The file that `graph` was read from with `options`, with `edits`
  // made, in pieces that are valid while the graph is.
  absl::StatusOr<std::vector<FileBytes>> (*write)(
      const Graph& graph, const ReadOptions& options, const Edits& edits,
      std::vector<std::string>& notes) = nullptr;
  // Whether `write` can change operators and constants too. If not, such edits
  // are refused before it is called.
  bool holds_every_edit = false;
  // Whether `write` records formulas and element types too.
  bool holds_formulas = false;
  // Optional. What a runtime looks for beside the model's file, by name.
  // `folder` is where that file is, or empty.
  std::vector<std::string> (*files_beside)(const Graph& graph,
                                           const std::string& folder) = nullptr;
  // Optional, instead. The files that the model in `bytes` names, and that are
  // copied to wherever it is written.
  std::vector<std::string> (*data_files)(absl::string_view bytes) = nullptr;
  // Optional. The name of a file beside `file` that identifies its content, and
  // so must go when that changes; empty if there is none.
  absl::string_view (*find_fingerprint)(const std::string& file) = nullptr;
  // Optional. The numbers of the functions that signatures with another entry
  // than `entry` run, each with the key of one such signature.
  absl::StatusOr<std::map<int64_t, std::string>> (*find_other_users)(
      absl::string_view bytes, int64_t entry) = nullptr;
};

}  // namespace tshape

#endif  // SHAPE_FORMATS_FORMAT_H_
