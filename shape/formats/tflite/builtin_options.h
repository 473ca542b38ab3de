#ifndef SHAPE_FORMATS_TFLITE_BUILTIN_OPTIONS_H_
#define SHAPE_FORMATS_TFLITE_BUILTIN_OPTIONS_H_

#include <array>
#include <cstddef>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/pool.h"
#include "shape/formats/tflite/budget.h"
#include "shape/formats/tflite/schema.h"
#include "shape/formats/tflite/table.h"
#include "shape/graph/attribute.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {

// Turns the options of one builtin operator into attributes, by reflection on
// the schema. All that it refers to lives in the pool or the file.
class BuiltinOptionsReader {
 public:
  // For an operator that takes no options.
  BuiltinOptionsReader() = default;
  BuiltinOptionsReader(fb::BuiltinOperator builtin, Pool& pool);

  // One attribute for each field of the operator's table. There are none if
  // `op` lacks that table, whatever other table it has.
  absl::Span<const Attribute> Read(const Table& op, Pool& pool, Budget& budget);

  // What the runtime takes in place of a missing table: zeros and empty lists,
  // not the schema's defaults. Enums and types are then left unset.
  absl::Span<const Attribute> zeros() const { return zeros_; }

 private:
  struct Field;
  // A table of numbers alone. Most operators of a model repeat a few of those.
  struct Decoded {
    absl::string_view vtable;
    absl::string_view numbers;
    absl::Span<const Attribute> attributes;
  };

  void Remember(const Table& table, absl::Span<const Attribute> attributes);

  OptionsSlot slot_;
  absl::Span<const Field> fields_;
  absl::Span<const Attribute> zeros_;
  std::array<Decoded, 4> recent_;
  size_t decoded_count_ = 0;
};

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_BUILTIN_OPTIONS_H_
