#ifndef SHAPE_ANALYSIS_MEMORY_H_
#define SHAPE_ANALYSIS_MEMORY_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "shape/analysis/peak.h"
#include "shape/analysis/tensor_bytes.h"
#include "shape/analysis/timeline.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/symbolic/dim.h"

namespace tshape {

// The bytes that a model needs, as integers or as formulas of its inputs. The
// inference must outlive it.
struct Memory {
  struct Total {
    // The sum over the tensors whose size is known.
    Dim bytes = 0;
    int64_t tensors = 0;
    // How many of the tensors are left out of `bytes`.
    int64_t unknown = 0;
  };

  // The buffers that are live at a step, as positions in `timeline.buffers`.
  std::vector<int32_t> LiveAt(int32_t step) const;

  // Constants; those that share their data count once.
  Total weights;
  // Variables and state tensors.
  Total variables;
  // Converted copies of constants, which the runtime makes once and keeps: the
  // float32 copies of float16 weights, and the dense copies of sparse weights.
  Total copies;
  // Inputs and outputs are activations too, so the peak includes them while
  // they are live.
  Total inputs;
  Total outputs;

  Timeline timeline;
  // For each of the timeline's buffers.
  std::vector<TensorBytes> buffers;
  // The activations that are live at each of the timeline's steps.
  std::vector<Total> live;
  // The maximum of `live`; its candidates are steps. It is a lower bound on a
  // runtime's arena, which also holds scratch space and gaps between buffers.
  Peak peak;
};

// Fails if the inference has errors, or the model's run is past a limit.
absl::StatusOr<Memory> CountMemory(const Inference& inference,
                                   const Registry& registry);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_MEMORY_H_
