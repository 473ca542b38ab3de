#include "shape/infer/node_reader.h"

#include "absl/types/span.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"

namespace tshape {

Dim NodeReader::Read(CostTraits::Count count, const Frame& frame, Node node) {
  const Shape result = node.outputs.empty() || node.outputs[0] == kOmittedTensor
                           ? Shape::Unranked()
                           : frame.values[node.outputs[0]].shape();
  inputs_.clear();
  values_.clear();
  for (const TensorId input : node.inputs) {
    const bool is_omitted = input == kOmittedTensor;
    inputs_.push_back(is_omitted ? input
                                 : static_cast<TensorId>(values_.size()));
    if (!is_omitted) values_.push_back(frame.values[input]);
  }
  function_.tensors.resize(values_.size());
  node.inputs = inputs_;
  node.outputs = {};
  Context context(vacuum_, graph_.operators[node.op], function_, node,
                  absl::MakeSpan(values_), {});
  const Dim counted = count(context, result);
  return context.ok() ? counted : Dim::Unknown();
}

}  // namespace tshape
