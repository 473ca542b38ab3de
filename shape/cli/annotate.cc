#include "shape/cli/annotate.h"

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "shape/annotate.h"
#include "shape/cli/command.h"
#include "shape/core/status_macros.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/report/inference_json.h"
#include "shape/report/inference_text.h"
#include "shape/report/json_writer.h"
#include "shape/report/page.h"
#include "shape/tshape.h"

namespace tshape::cli {

absl::StatusOr<ExitCode> AnnotateCommand::Run(const Registry& registry,
                                              const Output& output) const {
  TSHAPE_ASSIGN_OR_RETURN(const Model loaded,
                          Model::Load(model, read, registry));
  TSHAPE_ASSIGN_OR_RETURN(Inference inference, loaded.Infer(inputs, registry));
  if (strict) inference.TurnWarningsIntoErrors();
  const bool writes = !inference.has_errors();
  std::vector<std::string> notes;
  if (writes) {
    TSHAPE_ASSIGN_OR_RETURN(
        notes, Annotate(inference, inputs, out, {model, read}, registry));
  }
  if (output.json) {
    WriteJsonAround(inference, output.stream, [&](JsonWriter& json, auto&) {
      json.Field("written").OptionalName(writes ? out : "");
      json.Field("notes").Array(notes, [&](auto& note) { json.Text(note); });
    });
  } else {
    WriteText(inference, output.stream, {.color = output.color});
    Page page(output.stream, output.color);
    page.Line(writes ? absl::StrCat("Wrote ", out, ".") : "Wrote nothing.");
    for (const std::string& note : notes) page.Row({{"note:"}, {note}});
  }
  return writes ? ExitCode::kDone : ExitCode::kRefuted;
}

}  // namespace tshape::cli
