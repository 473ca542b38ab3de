#ifndef SHAPE_PYTHON_RULES_H_
#define SHAPE_PYTHON_RULES_H_

#include "nanobind/nanobind.h"

namespace tshape::python {

// The registry, and the node that a rule in Python sees.
void BindRules(nanobind::module_& module);

}  // namespace tshape::python

#endif  // SHAPE_PYTHON_RULES_H_
