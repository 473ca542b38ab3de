#ifndef SHAPE_OPS_TF_COMPILERS_H_
#define SHAPE_OPS_TF_COMPILERS_H_

#include "shape/graph/compiler_traits.h"

// From the kernels in tf2xla, and the converter's lower_static_tensor_list.cc.
// Not every size input needs a constant: those of Slice and TopKV2 do not.
// A stateless operator is not random, since it may be folded with its seed.
namespace tshape::tf_ops {

inline constexpr CompilerTraits kXlaReadsAll = {.tool = "XLA",
                                                .reads_all = true};
inline constexpr CompilerTraits kXlaNeedsSizes = {.tool = "XLA",
                                                  .needs_sizes = true};
inline constexpr CompilerTraits kXlaNeedsExactSizes = {
    .tool = "XLA", .needs_sizes = true, .needs_exact_sizes = true};
inline constexpr CompilerTraits kXlaBoundsSize = {.tool = "XLA",
                                                  .bounds_size = true};
inline constexpr CompilerTraits kXlaReshape = {
    .tool = "XLA", .needs_sizes = true, .reads_all = true};
inline constexpr CompilerTraits kXlaRandom = {
    .tool = "XLA", .needs_sizes = true, .is_random = true};
inline constexpr CompilerTraits kXlaBroadcast = {
    .tool = "XLA", .needs_sizes = true, .broadcasts_bounds = true};
inline constexpr CompilerTraits kLiteNewList = {.tool = "the TFLite converter",
                                                .needs_item_shape = true};

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_COMPILERS_H_
