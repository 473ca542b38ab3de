#include <iostream>
#include <string>

#include "shape/tshape.h"

constexpr char kModel[] = R"(
  node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }
  node { name: "y" op: "SpaceToDepth" input: "x" attr { key: "block_size" value { i: 2 } } }
)";

int main() {
  const auto model = tshape::Model::Read(kModel);
  const auto inference = model.value().Infer({.shapes = {"n,2*h,2*w,3"}});
  const std::string shape = ToString(inference.value().outputs.at(0).shape);
  std::cout << shape << "\n";
  return shape == "[n,h,w,12]" ? 0 : 1;
}
