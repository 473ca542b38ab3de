#ifndef SHAPE_INFER_FINDINGS_H_
#define SHAPE_INFER_FINDINGS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "shape/symbolic/condition.h"

namespace tshape {

// Holds in every run that succeeds.
struct Constraint {
  Condition condition;
  // The node that needs it, after the nodes that call it: "caller/node".
  std::string node;
};

enum class Severity : uint8_t { kWarning, kError };

struct Diagnostic {
  Severity severity;
  // Both are empty where it is about the whole model.
  std::string node;
  std::string op;
  std::string message;
};

struct Findings {
  std::vector<Constraint> constraints;
  std::vector<Diagnostic> diagnostics;
  // Whether the constraints are all that the model needs of its shapes.
  bool complete = true;
};

}  // namespace tshape

#endif  // SHAPE_INFER_FINDINGS_H_
