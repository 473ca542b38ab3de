#include "shape/cli/commands.h"

#include <ostream>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/model_check.h"
#include "shape/ask.h"
#include "shape/cli/command.h"
#include "shape/core/data_type.h"
#include "shape/core/invalid.h"
#include "shape/core/status_macros.h"
#include "shape/coverage.h"
#include "shape/load.h"
#include "shape/notation/convert.h"
#include "shape/notation/shape_text.h"
#include "shape/report/check.h"
#include "shape/report/coverage.h"
#include "shape/write.h"

namespace tshape::cli {

// Each line is written as soon as it is known.
std::vector<std::string> ReadingFlags(const ReadOptions& read,
                                      const std::vector<std::string>& more) {
  std::vector<std::string> words;
  if (!read.signature.empty()) words.push_back("--signature=" + read.signature);
  for (const std::string& tag : read.tags) words.push_back("--tag-set=" + tag);
  for (const std::string& name : read.outputs)
    words.push_back("--output=" + name);
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

absl::StatusOr<ExitCode> CheckCommand::Run(const Registry& registry,
                                           const Output& output) const {
  constexpr absl::string_view kEraseLine = "\r\x1b[K";
  const bool is_json = output.format == ReportFormat::kJson;
  CheckRequest streamed = request;
  streamed.on_file = [&](const ModelCheck* check, CheckProgress at) {
    if (output.progress) output.aside << kEraseLine << std::flush;
    if (check != nullptr) {
      is_json ? WriteJson(*check, output.stream)
              : WriteText(*check, output.stream, output.color);
      output.stream.flush();
    }
    if (output.progress && at.done < at.total)
      output.aside << at.done << " of " << at.total << " files" << std::flush;
  };
  TSHAPE_ASSIGN_OR_RETURN(const CheckReply reply, Ask(streamed, registry));

  std::ostream& summary = is_json ? output.aside : output.stream;
  WriteText(reply.tally, summary);
  summary.flush();
  for (const ModelCheck& check : reply.models) {
    if (!check.status.ok())
      return Invalid(check.path, ": ", check.status.message());
  }
  return reply.refused ? ExitCode::kRefuted : ExitCode::kDone;
}

absl::StatusOr<ExitCode> SignaturesCommand::Run(const Output& output) const {
  TSHAPE_ASSIGN_OR_RETURN(const SignatureListing listing,
                          LoadSignatures(model));
  TSHAPE_RETURN_IF_ERROR(
      Write(listing, output.stream, {output.format, output.color}));
  return ExitCode::kDone;
}

absl::StatusOr<ExitCode> ConvertCommand::Run(const Output& output) const {
  TSHAPE_ASSIGN_OR_RETURN(const Notation notation, ParseNotation(to));
  DataType type = DataType::kUnknown;
  if (!dtype.empty()) {
    TSHAPE_ASSIGN_OR_RETURN(type, ParseElementType(dtype));
  }
  const absl::StatusOr<std::string> text = ConvertShape(shape, notation, type);
  if (absl::IsFailedPrecondition(text.status())) {
    return absl::InvalidArgumentError(absl::StrCat(
        text.status().message(), "; give one, as in --dtype float32"));
  }
  if (!text.ok()) return text.status();
  const bool is_binary =
      notation == Notation::kProto || notation == Notation::kXlaProto;
  output.stream << *text << (is_binary || text->ends_with('\n') ? "" : "\n");
  return ExitCode::kDone;
}

absl::StatusOr<ExitCode> OpsCommand::Run(const Registry& registry,
                                         const Output& output) const {
  const std::vector<Coverage> dialects = ListCoverage(registry);
  output.format == ReportFormat::kJson
      ? WriteJson(dialects, output.stream)
      : WriteText(dialects, output.stream, {output.color, supported, missing});
  return ExitCode::kDone;
}

}  // namespace tshape::cli
