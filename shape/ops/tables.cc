#include "shape/ops/tables.h"

#include "absl/types/span.h"
#include "shape/graph/graph.h"
#include "shape/ops/tf/array.h"
#include "shape/ops/tf/audio.h"
#include "shape/ops/tf/convolution.h"
#include "shape/ops/tf/dataset.h"
#include "shape/ops/tf/detection.h"
#include "shape/ops/tf/diagonal.h"
#include "shape/ops/tf/elementwise.h"
#include "shape/ops/tf/gather.h"
#include "shape/ops/tf/identity.h"
#include "shape/ops/tf/image.h"
#include "shape/ops/tf/io.h"
#include "shape/ops/tf/layout.h"
#include "shape/ops/tf/list.h"
#include "shape/ops/tf/lookup.h"
#include "shape/ops/tf/matmul.h"
#include "shape/ops/tf/normalization.h"
#include "shape/ops/tf/parsing.h"
#include "shape/ops/tf/partition.h"
#include "shape/ops/tf/pooling.h"
#include "shape/ops/tf/quantization.h"
#include "shape/ops/tf/queue.h"
#include "shape/ops/tf/random.h"
#include "shape/ops/tf/recurrent.h"
#include "shape/ops/tf/reduction.h"
#include "shape/ops/tf/scatter.h"
#include "shape/ops/tf/search.h"
#include "shape/ops/tf/segment.h"
#include "shape/ops/tf/slice.h"
#include "shape/ops/tf/strings.h"
#include "shape/ops/tf/tensor_array.h"
#include "shape/ops/tf/variable.h"
#include "shape/ops/tflite/array.h"
#include "shape/ops/tflite/audio.h"
#include "shape/ops/tflite/convolution.h"
#include "shape/ops/tflite/elementwise.h"
#include "shape/ops/tflite/image.h"
#include "shape/ops/tflite/index.h"
#include "shape/ops/tflite/layout.h"
#include "shape/ops/tflite/linear.h"
#include "shape/ops/tflite/random.h"
#include "shape/ops/tflite/recurrent.h"
#include "shape/ops/tflite/reduction.h"
#include "shape/ops/tflite/resource.h"
#include "shape/ops/tflite/slice.h"

namespace tshape {

absl::Span<const DialectTable> BuiltinTables() {
  static constexpr DialectTable kTables[] = {
      {Dialect::kTensorFlow, tf_ops::ArrayOps},
      {Dialect::kTensorFlow, tf_ops::AudioOps},
      {Dialect::kTensorFlow, tf_ops::ConvolutionOps},
      {Dialect::kTensorFlow, tf_ops::DetectionOps},
      {Dialect::kTensorFlow, tf_ops::DiagonalOps},
      {Dialect::kTensorFlow, tf_ops::ElementwiseOps},
      {Dialect::kTensorFlow, tf_ops::GatherOps},
      {Dialect::kTensorFlow, tf_ops::IdentityOps},
      {Dialect::kTensorFlow, tf_ops::ImageOps},
      {Dialect::kTensorFlow, tf_ops::LayoutOps},
      {Dialect::kTensorFlow, tf_ops::NormalizationOps},
      {Dialect::kTensorFlow, tf_ops::PoolingOps},
      {Dialect::kTensorFlow, tf_ops::RandomOps},
      {Dialect::kTfLite, tflite_ops::ConvolutionOps},
      {Dialect::kTfLite, tflite_ops::ImageOps},
      {Dialect::kTensorFlow, tf_ops::DatasetOps},
      {Dialect::kTensorFlow, tf_ops::IoOps},
      {Dialect::kTensorFlow, tf_ops::ParsingOps},
      {Dialect::kTensorFlow, tf_ops::QueueOps},
      {Dialect::kTensorFlow, tf_ops::StringOps},
      {Dialect::kTfLite, tflite_ops::RandomOps},
      {Dialect::kTensorFlow, tf_ops::ListOps},
      {Dialect::kTensorFlow, tf_ops::LookupOps},
      {Dialect::kTensorFlow, tf_ops::MatMulOps},
      {Dialect::kTensorFlow, tf_ops::PartitionOps},
      {Dialect::kTensorFlow, tf_ops::QuantizationOps},
      {Dialect::kTensorFlow, tf_ops::RecurrentOps},
      {Dialect::kTensorFlow, tf_ops::ReductionOps},
      {Dialect::kTensorFlow, tf_ops::ScatterOps},
      {Dialect::kTensorFlow, tf_ops::SearchOps},
      {Dialect::kTensorFlow, tf_ops::SegmentOps},
      {Dialect::kTensorFlow, tf_ops::SliceOps},
      {Dialect::kTensorFlow, tf_ops::TensorArrayOps},
      {Dialect::kTensorFlow, tf_ops::VariableOps},
      {Dialect::kTfLite, tflite_ops::ArrayOps},
      {Dialect::kTfLite, tflite_ops::ElementwiseOps},
      {Dialect::kTfLite, tflite_ops::IndexOps},
      {Dialect::kTfLite, tflite_ops::LayoutOps},
      {Dialect::kTfLite, tflite_ops::LinearOps},
      {Dialect::kTfLite, tflite_ops::RecurrentOps},
      {Dialect::kTfLite, tflite_ops::ReductionOps},
      {Dialect::kTfLite, tflite_ops::ResourceOps},
      {Dialect::kTfLite, tflite_ops::SliceOps},
      {Dialect::kTfLiteCustom, tflite_ops::CustomAudioOps},
      {Dialect::kTfLiteCustom, tflite_ops::CustomConvolutionOps},
      {Dialect::kTfLiteCustom, tflite_ops::CustomImageOps},
  };
  return kTables;
}

}  // namespace tshape
