#ifndef SHAPE_FORMATS_ONNX_ENCODE_H_
#define SHAPE_FORMATS_ONNX_ENCODE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/formats/onnx/fields.h"
#include "shape/graph/edits.h"

// ONNX's messages in the wire format. Fields are joined by concatenation.
namespace tshape::onnx {

std::string Field(Tag tag, absl::string_view payload);
std::string Field(Tag tag, int64_t value);

std::vector<absl::string_view> Payloads(absl::string_view message, Tag tag);

// `message` with `fields` in place of all those of the tag.
std::string With(absl::string_view message, Tag tag, std::string fields);

// 0 if ONNX has no such type.
int64_t NumberOfType(DataType dtype);

// A TensorProto. `constant` has data.
std::string EncodeTensor(absl::string_view name,
                         const Edits::NewTensor& constant);

// An AttributeProto that takes the place of `old`, and has its type; or a new
// one if that is empty. Nothing if the type cannot hold the value.
std::optional<std::string> EncodeAttribute(const Edits::Option& option,
                                           absl::string_view old);

// NodeProtos.
std::string EncodeNode(const Edits::Insertion& insertion,
                       absl::string_view name,
                       absl::Span<const absl::string_view> inputs,
                       absl::string_view output);
std::string EncodeConstantNode(absl::string_view name,
                               const Edits::NewTensor& constant);

// Of an Operator's name, which starts with its domain.
absl::string_view DomainOf(absl::string_view op);

}  // namespace tshape::onnx

#endif  // SHAPE_FORMATS_ONNX_ENCODE_H_
