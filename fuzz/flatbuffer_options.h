#ifndef FUZZ_FLATBUFFER_OPTIONS_H_
#define FUZZ_FLATBUFFER_OPTIONS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "flatbuffers/flatbuffers.h"
#include "shape/core/data_type.h"
#include "shape/graph/attribute.h"
#include "shape/schema/tflite_generated.h"

// TFLite's operators and their options, by reflection on the schema.
namespace tshape::fuzz {

std::optional<fb::BuiltinOperator> BuiltinNamed(absl::string_view op);

// FLOAT32 for a type that TFLite lacks.
fb::TensorType ToTensorType(DataType dtype);

// Empty unless `op` is a builtin with options.
std::vector<absl::string_view> OptionNames(absl::string_view op);

// The table of `builtin`, with the attributes that fit its fields. Null if it
// has none.
flatbuffers::Offset<void> BuildOptions(fb::BuiltinOperator builtin,
                                       absl::Span<const Attribute> attributes,
                                       flatbuffers::FlatBufferBuilder& builder);

// A flexbuffer, as custom operators have.
std::vector<uint8_t> CustomOptions(absl::Span<const Attribute> attributes);

}  // namespace tshape::fuzz

#endif  // FUZZ_FLATBUFFER_OPTIONS_H_
