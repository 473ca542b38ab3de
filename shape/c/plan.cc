#include "shape/analysis/resize/plan.h"

#include <cstddef>
#include <memory>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "shape/ask.h"
#include "shape/c/boundary.h"
#include "shape/c/model.h"
#include "shape/c/result.h"
#include "shape/c/shapes.h"
#include "shape/c/tshape.h"
#include "shape/core/status_macros.h"
#include "shape/core/tensor_shape.h"
#include "shape/infer/findings.h"
#include "shape/inputs.h"
#include "shape/report/resize.h"
#include "shape/report/written.h"
#include "shape/resize.h"
#include "shape/tshape.h"

struct tshape_plan {
  std::shared_ptr<const tshape::Model> model;
  tshape::ResizeReply reply;
  std::vector<tshape_diagnostic> diagnostics;
  std::vector<tshape_shape> outputs;
};

using tshape::c::CountOf;
using tshape::c::Create;
using tshape::c::ItemOf;

namespace {

absl::StatusOr<tshape::ResizeOptions> ToOptions(const tshape_inputs* inputs,
                                                const char* const* settings,
                                                size_t count, bool strict,
                                                bool guess) {
  TSHAPE_REQUIRE_ARGUMENT(inputs);
  TSHAPE_ASSIGN_OR_RETURN(std::vector<std::string> texts,
                          tshape::c::ToStrings(settings, count));
  const auto& [shapes, values, assumptions, bindings, ties_sizes] =
      inputs->inputs;
  if (!values.empty() || !assumptions.empty())
    return absl::InvalidArgumentError(
        "a resize takes only shapes and bindings as inputs");
  return tshape::ResizeOptions{shapes, std::move(texts), strict, guess,
                               bindings};
}

void AddDiagnostics(const std::vector<tshape::resize::Remark>& remarks,
                    tshape::Severity severity, tshape_plan& to) {
  for (const auto& [node, op, message, remedy, is_doubt] : remarks) {
    to.diagnostics.push_back(
        {{severity, node, op,
          absl::StrCat(message, remedy.empty() ? "" : "; ", remedy)}});
  }
}

tshape_plan* MakePlan(const tshape_model* model, const tshape_inputs* inputs,
                      const char* const* settings, size_t setting_count,
                      bool strict, bool guess, const char* path,
                      tshape_status* status) {
  return Create<tshape_plan>(status, [&]() -> absl::StatusOr<tshape_plan> {
    TSHAPE_REQUIRE_ARGUMENT(model);
    tshape::ResizeRequest request;
    TSHAPE_ASSIGN_OR_RETURN(
        request.options,
        ToOptions(inputs, settings, setting_count, strict, guess));
    request.only_plans = path == nullptr;
    if (path != nullptr) request.out = path;

    tshape_plan made{model->model};
    TSHAPE_ASSIGN_OR_RETURN(made.reply,
                            Ask(*made.model, request, *model->rules));
    AddDiagnostics(made.reply.plan.blockers, tshape::Severity::kError, made);
    AddDiagnostics(made.reply.plan.warnings, tshape::Severity::kWarning, made);
    for (const tshape::resize::TensorSizes& output : made.reply.plan.outputs) {
      tshape::PartialShape& shape = made.outputs.emplace_back().shape;
      if (!output.ranked) continue;
      TSHAPE_ASSIGN_OR_RETURN(shape,
                              tshape::PartialShape::Create(output.sizes));
    }
    return made;
  });
}

}  // namespace

tshape_plan* tshape_resize(const tshape_model* model,
                           const tshape_inputs* inputs,
                           const char* const* settings, size_t setting_count,
                           bool strict, const char* path,
                           tshape_status* status) {
  return MakePlan(model, inputs, settings, setting_count, strict,
                  /*guess=*/false, path, status);
}

tshape_plan* tshape_resize_or_guess(const tshape_model* model,
                                    const tshape_inputs* inputs,
                                    const char* const* settings,
                                    size_t setting_count, bool strict,
                                    const char* path, tshape_status* status) {
  return MakePlan(model, inputs, settings, setting_count, strict,
                  /*guess=*/true, path, status);
}

void tshape_plan_delete(tshape_plan* plan) { delete plan; }

bool tshape_plan_is_refused(const tshape_plan* plan) {
  return plan == nullptr || plan->reply.refused;
}

size_t tshape_plan_change_count(const tshape_plan* plan) {
  return plan == nullptr ? 0 : plan->reply.plan.changes.size();
}

size_t tshape_plan_diagnostic_count(const tshape_plan* plan) {
  return CountOf(plan, &tshape_plan::diagnostics);
}

const tshape_diagnostic* tshape_plan_diagnostic(const tshape_plan* plan,
                                                size_t index) {
  return ItemOf(plan, &tshape_plan::diagnostics, index);
}

size_t tshape_plan_output_count(const tshape_plan* plan) {
  return CountOf(plan, &tshape_plan::outputs);
}

const tshape_shape* tshape_plan_output(const tshape_plan* plan, size_t index) {
  return ItemOf(plan, &tshape_plan::outputs, index);
}

tshape_text* tshape_plan_json(const tshape_plan* plan, tshape_status* status) {
  return Create<tshape_text>(status, [&]() -> absl::StatusOr<std::string> {
    TSHAPE_REQUIRE_ARGUMENT(plan);
    return tshape::Written([&](std::ostream& out) {
      tshape::WriteJson(*plan->reply.graph, plan->reply.plan, plan->reply.out,
                        out);
    });
  });
}
