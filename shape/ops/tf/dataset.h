#ifndef SHAPE_OPS_TF_DATASET_H_
#define SHAPE_OPS_TF_DATASET_H_

#include "shape/infer/registry.h"

namespace tshape::tf_ops {

// tf.data: datasets and their iterators.
OpTable DatasetOps();

}  // namespace tshape::tf_ops

#endif  // SHAPE_OPS_TF_DATASET_H_
