#ifndef SHAPE_ANALYSIS_TIMELINE_H_
#define SHAPE_ANALYSIS_TIMELINE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "shape/analysis/places.h"
#include "shape/graph/graph.h"
#include "shape/infer/frame.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer/value.h"

namespace tshape {

// One run of a model, an operator at a time, with the buffers that it fills.
// Calls are inlined, a loop makes one trip, and all branches that may be taken
// are listed one after another.
struct Timeline : Places {
  // Named after the first tensor that it holds.
  struct Buffer {
    int32_t scope;
    TensorId tensor;
    // The steps during which it is needed, both included.
    int32_t first;
    int32_t last;
  };

  // Fails if the run is past limits::kNodeVisits.
  static absl::StatusOr<Timeline> Of(const Inference& inference,
                                     const Registry& registry);

  const Tensor& TensorOf(const Buffer& buffer) const {
    return scopes[buffer.scope].frame->function->tensors[buffer.tensor];
  }
  const Value& ValueOf(const Buffer& buffer) const {
    return scopes[buffer.scope].frame->values[buffer.tensor];
  }

  using Places::NameOf;
  std::string NameOf(const Buffer& buffer) const {
    return NameOfTensor(buffer.scope, buffer.tensor);
  }

  std::vector<Step> steps;
  // By their first step.
  std::vector<Buffer> buffers;
  // The steps that stand for variables.
  std::vector<Step> variables;
  // The steps that convert a constant once, and keep the result.
  std::vector<Step> copies;
  // For each of the entry's nodes, whether the runtime executes it.
  std::vector<bool> runs;
  // Whether it holds branches of which a run takes only one.
  bool has_alternatives = false;
};

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_TIMELINE_H_
