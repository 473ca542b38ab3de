#include "shape/formats/mlir/dialects.h"

#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/formats/mlir/builder.h"
#include "shape/formats/mlir/core_dialects.h"
#include "shape/formats/mlir/executor_dialect.h"
#include "shape/formats/mlir/hlo_dialect.h"
#include "shape/formats/mlir/lowerings.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/formats/mlir/tensorflow_dialect.h"
#include "shape/formats/mlir/tflite_dialect.h"
#include "shape/graph/graph.h"

namespace tshape::mlir {
namespace {

struct Route {
  absl::string_view prefix;
  Builder::Dialects lowering;
};

constexpr Route kRoutes[] = {
    {"stablehlo.", HloLowering},        {"mhlo.", HloLowering},
    {"tf.", TensorFlowLowering},        {"tf_device.", TensorFlowLowering},
    {"tf_executor.", ExecutorLowering}, {"tfl.control_node", ExecutorLowering},
    {"tfl.", TfLiteLowering},           {"shape.", CoreLowering},
    {"tensor.", CoreLowering},          {"scf.", CoreLowering},
};

void LowerCall(Builder& builder, const Operation& operation, int32_t op) {
  LowerWithFunctions(builder, operation, op, NodeKind::kCall, {"callee"});
}

struct Structural {
  absl::string_view name;
  void (*lower)(Builder&, const Operation&, int32_t op);
};

constexpr Structural kStructural[] = {
    {"func.call", LowerCall},
    {"arith.constant", LowerConstant},
    {"chlo.constant", LowerConstant},
    {"sdy.constant", LowerConstant},
};

}  // namespace

Builder::Lowering LoweringOf(Builder& builder, absl::string_view name) {
  for (const Route& route : kRoutes) {
    if (name.starts_with(route.prefix)) return route.lowering(builder, name);
  }
  auto lower = LowerPlainly;
  for (const Structural& structural : kStructural) {
    if (name == structural.name) lower = structural.lower;
  }
  const int32_t op = builder.OperatorNamed(Dialect::kMlir, name);
  return [&builder, op, lower](const Operation& operation) {
    lower(builder, operation, op);
  };
}

}  // namespace tshape::mlir
