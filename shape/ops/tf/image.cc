// Resizing, cropping, colours and the coding of images.

#include "shape/rules/image.h"

#include <cstdint>

#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/tf/compilers.h"
#include "shape/rule_language/text_rule.h"
#include "shape/rules/indices.h"
#include "shape/rules/predicates.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

Shape Resized(Context& c) {
  const Shape image = c.In(0, 4);
  rules::RequireElements(c, image.Slice(1), "an image");
  return rules::Resize(c, image, 1);
}

void Resize(Context& c) {
  c.Require(
      !c.Bool("align_corners", false) || !c.Bool("half_pixel_centers", false),
      "align_corners excludes half_pixel_centers");
  c.Set(0, Resized(c));
}

// Its kernel allows both ways of aligning at once.
void QuantizedResizeBilinear(Context& c) {
  ApplyTextRule(c, "_, _, [], [] -> _, [], []");
  c.Set(0, Resized(c));
}

void ScaleAndTranslate(Context& c) {
  ApplyTextRule(c, "_, _, [2], [2] ->");
  Resize(c);
}

void ResizeNearestNeighborGrad(Context& c) {
  c.Set(0, rules::Resize(c, c.In(0, 4), 1));
}

void ImageProjectiveTransform(Context& c) {
  ApplyTextRule(c, "[b,_,_,_], [n,8], _, [] -> where n == b or n == 1");
  c.Set(0, rules::Resize(c, c.In(0, 4), 2));
}

// Inputs `index` and the next are boxes and the image of each. Returns their
// number.
Dim BoxCount(Context& c, int index, Dim batch) {
  const Shape boxes = c.In(index, 2);
  const Dim count = c.Merge(boxes[0], c.In(index + 1, 1)[0],
                            "the numbers of boxes and of their indices");
  c.Require(Eq(boxes[1], 4) || Eq(count, 0),
            "a box must have 4 coordinates, not $0", boxes[1]);
  c.Require(Ge(batch, 1) || Eq(count, 0), "there are boxes, but no image");
  rules::RequireIndices(c, c.input(index + 1), batch);
  return count;
}

void RequireArea(Context& c, const Shape& images, absl::string_view what) {
  rules::RequireElements(c, images.Slice(1, 3), what);
}

void CropAndResize(Context& c) {
  const Shape images = c.In(0, 4);
  RequireArea(c, images, "an image");
  const Dim boxes = BoxCount(c, 1, images[0]);
  c.Set(0, rules::Resize(c, images, 3).Set(0, boxes));
}

// Input 0 is the gradient of the crops. Returns their number.
Dim CheckCropGradient(Context& c, const Shape& images, int boxes_index) {
  const Shape gradient = c.In(0, 4);
  RequireArea(c, gradient, "a crop");
  RequireArea(c, images, "an image");
  c.Merge(gradient[3], images[3], "the channels of the crops and the images");
  return c.Merge(gradient[0], BoxCount(c, boxes_index, images[0]),
                 "the numbers of crops and of boxes");
}

void CropAndResizeGradImage(Context& c) {
  const Shape images = rules::ListedShape(c, 3, 4);
  CheckCropGradient(c, images, 1);
  c.Set(0, images);
}

void CropAndResizeGradBoxes(Context& c) {
  c.Set(0, Shape{CheckCropGradient(c, c.In(1, 4), 2), 4});
}

// The outputs are operands for a Slice that certainly fits.
void SampleDistortedBoundingBox(Context& c) {
  ApplyTextRule(c, "[3], [_,_,4], [], [2] -> [3], [3], [1,1,4]");
  if (!c.Bool("use_image_if_no_bounding_boxes", false))
    rules::RequireElements(c, c.In(1, 3), "the list of boxes");
  const Shape image = rules::ListedShape(c, 0, 3);
  Dims begin = {0, 0, 0};
  Dims size = {0, 0, -1};
  for (const int axis : {0, 1}) {
    size.Set(axis, c.Fresh(image[axis]));
    begin.Set(axis, c.Fresh(image[axis] - size[axis]));
  }
  const DataType dtype = c.input(0).dtype;
  if (dtype != DataType::kInt32 && dtype != DataType::kInt64) return;
  c.Set(0, c.Make(dtype, {3}, begin));
  c.Set(1, c.Make(dtype, {3}, size));
}

// The attribute, unless it leaves the channels to the file.
Dim DecodedChannels(Context& c) {
  constexpr int kMostChannels = 4;
  c.In(0, 0);
  const int64_t channels = c.Int("channels");
  c.Require(channels >= 0 && channels <= kMostChannels && channels != 2,
            "channels must be 0, 1, 3 or 4, not $0", channels);
  return channels == 0 ? c.Fresh(kMostChannels, 1) : channels;
}

Shape DecodedImage(Context& c) {
  return {c.Fresh(Dim::Unknown(), 1), c.Fresh(Dim::Unknown(), 1),
          DecodedChannels(c)};
}

// An animation has a further axis.
void DecodeImage(Context& c) {
  const Shape image = DecodedImage(c);
  if (!c.Bool("expand_animations")) c.Set(0, image);
}

void DecodeWebP(Context& c) {
  c.Require(c.Int("channels") != 1, "a WebP image has 3 or 4 channels");
  const Dim frames = c.Fresh();
  c.Set(0, Shape{frames} + DecodedImage(c));
}

void DecodeAndCropJpeg(Context& c) {
  const Dims window = rules::ListedShape(c, 1, 4);
  c.NonNegative(window[0], "the crop's top");
  c.NonNegative(window[1], "the crop's left");
  c.Set(0,
        Shape{c.Positive(window[2], "the crop's height"),
              c.Positive(window[3], "the crop's width"), DecodedChannels(c)});
}

void EncodeJpeg(Context& c) {
  ApplyTextRule(c, "[h,w,c], [] -> [] where h >= 1, w >= 1, c == 1 or c == 3");
  const absl::string_view format = c.String("format", "");
  if (format.empty()) return;
  c.Merge(c.In(0, 3)[2], format == "rgb" ? 3 : 1,
          "the channels of the image and of the format");
}

constexpr OpRow kOps[] = {
    {"ResizeArea ResizeBicubic", Resize, Checks::kAll, SizesAt(1)},
    {"ResizeBilinear ResizeNearestNeighbor", Resize, Checks::kAll, SizesAt(1),
     &kXlaNeedsExactSizes},
    {"QuantizedResizeBilinear", QuantizedResizeBilinear},
    {"ResizeBicubicGrad ResizeBilinearGrad",
     "[b,y,x,c], [_,h,w,_] -> [b,h,w,c] where y >= 1, x >= 1, h >= 1, w >= 1"},
    {"ResizeNearestNeighborGrad", ResizeNearestNeighborGrad, Checks::kAll},
    {"ScaleAndTranslate", ScaleAndTranslate, Checks::kAll},
    {"ScaleAndTranslateGrad", "[b,_,_,c], [_,h,w,_], [2], [2] -> [b,h,w,c]",
     Checks::kAll},
    {"ImageProjectiveTransformV2 ImageProjectiveTransformV3",
     ImageProjectiveTransform, Checks::kAll},

    {"CropAndResize", CropAndResize, Checks::kAll, SizesAt(3)},
    {"CropAndResizeGradImage", CropAndResizeGradImage, Checks::kAll},
    {"CropAndResizeGradBoxes", CropAndResizeGradBoxes, Checks::kAll},
    {"ExtractGlimpse ExtractGlimpseV2", "[b,_,_,c], {h,w}, [b,2] -> [b,h,w,c]",
     Checks::kAll},
    {"RandomCrop", "[h,w,c], {y,x} -> [y,x,c] where y <= h, x <= w",
     Checks::kAll},
    {"SampleDistortedBoundingBox SampleDistortedBoundingBoxV2 "
     "StatelessSampleDistortedBoundingBox",
     SampleDistortedBoundingBox},

    {"RGBToHSV HSVToRGB", "[s...,3] -> [s...,3]", Checks::kAll},
    {"AdjustContrast AdjustContrastv2", "[s...,h,w,c], []* -> [s...,h,w,c]",
     Checks::kAll},
    {"AdjustHue AdjustSaturation", "[s...,h,w,3], [] -> [s...,h,w,3]",
     Checks::kAll},
    {"DrawBoundingBoxes",
     "[b,h,w,c], [b,_,4] -> [b,h,w,c] where c == 1 or c == 3 or c == 4"},
    {"DrawBoundingBoxesV2",
     "[b,h,w,c], [b,_,4], [_,d] -> [b,h,w,c] "
     "where c == 1 or c == 3 or c == 4, d >= c"},

    {"DecodeBmp DecodeJpeg DecodePng",
     [](Context& c) { c.Set(0, DecodedImage(c)); }, Checks::kAll},
    {"DecodeGif", "[] -> [?,?,?,3]", Checks::kAll},
    {"DecodeWebP", DecodeWebP},
    {"DecodeImage", DecodeImage},
    {"DecodeAndCropJpeg", DecodeAndCropJpeg},
    {"ExtractJpegShape", "[] -> [3]", Checks::kAll},
    {"EncodeJpeg EncodeJpegVariableQuality", EncodeJpeg},
    {"EncodePng",
     "[s...,h,w,c] -> [s...] where c >= 1, c <= 4, h*w >= 1 or s == 0",
     Checks::kAll},
};

}  // namespace

void ImageOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
