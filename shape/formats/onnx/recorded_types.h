#ifndef SHAPE_FORMATS_ONNX_RECORDED_TYPES_H_
#define SHAPE_FORMATS_ONNX_RECORDED_TYPES_H_

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "shape/core/hash_table.h"
#include "shape/graph/edits.h"

// Changes to a ValueInfoProto, which keep all else that it says.
namespace tshape::onnx {

// Nothing if it is of no dense tensor of a known type. An old size that has one
// of `new_names` meant something else by it, and is not kept.
std::optional<std::string> WithShape(
    absl::string_view old, const Edits::StoredShape& edit,
    const HashSet<absl::string_view>& new_names);

// Ranks stay. It reaches the tensors in sequences, optionals and maps too.
std::string WithoutSizes(absl::string_view info);

// Whether it is of a tensor, and has no shape.
bool LacksRank(absl::string_view info);

}  // namespace tshape::onnx

#endif  // SHAPE_FORMATS_ONNX_RECORDED_TYPES_H_
