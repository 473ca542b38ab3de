#ifndef SHAPE_FORMATS_TFLITE_FILE_H_
#define SHAPE_FORMATS_TFLITE_FILE_H_

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {

inline constexpr absl::string_view kFormatName = "tflite";

bool HasFileIdentifier(absl::string_view bytes);

// `version` is the field of that name in a model.
absl::Status CheckSchemaVersion(uint32_t version);

// A TFLite file whose tables, vectors and strings all lie inside it. The
// indices and offsets that they hold are still unchecked.
class File {
 public:
  // Takes the binary form, which must outlive the result, or the JSON form.
  static absl::StatusOr<File> Open(absl::string_view bytes);

  const fb::Model& model() const { return *fb::GetModel(bytes_.data()); }

  // The binary form, with whatever follows the flatbuffer.
  absl::string_view bytes() const { return bytes_; }

  // Holds bytes(), unless they are the caller's.
  const std::shared_ptr<const std::string>& owner() const { return owner_; }

 private:
  explicit File(absl::string_view bytes) : bytes_(bytes) {}

  void Own(std::string bytes);

  absl::string_view bytes_;
  std::shared_ptr<const std::string> owner_;
};

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_FILE_H_
