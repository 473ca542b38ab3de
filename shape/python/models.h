#ifndef SHAPE_PYTHON_MODELS_H_
#define SHAPE_PYTHON_MODELS_H_

#include "nanobind/nanobind.h"

namespace tshape::python {

// Reading a model, and each command on one. All run without the GIL.
void BindModels(nanobind::module_& module);

}  // namespace tshape::python

#endif  // SHAPE_PYTHON_MODELS_H_
