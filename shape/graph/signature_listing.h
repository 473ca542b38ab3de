#ifndef SHAPE_GRAPH_SIGNATURE_LISTING_H_
#define SHAPE_GRAPH_SIGNATURE_LISTING_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shape/core/data_type.h"

// The ways in which a model can be called, as its file declares them.
namespace tshape {

// A tensor, or a structure that holds tensors.
struct ListedValue {
  enum class Kind : uint8_t {
    kTensor,
    kSparse,     // Its parts are "indices", "values" and "dense_shape".
    kComposite,  // Such as a ragged tensor.
    kTuple,
    kList,
    kDict,
    kNamedTuple,
    kLiteral,  // None, a number, a string, ...
  };

  Kind kind = Kind::kTensor;
  // Its name in a signature or in the value that it is part of, if it has one.
  std::string key;
  // A tensor's name, the class of a composite or named tuple, or a literal as
  // Python writes it.
  std::string name;
  DataType dtype = DataType::kUnknown;
  // Absent for an unknown rank. A size of -1 is unknown.
  std::optional<std::vector<int64_t>> shape;
  std::vector<ListedValue> parts;
  // Empty, or for each size the file's name for it, if it has one.
  std::vector<std::string> size_names = {};
};

struct ListedSignature {
  std::string key;
  std::string method;
  std::vector<ListedValue> inputs;
  std::vector<ListedValue> outputs;
};

// One trace of a Python function that was saved with the model.
struct ListedFunction {
  // The chain of Python attributes that leads to it from the model, such as
  // "encoder.__call__".
  std::string path;
  // The graph function that holds the trace.
  std::string name;
  // Positional arguments, then keyword arguments; each keyed by its name.
  std::vector<ListedValue> arguments;
  ListedValue result;
};

// A format without tag sets has one of these, with no tags.
struct ListedTagSet {
  std::vector<std::string> tags;
  std::vector<ListedSignature> signatures;
  std::vector<ListedFunction> functions;
};

struct SignatureListing {
  // As Graph::format.
  std::string format;
  std::vector<ListedTagSet> tag_sets;
};

}  // namespace tshape

#endif  // SHAPE_GRAPH_SIGNATURE_LISTING_H_
