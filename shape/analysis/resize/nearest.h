#ifndef SHAPE_ANALYSIS_RESIZE_NEAREST_H_
#define SHAPE_ANALYSIS_RESIZE_NEAREST_H_

#include <string>
#include <vector>

#include "absl/types/span.h"
#include "shape/analysis/resize/workspace.h"
#include "shape/infer/shape.h"

namespace tshape::resize {

struct Nearest {
  // "axis 1 of 'image': multiples of 32", for each axis that has to change.
  std::vector<std::string> rules;
  // The nearest input shapes below the request and above it, where they exist.
  std::vector<std::vector<Shape>> inputs;
};

// The sizes near `inputs`, which are integers, that meet all of `needs`.
Nearest FindNearest(const Workspace& work, absl::Span<const Shape> inputs,
                    absl::Span<const Need> needs);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_NEAREST_H_
