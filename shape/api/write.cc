#include "shape/write.h"

#include <optional>
#include <ostream>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/sizes.h"
#include "shape/ask.h"
#include "shape/core/guarded.h"
#include "shape/core/invalid.h"
#include "shape/core/status_macros.h"
#include "shape/formats/guarded_read.h"
#include "shape/inputs.h"
#include "shape/ops/registry.h"
#include "shape/report/annotate.h"
#include "shape/report/check.h"
#include "shape/report/cost.h"
#include "shape/report/coverage.h"
#include "shape/report/explain.h"
#include "shape/report/html.h"
#include "shape/report/inference_json.h"
#include "shape/report/inference_text.h"
#include "shape/report/memory.h"
#include "shape/report/resize.h"
#include "shape/report/signatures.h"
#include "shape/report/sizes.h"
#include "shape/tshape.h"

namespace tshape {
namespace {

using enum ReportFormat;

// In the order of ReportFormat.
constexpr absl::string_view kFormatNames[] = {"text", "json", "csv", "html"};

template <typename Text, typename Json>
absl::Status WriteEither(const ReportOptions& options, Text text, Json json) {
  return Guarded([&]() -> absl::Status {
    if (options.format != kText && options.format != kJson)
      return Invalid("this report has no ",
                     kFormatNames[static_cast<int>(options.format)]);
    options.format == kText ? text() : json();
    return absl::OkStatus();
  });
}

// For the reports whose text takes TextOptions.
template <typename... Parts>
absl::Status WriteParts(std::ostream& out, const ReportOptions& options,
                        const Parts&... parts) {
  return WriteEither(
      options,
      [&] {
        WriteText(parts..., out, {.color = options.color, .all = options.all});
      },
      [&] { WriteJson(parts..., out); });
}

const Diagnosis* CausesOf(const InferReply& reply) {
  return reply.diagnosis ? &*reply.diagnosis : nullptr;
}

absl::Status WriteInference(const InferReply& reply, std::ostream& out,
                            const ReportOptions& options) {
  return WriteEither(
      options,
      [&] {
        WriteText(reply.inference, out,
                  {options.color, options.all, options.filter, CausesOf(reply),
                   &BuiltinRegistry()});
      },
      [&] {
        WriteJson(reply.inference, out, options.filter, CausesOf(reply));
      });
}

// `counts` is absent if the reply is refused.
template <typename Counts>
absl::Status WriteCounts(const InferReply& reply,
                         const std::optional<Counts>& counts, std::ostream& out,
                         const ReportOptions& options) {
  if (options.format != kCsv) {
    return counts ? WriteParts(out, options, reply.inference, *counts)
                  : WriteInference(reply, out, options);
  }
  return Guarded([&] {
    if (counts) WriteCsv(reply.inference, *counts, out);
    if (options.aside == nullptr ||
        reply.inference.findings.diagnostics.empty())
      return absl::OkStatus();
    return WriteInference(reply, *options.aside, {});
  });
}

// Whether `tshape sizes` would infer what the reply holds. It would not if it
// takes a given integer for a size to judge.
bool IsAboutEverySize(const InferReply& reply) {
  std::vector<Size> given;
  return !reply.inference.has_errors() && reply.inputs.bindings.empty() &&
         BindShapes(*reply.inference.graph, reply.inputs, &given).ok() &&
         given.empty();
}

absl::Status WritePage(const InferReply& reply, std::ostream& out,
                       const ReportOptions& options) {
  HtmlOptions page = {.title = options.title,
                      .flags = options.flags,
                      .shapes = reply.inputs.shapes,
                      .values = reply.inputs.values,
                      .assumptions = reply.inputs.assumptions,
                      .filter = options.filter,
                      .diagnosis = CausesOf(reply)};
  const bool can_run =
      !reply.inference.has_errors() || reply.inference.errors_were_warnings;
  std::optional<SizesAnswer> sizes;
  if (reply.diagnosis) {
    page.sizes = &reply.diagnosis->sizes;
  } else if (can_run && !IsAboutEverySize(reply)) {
    TSHAPE_ASSIGN_OR_RETURN(sizes, JudgeSizes(*reply.inference.graph,
                                              reply.inputs, *reply.registry));
    page.sizes = &*sizes;
  }
  WriteHtml(reply.inference, *reply.registry, out, page);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<ReportFormat> ParseReportFormat(absl::string_view name) {
  for (const ReportFormat format : {kText, kJson, kCsv, kHtml}) {
    if (name == kFormatNames[static_cast<int>(format)]) return format;
  }
  return Invalid("the format must be text, json, csv or html");
}

absl::Status Write(const InferReply& reply, std::ostream& out,
                   const ReportOptions& options) {
  if (options.format != kHtml) return WriteInference(reply, out, options);
  return GuardedRead(*reply.inference.graph,
                     [&] { return WritePage(reply, out, options); });
}

absl::Status Write(const SizesReply& reply, std::ostream& out,
                   const ReportOptions& options) {
  return WriteParts(out, options, reply.sizes);
}

absl::Status Write(const ExplainReply& reply, std::ostream& out,
                   const ReportOptions& options) {
  return std::visit(
      [&](const auto& explanation) {
        return WriteParts(out, options, reply.inference, explanation);
      },
      reply.explanation);
}

absl::Status Write(const MemoryReply& reply, std::ostream& out,
                   const ReportOptions& options) {
  return WriteCounts(reply, reply.memory, out, options);
}

absl::Status Write(const CostReply& reply, std::ostream& out,
                   const ReportOptions& options) {
  return WriteCounts(reply, reply.cost, out, options);
}

absl::Status Write(const AnnotateReply& reply, std::ostream& out,
                   const ReportOptions& options) {
  return WriteEither(
      options,
      [&] {
        WriteText(reply.inference, reply.file, out,
                  {.color = options.color,
                   .all = options.all,
                   .diagnosis = CausesOf(reply)});
      },
      [&] { WriteJson(reply.inference, reply.file, out, CausesOf(reply)); });
}

absl::Status Write(const ResizeReply& reply, std::ostream& out,
                   const ReportOptions& options) {
  return WriteEither(
      options,
      [&] {
        WriteText(*reply.graph, reply.plan, reply.out, out, options.color);
      },
      [&] { WriteJson(*reply.graph, reply.plan, reply.out, out); });
}

absl::Status Write(const CheckReply& reply, std::ostream& out,
                   const ReportOptions& options) {
  return WriteEither(
      options,
      [&] {
        for (const ModelCheck& model : reply.models)
          WriteText(model, out, options.color);
        WriteText(reply.tally, out);
      },
      [&] {
        for (const ModelCheck& model : reply.models) WriteJson(model, out);
      });
}

absl::Status Write(const SignatureListing& listing, std::ostream& out,
                   const ReportOptions& options) {
  return WriteEither(
      options, [&] { WriteText(listing, out, options.color); },
      [&] { WriteJson(listing, out); });
}

absl::Status Write(const std::vector<Coverage>& dialects, std::ostream& out,
                   const ReportOptions& options) {
  return WriteEither(
      options,
      [&] {
        WriteText(dialects, out, {options.color, options.all, options.all});
      },
      [&] { WriteJson(dialects, out); });
}

}  // namespace tshape
