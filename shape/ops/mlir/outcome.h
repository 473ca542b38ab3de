#ifndef SHAPE_OPS_MLIR_OUTCOME_H_
#define SHAPE_OPS_MLIR_OUTCOME_H_

#include "absl/strings/string_view.h"
#include "shape/infer/context.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"

// The types `!shape.shape`, `!shape.size` and `!shape.value_shape` can hold an
// error, which passes from one operation to the next and stops nothing. It is
// undefined behaviour only where it meets a type that cannot hold it. Such a
// value's one part says when it is no error.
namespace tshape::mlir_ops {

Condition IsNoError(Context& c, const Value& value);

// The results of an operation of the `shape` dialect. They can hold an error if
// the node has the attribute `holds_errors`.
class Outcome {
 public:
  // Takes over the errors of the inputs.
  explicit Outcome(Context& c);

  bool holds_errors() const { return holds_errors_; }

  // The results are errors, or else the node fails, unless `condition` holds.
  template <typename... Arguments>
  void Require(Condition condition, absl::string_view format,
               const Arguments&... arguments) {
    if (holds_errors_) {
      is_no_error_ = is_no_error_ && condition;
    } else {
      c_.Require(condition, format, arguments...);
    }
  }

  void Set(int port, Value value);

 private:
  Context& c_;
  const bool holds_errors_;
  Condition is_no_error_ = true;
};

}  // namespace tshape::mlir_ops

#endif  // SHAPE_OPS_MLIR_OUTCOME_H_
