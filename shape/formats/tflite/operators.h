#ifndef SHAPE_FORMATS_TFLITE_OPERATORS_H_
#define SHAPE_FORMATS_TFLITE_OPERATORS_H_

#include <cstdint>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "shape/formats/tflite/budget.h"
#include "shape/formats/tflite/builtin_options.h"
#include "shape/formats/tflite/custom_operator.h"
#include "shape/formats/tflite/table.h"
#include "shape/graph/graph.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {

// Reads what each operator does, apart from the tensors that it does it to.
class OperatorReader {
 public:
  OperatorReader(Flatbuffer& flatbuffer, Graph& graph, Budget& budget)
      : flatbuffer_(flatbuffer),
        graph_(graph),
        budget_(budget),
        custom_(*graph.pool, budget) {}

  // Whether the operator is control flow, and so needs no rule.
  static bool IsStructural(fb::BuiltinOperator builtin);

  // Fills in Graph::operators, one for each operator code. Comes first.
  absl::Status ReadCodes(const Table& model);

  // Fills in the node's op, kind and attributes.
  absl::Status Read(const Table& source, Node& node);

  // The subgraphs that a node of control flow runs, in the order of its
  // regions. They may not exist.
  absl::InlinedVector<int64_t, 2> Subgraphs(const Node& node) const;

 private:
  struct ControlFlow;
  struct Code {
    fb::BuiltinOperator builtin;
    const ControlFlow* control_flow = nullptr;
    // Made for the first node that needs it.
    BuiltinOptionsReader* options = nullptr;
  };

  absl::Status ReadCustom(const Table& source, Node& node);

  Flatbuffer& flatbuffer_;
  Graph& graph_;
  Budget& budget_;
  CustomOperatorReader custom_;
  std::vector<Code> codes_;
};

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_OPERATORS_H_
