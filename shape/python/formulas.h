#ifndef SHAPE_PYTHON_FORMULAS_H_
#define SHAPE_PYTHON_FORMULAS_H_

#include "absl/strings/string_view.h"
#include "nanobind/nanobind.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/parse.h"

// Python holds a formula as its text, so that it depends on no arena.
namespace tshape::python {

// What a name in such a text stands for: any integer if it starts with `_`, and
// otherwise an input's symbol.
Dim SymbolCalled(absl::string_view name, Arena& arena);

// These read the whole of `text`, or throw.
Dim ReadDim(absl::string_view text, NameResolver resolve, DivisorCheck check);
Condition ReadCondition(absl::string_view text, NameResolver resolve);

void BindFormulas(nanobind::module_& module);

}  // namespace tshape::python

#endif  // SHAPE_PYTHON_FORMULAS_H_
