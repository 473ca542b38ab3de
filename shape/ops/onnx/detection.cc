// ONNX's operators on boxes and regions of interest.

#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/onnx/windows.h"
#include "shape/ops/resizing.h"
#include "shape/rules/indices.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

// One patch of this size for each region, which `width` numbers describe.
void SetPatches(Context& c, int width, const Dims& size) {
  const Image image = ReadImage(c, c.In(0, 4));
  const Shape regions = c.In(1, 2);
  c.Require(Eq(regions[1], width), "a region must have $0 numbers, but has $1",
            width, regions[1]);
  Dim count = regions[0];
  if (c.has_input(2)) {
    count = c.Merge(count, c.In(2, 1)[0],
                    "the numbers of regions and of their batch indices");
  }
  c.Set(0, Shape{count, image.channels} + size);
}

void RoiAlign(Context& c) {
  SetPatches(c, 4, {c.Int("output_height", 1), c.Int("output_width", 1)});
}

void MaxRoiPool(Context& c) {
  const Dims size = c.IntList("pooled_shape");
  c.Require(size.size() == 2, "pooled_shape must have 2 items, but is $0",
            size);
  SetPatches(c, 5, size);
}

void NonMaxSuppression(Context& c) {
  const Shape boxes = c.In(0, 3);
  const Shape scores = c.In(1, 3);
  c.Require(Eq(boxes[2], 4), "a box must have 4 numbers, but has $0", boxes[2]);
  const Dim batch = c.Merge(boxes[0], scores[0],
                            "the batches of the boxes and of the scores");
  Dim kept = c.Merge(boxes[1], scores[2], "the numbers of boxes and of scores");
  if (!c.has_input(2)) {
    kept = 0;
  } else if (c.input(2).shape().NumElements() == 1) {
    kept = Min(kept, Max(c.Single(2), 0));
  }
  c.Set(0, c.Make(DataType::kInt64,
                  {rules::CountUpTo(c, batch * scores[1] * kept), 3}));
}

constexpr OpRow kOps[] = {
    {"RoiAlign", RoiAlign},
    {"MaxRoiPool", MaxRoiPool},
    {"NonMaxSuppression", NonMaxSuppression, Checks::kAll,
     &kResizingWith<Along::kAllButFirst, 1>},
};

}  // namespace

void DetectionOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
