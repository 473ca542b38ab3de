#include "shape/formats/tflite/metadata.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "shape/formats/tflite/buffers.h"
#include "shape/formats/tflite/table.h"
#include "shape/formats/tflite/versions.h"
#include "shape/formats/tflite/views.h"

namespace tshape::tflite {
namespace {

constexpr absl::string_view kControlDependencies = "model_control_dependencies";
constexpr absl::string_view kDescription = "TFLITE_METADATA";
constexpr absl::string_view kMemoryPlan = "OfflineMemoryAllocation";
constexpr absl::string_view kRuntimeVersion = "min_runtime_version";
// Other tools overwrite the version in place, and count on this much room.
constexpr size_t kRuntimeVersionBytes = 16;

void RaiseRuntimeVersion(const File& file, const fb::Metadata& entry,
                         Changes& changes) {
  Flatbuffer flatbuffer(file.bytes());
  const Extent buffer = Buffers(flatbuffer, flatbuffer.Root(), nullptr)
                            .Find(entry.buffer())
                            .value_or(Extent());
  const std::optional<RuntimeVersion> old =
      ParseRuntimeVersion(flatbuffer.Bytes(
          buffer.position, std::min(buffer.count, kRuntimeVersionBytes)));
  if (!old || *old >= changes.runtime) return;
  std::string text = absl::StrJoin(changes.runtime, ".");
  text.resize(kRuntimeVersionBytes);
  changes.new_metadata[&entry] = std::move(text);
}

}  // namespace

absl::Status PlanMetadata(const File& file, Changes& changes,
                          std::vector<std::string>& notes) {
  bool renumbers_operators = false;
  bool changes_ports = false;
  for (const auto& [index, subgraph] : changes.subgraphs) {
    if (!subgraph.insertions.empty() || !subgraph.removals.empty())
      renumbers_operators = true;
    const fb::SubGraph& old = *file.model().subgraphs()->Get(index);
    if ((subgraph.inputs &&
         !std::ranges::equal(*subgraph.inputs, View(old.inputs()))) ||
        (subgraph.outputs &&
         !std::ranges::equal(*subgraph.outputs, View(old.outputs())))) {
      changes_ports = true;
    }
  }
  for (const fb::Metadata* entry : View(file.model().metadata())) {
    const absl::string_view name = View(entry->name());
    const auto drop = [&](absl::string_view reason) {
      changes.dropped_metadata.insert(entry);
      notes.push_back(absl::StrCat("the metadata ", name, reason));
    };
    if (name == kControlDependencies && renumbers_operators) {
      return absl::FailedPreconditionError(
          absl::StrCat("operators cannot be added or removed, as the metadata ",
                       name, " refers to them by number"));
    }
    if (name == kRuntimeVersion) RaiseRuntimeVersion(file, *entry, changes);
    if (name == kDescription && changes_ports)
      drop(" describes the old inputs and outputs, and is dropped");
    if (name == kMemoryPlan) {
      drop(
          " was planned for the old sizes and is dropped; TFLite Micro will "
          "plan the arena as it loads the model");
    }
  }
  return absl::OkStatus();
}

}  // namespace tshape::tflite
