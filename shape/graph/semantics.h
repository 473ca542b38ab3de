#ifndef SHAPE_GRAPH_SEMANTICS_H_
#define SHAPE_GRAPH_SEMANTICS_H_

#include <cstdint>

namespace tshape {

struct ResizeVocabulary;

// How messages and reports identify tensors and nodes.
enum class Naming : uint8_t {
  kByNode,    // "caller/node:port"
  kByNumber,  // "function:tensor"
};

// What it means when a file records the shape of a computed tensor.
enum class Recorded : uint8_t {
  // Optional hints, such as ONNX's `value_info`.
  kHints,
  // The sizes that the runtime allocates first, together with which of them may
  // vary: TFLite's `shape` and `shape_signature`.
  kSizes,
  // Types, as in MLIR. They hold as long as each input matches its own declared
  // type.
  kTypes,
};

// What a format's files mean. The engine and the analyses ask these, and never
// which format a graph has.
struct Semantics {
  Naming naming = Naming::kByNode;
  Recorded recorded = Recorded::kHints;
  // Whether all signatures select their nodes from one graph. Otherwise each
  // has an entry function, which two signatures may share.
  bool signatures_share_nodes = false;
  // Whether the runtime, on loading a file, checks nodes that will not run.
  bool checks_idle_nodes = false;
  // Whether a tensor's id uses the tensor's own name, rather than "node:port".
  bool names_tensors = false;
  // Null unless models of the format can be resized.
  const ResizeVocabulary* resize = nullptr;
};

}  // namespace tshape

#endif  // SHAPE_GRAPH_SEMANTICS_H_
