#ifndef SHAPE_FORMATS_TFLITE_OPERAND_DATA_H_
#define SHAPE_FORMATS_TFLITE_OPERAND_DATA_H_

#include <string>

#include "absl/status/statusor.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"

namespace tshape::tflite {

// The buffer of the constant that `edit` puts in the place of `old`. No size of
// the edit is negative.
absl::StatusOr<std::string> OperandData(const Tensor& old,
                                        const Edits::Operand& edit);

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_OPERAND_DATA_H_
