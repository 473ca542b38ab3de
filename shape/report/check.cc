#include "shape/report/check.h"

#include <cstdint>
#include <ostream>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/model_check.h"
#include "shape/infer/findings.h"
#include "shape/report/inference_json.h"
#include "shape/report/json_writer.h"
#include "shape/report/page.h"

namespace tshape {
namespace {

using enum ModelCheck::Verdict;

struct Wording {
  absl::string_view name;
  absl::string_view in_summary;
  Style style;
};

// In the order of ModelCheck::Verdict.
constexpr Wording kVerdicts[] = {
    {"ok", "ok", Style::kPlain},
    {"warning", "with warnings", Style::kWarning},
    {"error", "with errors", Style::kError},
    {"unreadable", "unreadable", Style::kError},
};

const Wording& WordingOf(ModelCheck::Verdict verdict) {
  return kVerdicts[static_cast<int>(verdict)];
}

// The first of the worst problems. Empty if there is none.
std::string ProblemText(const ModelCheck& check) {
  if (!check.status.ok()) return std::string(check.status.message());
  const Severity worst =
      check.verdict() == kError ? Severity::kError : Severity::kWarning;
  std::string text;
  int64_t problems = 0;
  for (const SignatureCheck& signature : check.signatures) {
    for (const Diagnostic& diagnostic : signature.diagnostics) {
      ++problems;
      if (diagnostic.severity != worst || !text.empty()) continue;
      if (check.signatures.size() > 1 && !signature.key.empty())
        absl::StrAppend(&text, "signature ", signature.key, ": ");
      if (!diagnostic.node.empty())
        absl::StrAppend(&text, diagnostic.node, ": ");
      text += diagnostic.message.substr(0, diagnostic.message.find('\n'));
    }
  }
  if (problems > 1) absl::StrAppend(&text, " (and ", problems - 1, " more)");
  return text;
}

}  // namespace

void WriteText(const ModelCheck& check, std::ostream& out, bool color) {
  const Wording& wording = WordingOf(check.verdict());
  std::string line(wording.name);
  line.resize(WordingOf(kUnreadable).name.size(), ' ');
  absl::StrAppend(&line, "  ", check.path);
  if (check.verdict() != kOk) absl::StrAppend(&line, ": ", ProblemText(check));
  Page(out, color).Line(line, wording.style);
}

void WriteJson(const ModelCheck& check, std::ostream& out) {
  JsonWriter json(out);
  json.Object([&] {
    json.Field("path").Name(check.path);
    json.Field("status").Plain(WordingOf(check.verdict()).name);
    json.Field("format").OptionalName(check.format);
    json.Field("problem").OptionalText(ProblemText(check));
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

void WriteText(const CheckTally& tally, std::ostream& out) {
  out << "Checked " << Count(tally.models(), "model");
  absl::string_view separator = ": ";
  for (const auto verdict : {kOk, kWarning, kError, kUnreadable}) {
    if (tally.models(verdict) == 0) continue;
    out << absl::StrCat(separator, tally.models(verdict), " ",
                        WordingOf(verdict).in_summary);
    separator = ", ";
  }
  if (tally.other_files() > 0)
    out << ". Passed over " << Count(tally.other_files(), "other file");
  out << ".\n";
}

}  // namespace tshape
