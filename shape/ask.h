#ifndef SHAPE_ASK_H_
#define SHAPE_ASK_H_

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "shape/analysis/cost.h"
#include "shape/analysis/explain/answers.h"
#include "shape/analysis/memory.h"
#include "shape/analysis/model_check.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/sizes.h"
#include "shape/check.h"
#include "shape/graph/graph.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/inputs.h"
#include "shape/ops/registry.h"
#include "shape/report/annotate.h"
#include "shape/resize.h"
#include "shape/tshape.h"

// Each command as a request and a reply. The command line, C and Python only
// translate these, so they cannot disagree.
//
// An error status means that the request could not be answered, as for a shape
// that does not parse. A reply is `refused` if the command would exit with 1,
// or if `check` meets an unreadable model. `strict` turns warnings into errors.
// The model must outlive its replies.
namespace tshape {

struct InferRequest {
  Inputs inputs;
  bool strict = false;
};
struct InferReply {
  bool refused = false;
  Inference inference;
  // Where the sizes in the errors come from. Absent if there are no errors, or
  // if they could not be traced.
  std::optional<Diagnosis> diagnosis;
  // What was asked. The HTML report goes on to ask about other sizes, so the
  // registry must last until that is written.
  Inputs inputs;
  const Registry* registry = &BuiltinRegistry();
};
absl::StatusOr<InferReply> Ask(const Model& model, const InferRequest& request,
                               const Registry& registry = BuiltinRegistry());

struct SizesRequest {
  Inputs inputs;
  // Also refuses sizes at which a tensor is empty.
  bool strict = false;
};
struct SizesReply {
  bool refused = false;
  SizesAnswer sizes;
};
absl::StatusOr<SizesReply> Ask(const Model& model, const SizesRequest& request,
                               const Registry& registry = BuiltinRegistry());

struct ExplainRequest {
  Inputs inputs;
  bool strict = false;
  // The tensor to explain. If it is absent, the whole model is explained.
  std::optional<std::string> tensor;
};
struct ExplainReply {
  bool refused = false;
  Inference inference;
  std::variant<ModelExplanation, TensorExplanation> explanation;
};
absl::StatusOr<ExplainReply> Ask(const Model& model,
                                 const ExplainRequest& request,
                                 const Registry& registry = BuiltinRegistry());

struct MemoryRequest {
  Inputs inputs;
  bool strict = false;
};
struct MemoryReply : InferReply {
  // Absent if the reply is refused.
  std::optional<Memory> memory;
};
absl::StatusOr<MemoryReply> Ask(const Model& model,
                                const MemoryRequest& request,
                                const Registry& registry = BuiltinRegistry());

struct CostRequest {
  Inputs inputs;
  bool strict = false;
};
struct CostReply : InferReply {
  // Absent if the reply is refused.
  std::optional<Cost> cost;
};
absl::StatusOr<CostReply> Ask(const Model& model, const CostRequest& request,
                              const Registry& registry = BuiltinRegistry());

struct AnnotateRequest {
  Inputs inputs;
  bool strict = false;
  std::string out;
};
struct AnnotateReply : InferReply {
  // If the reply is refused although the inference has no error, `file.notes`
  // says why.
  AnnotatedFile file;
};
absl::StatusOr<AnnotateReply> Ask(const Model& model,
                                  const AnnotateRequest& request,
                                  const Registry& registry = BuiltinRegistry());

struct ResizeRequest {
  ResizeOptions options;
  std::string out;
  // If set, the plan is returned and no file is written.
  bool only_plans = false;
};
struct ResizeReply {
  bool refused = false;
  const Graph* graph = nullptr;
  resize::Plan plan;
  std::string out;
};
absl::StatusOr<ResizeReply> Ask(const Model& model,
                                const ResizeRequest& request,
                                const Registry& registry = BuiltinRegistry());

struct CheckRequest {
  std::vector<std::string> paths;
  CheckOptions options;
  // Optional. It is called for each file, as CheckModels() calls `report`.
  std::function<void(const ModelCheck*, CheckProgress)> on_file;
};
struct CheckReply {
  // Whether a model has an error, or is unreadable.
  bool refused = false;
  std::vector<ModelCheck> models;
  CheckTally tally;
};
// Fails if no model is found under `request.paths`.
absl::StatusOr<CheckReply> Ask(const CheckRequest& request,
                               const Registry& registry = BuiltinRegistry());

}  // namespace tshape

#endif  // SHAPE_ASK_H_
