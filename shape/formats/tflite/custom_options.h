#ifndef SHAPE_FORMATS_TFLITE_CUSTOM_OPTIONS_H_
#define SHAPE_FORMATS_TFLITE_CUSTOM_OPTIONS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "flatbuffers/flexbuffers.h"
#include "shape/core/pool.h"
#include "shape/formats/tflite/budget.h"
#include "shape/graph/attribute.h"

namespace tshape::tflite {

// Reads the bytes that a custom operator keeps in place of an options table.
class CustomOptionsReader {
 public:
  CustomOptionsReader(Pool& pool, Budget& budget)
      : pool_(pool), budget_(budget) {}

  // The numbers, strings and flat lists of a flexbuffer map, or the struct of
  // one of MediaPipe's operators under the names of Pool2DOptions. An operator
  // may keep anything else there, which gives no attributes.
  absl::Span<const Attribute> Read(absl::string_view name,
                                   absl::string_view options);

  // The serialized NodeDef of a Flex operator, if `options` hold one.
  std::optional<absl::string_view> FindNodeDef(absl::string_view options);

 private:
  // Null unless `bytes` are a flexbuffer.
  flexbuffers::Reference VerifiedRoot(absl::string_view bytes);

  Pool& pool_;
  Budget& budget_;
  // Without it, the verifier visits a shared vector once for each path to it.
  std::vector<uint8_t> visited_;
};

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_CUSTOM_OPTIONS_H_
