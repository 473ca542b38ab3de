// Stands in for TensorFlow's header of this name.
#include "shape/c/tf_compat.h"  // IWYU pragma: export
