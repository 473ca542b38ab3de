#ifndef SHAPE_GRAPH_STORAGE_H_
#define SHAPE_GRAPH_STORAGE_H_

#include <cstdint>

#include "shape/graph/graph.h"

namespace tshape {

// Where a runtime may put an operator's outputs.
enum class Storage : uint8_t {
  kOwn,       // In memory of their own.
  kView,      // The first is the bytes of the first input.
  kViewEach,  // Each is the bytes of the input at its position.
  kInPlace,   // Over an input that nothing reads afterwards.
  kVariable,  // Nowhere: they stand for variables, of the attribute `dtype`.
};

using StorageTable = Storage (*)(const Operator& op);

}  // namespace tshape

#endif  // SHAPE_GRAPH_STORAGE_H_
