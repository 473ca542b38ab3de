#ifndef SHAPE_FORMATS_TFLITE_VIEWS_H_
#define SHAPE_FORMATS_TFLITE_VIEWS_H_

#include <cstdint>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "flatbuffers/string.h"
#include "flatbuffers/vector.h"

// Views of flatbuffer fields, in which an absent field is an empty one.
namespace tshape::tflite {

inline absl::string_view View(const flatbuffers::String* text) {
  return flatbuffers::GetStringView(text);
}

inline absl::string_view View(const flatbuffers::Vector<uint8_t>* bytes) {
  if (bytes == nullptr) return {};
  return {reinterpret_cast<const char*>(bytes->data()), bytes->size()};
}

inline absl::Span<const int32_t> View(const flatbuffers::Vector<int32_t>* v) {
  if (v == nullptr) return {};
  return {v->data(), v->size()};
}

template <typename Table>
const auto& View(const flatbuffers::Vector<flatbuffers::Offset<Table>>* v) {
  static constexpr flatbuffers::uoffset_t kEmpty[2] = {};
  return v != nullptr ? *v : *reinterpret_cast<decltype(v)>(kEmpty);
}

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_VIEWS_H_
