#ifndef SHAPE_FORMATS_ONNX_RESIZE_VOCABULARY_H_
#define SHAPE_FORMATS_ONNX_RESIZE_VOCABULARY_H_

#include "shape/graph/resize_vocabulary.h"

namespace tshape::onnx {

extern const ResizeVocabulary kResizeVocabulary;

}  // namespace tshape::onnx

#endif  // SHAPE_FORMATS_ONNX_RESIZE_VOCABULARY_H_
