#include "shape/cli/convert.h"

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "shape/cli/command.h"
#include "shape/core/data_type.h"
#include "shape/core/status_macros.h"
#include "shape/notation/convert.h"
#include "shape/notation/shape_text.h"

namespace tshape::cli {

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

}  // namespace tshape::cli
