#ifndef SHAPE_FORMATS_TFLITE_ZIP_H_
#define SHAPE_FORMATS_TFLITE_ZIP_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace tshape::tflite {

// The last bytes of `file`, from the directory of an appended zip on, as they
// must be once `shift` bytes are put in front of the file. Empty if there is no
// zip, or if its offsets count from its own start and so stay right.
absl::StatusOr<std::string> ShiftZipDirectory(absl::string_view file,
                                              uint64_t shift);

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_ZIP_H_
