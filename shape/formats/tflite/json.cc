#include "shape/formats/tflite/json.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "flatbuffers/idl.h"
#include "shape/core/byte_order_mark.h"
#include "shape/core/limits.h"
#include "shape/schema/tflite_bfbs_generated.h"

namespace tshape::tflite {
namespace {

absl::string_view SkipSpaceAndComments(absl::string_view text) {
  while (true) {
    text = absl::StripLeadingAsciiWhitespace(text);
    absl::string_view end;
    if (absl::ConsumePrefix(&text, "//")) {
      end = "\n";
    } else if (absl::ConsumePrefix(&text, "/*")) {
      end = "*/";
    } else {
      return text;
    }
    text.remove_prefix(std::min(text.find(end), text.size()));
    absl::ConsumePrefix(&text, end);
  }
}

// The parser writes "LINE: COLUMN: error: WHAT", after any warnings.
std::string DescribeError(absl::string_view log) {
  const std::vector<absl::string_view> parts =
      absl::StrSplit(log, absl::MaxSplits(": ", 3));
  if (parts.size() < 4) return std::string(log);
  return absl::StrCat("line ", parts[0], ", column ", parts[1], ": ", parts[3]);
}

absl::StatusOr<std::string> Compile(absl::string_view text,
                                    bool skip_newer_fields) {
  if (text.size() > limits::kTfLiteJsonBytes) {
    return absl::ResourceExhaustedError(
        absl::StrCat("a TFLite model in JSON may have at most ",
                     limits::kTfLiteJsonBytes, " bytes; use the .tflite file"));
  }
  flatbuffers::IDLOptions options;
  options.skip_unexpected_fields_in_json = skip_newer_fields;
  options.allow_non_utf8 = true;
  options.no_warnings = true;
  flatbuffers::Parser parser(options);
  if (!parser.Deserialize(fb::ModelBinarySchema::data(),
                          fb::ModelBinarySchema::size())) {
    return absl::InternalError("the embedded TFLite schema is unreadable");
  }
  if (!parser.ParseJson(std::string(text).c_str())) {
    return absl::InvalidArgumentError(
        absl::StrCat("TFLite JSON, ", DescribeError(parser.error_)));
  }
  return std::string(
      reinterpret_cast<const char*>(parser.builder_.GetBufferPointer()),
      parser.builder_.GetSize());
}

}  // namespace

bool IsJsonModel(absl::string_view text) {
  text = WithoutByteOrderMark(text);
  text = SkipSpaceAndComments(text);
  return absl::StartsWith(text, "{") &&
         (absl::StrContains(text, "subgraphs") ||
          absl::StrContains(text, "operator_codes"));
}

absl::StatusOr<std::string> CompileJson(absl::string_view text) {
  return Compile(text, /*skip_newer_fields=*/true);
}

absl::Status CheckNothingIsLost(absl::string_view text) {
  const absl::Status status =
      Compile(text, /*skip_newer_fields=*/false).status();
  if (status.ok()) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat(status.message(),
                   "; writing the model would lose that field, so make a "
                   ".tflite file of it with flatc first"));
}

}  // namespace tshape::tflite
