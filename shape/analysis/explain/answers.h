#ifndef SHAPE_ANALYSIS_EXPLAIN_ANSWERS_H_
#define SHAPE_ANALYSIS_EXPLAIN_ANSWERS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "shape/analysis/sizes.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

// The answers of `tshape explain`. The inference must outlive them.
namespace tshape {

// A node or a tensor, as reports call it.
struct Mention {
  // A node's label, or a tensor's id.
  std::string id;
  // The operator of the node, or the name that users know the tensor by.
  std::string name;

  friend bool operator==(const Mention&, const Mention&) = default;
};

// Selects one number of a tensor: a size, an element or the rank.
struct Part {
  enum class Kind : uint8_t {
    kAxis,
    kElement,
    kStored,  // An axis of the variable that the tensor is a handle to.
    kRank,
  };

  Kind kind = Kind::kRank;
  int32_t index = 0;

  friend bool operator==(Part, Part) = default;
};

struct Origin {
  enum class Kind : uint8_t {
    // `where` is a tensor.
    kInput,
    kVariable,
    kConstant,
    // `where` is a node.
    kAttribute,  // The operator sets it, whatever its operands' sizes are.
    kData,
    kNoRule,
    kLoop,
    kBranch,
    kLost,      // The operator's rule cannot tell.
    kUntraced,  // The size is known, but the trace goes no further.
  };

  bool is_tensor() const { return kind <= Kind::kConstant; }

  Kind kind;
  Mention where;
  Part part;

  friend bool operator==(const Origin&, const Origin&) = default;
};

struct Trace {
  struct Step {
    Mention node;
    Dim size;
  };

  Part part;
  Dim size;
  // The first is the one that `steps` start from.
  std::vector<Origin> origins;
  // The nodes at which the size changed, the earliest first.
  std::vector<Step> steps;
};

struct TensorExplanation {
  Mention tensor;
  Value value;
  // One for each axis, or one for an unknown rank.
  std::vector<Trace> traces;
};

// A place where inference knows less of an output than of the inputs.
struct Loss {
  Origin origin;
  Mention tensor;
  Value value;
};

// An input whose elements decide the sizes of its node's outputs.
struct SizeOperand {
  // From best to worst.
  enum class Kind : uint8_t {
    kConstant,
    kOfShapes,  // Constant, given the shapes of the model's inputs.
    kBounded,
    kData,
    kUnknown,
  };

  Kind kind;
  Mention node;
  int32_t position;
};

// An output that a runtime cannot allocate before its node runs.
struct DynamicTensor {
  enum class Cause : uint8_t {
    kOperand,   // The input at `position` is known only at run time.
    kDeclared,  // Input 0 is declared with a dynamic size.
    kUnshaped,
    kOperator,
    kType,
    kRegion,  // A branch or a body is dynamic, or changes a shape.
  };

  Cause cause;
  Mention tensor;
  Mention node;
  int32_t position = 0;
  // For kOperand, the nodes that compute the input, from its producer
  // backwards. The list ends at a node that the runtime does not evaluate while
  // it prepares, or at one that reads a model input or a state.
  std::vector<Mention> chain;
};

// A node that the kernel can run, but that a compiler or a converter refuses.
struct Refusal {
  enum class Kind : uint8_t {
    kRandomSize,
    kBoundedSize,
    kBoundedBroadcast,
    kOpenItemShape,
  };

  Kind kind;
  Mention node;
  std::string message;
  // The inputs' axes that the file must fix for the node to be accepted.
  std::vector<Origin> to_fix;
};

struct ModelExplanation {
  std::vector<Loss> losses;
  std::vector<SizeOperand> operands;
  // Whether the format's runtime plans its memory. If not, `dynamic` is empty
  // and `late_nodes` is 0.
  bool is_planned = false;
  std::vector<DynamicTensor> dynamic;
  // How many of the entry's nodes come after a dynamic tensor. The runtime can
  // prepare those only while the model runs.
  int64_t late_nodes = 0;
  std::vector<Refusal> refusals;
};

// Why a model fails.
struct Diagnosis {
  // A size that takes part in the requirement that a node breaks.
  struct Clash {
    // Which of the node's inputs has it.
    int32_t position;
    Trace trace;
    // If the size depends on the input sizes: its formula, and the values of
    // the symbols in it.
    Dim formula = Dim::Unknown();
    std::vector<Size> at;
  };

  struct Cause {
    // As in Diagnostic.
    std::string node;
    // The calls, branches and loops around it, the outermost first.
    std::vector<Mention> inside;
    std::vector<Clash> clashes;
  };

  std::vector<Cause> causes;
  // Owns the formulas, and has the nearest sizes that work.
  SizesAnswer sizes;
};

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_EXPLAIN_ANSWERS_H_
