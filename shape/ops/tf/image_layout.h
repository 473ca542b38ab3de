#ifndef SHAPE_OPS_TF_IMAGE_LAYOUT_H_
#define SHAPE_OPS_TF_IMAGE_LAYOUT_H_

#include <optional>

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/window.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {

// Whether the node's data_format puts channels before space. They come last if
// it has none.
bool HasChannelsFirst(Context& c);

// Translates between a node's data_format and the order of the rules, [batch,
// space..., channels].
class ImageLayout {
 public:
  ImageLayout(Context& c, int rank)
      : c_(c), rank_(rank), channels_first_(HasChannelsFirst(c)) {}

  int rank() const { return rank_; }

  // An input, which must have the rank, with its channels last.
  Shape In(int index);
  // Likewise a shape, or a list with an item for each axis.
  Shape ChannelsLast(Shape shape) const;
  // The other way.
  Shape Restore(Shape image) const;

  // The spatial items of a list whose others must be 1. `what` is a plural.
  Dims Spatial(const Dims& list, absl::string_view what) const;

  // From these lists, which have an item for each axis, and the attributes of
  // padding. `dilations` may be empty.
  rules::Sliding Sliding(const Dims& strides, const Dims& dilations) const;
  // From the attributes of a convolution.
  rules::Sliding Sliding() const;

 private:
  Dims ExplicitPaddings(absl::string_view attribute) const;

  Context& c_;
  int rank_;
  bool channels_first_;
  // NCHW_VECT_C keeps this many channels in a further, last axis.
  std::optional<Dim> lanes_;
};

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_IMAGE_LAYOUT_H_
