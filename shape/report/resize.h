#ifndef SHAPE_REPORT_RESIZE_H_
#define SHAPE_REPORT_RESIZE_H_

#include <ostream>

#include "absl/strings/string_view.h"
#include "shape/analysis/resize/plan.h"
#include "shape/graph/graph.h"

namespace tshape {

// `path` is where the model was written, unless the plan is refused.
void WriteText(const Graph& graph, const resize::Plan& plan,
               absl::string_view path, std::ostream& out, bool color);
void WriteJson(const Graph& graph, const resize::Plan& plan,
               absl::string_view path, std::ostream& out);

}  // namespace tshape

#endif  // SHAPE_REPORT_RESIZE_H_
