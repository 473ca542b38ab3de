#include "shape/ask.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "shape/analysis/model_check.h"
#include "shape/analysis/sizes.h"
#include "shape/annotate.h"
#include "shape/check.h"
#include "shape/core/guarded.h"
#include "shape/core/invalid.h"
#include "shape/core/limits.h"
#include "shape/core/status_macros.h"
#include "shape/explain.h"
#include "shape/infer/registry.h"
#include "shape/inputs.h"
#include "shape/resize.h"
#include "shape/tshape.h"

namespace tshape {
namespace {

absl::Status InferInto(InferReply& reply, const Model& model,
                       const Inputs& inputs, bool strict,
                       const Registry& registry) {
  TSHAPE_ASSIGN_OR_RETURN(reply.inference, model.Infer(inputs, registry));
  reply.diagnosis = DiagnoseIfFailed(model, reply.inference, inputs, registry);
  reply.inputs = inputs;
  reply.registry = &registry;
  if (strict) reply.inference.TurnWarningsIntoErrors();
  reply.refused = reply.inference.has_errors();
  return absl::OkStatus();
}

// `fill` takes the reply, and gives a status.
template <typename Reply, typename Fill>
absl::StatusOr<Reply> Filled(Fill fill) {
  return Guarded([&]() -> absl::StatusOr<Reply> {
    Reply reply;
    TSHAPE_RETURN_IF_ERROR(fill(reply));
    return reply;
  });
}

}  // namespace

absl::StatusOr<InferReply> Ask(const Model& model, const InferRequest& request,
                               const Registry& registry) {
  return Filled<InferReply>([&](InferReply& reply) {
    return InferInto(reply, model, request.inputs, request.strict, registry);
  });
}

absl::StatusOr<SizesReply> Ask(const Model& model, const SizesRequest& request,
                               const Registry& registry) {
  return Filled<SizesReply>([&](SizesReply& reply) -> absl::Status {
    using enum SizesAnswer::Verdict;
    TSHAPE_ASSIGN_OR_RETURN(reply.sizes, model.Sizes(request.inputs, registry));
    if (request.strict) reply.sizes.general.TurnWarningsIntoErrors();
    const SizesAnswer::Verdict verdict = reply.sizes.verdict();
    reply.refused =
        verdict == kFails || (request.strict && verdict == kEmpties);
    return absl::OkStatus();
  });
}

absl::StatusOr<ExplainReply> Ask(const Model& model,
                                 const ExplainRequest& request,
                                 const Registry& registry) {
  return Filled<ExplainReply>([&](ExplainReply& reply) -> absl::Status {
    TSHAPE_ASSIGN_OR_RETURN(reply.inference,
                            model.Infer(request.inputs, registry));
    if (request.strict) reply.inference.TurnWarningsIntoErrors();
    reply.refused = reply.inference.has_errors();
    if (request.tensor) {
      TSHAPE_ASSIGN_OR_RETURN(
          reply.explanation,
          ExplainTensor(reply.inference, *request.tensor, registry));
    } else {
      TSHAPE_ASSIGN_OR_RETURN(
          reply.explanation,
          ExplainModel(reply.inference, request.inputs, registry));
    }
    return absl::OkStatus();
  });
}

absl::StatusOr<MemoryReply> Ask(const Model& model,
                                const MemoryRequest& request,
                                const Registry& registry) {
  return Filled<MemoryReply>([&](MemoryReply& reply) -> absl::Status {
    TSHAPE_RETURN_IF_ERROR(
        InferInto(reply, model, request.inputs, request.strict, registry));
    if (reply.refused) return absl::OkStatus();
    TSHAPE_ASSIGN_OR_RETURN(reply.memory,
                            MeasureMemory(reply.inference, registry));
    return absl::OkStatus();
  });
}

absl::StatusOr<CostReply> Ask(const Model& model, const CostRequest& request,
                              const Registry& registry) {
  return Filled<CostReply>([&](CostReply& reply) -> absl::Status {
    TSHAPE_RETURN_IF_ERROR(
        InferInto(reply, model, request.inputs, request.strict, registry));
    if (reply.refused) return absl::OkStatus();
    TSHAPE_ASSIGN_OR_RETURN(reply.cost, MeasureCost(reply.inference, registry));
    return absl::OkStatus();
  });
}

absl::StatusOr<AnnotateReply> Ask(const Model& model,
                                  const AnnotateRequest& request,
                                  const Registry& registry) {
  return Filled<AnnotateReply>([&](AnnotateReply& reply) -> absl::Status {
    // A tie would show integers that the file does not get.
    Inputs inputs = request.inputs;
    inputs.ties_sizes &= inputs.bindings.empty();
    TSHAPE_RETURN_IF_ERROR(
        InferInto(reply, model, inputs, request.strict, registry));
    if (reply.refused) return absl::OkStatus();
    // Nothing may fail once the file is written.
    reply.file.path = request.out;
    absl::StatusOr<std::vector<std::string>> notes = Annotate(
        reply.inference, request.inputs, request.out, model.origin(), registry);
    reply.refused = absl::IsAborted(notes.status());
    if (reply.refused) {
      reply.file = {.notes = {std::string(notes.status().message())}};
    } else {
      TSHAPE_ASSIGN_OR_RETURN(reply.file.notes, std::move(notes));
    }
    return absl::OkStatus();
  });
}

absl::StatusOr<ResizeReply> Ask(const Model& model,
                                const ResizeRequest& request,
                                const Registry& registry) {
  return Filled<ResizeReply>([&](ResizeReply& reply) -> absl::Status {
    reply.graph = &model.graph();
    reply.out = request.out;
    TSHAPE_ASSIGN_OR_RETURN(
        reply.plan, request.only_plans
                        ? PlanResize(model, request.options, registry)
                        : Resize(model, request.options, reply.out, registry));
    reply.refused = reply.plan.is_refused();
    return absl::OkStatus();
  });
}

absl::StatusOr<CheckReply> Ask(const CheckRequest& request,
                               const Registry& registry) {
  return Filled<CheckReply>([&](CheckReply& reply) -> absl::Status {
    if (request.paths.empty()) return Invalid("there is no path to check");
    if (request.options.jobs < 0 || request.options.jobs > limits::kJobs)
      return Invalid("there can be from 1 to ", limits::kJobs, " jobs");
    const auto add = [&](const ModelCheck* check, CheckProgress progress) {
      if (request.on_file) request.on_file(check, progress);
      reply.tally.Add(check);
      if (check == nullptr) return;
      reply.models.push_back(*check);
      reply.refused |= check->verdict() >= ModelCheck::Verdict::kError;
    };
    TSHAPE_RETURN_IF_ERROR(
        CheckModels(request.paths, request.options, add, registry));
    return reply.models.empty()
               ? absl::NotFoundError("the folders hold no model")
               : absl::OkStatus();
  });
}

}  // namespace tshape
