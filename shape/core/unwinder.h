#ifndef SHAPE_CORE_UNWINDER_H_
#define SHAPE_CORE_UNWINDER_H_

#include <unwind.h>

namespace tshape {

// A library of ours has a static copy of the unwinder. That aborts on what its
// host's copy unwinds, unless it has run before.
inline void PrepareUnwinder() {
  _Unwind_Backtrace([](_Unwind_Context*, void*) { return _URC_END_OF_STACK; },
                    nullptr);
}

}  // namespace tshape

#endif  // SHAPE_CORE_UNWINDER_H_
