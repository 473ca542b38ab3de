#include "shape/cli/ops.h"

#include <cstddef>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/cli/command.h"
#include "shape/coverage.h"
#include "shape/infer/registry.h"
#include "shape/report/json_writer.h"
#include "shape/report/page.h"

namespace tshape::cli {
namespace {

void WriteJson(const std::vector<Coverage>& formats, JsonWriter json) {
  json.Object([&] {
    json.Field("formats").Objects(formats, [&](const Coverage& coverage) {
      json.Field("format").Text(coverage.format);
      json.Field("supported").Names(coverage.supported);
      json.Field("missing").Names(coverage.missing);
    });
  });
}

void WriteNames(Page& page, absl::string_view title, absl::string_view format,
                const std::vector<absl::string_view>& names) {
  if (!names.empty()) page.Section(absl::StrCat(title, " in ", format));
  for (const absl::string_view name : names) page.Row({{name}});
}

}  // namespace

absl::StatusOr<ExitCode> OpsCommand::Run(const Registry& registry,
                                         const Output& output) const {
  const std::vector<Coverage> formats = ListCoverage(registry);
  if (output.json) {
    WriteJson(formats, JsonWriter(output.stream));
    return ExitCode::kDone;
  }
  Page page(output.stream, output.color);
  for (const Coverage& each : formats) {
    if (supported) WriteNames(page, "Supported", each.format, each.supported);
    if (missing) WriteNames(page, "Missing", each.format, each.missing);
  }
  page.Section("Supported operators");
  for (const Coverage& each : formats) {
    const size_t count = each.supported.size();
    page.Row({{each.format},
              {absl::StrCat(count, " of ", count + each.missing.size())}});
  }
  return ExitCode::kDone;
}

}  // namespace tshape::cli
