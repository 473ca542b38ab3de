#include "shape/formats/mlir/reader.h"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/hash_table.h"
#include "shape/core/status_macros.h"
#include "shape/formats/mlir/builder.h"
#include "shape/formats/mlir/choose_lowering.h"
#include "shape/formats/mlir/entry.h"
#include "shape/formats/mlir/file.h"
#include "shape/formats/mlir/tensor_types.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"
#include "shape/graph/graph_reader.h"
#include "shape/graph/signature_listing.h"
#include "shape/mlir_types/parser.h"

namespace tshape::mlir {
namespace {

ListedValue Listed(std::string key, const Type& type, DeclaredShape declared) {
  ListedValue value{.key = std::move(key), .dtype = TensorOfType(type).dtype};
  if (declared.ranked)
    value.shape.emplace(declared.sizes.begin(), declared.sizes.end());
  return value;
}

absl::StatusOr<Graph> ReadEntry(absl::string_view text, const Entry& entry,
                                const ReadOptions& options) {
  Graph graph{.format = kFormatName, .source = text, .infers_idle_nodes = true};
  graph.signature = graph.pool->CopyText(entry.key);
  Builder builder(entry.part->module, entry.part->symbols, LoweringOf, graph);
  TSHAPE_RETURN_IF_ERROR(LowerEntry(builder, *entry.symbol, options.outputs));
  return graph;
}

}  // namespace

absl::StatusOr<Graph> Read(absl::string_view text, const ReadOptions& options) {
  if (!options.tags.empty())
    return absl::InvalidArgumentError("an MLIR module has no tags");
  TSHAPE_ASSIGN_OR_RETURN(const File file,
                          File::Parse(text, options.signature));
  TSHAPE_ASSIGN_OR_RETURN(const Entry entry,
                          file.ChooseEntry(options.signature));
  return ReadEntry(text, entry, options);
}

absl::StatusOr<GraphReader> OpenForEachSignature(absl::string_view text) {
  TSHAPE_ASSIGN_OR_RETURN(File parsed, File::Parse(text, ""));
  auto file = std::make_shared<const File>(std::move(parsed));
  HashMap<std::string, Entry> entries;
  for (const Entry& entry : file->Entries()) entries.emplace(entry.key, entry);
  // The entries point into the file.
  return [text, file = std::move(file),
          entries = std::move(entries)](const ReadOptions& options) {
    const auto found = entries.find(options.signature);
    return found != entries.end() && options.tags.empty()
               ? ReadEntry(text, found->second, options)
               : Read(text, options);
  };
}

absl::StatusOr<SignatureListing> ListSignatures(absl::string_view text) {
  TSHAPE_ASSIGN_OR_RETURN(const File file, File::Parse(text, ""));
  std::vector<Entry> entries = file.Entries();
  const auto is_private = [](const Entry& entry) {
    return !IsForUsers(*entry.symbol);
  };
  if (!std::ranges::all_of(entries, is_private))
    std::erase_if(entries, is_private);

  SignatureListing listing{.format = std::string(kFormatName)};
  ListedTagSet& tag_set = listing.tag_sets.emplace_back();
  for (const Entry& entry : entries) {
    ListedSignature& signature = tag_set.signatures.emplace_back(entry.key);
    for (Input& input : InputsOf(entry.part->symbols, *entry.symbol)) {
      signature.inputs.push_back(
          Listed(std::move(input.name), *input.type, input.declared));
    }
    for (const Type* result : entry.symbol->type->results()) {
      if (!IsOutput(*entry.symbol, *result)) continue;
      signature.outputs.push_back(
          Listed(absl::StrCat("@", signature.outputs.size()), *result,
                 TensorOfType(*result).declared));
    }
  }
  return listing;
}

}  // namespace tshape::mlir
