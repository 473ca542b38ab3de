#ifndef SHAPE_FORMATS_TFLITE_SIGNATURES_H_
#define SHAPE_FORMATS_TFLITE_SIGNATURES_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/hash_table.h"
#include "shape/formats/tflite/budget.h"
#include "shape/formats/tflite/table.h"
#include "shape/graph/graph.h"

namespace tshape::tflite {

absl::StatusOr<Table> SubgraphAt(const TableList& subgraphs, int64_t index);

// An input or an output of a signature.
struct TensorKey {
  absl::string_view key;
  uint32_t tensor;
};

// The inputs or the outputs of `signature`, whose subgraph has `tensor_count`.
absl::StatusOr<std::vector<TensorKey>> ReadKeys(const Table& signature,
                                                Slot slot, size_t tensor_count);

class SignatureIndex {
 public:
  static absl::StatusOr<SignatureIndex> Of(const Table& model, Budget budget);

  // The signature named `key`. If `key` is empty: "serving_default", else the
  // first signature of subgraph 0, else an absent table.
  absl::StatusOr<Table> Find(absl::string_view key) const;

 private:
  TableList tables_;
  std::vector<absl::string_view> keys_;
  HashMap<absl::string_view, size_t> by_key_;
  Table of_first_subgraph_;
};

// Fills in the inputs and outputs of `graph`, whose entry has been read.
// `signature` may be absent.
absl::Status NamePorts(const Table& signature, Graph& graph);

// Each name is an output's, a tensor's, or "subgraph:tensor".
absl::Status ReplaceOutputs(absl::Span<const std::string> names, Graph& graph);

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_SIGNATURES_H_
