#ifndef SHAPE_RULES_BLOCKS_H_
#define SHAPE_RULES_BLOCKS_H_

#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/dim.h"

// Operators that move blocks of space to the batch or the channels, and back.
namespace tshape::rules {

// `block` and the margins have an item for each of the axes after the first
// that they concern. A margin may be negative.
Value SpaceToBatch(Context& c, const Value& input, const Dims& block,
                   const Margins& paddings);
Value BatchToSpace(Context& c, const Value& input, const Dims& block,
                   const Margins& crops);

// The width is the axis after the height.
struct BlockAxes {
  int rank = 4;
  int height = 1;
  int channels = 3;
};

Value SpaceToDepth(Context& c, const Value& input, Dim block, BlockAxes axes);
Value DepthToSpace(Context& c, const Value& input, Dim block, BlockAxes axes);

}  // namespace tshape::rules

#endif  // SHAPE_RULES_BLOCKS_H_
