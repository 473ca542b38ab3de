// The steps that the reader puts around subgraphs, and after inputs that are
// containers.

#include <cstdint>
#include <iterator>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/formats/onnx/steps.h"
#include "shape/graph/cost_traits.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/element.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/onnx/sequence_value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

namespace steps = onnx::steps;

// Exporters write a `while` with a limit such as 2^63 - 1.
constexpr int64_t kEndless = int64_t{1} << 62;

void LoopStart(Context& c) {
  const auto shape = [&](absl::string_view rank) {
    return c.Int(rank) == 0 ? Shape() : Shape{1};
  };
  c.Set(0, c.Make(DataType::kInt64, shape("count_rank"), {0}));
  c.Set(1, c.Make(DataType::kBool, shape("condition_rank"),
                  {c.has_input(1) ? c.Single(1) : 1}));
  c.Set(2, c.Make(DataType::kInt64, {}, {c.has_input(0) ? c.Single(0) : 0}));
}

// The kernel obeys the body's condition even if the node was given none.
void LoopTest(Context& c) {
  Condition goes_on = AsCondition(c.Single(1));
  if (c.has_input(2)) {
    const Dim limit = c.Single(2);
    if (!limit.is_constant() || limit.value() < kEndless)
      goes_on = goes_on && Lt(c.Single(0), limit);
  }
  c.Set(0, c.Make(DataType::kBool, {}, {goes_on.indicator()}));
}

void LoopCount(Context& c) {
  c.Set(0, c.Make(DataType::kInt64, c.input(0).shape(), {c.Single(0) + 1}));
}

// The rows are kept as the first of them. The kernel compares only their bytes.
void LoopAddRow(Context& c) {
  const Value& rows = c.input(0);
  const Value& row = c.input(1);
  if (rows.contents == nullptr) {
    c.MarkIncomplete();
  } else if (rows.parts().empty()) {
    return c.Set(0, c.Container({row.WithoutElements()}));
  } else {
    const Shape first = rows.parts()[0].shape();
    c.Require(Eq(first.NumElements(), row.shape().NumElements()),
              "a scan output changes from $0 to $1", first, row.shape());
  }
  c.Set(0, rows);
}

// With no trip the result is [0], or has more axes if the file or the runtime's
// own inference has cached a shape for a row.
void LoopStack(Context& c) {
  const absl::Span<const Value> rows = c.input(0).parts();
  const Value row = rows.empty() ? Value() : rows[0];
  const Dim trips = c.Single(1);
  const Shape shape =
      row.rank == 0 || c.Proves(Ge(trips, 1)) ? row.shape() : Shape::Unranked();
  c.Set(0, c.Make(row.dtype == DataType::kUnknown ? c.One<DataType>("dtype")
                                                  : row.dtype,
                  Shape{trips} + shape));
}

// Version 8 takes the lengths first, and has a batch before every other axis.
bool HasBatch(Context& c) { return c.op_version() < 9; }

int64_t AxisAt(Context& c, absl::string_view name, int position, int count) {
  if (!c.has_attribute(name) || HasBatch(c)) return 0;
  const absl::Span<const int64_t> axes = c.List<int64_t>(name);
  return c.Require(std::ssize(axes) == count, "$0 must have $1 values", name,
                   count)
             ? axes[position]
             : 0;
}

void ScanSlice(Context& c) {
  const int first = HasBatch(c) ? 1 : 0;
  const int count = c.input_count() - first;
  const int64_t scanned = c.Int("num_scan_inputs");
  if (!c.Require(scanned >= 1 && scanned <= count,
                 "num_scan_inputs is out of range"))
    return;
  const int states = count - static_cast<int>(scanned);
  Dim length = Dim::Unknown();
  Dim batch = Dim::Unknown();
  for (int i = 0; i < count; ++i) {
    const Value& input = c.input(first + i);
    Shape shape =
        c.WithRankAtLeast(input.shape(), first + (i < states ? 0 : 1));
    if (HasBatch(c) && shape.ranked()) {
      batch = c.Merge(batch, shape[0], "the batch sizes");
      shape.Erase(0);
    }
    if (i >= states && shape.ranked()) {
      const int axis =
          c.Axis(AxisAt(c, "scan_input_axes", i - states, count - states),
                 shape.rank());
      length = c.Merge(length, shape[axis], "the lengths of the scan inputs");
      shape.Erase(axis);
    }
    Value slice =
        c.Make(input.dtype, shape.ranked() ? shape : Shape::Unranked());
    if (i >= states && input.is_free_data()) slice.extremes = input.extremes;
    c.Set(2 + i, slice);
  }
  if (HasBatch(c) && c.has_input(0))
    batch = c.Merge(batch, c.In(0, 1)[0], "the batch sizes");
  if (!HasBatch(c)) c.Require(Ge(length, 1), "there is nothing to scan");
  c.Set(0, c.Make(DataType::kInt64, {length}));
  c.Set(1, c.Make(DataType::kInt64, {batch}));
}

void ScanStack(Context& c) {
  const Dim length = c.In(0, 1)[0];
  const Shape batch = HasBatch(c) ? c.In(1, 1) : Shape();
  const int count = c.output_count();
  const int64_t given = c.Int("states");
  if (!c.Require(given >= 0 && given <= count, "it has too few outputs"))
    return;
  const int states = static_cast<int>(given);
  for (int i = 0; i < count; ++i) {
    const Value& result = c.input(2 + states + i);
    Shape shape = result.shape();
    if (i < states) {
      shape = c.Merge(c.input(2 + i).shape(), shape,
                      "the shapes of a state before and after the body");
    } else if (shape.ranked()) {
      shape.Insert(
          c.Axis(AxisAt(c, "scan_output_axes", i - states, count - states),
                 shape.rank() + 1),
          length);
    }
    c.Set(i, c.Make(result.dtype, batch + shape));
  }
}

// A shape that the user gave the input is that of the tensors inside.
void InputContents(Context& c) {
  Value value = c.Make(
      c.One<DataType>("dtype"),
      c.input(0).rank > 0 ? c.input(0).shape() : c.ShapeAttribute("shape"));
  if (c.Bool("is_sequence"))
    value = Sequence::Like(value, c.Fresh()).ToVariant(c);
  if (c.Bool("is_optional"))
    value = c.Container({value, c.Make(DataType::kBool, {})});
  c.Set(0, value);
}

// Its first two outputs have the length and the batch for their sizes. With a
// batch, each of its rows may be given a shorter length.
constexpr CostTraits kScanCost = {
    .next_calls = [](Context& c, const Shape& length) {
      if (!HasBatch(c)) return length[0];
      return c.has_input(0) ? Dim::Unknown() : length[0] * c.In(1)[0];
    }};

constexpr OpRow kOps[] = {
    {steps::kLoopStart, LoopStart, Checks::kAll},
    {steps::kLoopTest, LoopTest, Checks::kAll},
    {steps::kLoopCount, LoopCount, Checks::kAll},
    {steps::kLoopNoRows, [](Context& c) { c.Set(0, c.Container({})); },
     Checks::kAll},
    {steps::kLoopAddRow, LoopAddRow, Checks::kAll},
    {steps::kLoopStack, LoopStack, Checks::kAll},
    {steps::kScanSlice, ScanSlice, &kScanCost},
    {steps::kScanStack, ScanStack},
    {steps::kInputContents, InputContents, Checks::kAll},
};

}  // namespace

void ControlOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
