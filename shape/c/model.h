#ifndef SHAPE_C_MODEL_H_
#define SHAPE_C_MODEL_H_

#include <memory>
#include <string>

#include "shape/c/tshape.h"
#include "shape/infer/registry.h"
#include "shape/inputs.h"
#include "shape/tshape.h"

struct tshape_model {
  // Also keeps the bytes that it was read from.
  std::shared_ptr<const tshape::Model> model;
  std::shared_ptr<const tshape::Registry> rules;
  std::string format;
  std::string signature;
};

struct tshape_inputs {
  tshape::Inputs inputs;
};

#endif  // SHAPE_C_MODEL_H_
