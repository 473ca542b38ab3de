#include "shape/ops/tflite/reduction.h"

#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/value.h"
#include "shape/ops/tflite/quantized.h"
#include "shape/rules/range.h"
#include "shape/rules/reduce.h"
#include "shape/symbolic/dim.h"

namespace tshape::tflite_ops {
namespace {

using enum rules::Reducer;

template <rules::Reducer kReducer>
void Reduce(Context& c) {
  const Value x = AsNumbers(c.input(0));
  const Value& axes = c.input(1);
  // The axes of a scalar are never read.
  if (x.rank == 0) return c.Set(0, x);
  const bool keep_dims = c.Bool("keep_dims", false);
  // With keep_dims only the evaluation checks the axes, and MEAN drops its
  // error.
  c.Set(0,
        rules::Reduce(c, kReducer, x, axes,
                      {.keep_dims = keep_dims,
                       .allows_repeated_axes = true,
                       .allows_stray_axes = keep_dims && kReducer == kMean}));
}

void ArgExtreme(Context& c) {
  const Dim axis = c.Single(1);
  c.Set(0, rules::WithoutAxis(c, c.In(0), axis));
}

void Cumsum(Context& c) {
  const Dim axis = c.Single(1);
  const rules::ScanOptions options = {c.Bool("exclusive", false),
                                      c.Bool("reverse", false)};
  c.Set(0, rules::Scan(c, kSum, c.input(0), axis, options));
}

void Range(Context& c) {
  for (int i = 0; i < 3; ++i) c.In(i, 0);
  c.Set(0, rules::Range(c));
}

constexpr OpBinding kOps[] = {
    {"SUM", Reduce<kSum>},
    {"REDUCE_PROD", Reduce<kProduct>},
    {"REDUCE_MIN", Reduce<kMin>},
    {"REDUCE_MAX", Reduce<kMax>},
    {"MEAN", Reduce<kMean>},
    {"REDUCE_ALL", Reduce<kAll>},
    {"REDUCE_ANY", Reduce<kAny>},
    {"ARG_MAX ARG_MIN", ArgExtreme},
    {"CUMSUM", Cumsum},
    {"SOFTMAX LOG_SOFTMAX", rules::Softmax},
    {"RANGE", Range},
};

}  // namespace

OpTable ReductionOps() { return kOps; }

}  // namespace tshape::tflite_ops
