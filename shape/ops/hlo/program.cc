// Tuples, random numbers, barriers and code that inference does not see.

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/formats/mlir/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/element.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/common/node.h"
#include "shape/ops/costing.h"
#include "shape/rules/declared.h"
#include "shape/rules/forward.h"
#include "shape/rules/hlo_clause.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/print.h"

namespace tshape::hlo_ops {
namespace {

// Of a tuple that came from outside, only the written type is known.
void GetTupleElement(Context& c) {
  const int64_t index = c.Int("index");
  const Value& tuple = c.input(0);
  if (tuple.contents == nullptr) return c.SetAsWritten();
  const absl::Span<const Value> parts = tuple.parts();
  if (rules::Require({c, "C1"}, index >= 0 && index < parts.size(),
                     "a tuple of $0 has no element $1", parts.size(), index)) {
    c.Set(0, parts[index]);
  }
}

// A future is the tensor that it will give, but MHLO's bundle is no tensor.
void AsyncDone(Context& c) {
  if (c.input(0).dtype == DataType::kUnknown) return c.SetAsWritten();
  rules::Forward(c);
}

void RngBitGenerator(Context& c) {
  c.Set(0, c.input(0).shape());
  c.Set(1, WrittenShape(c, 1));
}

// Unseen code, whose results have the shapes that some of its operands hold.
void CustomCall(Context& c) {
  c.MarkIncomplete();
  if (!c.has_attribute("indices_of_shape_operands")) return c.SetAsWritten();
  std::vector<Value> results;
  for (const int64_t index : c.List<int64_t>("indices_of_shape_operands")) {
    if (!c.Require(index >= 0 && index < c.input_count(),
                   "there is no operand $0 to hold a shape", index)) {
      return;
    }
    const Shape shape = rules::AsShape(c, c.Vector(static_cast<int>(index)));
    results.push_back(c.Make(DataType::kUnknown, shape));
  }
  // A tuple's elements are counted one by one, at any depth.
  if (c.output_dtype(0) == DataType::kVariant) return c.SetAsWritten();
  c.Require(results.size() == c.output_count(),
            "$0 shapes are given for $1 results", results.size(),
            c.output_count());
  for (int port = 0; port < results.size(); ++port) c.Set(port, results[port]);
}

// JAX's check of its symbolic sizes. The message says {0} for input 1.
void ShapeAssertion(Context& c) {
  const Condition holds = AsCondition(c.Scalar(0));
  if (c.Proves(holds)) return;
  std::vector<std::pair<std::string, std::string>> values;
  for (int index = 1; index < c.input_count(); ++index) {
    // Only the message has a use for these, so nothing is required of them.
    const Value& value = c.input(index);
    const bool is_integer = value.rank == 0 && IsInteger(value.dtype);
    values.emplace_back(absl::StrCat("{", index - 1, "}"),
                        is_integer ? ToString(c.Scalar(index)) : "?");
  }
  c.Require(holds, "$0",
            absl::StrReplaceAll(
                c.String("error_message", "a shape assertion fails"), values));
}

constexpr OpRow kOps[] = {
    {"tuple", rules::Tuple, Checks::kAll},
    {"get_tuple_element", GetTupleElement, Checks::kAll},
    {"add_dependency domain", rules::Forward, Checks::kAll, Storage::kView},
    {"copy", rules::Forward, Checks::kAll},
    {"optimization_barrier", rules::Forward, Checks::kAll, Storage::kViewEach},
    {"async_done", AsyncDone, Checks::kAll},
    {"rng", "[], [], {s...} -> s", Checks::kAll, SizesAt(2)},
    {"rng_bit_generator", RngBitGenerator, Checks::kAll},
    {"xla.rng_get_and_update_state", "-> [2]", Checks::kAll},
    {"trace", "_ ->", Checks::kAll},
    {"custom_call", CustomCall, &kRunsUnseenCode},
};

// Assertions, and the custom calls among the above.
constexpr OpRow kCalls[] = {
    {"shape_assertion", ShapeAssertion, Checks::kAll},
    {"stablehlo.dynamic_rng_bit_generator", "state, {s...} -> state, s",
     Checks::kAll, SizesAt(1)},
    {"cu_threefry2x32_ffi hip_threefry2x32_ffi", "s* -> s*", Checks::kAll},
    {"AllocateBuffer", rules::AsSpecified, Checks::kAll},
    {"check.expect_almost_eq check.expect_close check.expect_eq", "s, s ->",
     Checks::kAll},
    {"check.eq", "s, s -> []", Checks::kAll},
    {"check.expect_almost_eq_const check.expect_eq_const "
     "check.expect_serialized_eq",
     "_ ->", Checks::kAll},
};

}  // namespace

void ProgramOps(TableSink add) {
  add(kHloDialect, kOps);
  add(kMlirDialect, kCalls);
}

}  // namespace tshape::hlo_ops
