#ifndef SHAPE_ANALYSIS_EXPLAIN_ANSWERS_H_
#define SHAPE_ANALYSIS_EXPLAIN_ANSWERS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "shape/analysis/sizes.h"
#include "shape/infer/value.h"
#include "shape/symbolic/dim.h"

// Why sizes are what they are. The inference must outlive these.
namespace tshape {

// A node or a tensor, as reports call it.
struct Mention {
  // A node's label, or a tensor's id.
  std::string id;
  // The operator of the node, or the name that users know the tensor by.
  std::string name;

  friend bool operator==(const Mention&, const Mention&) = default;
};

// One number of a tensor.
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
    kUntraced,  // It is known, but the trace goes no further.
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
    kOperand,   // The input at `position` comes too late.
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
  // From the operand's producer back to a node that the runtime does not
  // evaluate ahead, or to one that reads an input or a state.
  std::vector<Mention> chain;
};

// A node that its kernel runs, but that a compiler or a converter refuses.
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
  // Whether the format's runtime plans its memory. If not, the rest is empty.
  bool is_planned = false;
  std::vector<DynamicTensor> dynamic;
  // The entry's nodes that are prepared only once an earlier one has run.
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
    // In terms of the input sizes, if it depends on them, and their values.
    Dim formula = Dim::Unknown();
    std::vector<Size> at;
  };

  struct Cause {
    // As its diagnostic calls it.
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
