#include <iostream>

#include "shape/core/tensor_shape.h"

int main() {
  const auto declared = tshape::PartialShape::Create({-1, 224, 224, 3});
  const auto given = tshape::PartialShape::Create({8, -1, -1, -1});
  const auto merged = declared.value().MergeWith(given.value());
  std::cout << merged.value() << "\n";
  return merged->DebugString() == "[8,224,224,3]" ? 0 : 1;
}
