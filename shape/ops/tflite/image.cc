// Resizing, normalisation and the suppression of boxes.

#include "shape/formats/tflite/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/common/node.h"
#include "shape/ops/resizing.h"
#include "shape/ops/tflite/versions.h"
#include "shape/rule_language/text_rule.h"
#include "shape/rules/predicates.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tflite_ops {
namespace {

// The kernel reads two sizes, however many there are.
Shape Resized(Context& c) {
  Shape image = c.In(0, 4);
  const Dim count = c.In(1, 1)[0];
  rules::Expect(c, Eq(count, 2), "expected 2 sizes, but there are $0", count);
  const Dims size = count.is_constant() ? c.Ints(1) : Dims();
  image.Set(1, c.Positive(size[0], "the new height"));
  image.Set(2, c.Positive(size[1], "the new width"));
  rules::RequireSource(c, 0, image);
  return image;
}

void ResizeBilinear(Context& c) {
  // The kernel makes this check only when it can size the output in advance.
  c.Require(!c.IsConstant(1) || !c.Bool("align_corners", false) ||
                !c.Bool("half_pixel_centers", false),
            "align_corners excludes half_pixel_centers");
  c.Set(0, Resized(c));
}

void ResizeNearestNeighbor(Context& c) {
  Shape image = c.In(0, 4);
  const Shape size = rules::ListedShape(c, 1, 2);
  rules::Expect(c, !rules::IsEmpty(size), "the new size $0 is empty", size);
  image.Set(1, size[0]).Set(2, size[1]);
  rules::RequireSource(c, 0, image);
  c.Set(0, image);
}

void L2Normalization(Context& c) {
  rules::Expect(c, c.input(0).rank != 0, "a scalar has no axis to normalize");
  NeedLiteRtAboveRank(c, c.input(0).rank, 4, "2.1.6");
  c.Set(0, c.input(0).shape());
}

void DetectionPostProcess(Context& c) {
  ApplyTextRule(c,
                "[1,n,coordinates], [1,n,_], [_,_] -> where coordinates >= 4");
  const Dim classes = c.Int("num_classes");
  rules::Expect(c, Ge(classes, 1), "there are $0 classes", classes);
  const Dim scores = c.In(1, 3)[2];
  c.Require(Eq(scores, classes) || Eq(scores, classes + 1),
            "there are $0 scores for $1 classes and perhaps a background",
            scores, classes);
  const Dim anchors = c.In(2, 2)[0];
  rules::RequireSource(c, 2, c.In(0, 3));
  rules::Expect(c, Eq(anchors, c.In(0, 3)[1]),
                "there are $0 anchors for $1 boxes", anchors, c.In(0, 3)[1]);
  const Dim detections =
      Dim(c.Int("max_detections")) * c.Int("max_classes_per_detection");
  rules::Expect(c, Gt(detections, 0) && Gt(c.Int("max_detections"), 0),
                "there is room for $0 detections", detections);
  c.SetAll({1, detections});
  c.Set(0, Shape{1, detections, 4});
  c.Set(3, Shape{1});
}

// MediaPipe's kernel never resizes its output.
void TransformTensorBilinear(Context& c) {
  c.In(0, 4);
  const Shape stored = StoredShape(c);
  c.Set(0, stored.empty() ? Shape::Unranked() : stored);
}

constexpr ResizeTraits kResample = {
    .role = Role::kResample, .along = Along::kAllButFirst, .sizes = InInput(1)};

constexpr OpRow kOps[] = {
    {"RESIZE_BILINEAR", ResizeBilinear, Checks::kAll, SizesAt(1), &kResample},
    {"RESIZE_NEAREST_NEIGHBOR", ResizeNearestNeighbor, Checks::kAll, SizesAt(1),
     &kResample},
    {"L2_NORMALIZATION", L2Normalization, Checks::kAll,
     &kResizing<Role::kSum, Along::kLast>},
    {"LOCAL_RESPONSE_NORMALIZATION", "[b,h,w,c] -> [b,h,w,c]", Checks::kAll,
     &kResizing<Role::kPlain, Along::kLast>},
    {"NON_MAX_SUPPRESSION_V4", "[n,4], [n], (most), []* -> [most], []",
     Checks::kAll, SizesAt(2)},
    {"NON_MAX_SUPPRESSION_V5", "[n,4], [n], (most), []* -> [most], [most], []",
     Checks::kAll, SizesAt(2)},
};

constexpr ResizeTraits kDetection = {
    .role = Role::kFixed,
    .reason = "it takes a batch of 1, and its anchors are for one size"};

// The last step of a detector.
constexpr OpRow kCustomOps[] = {
    {"TFLite_Detection_PostProcess", DetectionPostProcess, Checks::kAll,
     &kDetection},
    {"Landmarks2TransformMatrix", "[_,_,_,...] -> [1,4,4]"},
    {"TransformLandmarks", "[a,b,c,...] -> [a,b,c,...]"},
    {"TransformTensorBilinear", TransformTensorBilinear},
};

}  // namespace

void ImageOps(TableSink add) {
  add(kTfLiteDialect, kOps);
  add(kTfLiteCustomDialect, kCustomOps);
}

}  // namespace tshape::tflite_ops
