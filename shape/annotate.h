#ifndef SHAPE_ANNOTATE_H_
#define SHAPE_ANNOTATE_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/inputs.h"
#include "shape/ops/registry.h"
#include "shape/save.h"

namespace tshape {

// Writes a copy of the inferred model to `path`, with its shapes recorded as
// docs/annotate.md describes, and returns notes for the user about that file.
// `inference` must have no errors, and `given` and `registry` must be those
// that it was made with. The file is written as SaveModel() writes it.
//
// Fails with kAborted if the model would run with these inputs but compute
// something else. Such a model needs Resize().
absl::StatusOr<std::vector<std::string>> Annotate(
    const Inference& inference, const Inputs& given, const std::string& path,
    const Provenance& origin = {},
    const Registry& registry = BuiltinRegistry());

}  // namespace tshape

#endif  // SHAPE_ANNOTATE_H_
