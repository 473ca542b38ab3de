#include "shape/report/coverage.h"

#include <cstddef>
#include <ostream>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/operator_coverage.h"
#include "shape/report/json_writer.h"
#include "shape/report/page.h"

namespace tshape {
namespace {

void WriteNames(Page& page, absl::string_view title, absl::string_view format,
                const std::vector<absl::string_view>& names) {
  if (!names.empty()) page.Section(absl::StrCat(title, " in ", format));
  for (const absl::string_view name : names) page.Row({{name}});
}

}  // namespace

void WriteText(absl::Span<const Coverage> formats, std::ostream& out,
               const CoverageOptions& options) {
  Page page(out, options.color);
  for (const auto& [format, supported, missing] : formats) {
    if (options.supported) WriteNames(page, "Supported", format, supported);
    if (options.missing) WriteNames(page, "Missing", format, missing);
  }
  page.Section("Supported operators");
  for (const auto& [format, supported, missing] : formats) {
    const size_t count = supported.size();
    page.Row({{format}, {absl::StrCat(count, " of ", count + missing.size())}});
  }
}

void WriteJson(absl::Span<const Coverage> formats, std::ostream& out) {
  JsonWriter json(out);
  json.Object([&] {
    json.Field("formats").Objects(formats, [&](const Coverage& coverage) {
      json.Field("format").Text(coverage.format);
      json.Field("supported").Names(coverage.supported);
      json.Field("missing").Names(coverage.missing);
    });
  });
}

}  // namespace tshape
