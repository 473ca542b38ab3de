#ifndef SHAPE_ANALYSIS_MODEL_CHECK_H_
#define SHAPE_ANALYSIS_MODEL_CHECK_H_

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "shape/infer/findings.h"

// The results of `tshape check`.
namespace tshape {

// The findings for one way to run a model, at its declared input shapes.
struct SignatureCheck {
  std::vector<std::string> tags;
  // Empty if the model has no signature.
  std::string key;
  bool complete = false;
  std::vector<Diagnostic> diagnostics;
};

struct ModelCheck {
  // From best to worst.
  enum class Verdict : uint8_t { kOk, kWarning, kError, kUnreadable };

  Verdict verdict() const;

  std::string path;
  // Why the file, or one of its signatures, could not be read.
  absl::Status status;
  // As Graph::format. Empty if it is not known.
  std::string format;
  std::vector<SignatureCheck> signatures;
};

class CheckTally {
 public:
  // Null stands for a file that is no model.
  void Add(const ModelCheck* check);

  int64_t models() const;
  int64_t models(ModelCheck::Verdict verdict) const {
    return models_[static_cast<int>(verdict)];
  }
  int64_t other_files() const { return other_files_; }

 private:
  std::array<int64_t, static_cast<int>(ModelCheck::Verdict::kUnreadable) + 1>
      models_ = {};
  int64_t other_files_ = 0;
};

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_MODEL_CHECK_H_
