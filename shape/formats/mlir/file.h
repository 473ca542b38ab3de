#ifndef SHAPE_FORMATS_MLIR_FILE_H_
#define SHAPE_FORMATS_MLIR_FILE_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/formats/mlir/symbols.h"
#include "shape/formats/mlir/syntax.h"

namespace tshape::mlir {

// One of the independent modules into which `// -----` lines cut a file.
struct Part {
  // Counted from 1; 0 in a file that is not cut.
  int number;
  Module module;
  Symbols symbols;
};

// A function that can be a model's entry.
struct Entry {
  // As `signature` names it: "main", or "3:main" in the third part.
  std::string key;
  const Part* part;
  const Symbol* symbol;
};

// Whether it is public, and not a SavedModel's initializer.
bool IsForUsers(const Symbol& symbol);

class File {
 public:
  // `text` may also be bytecode, or a serialized export of JAX.
  // A `signature` that names a part leaves the others unread.
  static absl::StatusOr<File> Parse(absl::string_view text,
                                    absl::string_view signature,
                                    bool records_mentions = false);

  std::vector<Entry> Entries() const;

  // By its key, its own name or a name that it is exported under. By default
  // `main`, `serving_default` or the only public function.
  absl::StatusOr<Entry> ChooseEntry(absl::string_view signature) const;

 private:
  absl::Status Add(int number, Module module);

  std::vector<std::unique_ptr<const Part>> parts_;
};

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_FILE_H_
