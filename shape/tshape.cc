#include "shape/tshape.h"

#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/constraints.h"
#include "shape/analysis/memory.h"
#include "shape/analysis/sizes.h"
#include "shape/analysis/stored_shapes.h"
#include "shape/core/status_macros.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/inputs.h"
#include "shape/load.h"
#include "shape/ops/storage.h"

namespace tshape {

Model::Model(Graph graph) : graph_(std::make_unique<Graph>(std::move(graph))) {}

absl::StatusOr<Model> Model::Load(const std::string& path,
                                  const ReadOptions& options) {
  TSHAPE_ASSIGN_OR_RETURN(Graph graph, LoadModel(path, options));
  return Model(std::move(graph));
}

absl::StatusOr<Model> Model::Read(absl::string_view bytes,
                                  const ReadOptions& options) {
  TSHAPE_ASSIGN_OR_RETURN(Graph graph, ReadModel(bytes, options));
  return Model(std::move(graph));
}

absl::StatusOr<Inference> Model::Infer(const Inputs& inputs,
                                       const Registry& registry) const {
  TSHAPE_ASSIGN_OR_RETURN(Question question, BindInputs(*graph_, inputs));
  TSHAPE_ASSIGN_OR_RETURN(
      Inference inference,
      tshape::Infer(*graph_, registry, std::move(question)));
  SolveConstraints(inference);
  CheckStoredShapes(inference);
  return inference;
}

absl::StatusOr<SizesAnswer> Model::Sizes(const Inputs& inputs,
                                         const Registry& registry) const {
  SizesAnswer answer;
  TSHAPE_ASSIGN_OR_RETURN(Question question,
                          BindInputs(*graph_, inputs, &answer.given));
  TSHAPE_ASSIGN_OR_RETURN(
      answer.general, tshape::Infer(*graph_, registry, std::move(question)));
  SolveConstraints(answer.general);
  answer.sizes = FindValidSizes(answer.general, answer.given);
  if (answer.given.empty() || answer.general.findings.complete) return answer;
  // Integers can settle what the constraints leave open.
  TSHAPE_ASSIGN_OR_RETURN(Inference exact, Infer(inputs, registry));
  answer.errors = std::move(exact.findings.diagnostics);
  std::erase_if(answer.errors, [](const Diagnostic& d) {
    return d.severity != Severity::kError;
  });
  return answer;
}

absl::StatusOr<Memory> MeasureMemory(const Inference& inference) {
  return MeasureMemory(inference, BuiltinStorage);
}

}  // namespace tshape
