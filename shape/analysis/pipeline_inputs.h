#ifndef SHAPE_ANALYSIS_PIPELINE_INPUTS_H_
#define SHAPE_ANALYSIS_PIPELINE_INPUTS_H_

#include <string>
#include <vector>

#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"

namespace tshape {

// A tensor of the entry that a queue or an iterator gives.
struct PipelineInput {
  std::string id;
  Shape shape;
};

// Finds such tensors that the outputs depend on, and that the user has not fed
// yet.
std::vector<PipelineInput> FindPipelineInputs(const Inference& inference,
                                              const Registry& registry);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_PIPELINE_INPUTS_H_
