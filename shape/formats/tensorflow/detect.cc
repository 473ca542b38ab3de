#include "shape/formats/tensorflow/detect.h"

#include <algorithm>
#include <iterator>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/string_view.h"
#include "shape/core/wire.h"
#include "shape/notation/proto_text.h"

namespace tshape::tensorflow {
namespace {

constexpr int kGraphNode = 1;
constexpr int kGraphVersions = 4;
constexpr int kNodeName = 1;
constexpr int kNodeOp = 2;
constexpr int kVersionProducer = 1;
// A MetaGraphDef's GraphDef, and a SavedModel's MetaGraphDef.
constexpr int kWrapped = 2;

bool IsNode(absl::string_view bytes) {
  const absl::string_view op = FindPayload(bytes, kNodeOp);
  return !FindPayload(bytes, kNodeName).empty() && !op.empty() &&
         (absl::ascii_isalpha(op[0]) || op[0] == '_') &&
         std::ranges::none_of(op, absl::ascii_iscntrl);
}

bool IsGraph(absl::string_view bytes) {
  bool has_version = false;
  while (std::optional<WireField> field = ConsumeField(bytes)) {
    const bool is_message = field->type == WireType::kDelimited;
    if (field->number == kGraphNode) {
      return is_message && IsNode(field->payload);
    }
    if (field->number == kGraphVersions && is_message) {
      const std::optional<WireField> first = ConsumeField(field->payload);
      has_version = first && first->number == kVersionProducer &&
                    first->type == WireType::kVarint && !field->truncated;
    }
  }
  return has_version && bytes.empty();
}

std::optional<Container> DetectText(absl::string_view text) {
  // In the order of Container.
  static constexpr absl::string_view kKeys[] = {
      "node",        "library",
      "versions",    "meta_info_def",
      "graph_def",   "signature_def",
      "meta_graphs", "saved_model_schema_version"};
  constexpr int kKeysEach = 3;
  const absl::string_view key = FindLeadingField(text, kKeys);
  if (key.empty()) return std::nullopt;
  return static_cast<Container>(
      (std::ranges::find(kKeys, key) - std::begin(kKeys)) / kKeysEach);
}

}  // namespace

std::optional<FileKind> Detect(absl::string_view bytes) {
  absl::string_view inner = bytes;
  for (const Container container :
       {Container::kGraphDef, Container::kMetaGraph, Container::kSavedModel}) {
    if (IsGraph(inner)) return FileKind{container, /*is_text=*/false};
    inner = FindPayload(inner, kWrapped);
  }
  const std::optional<Container> container = DetectText(bytes);
  if (!container) return std::nullopt;
  return FileKind{*container, /*is_text=*/true};
}

}  // namespace tshape::tensorflow
