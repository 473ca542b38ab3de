#ifndef SHAPE_FILES_OUTPUT_FILE_H_
#define SHAPE_FILES_OUTPUT_FILE_H_

#include <sys/types.h>

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/files/file_bytes.h"

namespace tshape {

// Makes `path` hold `pieces`, one after another, or leaves its folder as it
// was. The bytes are written and flushed beside it, shown to `verify` as they
// are read back, and only then given the name. So a mapping of the old file
// stays valid, and `pieces` may point into one.
//
// A symbolic link is followed. A file that is replaced passes on its owner and
// permissions; a new one gets `mode`, less the umask. If `path` names an open
// descriptor, as "-" and /dev/stdout do, the bytes are written at its position
// once they are verified. Errors name the path, but for those of `verify`.
absl::Status WriteFile(
    const std::string& path, absl::Span<const FileBytes> pieces,
    absl::FunctionRef<absl::Status(absl::string_view bytes)> verify,
    mode_t mode = 0666);

// As WriteFile, with the bytes of the regular file `from`.
absl::Status CopyFile(const std::string& from, const std::string& to,
                      mode_t mode = 0666);

// A mode that lets in no more people than that of `file`, if there is one.
mode_t ModeOfCopy(const std::string& file);

}  // namespace tshape

#endif  // SHAPE_FILES_OUTPUT_FILE_H_
