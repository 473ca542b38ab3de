// Operators that draw elements at random.

#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/costing.h"
#include "shape/ops/onnx/arguments.h"
#include "shape/ops/resizing.h"
#include "shape/rules/extremes.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

void Random(Context& c) {
  const DataType dtype = TypeArgument(c, DataType::kFloat32);
  c.Set(0, c.Make(dtype, c.IntList("shape")));
}

void RandomLike(Context& c) {
  const Value& model = c.input(0);
  c.Set(0, c.Make(TypeArgument(c, model.dtype), model.shape()));
}

void Multinomial(Context& c) {
  const Shape logits = c.In(0, 2);
  const Dim batch = c.Positive(logits[0], "the batch");
  const Dim classes = c.Positive(logits[1], "the number of classes");
  const Dim samples = c.Positive(c.Int("sample_size", 1), "sample_size");
  Value result = rules::IndicesBelow(c, {batch, samples}, classes);
  result.dtype = TypeArgument(c, DataType::kInt32);
  c.Set(0, result);
}

constexpr OpRow kOps[] = {
    {"RandomNormal RandomUniform", Random, Checks::kAll},
    {"Bernoulli", RandomLike, Checks::kAll, kHoldsNoSize},
    {"RandomNormalLike RandomUniformLike", RandomLike, Checks::kAll,
     kHoldsNoSize, &kReadsOnlyShapes},
    {"Multinomial", Multinomial, Checks::kAll},
};

}  // namespace

void RandomOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
