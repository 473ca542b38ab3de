#include "shape/analysis/model_check.h"

#include <cstdint>
#include <numeric>

#include "shape/infer/findings.h"

namespace tshape {

ModelCheck::Verdict ModelCheck::verdict() const {
  if (!status.ok()) return Verdict::kUnreadable;
  Verdict worst = Verdict::kOk;
  for (const SignatureCheck& signature : signatures) {
    for (const Diagnostic& diagnostic : signature.diagnostics) {
      if (diagnostic.severity == Severity::kError) return Verdict::kError;
      worst = Verdict::kWarning;
    }
  }
  return worst;
}

void CheckTally::Add(const ModelCheck* check) {
  ++(check == nullptr ? other_files_
                      : models_[static_cast<int>(check->verdict())]);
}

int64_t CheckTally::models() const {
  return std::reduce(models_.begin(), models_.end());
}

}  // namespace tshape
