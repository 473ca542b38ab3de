#ifndef SHAPE_INFER_RESOURCE_TABLE_H_
#define SHAPE_INFER_RESOURCE_TABLE_H_

#include <cstdint>
#include <limits>
#include <string>

#include "absl/strings/string_view.h"
#include "shape/core/hash_table.h"
#include "shape/core/pool.h"
#include "shape/infer/resource.h"
#include "shape/infer/value.h"
#include "shape/symbolic/facts.h"

namespace tshape {

// The resources of a model. It outlives a pass, so that a read can see what a
// later node stores.
class ResourceTable {
 public:
  static constexpr int32_t kNoLoop = std::numeric_limits<int32_t>::max();

  explicit ResourceTable(Pool& pool) : pool_(pool) {}

  Resource& Find(absl::string_view key);

  // Absent if nothing was stored.
  Value Load(Resource& resource, int part);
  void Store(Resource& resource, int part, const Value& value, Facts& facts);

  // Whether the pass that just ended must be repeated. Starts the next one.
  bool FinishPass();
  // Makes every later read unknown, so that no further pass is needed.
  void GiveUp() { gave_up_ = true; }

  // Grows with each Find(), Load() and Store().
  int64_t activity() const { return activity_; }

  // A symbol with this index or a higher one was made inside a loop, and holds
  // for one trip only. Store() turns sizes that use one into unknowns.
  int32_t first_loop_symbol = kNoLoop;

 private:
  Pool& pool_;
  StableHashMap<std::string, Resource> resources_;
  int64_t activity_ = 0;
  bool gave_up_ = false;
};

}  // namespace tshape

#endif  // SHAPE_INFER_RESOURCE_TABLE_H_
