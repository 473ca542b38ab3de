#ifndef SHAPE_FORMATS_ONNX_OUTLINE_H_
#define SHAPE_FORMATS_ONNX_OUTLINE_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "shape/core/stable_list.h"
#include "shape/formats/onnx/fields.h"
#include "shape/formats/tensorflow/splicer.h"
#include "shape/graph/edits.h"

// A model's graphs, functions and nodes as the file has them, each with what is
// to change in it. A Graph differs: it has more nodes for control flow, may
// have a function several times, and lacks what is not reached.
namespace tshape::onnx {

using ::tshape::tensorflow::Splicer;
using Place = Splicer::Place;

struct Body;

struct NewNode {
  const Edits::Insertion* insertion;
  absl::string_view name;
  std::vector<absl::string_view> inputs;
  absl::string_view output;
};

struct NewConstant {
  absl::string_view name;
  const Edits::NewTensor* tensor;
};

struct FileNode {
  bool Is(absl::string_view standard_op) const {
    return domain.empty() && op_type == standard_op;
  }

  Place place;
  absl::string_view bytes;
  Body* body;
  absl::string_view domain = {};
  absl::string_view op_type = {};
  std::vector<Body*> subgraphs = {};
  // The local function that it calls, if any.
  Body* callee = nullptr;

  // As they are to be written.
  std::vector<absl::string_view> inputs = {};
  bool has_new_inputs = false;
  bool is_removed = false;
  // The subgraph whose nodes take its place, if any.
  const Body* inlined = nullptr;
  std::vector<const Edits::Option*> options = {};
  std::vector<NewNode> inserted_before = {};
};

// A GraphProto or a FunctionProto.
struct Body {
  Place place;
  absl::string_view bytes;
  bool is_function = false;
  // The node that holds it, if it is a subgraph.
  FileNode* owner = nullptr;
  // The main graph or the function that it is in, or itself.
  Body* root = nullptr;
  std::vector<FileNode*> nodes = {};
  // Of a function.
  std::vector<const FileNode*> callers = {};

  std::vector<NewConstant> new_constants = {};
};

struct Outline {
  Body& main() { return bodies.front(); }

  StableList<Body> bodies;
  StableList<FileNode> nodes;
  std::vector<Body*> functions;
  // Holds the names that are not in the file.
  StableList<std::string> new_names;
};

// `splicer` has a binary model that the reader has taken.
absl::Status ReadOutline(Splicer& splicer, Outline& outline);

inline std::vector<Place> FindFields(Splicer& splicer, Place place, Tag tag) {
  return splicer.Find(place, {static_cast<int>(NumberOf(tag))});
}

// Those of its outputs, which for a function are no more than names.
std::vector<absl::string_view> OutputNames(const Body& body);

// `tag` is that of the field of a graph that holds `bytes`: an input, output,
// value_info or initializer of either kind.
absl::string_view NameIn(Tag tag, absl::string_view bytes);

}  // namespace tshape::onnx

#endif  // SHAPE_FORMATS_ONNX_OUTLINE_H_
