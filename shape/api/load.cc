#include "shape/load.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/guarded.h"
#include "shape/core/limits.h"
#include "shape/core/status_macros.h"
#include "shape/files/beside.h"
#include "shape/files/file_bytes.h"
#include "shape/files/file_parts.h"
#include "shape/files/source_file.h"
#include "shape/formats/choose.h"
#include "shape/formats/foreign.h"
#include "shape/formats/format.h"
#include "shape/graph/graph_reader.h"

namespace tshape {
namespace {

absl::StatusOr<Graph> Finish(const Format& format,
                             absl::StatusOr<Graph> graph) {
  if (!graph.ok()) return graph;
  graph->semantics = format.semantics;
  for (const Format* inner : AllFormats()) {
    if (inner->open_embedded != nullptr) inner->open_embedded(*graph);
  }
  return graph;
}

absl::StatusOr<const Format*> FindFormat(absl::string_view bytes,
                                         absl::string_view path) {
  if (const Format* format = FormatOf(bytes)) return format;
  return ExplainForeignFile(bytes, path);
}

// Null if there is none for a file with these first bytes.
const Format* ReaderOfParts(absl::string_view start) {
  const Format* format = FormatOf(start);
  return format != nullptr && format->is_read_in_parts != nullptr &&
                 format->is_read_in_parts(start)
             ? format
             : nullptr;
}

bool HasReaderOfParts(absl::string_view start) {
  return ReaderOfParts(start) != nullptr;
}

// Calls `use` with the name of the file that holds the model at `path`.
template <typename Result, typename Use>
absl::StatusOr<Result> Load(const std::string& path, Use use) {
  return Guarded([&]() -> absl::StatusOr<Result> {
    const absl::StatusOr<std::string> file = FindModelFile(path);
    absl::StatusOr<Result> result = file.ok() ? use(*file) : file.status();
    if (result.ok()) return result;
    return absl::Status(
        result.status().code(),
        absl::StrCat(file.value_or(path), ": ", result.status().message()));
  });
}

absl::StatusOr<Graph> ReadFile(FileBytes& contents, const std::string& name,
                               const ReadOptions& options) {
  if (contents.file != nullptr && !contents.file->is_settled()) {
    constexpr int kBlockBits = 9;
    FileParts parts(contents.bytes, contents.file->descriptor(), kBlockBits);
    const Format* format = ReaderOfParts(parts.From(0, 1));
    std::optional<Graph> graph =
        format == nullptr ? std::nullopt
                          : format->read_in_parts(contents.file, options);
    if (graph) {
      TSHAPE_RETURN_IF_ERROR(contents.file->CheckBulk());
      // A graph with its own copy of the file no longer depends on that.
      if (graph->source.data() != contents.bytes.data()) contents = {};
      return Finish(*format, *std::move(graph));
    }
    // Opened so, a file without weights is copied and closed.
    TSHAPE_ASSIGN_OR_RETURN(contents, OpenFile(name, FindWeights));
  }
  return Reading(contents.file, [&]() -> absl::StatusOr<Graph> {
    TSHAPE_ASSIGN_OR_RETURN(const Format* format,
                            FindFormat(contents.bytes, name));
    return Finish(*format, format->read(contents.bytes, options));
  });
}

}  // namespace

absl::StatusOr<Graph> LoadModel(const std::string& path,
                                const ReadOptions& options) {
  return Load<Graph>(
      path, [&](const std::string& name) -> absl::StatusOr<Graph> {
        TSHAPE_ASSIGN_OR_RETURN(
            FileBytes contents,
            OpenFile(name, FindWeights, {}, HasReaderOfParts));
        TSHAPE_ASSIGN_OR_RETURN(
            Graph graph, ReadFile(contents, name, AtFile(name, options)));
        graph.owners.push_back(contents.owner);
        graph.file = contents.file;
        return graph;
      });
}

absl::StatusOr<SignatureListing> LoadSignatures(const std::string& path) {
  using Listing = absl::StatusOr<SignatureListing>;
  return Load<SignatureListing>(path, [](const std::string& name) -> Listing {
    TSHAPE_ASSIGN_OR_RETURN(const FileBytes contents,
                            OpenFile(name, FindWeights));
    return Reading(contents.file, [&]() -> Listing {
      TSHAPE_ASSIGN_OR_RETURN(const Format* format,
                              FindFormat(contents.bytes, name));
      return format->list_signatures(contents.bytes);
    });
  });
}

ReadOptions AtFile(const std::string& file, ReadOptions options) {
  options.read_beside = std::bind_front(ReadBeside, file);
  return options;
}

Bulk FindWeights(const BulkSearch& search) {
  const Format* format = FormatOf(search.bytes);
  if (format == nullptr) return AllIsBulk(search);
  return format->find_weights == nullptr ? Bulk()
                                         : format->find_weights(search);
}

bool IsModel(absl::string_view bytes) { return FormatOf(bytes) != nullptr; }

absl::StatusOr<Graph> ReadModel(absl::string_view bytes,
                                const ReadOptions& options) {
  return Guarded([&]() -> absl::StatusOr<Graph> {
    TSHAPE_ASSIGN_OR_RETURN(const Format* format, FindFormat(bytes, ""));
    return Finish(*format, format->read(bytes, options));
  });
}

absl::StatusOr<SignatureListing> ReadSignatures(absl::string_view bytes) {
  return Guarded([&]() -> absl::StatusOr<SignatureListing> {
    TSHAPE_ASSIGN_OR_RETURN(const Format* format, FindFormat(bytes, ""));
    return format->list_signatures(bytes);
  });
}

absl::StatusOr<GraphReader> OpenForEachSignature(absl::string_view bytes) {
  return Guarded([&]() -> absl::StatusOr<GraphReader> {
    TSHAPE_ASSIGN_OR_RETURN(const Format* format, FindFormat(bytes, ""));
    GraphReader read = std::bind_front(format->read, bytes);
    if (format->open != nullptr) {
      TSHAPE_ASSIGN_OR_RETURN(read, format->open(bytes));
    }
    return [format, read = std::move(read)](const ReadOptions& options) {
      return Guarded([&] { return Finish(*format, read(options)); });
    };
  });
}

absl::StatusOr<std::vector<ReadOptions>> WaysToRead(
    const SignatureListing& listing) {
  return Guarded([&]() -> absl::StatusOr<std::vector<ReadOptions>> {
    std::vector<ReadOptions> ways;
    for (const ListedTagSet& tag_set : listing.tag_sets) {
      if (ways.size() + std::max<size_t>(tag_set.signatures.size(), 1) >
          limits::kSignatures) {
        return absl::ResourceExhaustedError(
            absl::StrCat("the model is past the limit of ", limits::kSignatures,
                         " signatures"));
      }
      if (tag_set.signatures.empty()) ways.push_back({.tags = tag_set.tags});
      for (const ListedSignature& signature : tag_set.signatures)
        ways.push_back({signature.key, tag_set.tags});
    }
    return ways;
  });
}

}  // namespace tshape
