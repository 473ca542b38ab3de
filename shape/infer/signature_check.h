#ifndef SHAPE_INFER_SIGNATURE_CHECK_H_
#define SHAPE_INFER_SIGNATURE_CHECK_H_

#include "shape/infer/scanner.h"
#include "shape/infer/signature_syntax.h"

namespace tshape {

// Notes on `scanner`, which read `signature`, the first mistake that shows
// without a model, such as a name that nothing binds.
void CheckMeaning(const Signature& signature, Scanner& scanner);

}  // namespace tshape

#endif  // SHAPE_INFER_SIGNATURE_CHECK_H_
