#ifndef SHAPE_FORMATS_TFLITE_SCHEMA_H_
#define SHAPE_FORMATS_TFLITE_SCHEMA_H_

#include <cstdint>

#include "flatbuffers/reflection.h"
#include "shape/schema/tflite_generated.h"

// Our schema, as data.
namespace tshape::tflite {

const reflection::Schema& Schema();

// `name` is that of a table of the schema, such as "tshape.fb.Tensor".
const reflection::Object& TableType(const char* name);

// Where an operator holds the options that the runtime takes for a builtin.
struct OptionsSlot {
  static OptionsSlot Of(fb::BuiltinOperator builtin);

  // Null if the builtin takes no options.
  const reflection::Object* type() const;
  // Null if `op` lacks this table, whatever other table it has.
  const flatbuffers::Table* In(const fb::Operator& op) const;

  // The operator's fields for the union's tag, and for its table.
  flatbuffers::voffset_t tag_field() const {
    return in_second_union ? fb::Operator::VT_BUILTIN_OPTIONS_2_TYPE
                           : fb::Operator::VT_BUILTIN_OPTIONS_TYPE;
  }
  flatbuffers::voffset_t table_field() const {
    return in_second_union ? fb::Operator::VT_BUILTIN_OPTIONS_2
                           : fb::Operator::VT_BUILTIN_OPTIONS;
  }

  bool in_second_union = false;
  uint8_t tag = 0;
};

// The larger of the code's two fields.
fb::BuiltinOperator BuiltinOf(fb::BuiltinOperator code, int8_t deprecated_code);
fb::BuiltinOperator BuiltinOf(const fb::OperatorCode& code);

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_SCHEMA_H_
