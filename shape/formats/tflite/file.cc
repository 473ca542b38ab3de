#include "shape/formats/tflite/file.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "flatbuffers/verifier.h"
#include "shape/core/status_macros.h"
#include "shape/formats/tflite/json.h"
#include "shape/formats/tflite/table.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {
namespace {

constexpr uint32_t kSchemaVersion = 3;

bool Verify(absl::string_view bytes) {
  bytes = bytes.substr(0, kMostFlatbufferBytes);
  flatbuffers::Verifier::Options options;
  // Each reference to a table takes 4 bytes, so only shared parents exceed it.
  options.max_tables = bytes.size();
  flatbuffers::Verifier verifier(reinterpret_cast<const uint8_t*>(bytes.data()),
                                 bytes.size(), options);
  return fb::VerifyModelBuffer(verifier);
}

}  // namespace

bool HasFileIdentifier(absl::string_view bytes) {
  return bytes.size() >= 8 && fb::ModelBufferHasIdentifier(bytes.data());
}

absl::Status CheckSchemaVersion(uint32_t version) {
  if (version == kSchemaVersion) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("the TFLite model has schema version ", version,
                   ", and TFLite runs only version ", kSchemaVersion));
}

absl::StatusOr<File> File::Open(absl::string_view bytes) {
  File file(bytes);
  if (!HasFileIdentifier(bytes)) {
    if (!IsJsonModel(bytes)) {
      return absl::InvalidArgumentError("not a TFLite model");
    }
    TSHAPE_ASSIGN_OR_RETURN(std::string compiled, CompileJson(bytes));
    file.Own(std::move(compiled));
  } else if (reinterpret_cast<uintptr_t>(bytes.data()) % alignof(int64_t)) {
    file.Own(std::string(bytes));
  }
  if (!Verify(file.bytes_)) {
    return absl::DataLossError(
        "the TFLite model is truncated or corrupt: its flatbuffer fails "
        "verification; copy or download it again, in binary mode");
  }
  TSHAPE_RETURN_IF_ERROR(CheckSchemaVersion(file.model().version()));
  return file;
}

void File::Own(std::string bytes) {
  owner_ = std::make_shared<const std::string>(std::move(bytes));
  bytes_ = *owner_;
}

}  // namespace tshape::tflite
