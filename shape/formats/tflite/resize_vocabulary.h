#ifndef SHAPE_FORMATS_TFLITE_RESIZE_VOCABULARY_H_
#define SHAPE_FORMATS_TFLITE_RESIZE_VOCABULARY_H_

#include "shape/graph/resize_vocabulary.h"

namespace tshape::tflite {

extern const ResizeVocabulary kResizeVocabulary;

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_RESIZE_VOCABULARY_H_
