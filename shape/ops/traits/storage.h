#ifndef SHAPE_OPS_TRAITS_STORAGE_H_
#define SHAPE_OPS_TRAITS_STORAGE_H_

#include "shape/graph/graph.h"
#include "shape/graph/storage.h"

namespace tshape {

// How the built-in operators share memory, in their reference runtimes.
Storage BuiltinStorage(const Operator& op);

}  // namespace tshape

#endif  // SHAPE_OPS_TRAITS_STORAGE_H_
