#include "shape/ops/mlir/outcome.h"

#include "shape/core/data_type.h"
#include "shape/infer/context.h"
#include "shape/infer/element.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"

namespace tshape::mlir_ops {
namespace {

bool HasOwnContents(const Value& value) {
  return value.dtype == DataType::kVariant ||
         value.dtype == DataType::kResource;
}

}  // namespace

Condition IsNoError(Context& c, const Value& value) {
  if (HasOwnContents(value) || value.parts().size() != 1) return true;
  return AsCondition(c.Elements(value.parts()[0]).value_or(Dims())[0]);
}

Outcome::Outcome(Context& c)
    : c_(c), holds_errors_(c.Bool("holds_errors", false)) {
  for (int index = 0; index < c.input_count(); ++index) {
    Require(IsNoError(c, c.input(index)),
            "input $0 is the error value of an earlier operation, whose shapes "
            "did not fit",
            index);
  }
}

void Outcome::Set(int port, Value value) {
  const Condition is_no_error = c_.Simplify(is_no_error_);
  if (HasOwnContents(value)) {
    if (!is_no_error.is_true()) c_.MarkIncomplete();
  } else if (is_no_error.is_true()) {
    value.contents = nullptr;
  } else {
    // Its elements must not make a later requirement fail.
    if (is_no_error.is_false()) value = value.WithoutElements();
    value.contents =
        c_.Container({c_.Make(DataType::kBool, {}, {is_no_error.indicator()})})
            .contents;
  }
  c_.Set(port, value);
}

}  // namespace tshape::mlir_ops
