// Writes a generated model in the format that the path's extension names, and
// prints how many nodes tshape reads from it:
//
//   generate KIND NODES CHANNELS PATH

#include <iostream>
#include <optional>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "bench/models/formats.h"
#include "bench/models/network.h"
#include "bench/models/node_count.h"
#include "shape/graph/graph.h"
#include "shape/load.h"

namespace tshape::bench {
namespace {

int Usage() {
  std::cerr << "usage: generate KIND NODES CHANNELS "
               "PATH.{pb,pbtxt,saved_model,tflite,mlir,onnx}\n"
            << "KIND is one of: " << absl::StrJoin(kStructures, " ") << " "
            << absl::StrJoin(kRules, " ") << "\n";
  return 2;
}

int Write(const ModelFile& file, const char* path) {
  if (!file.WriteTo(path)) {
    std::cerr << "Could not write " << path << "\n";
    return 1;
  }
  const absl::StatusOr<Graph> graph = LoadModel(path);
  if (!graph.ok()) {
    std::cerr << graph.status().message() << "\n";
    return 1;
  }
  std::cout << NodeCount(*graph) << "\n";
  return 0;
}

int Run(const char* kind, const char* size, const char* channels,
        const char* path) {
  int nodes = 0;
  if (!absl::SimpleAtoi(size, &nodes) || nodes < 1) return Usage();
  std::optional<Network> network = MakeNetwork(kind, nodes);
  if (!network || !absl::SimpleAtoi(channels, &network->channels) ||
      network->channels < 1) {
    return Usage();
  }
  for (const Format& format : kFormats) {
    if (absl::EndsWith(path, absl::StrCat(".", format.extension)))
      return Write(format.write(*network), path);
  }
  return Usage();
}

}  // namespace
}  // namespace tshape::bench

int main(int argc, char** argv) {
  if (argc != 5) return tshape::bench::Usage();
  return tshape::bench::Run(argv[1], argv[2], argv[3], argv[4]);
}
