#ifndef SHAPE_FORMATS_TFLITE_CUSTOM_OPERATOR_H_
#define SHAPE_FORMATS_TFLITE_CUSTOM_OPERATOR_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/pool.h"
#include "shape/formats/tflite/budget.h"
#include "shape/formats/tflite/custom_options.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"

namespace tshape::tflite {

// Reads custom operators, of which the Flex operators are TensorFlow's.
class CustomOperatorReader {
 public:
  CustomOperatorReader(Pool& pool, Budget& budget)
      : pool_(pool), budget_(budget), options_(pool, budget) {}

  static Operator Named(absl::string_view custom_code);

  // The attributes of a node of `op`, whose defaults this fills in. They may
  // have views of `options`.
  absl::StatusOr<absl::Span<const Attribute>> Read(absl::string_view options,
                                                   Operator& op);

 private:
  Pool& pool_;
  Budget& budget_;
  CustomOptionsReader options_;
};

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_CUSTOM_OPERATOR_H_
