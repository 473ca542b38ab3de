#ifndef SHAPE_PYTHON_GIL_H_
#define SHAPE_PYTHON_GIL_H_

#include "nanobind/nanobind.h"

// Once the interpreter is exiting, it ends a daemon thread that takes the GIL
// by unwinding its stack, which aborts the process in C++ frames. Through
// these, such a thread sleeps instead, as it does from Python 3.14 on. They
// need PrepareUnwinder() to have run.
namespace tshape::python {

// Gives up the GIL while it lives.
class Unlocked {
 public:
  Unlocked() = default;
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked();

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

// Holds the GIL while it lives.
class Locked {
 public:
  Locked();
  Locked(const Locked&) = delete;
  Locked& operator=(const Locked&) = delete;
  ~Locked() { PyGILState_Release(state_); }

 private:
  PyGILState_STATE state_;
};

nanobind::object CallPython(nanobind::handle function,
                            nanobind::handle argument);

}  // namespace tshape::python

#endif  // SHAPE_PYTHON_GIL_H_
