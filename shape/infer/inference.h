#ifndef SHAPE_INFER_INFERENCE_H_
#define SHAPE_INFER_INFERENCE_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/core/pool.h"
#include "shape/graph/graph.h"
#include "shape/infer/findings.h"
#include "shape/infer/frame.h"
#include "shape/infer/resource_table.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/facts.h"

namespace tshape {

// An input or an output of a model.
struct PortInfo {
  std::string name;
  TensorId tensor;
  DataType dtype;
  Shape shape;
  // The symbols or integers that were given as a small input's value.
  Dims elements;
};

// One tensor, as ForEachTensor() shows it. The strings are valid only until the
// visitor returns.
struct TensorInfo {
  // Unique: "caller/node:port", or "function:tensor".
  absl::string_view id;
  // A second name, which may be empty: the tensor's own name in a format that
  // numbers its tensors, or else its node's name in the source program.
  absl::string_view name;
  // Empty if no node computes it.
  absl::string_view op;
  DataType dtype;
  Shape shape;
  Value::State state;
};

// The result of inferring a graph, which must outlive it. Its shapes are right
// wherever its constraints hold. One thread at a time may use it.
struct Inference {
  bool has_errors() const;
  void TurnWarningsIntoErrors();

  // Visits the entry's tensors in the file's order. The tensors of a function
  // that a node calls follow that node's outputs. In a format that numbers its
  // tensors, each function instead comes once, after the entry, with the shapes
  // that hold in all its calls.
  void ForEachTensor(absl::FunctionRef<void(const TensorInfo&)> visit) const;

  const Graph* graph = nullptr;
  std::vector<PortInfo> inputs;
  std::vector<PortInfo> outputs;
  Findings findings;
  // The constraints as the nodes required them, in order, before solving.
  std::vector<Constraint> required;
  // Sizes that several inputs share only because they are broadcast together.
  // The model may also run where one of those inputs has a 1 instead.
  std::vector<Dim> taken_as_equal;
  // As in Question.
  std::vector<std::string> notes;
  // Whether every error is a warning that TurnWarningsIntoErrors() promoted. If
  // so, the model can run.
  bool errors_were_warnings = false;
  // Whether the shapes that the file declares for computed tensors hold in this
  // inference. They do if they are types, as in MLIR (Recorded::kTypes), and
  // each input's shape matches its declared type.
  bool trusts_written_types = false;

  // Behind pointers, so that a move leaves formulas and values where they are.
  std::unique_ptr<Arena> arena;
  std::unique_ptr<Pool> pool;
  // What the constraints imply.
  std::unique_ptr<Facts> facts;
  std::unique_ptr<ResourceTable> resources;
  const Frame* entry = nullptr;
};

}  // namespace tshape

#endif  // SHAPE_INFER_INFERENCE_H_
