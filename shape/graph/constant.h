#ifndef SHAPE_GRAPH_CONSTANT_H_
#define SHAPE_GRAPH_CONSTANT_H_

#include <cstdint>
#include <functional>
#include <optional>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"

namespace tshape {

// A tensor whose elements a file holds. They stay encoded until asked for, so
// that weights are never touched.
struct Constant {
  // In every readable encoding, the last element repeats where `data` ends
  // early, and empty `data` means zeros.
  enum class Encoding : uint8_t {
    kUnreadable,    // Strings, sparse or packed data, data in another file.
    kLittleEndian,  // Whole bytes for each element; need not be aligned.
    kVarints,       // Each element's bits as a protobuf varint.
    kHexadecimal,   // kLittleEndian, with two digits for each byte.
    kLiterals,      // `[[1, -2.5e3], [true, 0xFF800000]]`; hex gives the bits.
  };

  DataType dtype = DataType::kUnknown;
  Encoding encoding = Encoding::kUnreadable;
  absl::Span<const int64_t> shape;
  absl::string_view data;
  // If the tensor is quantized with a single scale, the integer q stands for
  // scale * (q - zero_point). Otherwise `scale` is 0.
  int16_t zero_point = 0;
  float scale = 0;
  // If not null, the bytes are in another file: this reads them, and `data` is
  // unused. The bytes last as long as the graph. Threads may call it at the
  // same time.
  const std::function<std::optional<absl::string_view>()>* fetch = nullptr;

  // Each fills `elements` with the constant's leading elements, or returns
  // false if it cannot. ReadIntegers() reads bool and integers of 8 bits or
  // more, if the values fit int64. ReadFloats() reads float16, bfloat16,
  // float32 and float64.
  bool ReadIntegers(absl::Span<int64_t> elements) const;
  bool ReadFloats(absl::Span<double> elements) const;
};

}  // namespace tshape

#endif  // SHAPE_GRAPH_CONSTANT_H_
