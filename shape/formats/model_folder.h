#ifndef SHAPE_FORMATS_MODEL_FOLDER_H_
#define SHAPE_FORMATS_MODEL_FOLDER_H_

#include <string>

#include "absl/status/statusor.h"

namespace tshape {

// The file that holds the model at `path`: a SavedModel folder's
// saved_model.pb or else saved_model.pbtxt, or `path` itself if it is no
// folder. For any other folder, the error says what that holds instead.
absl::StatusOr<std::string> FindModelFile(const std::string& path);

}  // namespace tshape

#endif  // SHAPE_FORMATS_MODEL_FOLDER_H_
