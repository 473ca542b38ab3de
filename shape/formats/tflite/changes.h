#ifndef SHAPE_FORMATS_TFLITE_CHANGES_H_
#define SHAPE_FORMATS_TFLITE_CHANGES_H_

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "flatbuffers/reflection.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {

// A tensor that differs from an old one only in what is given here.
struct TensorChange {
  // kOmittedTensor for a new int32 constant.
  TensorId origin = 0;
  std::vector<int64_t> shape;
  std::vector<int64_t> shape_signature;
  bool has_rank = false;
  std::optional<std::string> name;
  // Makes it a dense constant.
  std::optional<std::string> data;
};

struct OperatorChange {
  // Empty if they stay.
  std::vector<int64_t> inputs;
  // By field of its options table. The schema orders them by address.
  std::map<const reflection::Field*, std::vector<int64_t>> options;
};

struct NewOperator {
  fb::BuiltinOperator builtin;
  std::vector<int64_t> inputs;
  int64_t output;
};

struct SubgraphChanges {
  // By index. Those past the old tensors follow them without a gap.
  std::map<TensorId, TensorChange> tensors;
  std::map<NodeId, OperatorChange> operators;
  // By the old operator that they come before.
  std::multimap<NodeId, NewOperator> insertions;
  std::set<NodeId> removals;
};

// By subgraph index.
using Changes = std::map<int32_t, SubgraphChanges>;

// Puts `edits` in the terms of `model`, which `graph` was read from, leaving
// out those that restate what is there. Fails if one cannot be made.
absl::StatusOr<Changes> PlanChanges(const fb::Model& model, const Graph& graph,
                                    const Edits& edits);

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_CHANGES_H_
