#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <ostream>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "shape/ask.h"
#include "shape/c/boundary.h"
#include "shape/c/model.h"
#include "shape/c/registry.h"
#include "shape/c/tshape.h"
#include "shape/core/status_macros.h"
#include "shape/coverage.h"
#include "shape/report/written.h"
#include "shape/write.h"

struct tshape_reply {
  // The model or the registry that the reply points into.
  std::shared_ptr<const void> owner;
  std::function<absl::Status(std::ostream&, tshape::ReportFormat)> write;
  bool refused;
  // Printing a formula adds to the reply's arena.
  std::unique_ptr<std::mutex> mutex = std::make_unique<std::mutex>();
};

using tshape::c::Create;

namespace {

template <typename Reply>
tshape_reply Wrap(std::shared_ptr<const void> owner, Reply reply,
                  bool refused) {
  const auto kept = std::make_shared<const Reply>(std::move(reply));
  return {std::move(owner),
          [kept](std::ostream& out, tshape::ReportFormat format) {
            return Write(*kept, out, {format});
          },
          refused};
}

// `complete` sets the rest of the request, and gives a status.
template <typename Request, typename Complete>
tshape_reply* AskModel(const tshape_model* model, const tshape_inputs* inputs,
                       bool strict, tshape_status* status, Complete complete) {
  return Create<tshape_reply>(status, [&]() -> absl::StatusOr<tshape_reply> {
    TSHAPE_REQUIRE_ARGUMENT(model);
    Request request = {.strict = strict};
    if (inputs != nullptr) request.inputs = inputs->inputs;
    TSHAPE_RETURN_IF_ERROR(complete(request));
    TSHAPE_ASSIGN_OR_RETURN(auto reply,
                            Ask(*model->model, request, *model->rules));
    const bool refused = reply.refused;
    return Wrap(std::make_shared<const tshape_model>(*model), std::move(reply),
                refused);
  });
}

constexpr auto kNothingMore = [](auto&) { return absl::OkStatus(); };

}  // namespace

tshape_reply* tshape_ask_infer(const tshape_model* model,
                               const tshape_inputs* inputs, bool strict,
                               tshape_status* status) {
  return AskModel<tshape::InferRequest>(model, inputs, strict, status,
                                        kNothingMore);
}

tshape_reply* tshape_ask_sizes(const tshape_model* model,
                               const tshape_inputs* inputs, bool strict,
                               tshape_status* status) {
  return AskModel<tshape::SizesRequest>(model, inputs, strict, status,
                                        kNothingMore);
}

tshape_reply* tshape_ask_explain(const tshape_model* model,
                                 const tshape_inputs* inputs, bool strict,
                                 const char* tensor, tshape_status* status) {
  return AskModel<tshape::ExplainRequest>(model, inputs, strict, status,
                                          [&](auto& request) {
                                            if (tensor != nullptr)
                                              request.tensor = tensor;
                                            return absl::OkStatus();
                                          });
}

tshape_reply* tshape_ask_memory(const tshape_model* model,
                                const tshape_inputs* inputs, bool strict,
                                tshape_status* status) {
  return AskModel<tshape::MemoryRequest>(model, inputs, strict, status,
                                         kNothingMore);
}

tshape_reply* tshape_ask_cost(const tshape_model* model,
                              const tshape_inputs* inputs, bool strict,
                              tshape_status* status) {
  return AskModel<tshape::CostRequest>(model, inputs, strict, status,
                                       kNothingMore);
}

tshape_reply* tshape_ask_annotate(const tshape_model* model,
                                  const tshape_inputs* inputs, bool strict,
                                  const char* path, tshape_status* status) {
  return AskModel<tshape::AnnotateRequest>(model, inputs, strict, status,
                                           [&](auto& request) -> absl::Status {
                                             TSHAPE_REQUIRE_ARGUMENT(path);
                                             request.out = path;
                                             return absl::OkStatus();
                                           });
}

tshape_reply* tshape_ask_check(const char* const* paths, size_t count,
                               bool strict, const tshape_registry* registry,
                               tshape_status* status) {
  return Create<tshape_reply>(status, [&]() -> absl::StatusOr<tshape_reply> {
    tshape::CheckRequest request = {.options = {.strict = strict}};
    TSHAPE_ASSIGN_OR_RETURN(request.paths, tshape::c::ToStrings(paths, count));
    TSHAPE_ASSIGN_OR_RETURN(tshape::CheckReply reply,
                            Ask(request, *tshape::c::RulesOf(registry)));
    const bool refused = reply.refused;
    return Wrap(nullptr, std::move(reply), refused);
  });
}

tshape_reply* tshape_ask_ops(const tshape_registry* registry,
                             tshape_status* status) {
  return Create<tshape_reply>(status, [&]() -> absl::StatusOr<tshape_reply> {
    const auto rules = tshape::c::RulesOf(registry);
    return Wrap(rules, ListCoverage(*rules), /*refused=*/false);
  });
}

void tshape_reply_delete(tshape_reply* reply) { delete reply; }

bool tshape_reply_is_refused(const tshape_reply* reply) {
  return reply == nullptr || reply->refused;
}

tshape_text* tshape_reply_write(const tshape_reply* reply, const char* format,
                                tshape_status* status) {
  return Create<tshape_text>(status, [&]() -> absl::StatusOr<std::string> {
    TSHAPE_REQUIRE_ARGUMENT(reply);
    TSHAPE_REQUIRE_ARGUMENT(format);
    TSHAPE_ASSIGN_OR_RETURN(const tshape::ReportFormat chosen,
                            tshape::ParseReportFormat(format));
    const std::scoped_lock lock(*reply->mutex);
    absl::Status outcome;
    std::string text = tshape::Written(
        [&](std::ostream& out) { outcome = reply->write(out, chosen); });
    if (!outcome.ok()) return outcome;
    return text;
  });
}
