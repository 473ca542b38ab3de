// The C++ library from both ends: shapes by themselves, and those of a model.
//
//   tools/bazelw run //examples:shapes -- examples/unet.pbtxt batch,h,w,3

#include <iostream>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "shape/core/data_type.h"
#include "shape/core/tensor_shape.h"
#include "shape/core/tensor_spec.h"
#include "shape/notation/convert.h"
#include "shape/tshape.h"

namespace {

absl::Status ShowShapes() {
  const auto declared = tshape::PartialShape::Create({-1, 224, 224, 3});
  if (!declared.ok()) return declared.status();
  const auto given = tshape::PartialShape::Create({8, -1, -1, -1});
  if (!given.ok()) return given.status();
  const auto merged = declared->MergeWith(*given);
  if (!merged.ok()) return merged.status();
  std::cout << *declared << " and " << *given << " are " << *merged << "\n";

  const tshape::TensorSpec spec = {tshape::DataType::kFloat32, *merged};
  std::cout << spec.CheckBuffer(1000).message() << "\n";

  const auto mlir =
      tshape::ConvertShape("f32[8,<=96]", tshape::Notation::kMlir);
  if (!mlir.ok()) return mlir.status();
  std::cout << *mlir << "\n";
  return absl::OkStatus();
}

absl::Status ShowOutputs(const std::string& path, const std::string& shape) {
  const auto model = tshape::Model::Load(path);
  if (!model.ok()) return model.status();
  const auto inference = model->Infer({.shapes = {shape}});
  if (!inference.ok()) return inference.status();
  if (inference->has_errors())
    return absl::InvalidArgumentError("the model cannot run with " + shape);
  for (const auto& output : inference->outputs)
    std::cout << output.name << " " << ToString(output.shape) << "\n";
  return absl::OkStatus();
}

}  // namespace

int main(int argc, char** argv) {
  absl::Status status = absl::InvalidArgumentError("usage: shapes MODEL SHAPE");
  if (argc == 3) status = ShowShapes();
  if (status.ok()) status = ShowOutputs(argv[1], argv[2]);
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
