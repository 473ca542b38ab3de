#ifndef SHAPE_FILES_COPIES_BESIDE_H_
#define SHAPE_FILES_COPIES_BESIDE_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"

namespace tshape {

// Copies of the files that a model needs beside it, for a copy of the model
// that is about to be written. Unless they are kept, they are removed again.
// They are no links, as runtimes refuse a file that has two names.
class CopiesBeside {
 public:
  // `model_file` is empty if the model was read from memory.
  CopiesBeside(std::string model_file, std::string new_file)
      : model_file_(std::move(model_file)), new_file_(std::move(new_file)) {}
  CopiesBeside(const CopiesBeside&) = delete;
  CopiesBeside& operator=(const CopiesBeside&) = delete;
  ~CopiesBeside();

  // Only what FindBeside() finds is copied. kFailedPrecondition if a name is
  // taken by another file or by the new model, is hidden, or leads out of the
  // new folder.
  absl::Status Make(absl::Span<const std::string> names);
  void Keep() { made_.clear(); }

  const std::vector<std::string>& copied() const { return copied_; }
  // Those that are neither found nor in the new folder.
  const std::vector<std::string>& missing() const { return missing_; }

 private:
  const std::string model_file_;
  const std::string new_file_;
  std::vector<std::string> copied_;
  std::vector<std::string> missing_;
  // Paths of files and folders. Each comes after its folder.
  std::vector<std::string> made_;
};

}  // namespace tshape

#endif  // SHAPE_FILES_COPIES_BESIDE_H_
