#include "shape/ops/tf/image_layout.h"

#include <cstddef>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/ops/common/node.h"
#include "shape/rules/window.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

constexpr absl::string_view kVectorized = "NCHW_VECT_C";

absl::string_view DataFormat(Context& c) {
  return c.String("data_format", "NHWC");
}

}  // namespace

bool HasChannelsFirst(Context& c) {
  const absl::string_view format = DataFormat(c);
  if (format == "NHWC" || format == "NDHWC" || format == "CHANNELS_LAST")
    return false;
  c.Require(format == "NCHW" || format == "NCDHW" ||
                format == "CHANNELS_FIRST" || format == kVectorized,
            "the data format $0 is not known", format);
  return true;
}

Shape ImageLayout::In(int index) {
  if (!channels_first_ || DataFormat(c_) != kVectorized)
    return ChannelsLast(c_.In(index, rank_));
  Shape shape = c_.In(index, rank_ + 1);
  lanes_ = c_.Positive(shape[-1], "the size of a vector of channels");
  return ChannelsLast(shape.Set(1, shape[1] * *lanes_).Erase(-1));
}

Shape ImageLayout::ChannelsLast(Shape shape) const {
  if (channels_first_) shape.Append(shape[1]).Erase(1);
  return shape;
}

Shape ImageLayout::Restore(Shape image) const {
  if (channels_first_) image.Insert(1, image[-1]).Erase(-1);
  if (lanes_) {
    c_.Require(Eq(Mod(image[1], *lanes_), 0),
               "$0 channels do not fill vectors of $1", image[1], *lanes_);
    image.Set(1, FloorDiv(image[1], *lanes_)).Append(*lanes_);
  }
  return image;
}

Dims ImageLayout::Spatial(const Dims& list, absl::string_view what) const {
  c_.Require(list.size() == rank_, "expected $0 $1, but there are $2", rank_,
             what, list.size());
  const Dims ordered = ChannelsLast(list);
  c_.Require(Eq(ordered[0], 1) && Eq(ordered[-1], 1),
             "the $0 $1 must be 1 for the batch and the channels", what, list);
  return ordered.Slice(1, -1);
}

rules::Sliding ImageLayout::Sliding(const Dims& strides,
                                    const Dims& dilations) const {
  rules::Sliding sliding;
  sliding.strides = Spatial(strides, "strides");
  if (!dilations.empty()) sliding.dilations = Spatial(dilations, "dilations");
  const absl::string_view padding = c_.String("padding");
  if (padding == "SAME") {
    sliding.padding = rules::Padding::kSame;
  } else if (padding == "EXPLICIT") {
    sliding.explicit_paddings = ExplicitPaddings("explicit_paddings");
  } else {
    c_.Require(padding == "VALID", "the padding $0 is not known", padding);
  }
  // Operators that fuse a Pad keep its sizes here, whatever `padding` says.
  if (c_.has_attribute("padding_list") &&
      !c_.List<int64_t>("padding_list").empty()) {
    sliding.padding = rules::Padding::kValid;
    sliding.explicit_paddings = ExplicitPaddings("padding_list");
  }
  return sliding;
}

rules::Sliding ImageLayout::Sliding() const {
  return Sliding(c_.IntList("strides"), OptionalList(c_, "dilations"));
}

Dims ImageLayout::ExplicitPaddings(absl::string_view attribute) const {
  const absl::Span<const int64_t> pairs = c_.List<int64_t>(attribute);
  if (!c_.Require(std::ssize(pairs) == int64_t{2} * rank_,
                  "expected $0 explicit paddings, but there are $1", 2 * rank_,
                  pairs.size())) {
    return {};
  }
  Dims totals;
  for (size_t i = 0; i < pairs.size(); i += 2) {
    totals.Append(c_.NonNegative(pairs[i], "a padding") +
                  c_.NonNegative(pairs[i + 1], "a padding"));
  }
  totals = ChannelsLast(totals);
  c_.Require(totals[0] == 0 && totals[-1] == 0,
             "the batch and the channels cannot be padded");
  return totals.Slice(1, -1);
}

}  // namespace tshape::tf_ops
