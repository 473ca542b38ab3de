#ifndef SHAPE_PYTHON_REPORTS_H_
#define SHAPE_PYTHON_REPORTS_H_

#include <functional>
#include <memory>
#include <optional>
#include <ostream>

#include "nanobind/nanobind.h"
#include "shape/analysis/explain/answers.h"
#include "shape/infer/inference.h"

namespace tshape::python {

// An answer of any command, which is written out only when Python asks for it.
// From then on the GIL keeps threads from using its arena at once.
struct Report {
  std::function<void(std::ostream&)> write_json;
  std::function<void(std::ostream&, bool all)> write_text;
};

// Its JSON leaves out the tensors, which most callers never look at.
struct InferenceReport : Report {
  static InferenceReport Of(Inference inference,
                            std::optional<Diagnosis> diagnosis);

  std::shared_ptr<const Inference> inference;
};

void BindReports(nanobind::module_& module);

}  // namespace tshape::python

#endif  // SHAPE_PYTHON_REPORTS_H_
