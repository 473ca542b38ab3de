#ifndef SHAPE_FORMATS_ONNX_WEIGHTS_H_
#define SHAPE_FORMATS_ONNX_WEIGHTS_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/files/source_file.h"

namespace tshape::onnx {

// The large elements of initializers and attributes, in any graph or function.
Bulk FindWeights(const BulkSearch& search);

// The files of external data that a binary model names.
std::vector<std::string> ExternalFiles(absl::string_view bytes);

}  // namespace tshape::onnx

#endif  // SHAPE_FORMATS_ONNX_WEIGHTS_H_
