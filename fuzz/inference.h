#ifndef FUZZ_INFERENCE_H_
#define FUZZ_INFERENCE_H_

#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/testing/hostile.h"

namespace tshape::fuzz {

// No constraint foresees an error in a data type or an attribute, or overflow.
bool IsAboutSizes(const Diagnostic& error);

// No size is negative and no rank past the limit; and at some sizes that meet
// its constraints, and some that may not, `general` agrees with an inference
// for those integers. It was given no assumption.
void CheckInference(const Inference& general, const Registry& registry,
                    Hostile& random);

}  // namespace tshape::fuzz

#endif  // FUZZ_INFERENCE_H_
