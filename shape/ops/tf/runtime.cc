// Services of the runtime: batching, remote calls, Python and sessions.

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/attribute.h"
#include "shape/graph/cost_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/costing.h"
#include "shape/ops/tf/operands.h"
#include "shape/rules/declared.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

std::vector<Value> Inputs(Context& c, int begin, int end) {
  std::vector<Value> inputs;
  for (int index = begin; index < end; ++index)
    inputs.push_back(c.input(index));
  return inputs;
}

// Has no results, and gives up, if the model lacks the function.
std::vector<Value> CallFunction(Context& c, absl::Span<const Value> arguments) {
  if (const std::optional<FunctionId> function = FindFunction(c, "f"))
    return c.Call(*function, arguments);
  rules::Opaque(c);
  return {};
}

// The inputs left out say where the function runs.
template <int skipped_first, int skipped_last>
void CallElsewhere(Context& c) {
  int port = 0;
  for (const Value& result : CallFunction(
           c, Inputs(c, skipped_first, c.input_count() - skipped_last)))
    c.Set(port++, result);
}

Shape WithFirstSize(Context& c, const Shape& shape, Dim size) {
  return c.WithRankAtLeast(shape, 1).Set(0, size);
}

// The function runs on this request joined to others, and its results are
// split again.
void BatchFunction(Context& c) {
  std::vector<Value> arguments = Inputs(c, 0, c.input_count());
  const size_t batched = c.List<DataType>("Tin").size();
  const Dim joined = c.Fresh();
  Dim own = Dim::Unknown();
  for (Value& argument : absl::MakeSpan(arguments).subspan(0, batched)) {
    own = c.Merge(own, argument.shape()[0], "the first sizes");
    argument =
        c.Make(argument.dtype, WithFirstSize(c, argument.shape(), joined));
  }
  int port = 0;
  for (const Value& result : CallFunction(c, arguments))
    c.Set(port++, WithFirstSize(c, result.shape(), own));
}

void Batch(Context& c) {
  const Dim joined = c.Fresh();
  const int count = c.input_count();
  for (int index = 0; index < count; ++index)
    c.Set(index, WithFirstSize(c, c.input(index).shape(), joined));
  c.Set(count, {c.Fresh(), 3});
  c.Set(count + 1, Shape());
}

// The gradient of a resource is that of its content, which is not followed.
void SymbolicGradient(Context& c) {
  for (int port = 0; port < c.output_count(); ++port) {
    const Value& input = c.input(port);
    if (input.dtype != DataType::kResource) c.Set(port, input.shape());
  }
  rules::Opaque(c);
}

// The kernel makes a tensor with 0 for each size left open.
void FakeParam(Context& c) {
  Shape shape;
  for (const Dim size : c.ShapeAttribute("shape"))
    shape.Append(size.is_unknown() ? 0 : size);
  c.Set(0, shape);
}

constexpr CostTraits kCallsOnce = {
    .calls = [](Context&, const Shape&) { return Dim(1); }};

constexpr OpRow kOps[] = {
    {"RemoteCall", CallElsewhere<1, 0>, &kCallsOnce},
    {"TPUPartitionedCall", CallElsewhere<0, 1>, &kCallsOnce},
    {"BatchFunction", BatchFunction, &kCallsOnce},
    {"Batch", Batch},
    {"Unbatch", "[_,...] -> [?,...]"},
    {"UnbatchGrad", "_, _, [_,...] -> [?,...]"},
    {"SymbolicGradient", SymbolicGradient, &kRunsUnseenCode},
    {"FakeParam", FakeParam, Checks::kAll},
    {"EagerPyFunc For MlirPassthroughOp PyFunc PyFuncStateless "
     "RpcServerRegister "
     "TfLiteSubgraphExecute",
     rules::Opaque, &kRunsUnseenCode},
    {"CompositeTensorVariantFromComponents DeviceIndex GetSessionHandle "
     "GetSessionHandleV2 RpcCall RpcCheckStatus RpcServer",
     "-> []*"},
    {"CompositeTensorVariantToComponents GetSessionTensor RpcGetValue",
     "-> _*"},
    {"RpcClient", "-> [], _"},
    {"DeleteRpcFutureResource DeleteSessionTensor RpcServerStart", "->"},
};

}  // namespace

void RuntimeOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
