#include "shape/cli/check.h"

#include <array>
#include <cstdint>
#include <ostream>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/check.h"
#include "shape/cli/command.h"
#include "shape/infer/findings.h"
#include "shape/infer/registry.h"
#include "shape/report/inference_json.h"
#include "shape/report/json_writer.h"
#include "shape/report/page.h"

namespace tshape::cli {
namespace {

// From best to worst.
enum Verdict : uint8_t { kOk, kWarning, kError, kUnreadable };

constexpr struct {
  absl::string_view name;
  absl::string_view in_summary;
  Style style;
} kVerdicts[] = {{"ok", "ok", Style::kPlain},
                 {"warning", "with warnings", Style::kWarning},
                 {"error", "with errors", Style::kError},
                 {"unreadable", "unreadable", Style::kError}};

using Tally = std::array<int64_t, kUnreadable + 1>;

constexpr absl::string_view kEraseLine = "\r\x1b[K";

struct Outcome {
  Verdict verdict = kOk;
  // The first of the worst problems.
  std::string problem;
};

Outcome Judge(const ModelCheck& check) {
  if (!check.status.ok())
    return {kUnreadable, std::string(check.status.message())};
  Outcome outcome;
  int64_t problems = 0;
  for (const SignatureCheck& signature : check.signatures) {
    for (const Diagnostic& diagnostic : signature.diagnostics) {
      ++problems;
      const Verdict verdict =
          diagnostic.severity == Severity::kError ? kError : kWarning;
      if (verdict <= outcome.verdict) continue;
      outcome = {verdict};
      if (check.signatures.size() > 1 && !signature.key.empty())
        absl::StrAppend(&outcome.problem, "signature ", signature.key, ": ");
      if (!diagnostic.node.empty())
        absl::StrAppend(&outcome.problem, diagnostic.node, ": ");
      outcome.problem +=
          diagnostic.message.substr(0, diagnostic.message.find('\n'));
    }
  }
  if (problems > 1)
    absl::StrAppend(&outcome.problem, " (and ", problems - 1, " more)");
  return outcome;
}

void WriteLine(const ModelCheck& check, const Outcome& outcome,
               const Output& output) {
  std::string line(kVerdicts[outcome.verdict].name);
  line.resize(kVerdicts[kUnreadable].name.size(), ' ');
  absl::StrAppend(&line, "  ", check.path, outcome.verdict == kOk ? "" : ": ",
                  outcome.problem);
  Page(output.stream, output.color)
      .Line(line, kVerdicts[outcome.verdict].style);
}

void WriteRecord(const ModelCheck& check, const Outcome& outcome,
                 std::ostream& out) {
  JsonWriter json(out);
  json.Object([&] {
    json.Field("path").Name(check.path);
    json.Field("status").Plain(kVerdicts[outcome.verdict].name);
    json.Field("format").OptionalName(check.format);
    json.Field("problem");
    outcome.verdict == kOk ? void(json.Null()) : json.Text(outcome.problem);
    json.Field("signatures")
        .Objects(check.signatures, [&](const SignatureCheck& signature) {
          json.Field("tags").Names(signature.tags);
          json.Field("key").OptionalName(signature.key);
          json.Field("complete").Bool(signature.complete);
          json.Field("diagnostics")
              .Objects(signature.diagnostics, [&](const Diagnostic& each) {
                WriteDiagnosticFields(each, json);
              });
        });
  });
}

std::string Summary(const Tally& tally, int64_t models, int64_t others) {
  std::string text = absl::StrCat("Checked ", Count(models, "model"));
  absl::string_view separator = ": ";
  for (int verdict = kOk; verdict <= kUnreadable; ++verdict) {
    if (tally[verdict] == 0) continue;
    absl::StrAppend(&text, separator, tally[verdict], " ",
                    kVerdicts[verdict].in_summary);
    separator = ", ";
  }
  if (others > 0)
    absl::StrAppend(&text, ". Passed over ", Count(others, "other file"));
  return text + ".";
}

}  // namespace

absl::StatusOr<ExitCode> CheckCommand::Run(const Registry& registry,
                                           const Output& output) const {
  Tally tally = {};
  int64_t models = 0;
  int64_t others = 0;
  std::string first_unreadable;
  const auto report = [&](const ModelCheck* check, CheckProgress at) {
    if (output.progress) output.aside << kEraseLine << std::flush;
    ++(check == nullptr ? others : models);
    if (check != nullptr) {
      const Outcome outcome = Judge(*check);
      if (++tally[outcome.verdict] == 1 && outcome.verdict == kUnreadable)
        first_unreadable = absl::StrCat(check->path, ": ", outcome.problem);
      output.json ? WriteRecord(*check, outcome, output.stream)
                  : WriteLine(*check, outcome, output);
      output.stream.flush();
    }
    if (output.progress && at.done < at.total)
      output.aside << at.done << " of " << at.total << " files" << std::flush;
  };
  CheckModels(paths, options, report, registry);
  if (models == 0) return absl::NotFoundError("the folders hold no model");
  (output.json ? output.aside : output.stream)
      << Summary(tally, models, others) << "\n"
      << std::flush;
  if (tally[kUnreadable] > 0)
    return absl::InvalidArgumentError(first_unreadable);
  return tally[kError] > 0 ? ExitCode::kRefuted : ExitCode::kDone;
}

}  // namespace tshape::cli
