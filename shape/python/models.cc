#include "shape/python/models.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "nanobind/nanobind.h"
#include "nanobind/stl/optional.h"
#include "nanobind/stl/string.h"
#include "nanobind/stl/vector.h"
#include "shape/ask.h"
#include "shape/coverage.h"
#include "shape/formats/guarded_read.h"
#include "shape/graph/graph.h"
#include "shape/graph/signature_listing.h"
#include "shape/infer/registry.h"
#include "shape/inputs.h"
#include "shape/load.h"
#include "shape/python/boundary.h"
#include "shape/python/gil.h"
#include "shape/python/reports.h"
#include "shape/tshape.h"

namespace tshape::python {
namespace {

using Strings = std::vector<std::string>;

// What the commands that infer a model are all given.
struct Question {
  template <typename Request>
  Report Put(const Request& request) const {
    const Unlocked unlocked;
    return Report::Of(Checked(Ask(model, request, registry)));
  }

  template <typename Request>
  Report Plain() const {
    return Put(Request{inputs, strict});
  }

  const Model& model;
  const Registry& registry;
  Inputs inputs;
  bool strict;
};

// `source` is a path, or the model itself.
Model Load(const nb::bytes& source, bool is_path, std::string signature,
           Strings tags, Strings outputs, const Registry& registry) {
  const absl::string_view bytes = View(source);
  const Unlocked unlocked;
  const ReadOptions read = {std::move(signature), std::move(tags),
                            std::move(outputs)};
  return Checked(is_path ? Model::Load(std::string(bytes), read, registry)
                         : Model::Read(bytes, read, registry));
}

Report Signatures(const nb::bytes& source, bool is_path) {
  const absl::string_view bytes = View(source);
  const Unlocked unlocked;
  return Report::Of(Checked(is_path ? LoadSignatures(std::string(bytes))
                                    : ReadSignatures(bytes)));
}

Report CheckPaths(const std::vector<nb::bytes>& paths, bool strict, int jobs,
                  const Registry& registry) {
  CheckRequest request = {.options = {strict, jobs}};
  for (const nb::bytes& path : paths) request.paths.emplace_back(View(path));
  const Unlocked unlocked;
  return Report::Of(Checked(Ask(request, registry)));
}

}  // namespace

void BindModels(nb::module_& module) {
  // A report needs its question, that its model, and that its bytes.
  const nb::keep_alive<0, 1> needs_first;
  nb::class_<Model>(module, "Model")
      .def_static("load", Load, needs_first)
      .def("format",
           [](const Model& model) { return NameOrNone(model.graph().format); })
      .def("signature",
           [](const Model& model) {
             return NameOrNone(model.graph().signature);
           })
      .def(
          "signatures",
          [](const Model& model) {
            const Graph& graph = model.graph();
            return Report::Of(Checked(GuardedReadOfSource(
                graph, [&] { return ReadSignatures(graph.source); })));
          },
          nb::call_guard<Unlocked>());
  nb::class_<Question>(module, "Question")
      .def(
          "__init__",
          [](Question* self, const Model& model, const Registry& registry,
             Strings shapes, Strings values, Strings assumptions,
             Strings bindings, bool strict) {
            new (self) Question{model,
                                registry,
                                {std::move(shapes), std::move(values),
                                 std::move(assumptions), std::move(bindings)},
                                strict};
          },
          nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>())
      .def("infer", &Question::Plain<InferRequest>, needs_first)
      .def("sizes", &Question::Plain<SizesRequest>, needs_first)
      .def("memory", &Question::Plain<MemoryRequest>, needs_first)
      .def("cost", &Question::Plain<CostRequest>, needs_first)
      .def(
          "explain",
          [](const Question& q, std::optional<std::string> tensor) {
            return q.Put(ExplainRequest{q.inputs, q.strict, std::move(tensor)});
          },
          nb::arg().none(), needs_first)
      .def(
          "annotate",
          [](const Question& q, const nb::bytes& out) {
            return q.Put(
                AnnotateRequest{q.inputs, q.strict, std::string(View(out))});
          },
          needs_first)
      .def(
          "resize",
          [](const Question& q, Strings settings, bool guess,
             const nb::bytes& out) {
            return q.Put(ResizeRequest{{q.inputs.shapes, std::move(settings),
                                        q.strict, guess, q.inputs.bindings},
                                       std::string(View(out))});
          },
          needs_first);
  module.def("signatures", Signatures);
  module.def("check", CheckPaths);
  module.def(
      "ops",
      [](const Registry& registry) {
        return Report::Of(ListCoverage(registry));
      },
      needs_first);
}

}  // namespace tshape::python
