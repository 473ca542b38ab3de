#ifndef SHAPE_FORMATS_TENSORFLOW_BUDGET_H_
#define SHAPE_FORMATS_TENSORFLOW_BUDGET_H_

#include <cstdint>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "shape/core/limits.h"

namespace tshape::tensorflow {

// Keeps what a file expands to in proportion to the file: a few bytes can ask
// for a million outputs, or for ever more copies of a function.
class Budget {
 public:
  explicit Budget(int64_t file_bytes)
      : items_(file_bytes + limits::kExpansion) {}

  absl::Status Spend(int64_t items) {
    return Take(items, items_, limits::kExpansion,
                "nodes and tensors beyond one for each byte");
  }
  absl::Status SpendNodes(int64_t nodes) {
    const absl::Status status = Take(nodes, nodes_, limits::kNodes, "nodes");
    return status.ok() ? Spend(nodes) : status;
  }
  // A report repeats their node's names for each, so a long one counts as more.
  absl::Status SpendTensors(int64_t tensors, int64_t name_bytes) {
    constexpr int kBytesInItem = 256;
    const absl::Status status =
        Take(tensors, tensors_, limits::kTensors, "tensors");
    return status.ok() ? Spend(tensors * (1 + name_bytes / kBytesInItem))
                       : status;
  }

 private:
  static absl::Status Take(int64_t count, int64_t& left, int64_t limit,
                           const char* what) {
    if (count > left) return Past(limit, what);
    left -= count;
    return absl::OkStatus();
  }

  [[gnu::cold, gnu::noinline]] static absl::Status Past(int64_t limit,
                                                        const char* what) {
    return absl::InvalidArgumentError(
        absl::StrCat("the model is past the limit of ", limit, " ", what));
  }

  int64_t items_;
  int64_t nodes_ = limits::kNodes;
  int64_t tensors_ = limits::kTensors;
};

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_BUDGET_H_
