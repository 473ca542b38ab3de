#include "shape/python/gil.h"

#include <unistd.h>
#include <unwind.h>

#include "nanobind/nanobind.h"

namespace tshape::python {
namespace {

// `call` is of Python's C interface, which unwinds for no other reason.
template <typename Call>
auto SleepIfEnded(Call call) {
  try {
    return call();
  } catch (...) {
    while (true) pause();
  }
}

}  // namespace

// Our static copy of the unwinder aborts on what the system's copy unwinds,
// unless it has run before.
void PrepareForExit() {
  _Unwind_Backtrace([](_Unwind_Context*, void*) { return _URC_END_OF_STACK; },
                    nullptr);
}

Unlocked::~Unlocked() {
  SleepIfEnded([this] { PyEval_RestoreThread(state_); });
}

Locked::Locked() : state_(SleepIfEnded(PyGILState_Ensure)) {}

nanobind::object CallPython(nanobind::handle function,
                            nanobind::handle argument) {
  PyObject* result = SleepIfEnded([&] {
    return PyObject_CallFunctionObjArgs(function.ptr(), argument.ptr(),
                                        nullptr);
  });
  if (result == nullptr) throw nanobind::python_error();
  return nanobind::steal(result);
}

}  // namespace tshape::python
