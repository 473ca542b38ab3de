#ifndef SHAPE_FORMATS_TENSORFLOW_FUNCTION_READER_H_
#define SHAPE_FORMATS_TENSORFLOW_FUNCTION_READER_H_

#include "absl/status/status.h"
#include "shape/formats/tensorflow/model_scope.h"

namespace tshape::tensorflow {

// Fills each function that has been instantiated, and those that they call.
absl::Status ReadInstantiatedFunctions(ModelScope& scope);

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_FUNCTION_READER_H_
