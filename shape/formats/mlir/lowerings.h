#ifndef SHAPE_FORMATS_MLIR_LOWERINGS_H_
#define SHAPE_FORMATS_MLIR_LOWERINGS_H_

#include <cstdint>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/formats/mlir/builder.h"
#include "shape/graph/graph.h"

// What operations of several dialects become. `op` is an index into
// Graph::operators.
namespace tshape::mlir {

// A node for the operator's rule, with the operation's attributes.
void LowerPlainly(Builder& builder, const Operation& operation, int32_t op);

// A source whose elements are the attribute `value`.
void LowerConstant(Builder& builder, const Operation& operation, int32_t op);

// A call, branch or loop over the functions that the attributes name.
void LowerWithFunctions(Builder& builder, const Operation& operation,
                        int32_t op, NodeKind kind,
                        absl::Span<const absl::string_view> attributes);

// A branch or loop over the operation's regions.
void LowerWithRegions(Builder& builder, const Operation& operation, int32_t op,
                      NodeKind kind);

// Whether a loop's condition hands other values to the body than it was given.
bool ForwardsOtherValues(const Operation& loop);

// Its one region runs once, in place, and gives its results. The block's
// arguments, if it has any, are the operands.
void LowerInPlace(Builder& builder, const Operation& operation);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_LOWERINGS_H_
