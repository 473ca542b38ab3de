#include "shape/analysis/resize/frames.h"

#include <cstddef>
#include <set>
#include <vector>

#include "shape/core/hash_table.h"
#include "shape/graph/graph.h"
#include "shape/infer/frame.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {

std::vector<Frames> FramesOf(const Inference& inference) {
  HashMap<const Function*, size_t> numbers;
  for (const Function& function : inference.graph->functions)
    numbers.try_emplace(&function, numbers.size());
  std::vector<Frames> all(numbers.size());
  std::set<const Frame*> seen = {inference.entry};
  for (Frames open = {inference.entry}; !open.empty();) {
    const Frame* frame = open.back();
    open.pop_back();
    all[numbers[frame->function]].push_back(frame);
    for (const auto& [site, callee] : CalleesOf(*frame)) {
      if (seen.insert(callee).second) open.push_back(callee);
    }
  }
  return all;
}

Shape ShapeIn(const Frames& frames, TensorId tensor) {
  Shape shape = frames[0]->values[tensor].shape();
  for (const Frame* frame : frames) {
    const Value& value = frame->values[tensor];
    if (value.rank != shape.rank()) return Shape::Unranked();
    for (int axis = 0; axis < value.rank; ++axis) {
      if (value.sizes[axis] != shape[axis]) shape.Set(axis, Dim::Unknown());
    }
  }
  return shape;
}

}  // namespace tshape::resize
