// ONNX's products of matrices, with the quantized and the fused ones.

#include "shape/rules/matmul.h"

#include <bit>
#include <cstdint>

#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/formats/onnx/element_type.h"
#include "shape/graph/cost_traits.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/ops/onnx/arguments.h"
#include "shape/ops/onnx/scales.h"
#include "shape/ops/resizing.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/einsum.h"
#include "shape/rules/multiply_adds.h"
#include "shape/rules/predicates.h"
#include "shape/rules/size_operands.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

// As NumPy's matmul: a vector stands for a row on the left and for a column on
// the right, and is never transposed.
Shape Multiply(Context& c, Shape a, Shape b, bool transpose_a = false,
               bool transpose_b = false) {
  if (!a.ranked() || !b.ranked()) {
    c.MarkIncomplete();
    return Shape::Unranked();
  }
  const bool is_row = a.rank() == 1;
  const bool is_column = b.rank() == 1;
  if (is_row && is_column) {
    c.NoteUsuallyEqual(a[0], b[0]);
    rules::Expect(c, Eq(a[0], b[0]), "the vectors have $0 and $1 items", a[0],
                  b[0]);
    return {};
  }
  // The kernel tests for one matrix on the right by comparing b's rows with
  // their product by its batch, which any batch passes if there is no row.
  if (!is_row && !transpose_a && b.rank() > 2 && a.rank() >= b.rank() &&
      a.Slice(a.rank() - b.rank(), -2) != b.Slice(0, -2)) {
    if (c.Proves(Eq(b[-2], 0))) {
      c.Warn("ONNX Runtime ignores the batch of $0, as it has no rows", b);
      b = b.Slice(-2);
    } else if (!c.Proves(Ge(b[-2], 1))) {
      c.MarkIncomplete();
    }
  }
  if (is_row) a.Insert(0, 1);
  if (is_column) b.Append(1);
  Shape product =
      rules::MatMul(c, a, b, transpose_a && !is_row, transpose_b && !is_column);
  // The kernel does not always broadcast a batch of 1 against an empty one.
  // Against a vector, the rows count as a batch too.
  const int batch_end = is_column ? -1 : -2;
  if ((b.rank() > 2 || is_column || transpose_a) &&
      a.Slice(0, batch_end) != b.Slice(0, -2) &&
      !c.Proves(!rules::IsEmpty(product.Slice(0, batch_end)))) {
    c.MarkIncomplete();
  }
  if (is_row) product.Erase(-2);
  if (is_column) product.Erase(-1);
  return product;
}

Shape MultiplyInputs(Context& c, int left, int right) {
  return Multiply(c, c.input(left).shape(), c.input(right).shape());
}

void MatMul(Context& c) { c.Set(0, MultiplyInputs(c, 0, 1)); }

// From [rows, batch..., columns].
Shape BatchToFront(const Shape& shape) {
  return shape.Slice(1, -1) + Shape{shape[0], shape[-1]};
}

void FusedMatMul(Context& c) {
  Shape a = c.In(0);
  Shape b = c.In(1);
  const bool moves_a = c.Bool("transBatchA", false);
  const bool moves_b = c.Bool("transBatchB", false);
  c.Require(!(moves_a || moves_b) || (a.rank() > 2 && a.rank() == b.rank()),
            "to transpose a batch, $0 and $1 need the same rank of 3 or more",
            a, b);
  // Multiply() assumes a path of the kernel that a transposed batch never
  // takes.
  if ((moves_a || moves_b) && c.Proves(rules::IsEmpty(b))) return c.GiveUp();
  if (moves_a) a = BatchToFront(a);
  if (moves_b) b = BatchToFront(b);
  c.Set(0, Multiply(c, a, b, c.Bool("transA", false), c.Bool("transB", false)));
}

void MatMulInteger(Context& c) {
  RequirePerTensor(c, {2});
  RequirePerColumn(c, {3}, c.input(1).shape());
  c.Set(0, c.Make(DataType::kInt32, MultiplyInputs(c, 0, 1)));
}

void MatMulInteger16(Context& c) {
  const DataType a = c.input(0).dtype;
  const DataType b = c.input(1).dtype;
  DataType dtype = DataType::kUnknown;
  if (a == DataType::kUint16 && b == a) dtype = DataType::kUint32;
  if (a == DataType::kInt16 || b == DataType::kInt16) dtype = DataType::kInt32;
  c.Set(0, c.Make(dtype, MultiplyInputs(c, 0, 1)));
}

void QLinearMatMul(Context& c) {
  RequirePerTensor(c, {1, 2, 6, 7});
  RequirePerColumn(c, {4, 5}, c.input(3).shape());
  rules::Expect(c, !rules::IsEmpty(c.input(3).shape()),
                "ONNX Runtime may crash on empty weights");
  c.Set(0, c.Make(c.input(7).dtype, MultiplyInputs(c, 0, 3)));
}

// These kernels do not look at the weights' zero point if the result is empty.
Shape MultiplyToFloat(Context& c, int zero_point) {
  const Shape product = MultiplyInputs(c, 0, 1);
  if (c.Proves(!rules::IsEmpty(product)))
    RequirePerColumn(c, {zero_point}, c.input(1).shape());
  return product;
}

void MatMulIntegerToFloat(Context& c) {
  RequirePerTensor(c, {4});
  c.Set(0, c.Make(c.input(2).dtype, MultiplyToFloat(c, 5)));
}

void DynamicQuantizeMatMul(Context& c) { c.Set(0, MultiplyToFloat(c, 3)); }

// Input `index` has `count` items for each column, as a matrix or flattened.
void ExpectPerColumn(Context& c, int index, Dim columns, Dim count) {
  if (!c.has_input(index)) return;
  const Shape given = c.input(index).shape();
  const Shape wanted =
      given.rank() == 1 ? Shape{columns * count} : Shape{columns, count};
  rules::Expect(c, rules::AreEqual(given, wanted),
                "input $0 is $1, but the attributes need $2", index, given,
                wanted);
}

// The weights are packed in blocks, so the attributes give their shape.
void MatMulNBits(Context& c) {
  const Dim rows = c.Int("K");
  const Dim columns = c.Int("N");
  const Dim bits = c.Int("bits", 4);
  const Dim block = c.Int("block_size");
  rules::Expect(c,
                block.value() >= 16 &&
                    std::has_single_bit(static_cast<uint64_t>(block.value())),
                "block_size must be a power of 2, and at least 16");
  const Dim blocks = CeilDiv(rows, block);
  const Shape packed = {columns, blocks, FloorDiv(block * bits, 8)};
  rules::Expect(c, rules::AreEqual(c.input(1).shape(), packed),
                "the weights are $0, but the attributes need $1",
                c.input(1).shape(), packed);
  ExpectPerColumn(c, 2, columns, blocks);
  const bool packs_zeros =
      c.has_input(3) && c.input(3).dtype == DataType::kUint8;
  ExpectPerColumn(c, 3, columns,
                  packs_zeros ? CeilDiv(blocks * bits, 8) : blocks);
  if (c.has_input(4)) c.MarkIncomplete();
  if (c.has_input(5))
    c.Merge(c.In(5, 1)[0], columns, "the sizes of the bias and of a row");
  c.Set(0, Multiply(c, c.input(0).shape(), {rows, columns}));
}

void MatMulBnb4(Context& c) {
  c.Set(0, Multiply(c, c.input(0).shape(), {c.Int("N"), c.Int("K")},
                    /*transpose_a=*/false, c.Bool("transB", true)));
}

void MatMulFpQ4(Context& c) {
  c.Set(0, Multiply(c, c.input(0).shape(), rules::ListedShape(c, 2, 2)));
}

Shape MultiplyAndAdd(Context& c, int right, int bias) {
  // The kernel takes a vector for one row.
  const Shape left = c.input(0).rank == 1 ? Shape{1} + c.In(0) : c.In(0, 2);
  ExpectRank(c, 0, 2);
  const Shape product =
      rules::MatMul(c, left, c.In(right, 2), c.Bool("transA", false),
                    c.Bool("transB", false));
  if (c.has_input(bias)) rules::BroadcastTo(c, c.input(bias).shape(), product);
  return product;
}

void Gemm(Context& c) { c.Set(0, MultiplyAndAdd(c, 1, 2)); }

// ONNX Runtime has no kernel for these opsets, and files of that age rely on
// their runtime to flatten an operand.
void OldGemm(Context& c) {
  if (c.input(0).rank > 2 || c.input(1).rank > 2) return c.GiveUp();
  Gemm(c);
}

// The sparse operand has the shape of its dense form.
void SparseToDenseMatMul(Context& c) {
  c.Set(0, c.Make(c.input(1).dtype, rules::MatMul(c, c.In(0, 2), c.In(1, 2),
                                                  c.Bool("transA", false),
                                                  c.Bool("transB", false))));
}

void GemmFloat8(Context& c) {
  constexpr int64_t kFloat = 1;
  c.Set(0, c.Make(onnx::ToDataType(c.Int("dtype", kFloat)),
                  MultiplyAndAdd(c, 1, 2)));
}

void QGemm(Context& c) {
  const Shape product = MultiplyAndAdd(c, 3, 6);
  RequirePerTensor(c, {1, 2, 7, 8});
  RequirePerChannel(c, {4, 5}, product[1]);
  c.Merge(c.input(4).shape(), c.input(5).shape(),
          "the shapes of the weights' scale and zero point");
  c.Set(0, c.Make(c.has_input(8) ? c.input(8).dtype : DataType::kFloat32,
                  product));
}

void Einsum(Context& c) {
  c.Set(0, rules::BroadcastingEinsum(c, c.String("equation")));
}

constexpr ResizeTraits kMatMul = {.role = Role::kProduct,
                                  .weights = 1,
                                  .companions = InputsAt(2),
                                  .transposes = InOptions("transA", "transB"),
                                  .numbers = {"alpha", "beta"},
                                  .voided_by = {"transBatchA", "transBatchB"}};
constexpr ResizeTraits kQuantizedWeights = {.along = Along::kLast,
                                            .pinned_axes = 1};
constexpr ResizeTraits kEinsum = {.role = Role::kSum,
                                  .along = Along::kSummed,
                                  .weights = 1,
                                  .companions = InputsAt(1, 2, 3),
                                  .equation = "equation"};
constexpr ResizeTraits kQGemm = {.role = Role::kSum,
                                 .along = Along::kLast,
                                 .weights = 3,
                                 .companions = InputsAt(3, 6),
                                 .numbers = {"alpha"},
                                 .voided_by = {"transA"}};

constexpr CostTraits kProductCost = {[](Context& c, const Shape& result) {
  const Shape left = c.In(0);
  return rules::ProductMacs(
      result, c.Bool("transBatchA", false) ? BatchToFront(left) : left,
      c.Bool("transA", false));
}};
constexpr CostTraits kIntegerProductCost = kProductCost.WithSettings(2, 3);
constexpr CostTraits kScaledProductCost = kProductCost.WithSettings(2, 3, 4, 5);
constexpr CostTraits kQLinearCost = kProductCost.WithSettings(1, 2, 4, 5, 6, 7);
constexpr CostTraits kQGemmCost = kProductCost.WithSettings(1, 2, 4, 5, 7, 8);
constexpr CostTraits kPackedProductCost =
    CostTraits{
        .macs = kProduct.macs,
        .weights = [](Context& c,
                      const Shape& result) { return c.In(0)[-1] * result[-1]; },
        .packed = 1}
        .WithSettings(2, 3, 4);

constexpr OpRow kOps[] = {
    {"MatMul", MatMul, Checks::kAll, &kMatMul, &kProductCost},
    {"com.microsoft.FusedMatMul com.microsoft.TransposeMatMul", FusedMatMul,
     Checks::kAll, &kMatMul, &kProductCost},
    {"com.microsoft.FusedMatMulActivation", FusedMatMul, &kProductCost},
    {"MatMulInteger", MatMulInteger, Checks::kAll, &kMatMul,
     &kIntegerProductCost},
    {"com.microsoft.MatMulInteger16", MatMulInteger16, &kProductCost},
    {"QLinearMatMul", QLinearMatMul, Checks::kAll, &kQGemm, &kQLinearCost},
    {"com.microsoft.MatMulIntegerToFloat", MatMulIntegerToFloat, &kMatMul,
     &kScaledProductCost},
    {"com.microsoft.DynamicQuantizeMatMul", DynamicQuantizeMatMul, &kMatMul,
     &kIntegerProductCost},
    {"com.microsoft.MatMulNBits", MatMulNBits, Checks::kAll, &kQuantizedWeights,
     &kPackedProductCost},
    {"com.microsoft.MatMulBnb4", MatMulBnb4, &kQuantizedWeights,
     &kPackedProductCost},
    {"com.microsoft.MatMulFpQ4", MatMulFpQ4, SizesAt(2), &kPackedProductCost},
    {"Gemm", OldGemm, &kProductCost},
    {"Gemm", Gemm, Checks::kAll, Since{7}, &kMatMul, &kProductCost},
    {"com.microsoft.FusedGemm", Gemm, Checks::kAll, &kMatMul, &kProductCost},
    {"com.microsoft.SparseToDenseMatMul", SparseToDenseMatMul, &kCostVaries},
    {"com.microsoft.GemmFloat8", GemmFloat8, &kProductCost},
    {"com.microsoft.QGemm", QGemm, Checks::kAll, &kQGemm, &kQGemmCost},
    {"Einsum", Einsum, Checks::kAll, &kEinsum, &kByEquation},
    {"Det", "T[s...,n,n] -> T[s...]", Checks::kAll,
     &kResizing<Role::kPlain, Along::kLastTwo>, &kCostVaries},
};

}  // namespace

void MatmulOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
