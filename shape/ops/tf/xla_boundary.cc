// What crosses XLA's edge: bounded sizes, host code and compiled modules.

#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/attribute.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/costing.h"
#include "shape/ops/tf/operands.h"
#include "shape/rules/declared.h"
#include "shape/rules/hlo_axes.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/transform.h"

namespace tshape::tf_ops {
namespace {

// A formula does not say whether XLA holds that size as a dynamic one. This
// resource has a part if any node of the model asks for dynamic sizes.
Value DynamicSizes(Context& c) { return c.Handle("XLA's dynamic sizes"); }

void NoteDynamicSize(Context& c) { c.Store(DynamicSizes(c), 0, Value()); }

void SetBound(Context& c) {
  const Dim value = c.Scalar(0);
  const Dim bound = c.Scalar(1);
  NoteDynamicSize(c);
  // A constraint on the data alone is not shown, so the formula has the bound.
  if (DependsOnData(value) &&
      c.Simplify(Le(value, bound)).indicator().is_formula()) {
    c.MarkIncomplete();
    return c.Set(0, c.Make(DataType::kInt32, {}, {Min(value, bound)}));
  }
  c.Require(Le(value, bound), "$0 is past its bound of $1", value, bound);
  c.Set(0, c.Make(DataType::kInt32, {}, {value}));
}

// Replaces the size at the axis that input 1 names.
template <typename Resize>
void ResizeAxis(Context& c, Resize resize) {
  const Shape input = c.In(0);
  const Dims axis = {c.Scalar(1)};
  const Dim size = resize(rules::SizesAt(c, input, axis)[0]);
  const Shape others = rules::SizesNotAt(c, input, axis);
  c.Set(0, rules::PlaceSizes(c, {size}, axis, others));
}

void SetDynamicDimensionSize(Context& c) {
  NoteDynamicSize(c);
  ResizeAxis(c, [&](Dim bound) { return Min(c.Scalar(2), bound); });
}

// A dynamic size becomes its bound, and a static one stays.
void RemoveDynamicDimensionSize(Context& c) {
  const bool any_is_set = c.Load(DynamicSizes(c)).is_live();
  ResizeAxis(c, [&](Dim size) {
    return any_is_set || DependsOnData(size) ? size + c.Fresh() : size;
  });
}

// What a device sends to its host, or back, under a key.
Value Channel(Context& c, absl::string_view direction,
              absl::string_view attribute) {
  absl::string_view key = c.String(attribute, "");
  if (key.empty()) key = c.String("key");
  return c.Handle(absl::StrCat("XLA's channel ", direction, " ", key));
}

void Send(Context& c, const Value& channel, int count) {
  for (int index = 0; index < count; ++index)
    c.Store(channel, index, c.Make(DataType::kUnknown, c.input(index).shape()));
}

void Receive(Context& c, const Value& channel) {
  for (int port = 0; port < c.output_count(); ++port)
    c.Set(port, c.Load(channel, port));
}

template <int other_inputs>
void SendFromHost(Context& c) {
  Send(c, Channel(c, "from host", "key"), c.input_count() - other_inputs);
}

// The function receives the inputs, and sends the outputs.
void HostCompute(Context& c) {
  Send(c, Channel(c, "to host", "send_key"), c.input_count());
  if (const std::optional<FunctionId> graph =
          FindFunction(c, "shape_inference_graph")) {
    c.Call(*graph, {});
    return Receive(c, Channel(c, "from host", "recv_key"));
  }
  const std::vector<Shape> shapes = c.ShapeList("shapes");
  if (shapes.empty()) return c.GiveUp();
  rules::SetInstances(c, shapes);
}

// The module may relate its results to its inputs, and require more of them.
void CallModule(Context& c) {
  int port = 0;
  for (const Shape& shape : c.ShapeList("Sout")) c.Set(port++, shape);
  rules::Opaque(c);
}

constexpr OpRow kOps[] = {
    {"XlaSetBound", SetBound},
    {"XlaSetDynamicDimensionSize", SetDynamicDimensionSize},
    {"XlaRemoveDynamicDimensionSize", RemoveDynamicDimensionSize},

    {"XlaHostCompute", HostCompute, &kRunsUnseenCode},
    {"_XlaRecvAtHost _XlaRecvAtHostV2",
     [](Context& c) { Receive(c, Channel(c, "to host", "key")); }},
    {"_XlaSendFromHost", SendFromHost<1>},
    {"_XlaSendFromHostV2", SendFromHost<2>},
    {"XlaSend XlaSendToHost", "->"},
    {"XlaRecv XlaRecvFromHost", "-> $shape"},
    {"XlaCustomCall", "-> $shape", &kRunsUnseenCode},
    {"XlaCustomCallV2",
     [](Context& c) { rules::SetInstances(c, c.ShapeList("result_shapes")); },
     &kRunsUnseenCode},

    {"XlaCallModule", CallModule, &kRunsUnseenCode},
    {"_XlaCompile", rules::Opaque},
    {"_XlaHostComputeMlir _XlaRun", rules::Opaque, &kRunsUnseenCode},
    {"_XlaCompileMlirPlaceholderProgramKey", "-> [3]"},
};

}  // namespace

void XlaBoundaryOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
