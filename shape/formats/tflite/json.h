#ifndef SHAPE_FORMATS_TFLITE_JSON_H_
#define SHAPE_FORMATS_TFLITE_JSON_H_

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

// The JSON form of a TFLite model, as flatc writes and reads it.
namespace tshape::tflite {

bool IsJsonModel(absl::string_view text);

// The flatbuffer that `text` describes. Fields newer than the schema are lost.
absl::StatusOr<std::string> CompileJson(absl::string_view text);

// Fails if `text`, which compiles, has such fields.
absl::Status CheckNothingIsLost(absl::string_view text);

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_JSON_H_
