#ifndef SHAPE_FORMATS_TFLITE_OPTIONS_TABLES_H_
#define SHAPE_FORMATS_TFLITE_OPTIONS_TABLES_H_

#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {

// The table from which the runtime takes a builtin's options, in each of the
// two unions; NONE if it takes none from that union.
fb::BuiltinOptions OptionsTable(fb::BuiltinOperator builtin);
fb::BuiltinOptions2 OptionsTable2(fb::BuiltinOperator builtin);

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_OPTIONS_TABLES_H_
