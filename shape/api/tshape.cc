#include "shape/tshape.h"

#include <algorithm>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/constraints.h"
#include "shape/analysis/memory.h"
#include "shape/analysis/mixed_rows.h"
#include "shape/analysis/sizes.h"
#include "shape/core/guarded.h"
#include "shape/core/status_macros.h"
#include "shape/formats/guarded_read.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer_inputs.h"
#include "shape/inputs.h"
#include "shape/load.h"
#include "shape/symbolic/expr.h"

namespace tshape {
namespace {

// What fails at the given sizes, after `changes` to them.
absl::StatusOr<std::vector<Diagnostic>> ErrorsAt(const SizesAnswer& answer,
                                                 const Registry& registry,
                                                 std::vector<Size> changes) {
  // Of two values for a symbol, the first counts.
  changes.insert(changes.end(), answer.given.begin(), answer.given.end());
  TSHAPE_ASSIGN_OR_RETURN(Inference exact,
                          InferAndSolve(*answer.general.graph, registry,
                                        QuestionAt(answer.general, changes)));
  std::erase_if(exact.findings.diagnostics, [](const Diagnostic& d) {
    return d.severity != Severity::kError;
  });
  return std::move(exact.findings.diagnostics);
}

absl::StatusOr<SizesAnswer> Judge(const Graph& graph, const Inputs& inputs,
                                  const Registry& registry) {
  SizesAnswer answer;
  TSHAPE_ASSIGN_OR_RETURN(answer.general,
                          InferInputs(graph, inputs, registry, &answer.given));
  const std::vector<MixedRows> mixed = FindMixedRows(answer.general, registry);
  answer.sizes = FindValidSizes(answer.general, answer.given, mixed);
  WarnOfMixedRows(mixed, answer.general, answer.given);
  if (answer.given.empty() ||
      (answer.general.findings.complete &&
       answer.verdict() == SizesAnswer::Verdict::kFails))
    return answer;

  // Integers settle what the constraints leave open, and show where a size
  // overflows, which formulas assume that none does.
  TSHAPE_ASSIGN_OR_RETURN(answer.errors, ErrorsAt(answer, registry, {}));
  for (std::vector<Size>* nearest :
       {&answer.sizes.nearest_below, &answer.sizes.nearest_above}) {
    if (nearest->empty()) continue;
    TSHAPE_ASSIGN_OR_RETURN(const std::vector<Diagnostic> errors,
                            ErrorsAt(answer, registry, *nearest));
    if (!errors.empty()) nearest->clear();
  }
  return answer;
}

// Whether the sizes are faulted, and one without a value is tied to another.
bool MayRestOnTies(const SizesAnswer& answer, const Inputs& inputs) {
  using enum SizesAnswer::Verdict;
  const SizesAnswer::Verdict verdict = answer.verdict();
  if (verdict == kNotAsked || verdict == kValid) return false;
  return std::ranges::any_of(answer.general.taken_as_equal, [&](Dim size) {
    return !inputs.bindings.empty() || !EvaluateAt(size, answer.given);
  });
}

// By the time a model is written, the working folder may have changed, and its
// own folder may be gone. A final slash says that it was a folder.
std::string LastingPath(const std::string& path) {
  std::error_code error;
  const std::filesystem::path whole = std::filesystem::absolute(path, error);
  if (error) return path;
  return std::filesystem::is_directory(whole, error) ? whole / "" : whole;
}

}  // namespace

Model::Model(Graph graph, const ReadOptions& options)
    : graph_(std::make_unique<Graph>(std::move(graph))),
      origin_{.read = options} {}

absl::StatusOr<Model> Model::Load(const std::string& path,
                                  const ReadOptions& options,
                                  const Registry& registry) {
  return Guarded([&]() -> absl::StatusOr<Model> {
    TSHAPE_ASSIGN_OR_RETURN(Graph graph,
                            LoadModel(path, registry.Inform(options)));
    Model model(std::move(graph), options);
    model.origin_.path = LastingPath(path);
    return model;
  });
}

absl::StatusOr<Model> Model::Read(absl::string_view bytes,
                                  const ReadOptions& options,
                                  const Registry& registry) {
  return Guarded([&]() -> absl::StatusOr<Model> {
    TSHAPE_ASSIGN_OR_RETURN(Graph graph,
                            ReadModel(bytes, registry.Inform(options)));
    return Model(std::move(graph), options);
  });
}

absl::StatusOr<Inference> Model::Infer(const Inputs& inputs,
                                       const Registry& registry) const {
  return GuardedRead(*graph_,
                     [&] { return InferInputs(*graph_, inputs, registry); });
}

absl::StatusOr<SizesAnswer> Model::Sizes(const Inputs& inputs,
                                         const Registry& registry) const {
  return JudgeSizes(*graph_, inputs, registry);
}

absl::StatusOr<SizesAnswer> JudgeSizes(const Graph& graph, const Inputs& inputs,
                                       const Registry& registry) {
  return GuardedRead(graph, [&] {
    return UnlessItRestsOnTies(
        Judge(graph, inputs, registry),
        [&](const SizesAnswer& tied) { return MayRestOnTies(tied, inputs); },
        [&] {
          Inputs apart = inputs;
          apart.ties_sizes = false;
          return Judge(graph, apart, registry);
        },
        [](const SizesAnswer& tied, const SizesAnswer& untied) {
          return tied.verdict() == untied.verdict();
        });
  });
}

absl::StatusOr<Memory> MeasureMemory(const Inference& inference,
                                     const Registry& registry) {
  return GuardedRead(*inference.graph,
                     [&] { return CountMemory(inference, registry); });
}

absl::StatusOr<Cost> MeasureCost(const Inference& inference,
                                 const Registry& registry) {
  return GuardedRead(*inference.graph,
                     [&] { return CountCost(inference, registry); });
}

}  // namespace tshape
