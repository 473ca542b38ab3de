#include "output_shape.h"

#include <string>

#include "shape/tshape.h"

std::string OutputShape(const std::string& bytes, const std::string& input) {
  const auto model = tshape::Model::Read(bytes);
  if (!model.ok()) return model.status().ToString();
  const auto inference = model->Infer({.shapes = {input}});
  if (!inference.ok()) return inference.status().ToString();
  if (inference->has_errors()) return "the model cannot run with " + input;
  if (inference->outputs.empty()) return "the model has no output";
  return ToString(inference->outputs.front().shape);
}
