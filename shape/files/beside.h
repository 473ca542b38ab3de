#ifndef SHAPE_FILES_BESIDE_H_
#define SHAPE_FILES_BESIDE_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace tshape {

// The path of the file that a model calls `name`. A model
// is not trusted, so that must be a regular file inside the folder of
// `model_file`, whatever links lead to it, or a blob of the Hugging Face cache
// that the model is in. The name may not be absolute or hold `..`.
absl::StatusOr<std::string> FindBeside(const std::string& model_file,
                                       absl::string_view name);

// `length` bytes from `offset` of that file.
absl::StatusOr<std::string> ReadBeside(const std::string& model_file,
                                       absl::string_view name, int64_t offset,
                                       int64_t length);

}  // namespace tshape

#endif  // SHAPE_FILES_BESIDE_H_
