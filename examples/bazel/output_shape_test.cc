#include "output_shape.h"

#include <iostream>
#include <string>

constexpr char kModel[] = R"(
  node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }
  node { name: "y" op: "SpaceToDepth" input: "x" attr { key: "block_size" value { i: 2 } } }
)";

int main() {
  const std::string shape = OutputShape(kModel, "n,2*h,2*w,3");
  std::cout << shape << "\n";
  return shape == "[n,h,w,12]" ? 0 : 1;
}
