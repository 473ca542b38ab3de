#ifndef SHAPE_CHECK_H_
#define SHAPE_CHECK_H_

#include <cstddef>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/types/span.h"
#include "shape/analysis/model_check.h"
#include "shape/infer/registry.h"
#include "shape/ops/registry.h"

namespace tshape {

struct CheckOptions {
  // Turns warnings into errors.
  bool strict = false;
  // How many models to check at once. 0: as many as there are processors.
  int jobs = 0;
};

struct CheckProgress {
  size_t done = 0;
  size_t total = 0;
};

// Checks the models that `paths` name. A path is a file, a SavedModel, or a
// folder that is searched at any depth, in the order of its entries' names.
//
// `report` is called on this thread, once for each file and in that order. It
// gets null for a file in a searched folder that is not a model.
//
// A problem with one model goes into its ModelCheck. The call itself fails only
// if memory runs out outside the check of a model.
absl::Status CheckModels(
    absl::Span<const std::string> paths, const CheckOptions& options,
    absl::FunctionRef<void(const ModelCheck*, CheckProgress)> report,
    const Registry& registry = BuiltinRegistry());

}  // namespace tshape

#endif  // SHAPE_CHECK_H_
