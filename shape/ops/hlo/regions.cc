// Operators that run a region on parts of their operands.

#include <cstdint>
#include <iterator>
#include <vector>

#include "shape/formats/mlir/dialect.h"
#include "shape/graph/attribute.h"
#include "shape/graph/cost_traits.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/rules/hlo_clause.h"
#include "shape/symbolic/dim.h"

namespace tshape::hlo_ops {
namespace {

// What the body gives for `arguments`, and for the inputs that it captures.
std::vector<Value> CallBody(Context& c, std::vector<Value> arguments) {
  const FunctionId body = c.One<FunctionId>("body");
  for (int index = std::ssize(arguments); index < c.input_count(); ++index)
    arguments.push_back(c.input(index));
  if (!c.ok()) return {};
  std::vector<Value> results = c.Call(body, arguments);
  c.Require(results.size() == c.output_count(),
            "its body gives $0 values for $1 results", results.size(),
            c.output_count());
  return c.ok() ? results : std::vector<Value>();
}

// JAX's `shard_map`. The body sees one device's part of each operand. The
// shardings give the number of parts along each axis.
void ManualComputation(Context& c) {
  const std::vector<Shape> cuts = c.ShapeList("in_shardings");
  const std::vector<Shape> joins = c.ShapeList("out_shardings");
  if (!c.Require(
          cuts.size() <= c.input_count() && joins.size() == c.output_count(),
          "it needs a sharding for each operand and result")) {
    return;
  }
  std::vector<Value> arguments;
  for (int index = 0; index < cuts.size(); ++index) {
    const Shape& parts = cuts[index];
    Shape shape = c.In(index, parts.size());
    for (int axis = 0; axis < parts.size(); ++axis)
      shape.Set(axis, rules::Share(c, shape[axis], parts[axis], "items"));
    const Value& whole = c.input(index);
    arguments.push_back(parts.NumElements() == 1 ? whole
                                                 : c.Make(whole.dtype, shape));
  }
  const std::vector<Value> results = CallBody(c, arguments);
  for (int port = 0; port < results.size(); ++port) {
    const Shape& parts = joins[port];
    Shape shape = c.WithRank(results[port].shape(), parts.size());
    for (int axis = 0; axis < parts.size(); ++axis)
      shape.Set(axis, shape[axis] * parts[axis]);
    c.Set(port, shape);
  }
}

// The body takes a slice of each scanned operand, and then what it carries. It
// gives a slice of each stacked result, and then what it carries on.
void Scan(Context& c) {
  const int64_t axis = c.Int("dimension");
  const int64_t scanned = c.Int("scanned");
  const int64_t carried = c.Int("carried");
  if (!c.Require(axis >= 0 && scanned >= 0 && carried >= 0 &&
                     carried <= c.output_count() &&
                     scanned <= c.input_count() - carried,
                 "its operands do not fit its results and its dimension")) {
    return;
  }
  Dim length = c.has_attribute("scan_dim_size")
                   ? c.NonNegative(c.Int("scan_dim_size"), "scan_dim_size")
                   : Dim::Unknown();
  std::vector<Value> arguments;
  for (int index = 0; index < scanned + carried; ++index) {
    Shape shape = c.In(index);
    if (index < scanned) {
      c.Require(axis < shape.rank(), "$0 has no axis $1", shape, axis);
      length = c.Merge(length, shape[axis], "the scanned sizes");
      shape.Erase(axis);
    }
    arguments.push_back(c.Make(c.input(index).dtype, shape));
  }
  const std::vector<Value> results = CallBody(c, arguments);
  const auto stacked = static_cast<int>(std::ssize(results) - carried);
  for (int port = 0; port < results.size(); ++port) {
    Shape shape = c.Ranked(results[port].shape());
    if (port >= stacked) {
      shape = c.Merge(arguments[scanned + port - stacked].shape(), shape,
                      "the shapes of what is carried");
    } else if (c.Require(axis <= shape.rank(), "$0 cannot be stacked along $1",
                         shape, axis)) {
      shape.Insert(axis, length);
    }
    c.Set(port, shape);
  }
}

constexpr CostTraits kScanCost = {.calls = [](Context& c, const Shape&) {
  return c.Int("scanned") > 0 ? c.In(0)[c.Int("dimension")]
                              : Dim(c.Int("scan_dim_size"));
}};

constexpr OpRow kOps[] = {
    {"chlo.scan", Scan, Checks::kAll, &kScanCost},
    {"sdy.manual_computation", ManualComputation, Checks::kAll},
};

}  // namespace

void RegionsOps(TableSink add) { add(kMlirDialect, kOps); }

}  // namespace tshape::hlo_ops
