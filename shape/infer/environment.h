#ifndef SHAPE_INFER_ENVIRONMENT_H_
#define SHAPE_INFER_ENVIRONMENT_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "shape/core/hash_table.h"
#include "shape/core/pool.h"
#include "shape/graph/attribute.h"
#include "shape/infer/ledger.h"
#include "shape/infer/resource_table.h"
#include "shape/infer/value.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/facts.h"

namespace tshape {

// The state of one pass over a model, which rules reach through their Context.
class Environment : public Site {
 public:
  Environment(Arena& arena, Pool& pool, Facts& facts, ResourceTable& resources)
      : arena(arena),
        pool(pool),
        facts(facts),
        resources(resources),
        ledger(facts, *this) {}

  virtual std::vector<Value> Call(FunctionId function,
                                  absl::Span<const Value> arguments) = 0;
  // Records that the model fails unless its input number `input` has this rank.
  // The next pass then gives it that rank.
  virtual void LearnRank(int input, int rank) = 0;
  // Whether limits::kNodeVisits is used up.
  virtual bool IsExhausted() const = 0;

  Arena& arena;
  Pool& pool;
  Facts& facts;
  ResourceTable& resources;
  Ledger ledger;
  // A cache for Context::ExtremesOf(), since many nodes may share one large
  // constant.
  HashMap<const Constant*, std::optional<Extremes>> extremes;
  // Whether the runtime would not execute the present node.
  bool is_idle = false;
  // As in Inference.
  bool trusts_written_types = false;
};

}  // namespace tshape

#endif  // SHAPE_INFER_ENVIRONMENT_H_
