#ifndef SHAPE_INFER_APPLY_RULE_H_
#define SHAPE_INFER_APPLY_RULE_H_

#include <vector>

#include "absl/types/span.h"
#include "shape/core/pool.h"
#include "shape/graph/graph.h"
#include "shape/infer/findings.h"
#include "shape/infer/registry.h"
#include "shape/infer/value.h"
#include "shape/symbolic/arena.h"

namespace tshape {

void ApplyRule(const Rule& rule, Context& context);

struct RuleOutcome {
  std::vector<Value> outputs;
  Findings findings;
};

// Whether a rule sees the shapes that the file declares for its node's tensors.
// With kHidden it sees only the length of each Tensor::stored, whose sizes are
// all -1.
enum class Declared : bool { kHidden, kSeen };

// Applies `rule` to one node of `function` in isolation. `inputs` has a value
// for each of the node's inputs. The rule sees no assumptions, no stored sizes,
// none of the model's resources and no other function.
RuleOutcome ApplyLoneRule(const Rule& rule, const Operator& op,
                          const Function& function, Node node,
                          absl::Span<const Value> inputs, Declared declared,
                          Arena& arena, Pool& pool);

}  // namespace tshape

#endif  // SHAPE_INFER_APPLY_RULE_H_
