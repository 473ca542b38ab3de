#ifndef SHAPE_WRITE_H_
#define SHAPE_WRITE_H_

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/operator_coverage.h"
#include "shape/ask.h"
#include "shape/graph/signature_listing.h"
#include "shape/report/tensor_filter.h"

// Writes each reply as its command prints it.
namespace tshape {

// Every reply has text and JSON. Only `infer` has HTML, and only `memory` and
// `cost` have CSV.
enum class ReportFormat : uint8_t { kText, kJson, kCsv, kHtml };

// From "text", "json", "csv" or "html".
absl::StatusOr<ReportFormat> ParseReportFormat(absl::string_view name);

struct ReportOptions {
  ReportFormat format = ReportFormat::kText;
  bool color = false;
  // As `--all`: adds detail, such as every tensor, and shortens no list.
  bool all = false;
  // Which tensors the report of `infer` lists.
  TensorFilter filter = {};
  // The title of an HTML page.
  std::string title = "model";
  // Where errors and warnings go if the format is CSV, which has no place for
  // them. May be null.
  std::ostream* aside = nullptr;
  // Of a page: the flags that read the model and its rules, a word each. It
  // puts them into the commands that it suggests.
  std::vector<std::string> flags = {};
};

// These fail if the reply cannot be written in `options.format`.
absl::Status Write(const InferReply& reply, std::ostream& out,
                   const ReportOptions& options = {});
absl::Status Write(const SizesReply& reply, std::ostream& out,
                   const ReportOptions& options = {});
absl::Status Write(const ExplainReply& reply, std::ostream& out,
                   const ReportOptions& options = {});
absl::Status Write(const MemoryReply& reply, std::ostream& out,
                   const ReportOptions& options = {});
absl::Status Write(const CostReply& reply, std::ostream& out,
                   const ReportOptions& options = {});
absl::Status Write(const AnnotateReply& reply, std::ostream& out,
                   const ReportOptions& options = {});
absl::Status Write(const ResizeReply& reply, std::ostream& out,
                   const ReportOptions& options = {});
absl::Status Write(const CheckReply& reply, std::ostream& out,
                   const ReportOptions& options = {});
absl::Status Write(const SignatureListing& listing, std::ostream& out,
                   const ReportOptions& options = {});
absl::Status Write(const std::vector<Coverage>& dialects, std::ostream& out,
                   const ReportOptions& options = {});

}  // namespace tshape

#endif  // SHAPE_WRITE_H_
