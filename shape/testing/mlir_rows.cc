#include "shape/testing/mlir_rows.h"

#include <initializer_list>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/print.h"
#include "shape/testing/mlir_text.h"
#include "shape/testing/seed.h"
#include "shape/tshape.h"

namespace tshape {

std::string MlirSummary(const MlirRow& row) {
  const std::string text = row.text.find('\0') != std::string::npos
                               ? row.text
                               : AsSeed("mlir", ExpandMlir(row.text));
  const absl::StatusOr<Model> model = Model::Read(text, row.options);
  if (!model.ok()) return absl::StrCat("refused: ", model.status().message());
  const absl::StatusOr<Inference> result = model->Infer({.shapes = row.shapes});
  if (!result.ok()) return absl::StrCat("refused: ", result.status().message());
  std::string summary;
  for (const PortInfo& output : result->outputs)
    absl::StrAppend(&summary, summary.empty() ? "" : " ",
                    ToString(output.shape));
  for (const Constraint& constraint : result->findings.constraints)
    absl::StrAppend(&summary, " if ", ToString(constraint.condition));
  for (const Diagnostic& diagnostic : result->findings.diagnostics) {
    absl::StrAppend(
        &summary,
        diagnostic.severity == Severity::kError ? " error " : " warning ",
        diagnostic.node, ": ", diagnostic.message);
  }
  return summary;
}

void ExpectMlir(std::initializer_list<MlirRow> rows) {
  for (const MlirRow& row : rows) {
    std::string summary = MlirSummary(row);
    if (row.expected.ends_with("..."))
      summary = summary.substr(0, row.expected.size() - 3) + "...";
    EXPECT_EQ(summary, row.expected) << MlirSummary(row) << "\n" << row.text;
  }
}

std::string MlirMain(absl::string_view body, absl::string_view type) {
  return absl::StrCat("func.func @main(%x: ", type, ") -> $U {\n", body,
                      "\nreturn %y : $U }");
}

}  // namespace tshape
