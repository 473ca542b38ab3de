#ifndef BENCH_MODELS_FORMATS_H_
#define BENCH_MODELS_FORMATS_H_

#include "absl/strings/string_view.h"
#include "bench/models/model_file.h"
#include "bench/models/network.h"

// A network in each format. The binary ones hold the entry's kernels whole, and
// the texts give one value for all their elements. ONNX's large ones are
// external data.
namespace tshape::bench {

ModelFile ToGraphDef(const Network& network);
ModelFile ToGraphDefText(const Network& network);
ModelFile ToSavedModel(const Network& network);
ModelFile ToTfLite(const Network& network);
ModelFile ToStableHlo(const Network& network);
ModelFile ToOnnx(const Network& network);

struct Format {
  absl::string_view extension;
  ModelFile (*write)(const Network&);
};

inline constexpr Format kFormats[] = {{"pb", ToGraphDef},
                                      {"pbtxt", ToGraphDefText},
                                      {"saved_model", ToSavedModel},
                                      {"tflite", ToTfLite},
                                      {"mlir", ToStableHlo},
                                      {"onnx", ToOnnx}};

}  // namespace tshape::bench

#endif  // BENCH_MODELS_FORMATS_H_
