#ifndef SHAPE_FORMATS_MLIR_LOWERINGS_H_
#define SHAPE_FORMATS_MLIR_LOWERINGS_H_

#include <cstdint>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/pool.h"
#include "shape/formats/mlir/builder.h"
#include "shape/graph/attribute.h"
#include "shape/graph/graph.h"

// What operations of several dialects become. `op` is an index into
// Graph::operators.
namespace tshape::mlir {

using Lower = void (*)(Builder&, const Operation&, int32_t op);

// A row of a dialect's table.
struct NamedLowering {
  absl::string_view name;
  Lower lower;
};

// Gives `lower` each operation of the operator.
Builder::Lowering LoweringBy(Lower lower, Builder& builder, int32_t op);

// That of the row with this name, or else `otherwise`.
Lower FindLower(absl::Span<const NamedLowering> rows, absl::string_view name,
                Lower otherwise);

// A node for the operator's rule, with the operation's attributes.
void LowerPlainly(Builder& builder, const Operation& operation, int32_t op);

// A source whose elements are the attribute `value`.
void LowerConstant(Builder& builder, const Operation& operation, int32_t op);

// Adds the function that `named` names, or those that it lists.
void AddCallees(Builder& builder, const Operation& user, const Attr* named,
                std::vector<FunctionId>& functions);

// For a call: whether the written types hold inside it. The engine reads this.
absl::Span<const Attribute> TrustingWrittenTypes(bool trusts, Pool& pool);

// A call, branch or loop over the functions that the attributes name.
void LowerWithFunctions(Builder& builder, const Operation& operation,
                        int32_t op, NodeKind kind,
                        absl::Span<const absl::string_view> attributes);

// A branch or loop over the operation's regions.
void LowerWithRegions(Builder& builder, const Operation& operation, int32_t op,
                      NodeKind kind);

template <NodeKind kKind>
void LowerRegionsAs(Builder& builder, const Operation& operation, int32_t op) {
  LowerWithRegions(builder, operation, op, kKind);
}

// The operation's operands, and then what its regions capture.
Tensors InputsWith(Builder& builder, const Operation& operation,
                   absl::Span<const ValueId> captures);

// The one operation of the region, if it takes the region's arguments and gives
// its results; else null.
const Operation* SoleOperation(const Region& region);

// Whether a loop's condition hands other values to the body than it was given.
bool ForwardsOtherValues(const Operation& loop);

// Its one region runs once, in place, and gives its results. The block's
// arguments, if it has any, are the operands.
void LowerInPlace(Builder& builder, const Operation& operation);

}  // namespace tshape::mlir

#endif  // SHAPE_FORMATS_MLIR_LOWERINGS_H_
