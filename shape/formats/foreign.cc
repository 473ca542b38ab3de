#include "shape/formats/foreign.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/byte_order_mark.h"
#include "shape/core/wire.h"
#include "shape/formats/choose.h"
#include "shape/formats/format.h"

namespace tshape {
namespace {

using std::string_view_literals::operator""sv;

// How much of either end of a file is looked at.
constexpr size_t kNear = 1 << 16;

// A file is of a kind if it has every mark that the kind gives.
struct Marks {
  // Bytes at `offset`.
  absl::string_view magic;
  size_t offset = 0;
  // The first text after a BOM, spaces and `//` comments, in either case.
  absl::string_view opening;
  // Near either end of the file, where archives list their members.
  absl::string_view mention;
  absl::string_view ending;
  absl::string_view in_path;
  bool (*test)(absl::string_view bytes) = nullptr;
};

// Whether such a file is meant as a model.
enum class Intent : uint8_t { kIfSoNamed, kModel, kCompanion };
using enum Intent;

struct Kind {
  Marks marks;
  absl::string_view what;
  absl::string_view advice;
  Intent intent = kIfSoNamed;
};

absl::string_view Opening(absl::string_view text) {
  text = WithoutByteOrderMark(text);
  text = absl::StripLeadingAsciiWhitespace(text);
  while (absl::StartsWith(text, "//")) {
    text.remove_prefix(std::min(text.find('\n'), text.size()));
    text = absl::StripLeadingAsciiWhitespace(text);
  }
  return text;
}

bool IsBlank(absl::string_view bytes) { return Opening(bytes).empty(); }

// A ModelProto starts with its IR version and then one of its other fields; a
// SavedModel starts alike, but with version 1.
bool IsOnnx(absl::string_view bytes) {
  return bytes.size() > 3 && bytes[0] == '\x08' && bytes[1] >= 2 &&
         bytes[1] < 32 &&
         absl::StrContains("\x12\x1a\x22\x28\x32\x3a\x42", bytes[2]);
}

bool IsUtf16(absl::string_view bytes) {
  if (absl::StartsWith(bytes, "\xFF\xFE") ||
      absl::StartsWith(bytes, "\xFE\xFF")) {
    return true;
  }
  constexpr size_t kSample = 16;
  if (bytes.size() < kSample) return false;
  const size_t text_parity = bytes[0] == '\0';
  for (size_t i = 0; i < kSample; ++i) {
    const bool is_text =
        absl::ascii_isprint(bytes[i]) || absl::ascii_isspace(bytes[i]);
    if (i % 2 == text_parity ? !is_text : bytes[i] != '\0') return false;
  }
  return true;
}

// With the offset of its root table, which is near.
bool StartsAsFlatbuffer(absl::string_view bytes) {
  return bytes.size() > 4 && bytes.substr(1, 3) == "\0\0\0"sv;
}

// MediaPipe puts a few bytes of padding before the archive.
bool IsZip(absl::string_view bytes) {
  return absl::StrContains(bytes.substr(0, 8), "PK\3\4");
}

constexpr absl::string_view kExportKeras =
    "only Keras can read its layers: in Python, call "
    "tshape.sizes(keras.models.load_model(path)) or tshape.infer likewise, or "
    "give the folder that the model's export(folder) writes";
constexpr absl::string_view kFindGraph =
    "it holds no graph: give the SavedModel folder, or the checkpoint's .meta "
    "file";
constexpr absl::string_view kConvertTorch =
    "export the model with torch.onnx.export, and give that file";
constexpr absl::string_view kSaveOnnx =
    "load it with onnx.load, and save it as a .onnx file";
constexpr absl::string_view kWeightsOnly =
    "it holds weights but no graph: export the model as a SavedModel, as "
    "TFLite or as ONNX";
constexpr absl::string_view kUnpack = "unpack it, and give the model inside";
constexpr absl::string_view kDownloadAgain =
    "the download failed: fetch the raw file instead";
constexpr absl::string_view kCopyAgain =
    "copy or download it again, in binary mode";

// The first that matches wins.
constexpr Kind kKinds[] = {
    {{.test = IsBlank}, "empty", "check the step that wrote or downloaded it"},
    {{.opening = "version https://git-lfs"},
     "a Git LFS pointer",
     "run `git lfs pull` to fetch the model itself"},
    {{.magic = "\0\5\x16\7"sv},
     "macOS's record of another file's attributes",
     "give the file without `._` in its name",
     kCompanion},
    {{.magic = "\x89HDF\r\n\x1a\n", .mention = "model_config"},
     "a Keras HDF5 (.h5) file",
     kExportKeras,
     kModel},
    {{.magic = "\x89HDF\r\n\x1a\n"}, "a Keras HDF5 (.h5) file", kExportKeras},
    {{.mention = "model.weights.", .test = IsZip},
     "a Keras (.keras) archive",
     kExportKeras,
     kModel},
    {{.mention = "data.pkl", .test = IsZip}, "a PyTorch file", kConvertTorch},
    {{.mention = ".tflite", .test = IsZip},
     "a zip of TFLite models, such as a MediaPipe .task bundle",
     "unzip it, and give one of the .tflite files inside",
     kModel},
    {{.mention = ".npy", .test = IsZip}, "a NumPy archive", kWeightsOnly},
    {{.test = IsZip}, "a zip archive", kUnpack},
    {{.magic = "\x1f\x8b"}, "a gzip archive", kUnpack},
    {{.magic = "\xfd"
               "7zXZ"},
     "an xz archive",
     kUnpack},
    {{.magic = "BZh"}, "a bzip2 archive", kUnpack},
    {{.magic = "\x28\xb5\x2f\xfd"}, "a Zstandard archive", kUnpack},
    {{.magic = "ustar", .offset = 257}, "a tar archive", kUnpack},
    {{.magic = "\x80\x02\x8a\x0a\x6c\xfc\x9c\x46"},
     "a PyTorch file",
     kConvertTorch},
    {{.magic = "\x80", .ending = "."},
     "a Python pickle",
     "export the model as a SavedModel, as TFLite or as ONNX"},
    {{.magic = "\0\0\0\0{\""sv, .offset = 4},
     "a safetensors file",
     kWeightsOnly},
    {{.magic = "GGUF"}, "a GGUF file", kWeightsOnly},
    {{.magic = "\x93NUMPY"}, "a NumPy array", kWeightsOnly},
    {{.magic = "LITERTLM"},
     "a LiteRT-LM bundle",
     "extract one of the .tflite models inside",
     kModel},
    {{.magic = "ORTM", .offset = 4},
     "in ONNX Runtime's own format (.ort)",
     "give the ONNX model that it was made from",
     kModel},
    {{.test = IsOnnx}, "a truncated or corrupt ONNX model", kCopyAgain, kModel},
    {{.opening = "HloModule "},
     "XLA's HLO text",
     "give the StableHLO that it was compiled from, such as JAX's "
     "lowered.as_text() or exported.serialize()",
     kModel},
    {{.mention = "ML\xefR", .test = StartsAsFlatbuffer},
     "a truncated or corrupt export of JAX",
     kCopyAgain,
     kModel},
    {{.opening = "<", .mention = "ir_version:"},
     "in ONNX's own text syntax",
     kSaveOnnx},
    {{.opening = "{", .mention = "\"irVersion\""}, "ONNX as JSON", kSaveOnnx},
    {{.opening = "{", .mention = "\"ir_version\""}, "ONNX as JSON", kSaveOnnx},
    {{.magic = "\x83\xaf\x70\xd1\x0d\x88\x4a\x3f"},
     "a chunked SavedModel (saved_model.cpb)",
     "save it again without experimental_image_format",
     kModel},
    {{.ending = "\x57\xfb\x80\x8b\x24\x75\x47\xdb"},
     "a TensorFlow checkpoint's index",
     kFindGraph},
    {{.opening = "model_checkpoint_path"},
     "a list of TensorFlow checkpoints",
     kFindGraph},
    {{.in_path = ".data-0"}, "a TensorFlow checkpoint's data", kFindGraph},
    {{.in_path = "keras_metadata.pb"},
     "a SavedModel's Keras metadata",
     kFindGraph},
    {{.in_path = "fingerprint.pb"}, "a SavedModel's fingerprint", kFindGraph},
    {{.opening = "{", .mention = "\"weightsManifest\""},
     "a TensorFlow.js model",
     "give the SavedModel or Keras export that it was converted from",
     kModel},
    {{.opening = "{", .mention = "\"modelTopology\""},
     "a TensorFlow.js model",
     "give the SavedModel or Keras export that it was converted from",
     kModel},
    {{.opening = "{", .mention = "\"class_name\""},
     "a Keras configuration",
     "build the model, and call tshape.sizes(model) in Python, or give the "
     "folder that model.export(folder) writes"},
    {{.opening = "<!doctype html"}, "a web page", kDownloadAgain},
    {{.opening = "<", .mention = "<html"}, "a web page", kDownloadAgain},
    {{.opening = "<", .mention = "<Error>"},
     "a server's error message",
     kDownloadAgain},
    {{.test = IsUtf16},
     "UTF-16 text",
     "save it as UTF-8; PowerShell's `>` writes UTF-16, and ruins binary "
     "files"},
    {{.magic = "\x08\x01\x12"},
     "a truncated or corrupt SavedModel",
     kCopyAgain,
     kModel},
    {{.in_path = ".tflite"},
     "named as a TFLite model, but lacks its \"TFL3\" mark",
     "it may be truncated, encrypted or compressed"},
};

bool Matches(const Marks& marks, absl::string_view bytes,
             absl::string_view path) {
  const absl::string_view head = bytes.substr(0, kNear);
  const absl::string_view tail = bytes.substr(bytes.size() - head.size());
  return absl::StartsWith(absl::ClippedSubstr(head, marks.offset),
                          marks.magic) &&
         absl::StartsWithIgnoreCase(Opening(head), marks.opening) &&
         absl::EndsWith(tail, marks.ending) &&
         absl::StrContains(path.substr(path.rfind('/') + 1), marks.in_path) &&
         (marks.test == nullptr || marks.test(bytes)) &&
         (absl::StrContains(head, marks.mention) ||
          absl::StrContains(tail, marks.mention));
}

const Kind* FindKind(absl::string_view bytes, absl::string_view path) {
  for (const Kind& kind : kKinds) {
    if (Matches(kind.marks, bytes, path)) return &kind;
  }
  return nullptr;
}

bool EndsWithAny(absl::string_view path,
                 absl::Span<const absl::string_view> endings) {
  return std::ranges::any_of(endings, [&](absl::string_view ending) {
    return absl::EndsWithIgnoreCase(path, ending);
  });
}

}  // namespace

bool IsNamedAsModel(absl::string_view path) {
  const auto is_extension = [&](const Format* format) {
    return EndsWithAny(path, format->extensions);
  };
  return (std::ranges::any_of(AllFormats(), is_extension) ||
          EndsWithAny(path, {".keras"})) &&
         !EndsWithAny(path, {"/fingerprint.pb", "/keras_metadata.pb",
                             "/tfhub_module.pb", "/config.pbtxt"});
}

bool IsMeantAsModel(absl::string_view bytes, absl::string_view path) {
  const Kind* kind = FindKind(bytes, path);
  if (kind != nullptr && kind->intent != kIfSoNamed)
    return kind->intent == kModel;
  if (!IsNamedAsModel(path)) return false;
  if (kind != nullptr) return true;
  // Other messages have such names too: label maps, test data, configurations.
  if (EndsWithAny(path, {".pb"}))
    return !ForEachField(bytes, [](const WireField&) {});
  return !EndsWithAny(path, {".pbtxt", ".meta"}) ||
         absl::StrContains(bytes.substr(0, kNear), '\0');
}

absl::Status ExplainForeignFile(absl::string_view bytes,
                                absl::string_view path) {
  if (const Kind* kind = FindKind(bytes, path)) {
    return absl::InvalidArgumentError(
        absl::StrCat("the file is ", kind->what, "; ", kind->advice));
  }
  std::string kinds;
  for (const Format* format : AllFormats()) {
    absl::StrAppend(&kinds,
                    kinds.empty()                   ? ""
                    : format == AllFormats().back() ? " or "
                                                    : ", ",
                    format->kinds_of_file);
  }
  return absl::InvalidArgumentError(
      absl::StrCat("the file is not a ", kinds, ", or its start is damaged"));
}

}  // namespace tshape
