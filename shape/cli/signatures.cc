#include "shape/cli/signatures.h"

#include "absl/status/statusor.h"
#include "shape/cli/command.h"
#include "shape/core/status_macros.h"
#include "shape/graph/signature_listing.h"
#include "shape/load.h"
#include "shape/report/signatures.h"

namespace tshape::cli {

absl::StatusOr<ExitCode> SignaturesCommand::Run(const Output& output) const {
  TSHAPE_ASSIGN_OR_RETURN(const SignatureListing listing,
                          LoadSignatures(model));
  if (output.json) {
    WriteJson(listing, output.stream);
  } else {
    WriteText(listing, output.stream, output.color);
  }
  return ExitCode::kDone;
}

}  // namespace tshape::cli
