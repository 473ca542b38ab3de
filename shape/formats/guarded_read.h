#ifndef SHAPE_FORMATS_GUARDED_READ_H_
#define SHAPE_FORMATS_GUARDED_READ_H_

#include <type_traits>

#include "shape/core/guarded.h"
#include "shape/core/status_macros.h"
#include "shape/files/source_file.h"
#include "shape/graph/graph.h"

namespace tshape {

// Guarded(), for work that may read the constants of `graph`. It fails if they
// were left in a file that has changed since.
template <typename Work>
std::invoke_result_t<Work> GuardedRead(const Graph& graph, const Work& work) {
  return Guarded([&] { return Reading(graph.file, work); });
}

// The same for work that may read `graph.source` too.
template <typename Work>
std::invoke_result_t<Work> GuardedReadOfSource(const Graph& graph,
                                               const Work& work) {
  return GuardedRead(graph, [&]() -> std::invoke_result_t<Work> {
    TSHAPE_RETURN_IF_ERROR(Settle(graph.file));
    return work();
  });
}

}  // namespace tshape

#endif  // SHAPE_FORMATS_GUARDED_READ_H_
