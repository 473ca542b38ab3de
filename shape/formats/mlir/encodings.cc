#include "shape/formats/mlir/encodings.h"

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"

namespace tshape::mlir {
namespace {

namespace types {

using enum TypeForm;
using enum DataType;

// An element without a DataType is a float that TensorFlow lacks.
constexpr TypeEncoding kBuiltin[] = {
    {0, kInteger},
    {1, kElement, kInt64, "index"},
    {2, kFunction},
    {3, kElement, kBfloat16},
    {4, kElement, kFloat16},
    {5, kElement, kFloat32},
    {6, kElement, kFloat64},
    {7, kElement},
    {8, kElement},
    {9, kComplex},
    {12, kOther, kUnknown, "none"},
    {13, kTensor},
    {14, kEncodedTensor},
    {15, kTuple},
    {18, kUnrankedTensor},
    {21, kElement},
    {22, kElement, kFloat8E5m2},
    {23, kElement},
    {24, kElement, kFloat8E4m3fn},
    {25, kElement, kFloat8E5m2fnuz},
    {26, kElement, kFloat8E4m3fnuz},
    {27, kElement, kFloat8E4m3b11fnuz},
    {28, kElement},
    {29, kElement, kFloat4E2m1fn},
    {30, kElement},
    {31, kElement},
    {32, kElement},
};

constexpr TypeEncoding kVhlo[] = {
    {0, kElement, kBool},
    {1, kComplex},
    {2, kElement, kBfloat16},
    {3, kElement, kFloat16},
    {4, kElement, kFloat32},
    {5, kElement, kFloat64},
    {6, kElement, kFloat8E4m3fn},
    {7, kElement, kFloat8E5m2},
    {8, kFunction},
    {9, kElement, kInt64, "index"},
    {10, kElement, kInt4},
    {11, kElement, kInt8},
    {12, kElement, kInt16},
    {13, kElement, kInt32},
    {14, kElement, kInt64},
    {15, kElement, kUint4},
    {16, kElement, kUint8},
    {17, kElement, kUint16},
    {18, kElement, kUint32},
    {19, kElement, kUint64},
    {20, kTensor},
    {21, kEncodedTensor},
    {22, kOther, kUnknown, "!stablehlo.token"},
    {23, kTuple},
    {24, kQuantized},
    {25, kUnrankedTensor},
    {26, kOther, kUnknown, "!shape.witness"},
    {27, kElement, kFloat8E4m3fnuz},
    {28, kElement, kFloat8E5m2fnuz},
    {29, kElement, kFloat8E4m3b11fnuz},
    {30, kQuantized},
    {31, kElement, kInt2},
    {32, kElement, kUint2},
    {33, kOther, kUnknown, "none"},
    {34, kElement},
    {35, kElement},
    {36, kElement},
    {37, kElement, kFloat4E2m1fn},
    {38, kElement},
    {39, kElement},
    {40, kElement},
};

constexpr TypeEncoding kStableHlo[] = {
    {0, kOther, kUnknown, "!stablehlo.token"}};

constexpr TypeEncoding kQuant[] = {{1, kQuantized},
                                   {2, kQuantized},
                                   {4, kQuantized},
                                   {5, kQuantized},
                                   {6, kQuantized}};

}  // namespace types

namespace attributes {

using enum AttributeForm;

constexpr absl::string_view kDirections = "EQ NE GE GT LE LT";
constexpr absl::string_view kComparisons =
    "NOTYPE FLOAT TOTALORDER SIGNED UNSIGNED";
constexpr absl::string_view kTransforms = "FFT IFFT RFFT IRFFT";
constexpr absl::string_view kPrecisions = "DEFAULT HIGH HIGHEST";
constexpr absl::string_view kAlgorithms = "DEFAULT THREE_FRY PHILOX";
constexpr absl::string_view kDistributions = "INVALID UNIFORM NORMAL";
constexpr absl::string_view kTranspositions =
    "TRANSPOSE_INVALID NO_TRANSPOSE TRANSPOSE ADJOINT";

// The opaque ones are locations, and `distinct`.
constexpr AttributeEncoding kBuiltin[] = {
    {0, kList},    {1, kDictionary},     {2, kString},
    {3, kString},  {4, kSymbol},         {5, kNestedSymbol},
    {6, kType},    {7, kUnit},           {8, kInteger},
    {9, kFloat},   {10, kOpaque},        {11, kOpaque},
    {12, kOpaque}, {13, kOpaque},        {14, kOpaque},
    {15, kOpaque}, {16, kResource},      {17, kArray},
    {18, kDense},  {19, kOtherElements}, {20, kOtherElements},
    {21, kOpaque}, {22, kOpaque},
};

// The opaque ones are a custom call's aliases, accuracies, and
// groups of replicas that a mesh gives.
constexpr AttributeEncoding kVhlo[] = {
    {1, kList},
    {2, kNumber},
    {3, kEnumerator, kDirections},
    {4, kEnumerator, kComparisons},
    {5, kNumber},
    {6, kDictionary},
    {7, kEnumerator, kTransforms},
    {8, kFloat},
    {9, kInteger},
    {10, kOpaque},
    {11, kEnumerator, kPrecisions},
    {12, kEnumerator, kAlgorithms},
    {13, kEnumerator, kDistributions},
    {14, kString},
    {15, kDense},
    {16, kEnumerator, kTranspositions},
    {17, kType},
    {18, kStruct, "bounds:I"},
    {20, kOpaque},
    {23, kOpaque},
};

// Likewise, and a product's algorithm.
constexpr AttributeEncoding kStableHlo[] = {
    {1, kStruct, "handle:i type:i"},
    {2, kEnumerator, kDirections},
    {3, kEnumerator, kComparisons},
    {4, kStruct,
     "input_batch_dimension:i input_feature_dimension:i "
     "input_spatial_dimensions:I kernel_input_feature_dimension:i "
     "kernel_output_feature_dimension:i kernel_spatial_dimensions:I "
     "output_batch_dimension:i output_feature_dimension:i "
     "output_spatial_dimensions:I"},
    {5, kStruct,
     "lhs_batching_dimensions:I rhs_batching_dimensions:I "
     "lhs_contracting_dimensions:I rhs_contracting_dimensions:I"},
    {6, kEnumerator, kTransforms},
    {7, kStruct,
     "offset_dims:I collapsed_slice_dims:I operand_batching_dims:I "
     "start_indices_batching_dims:I start_index_map:I index_vector_dim:i"},
    {7, kStruct,
     "offset_dims:I collapsed_slice_dims:I start_index_map:I "
     "index_vector_dim:i"},
    {8, kEnumerator, kPrecisions},
    {9, kEnumerator, kAlgorithms},
    {10, kEnumerator, kDistributions},
    {11, kStruct,
     "update_window_dims:I inserted_window_dims:I input_batching_dims:I "
     "scatter_indices_batching_dims:I scatter_dims_to_operand_dims:I "
     "index_vector_dim:i"},
    {11, kStruct,
     "update_window_dims:I inserted_window_dims:I "
     "scatter_dims_to_operand_dims:I index_vector_dim:i"},
    {12, kEnumerator, kTranspositions},
    {13, kStruct, "bounds:I"},
    {14, kOpaque},
    {15, kOpaque},
    {17, kOpaque},
    {18, kOpaque},
};

constexpr AttributeEncoding kChlo[] = {
    {0, kEnumerator, kDirections},
    {1, kEnumerator, kComparisons},
};

// As shardings.cc reads them. The opaque ones are a sharding rule, and the axes
// of collectives.
constexpr absl::string_view kSharding = "mesh:a dimensions:A ...";
constexpr AttributeEncoding kShardy[] = {
    {0, kList},
    {1, kStruct, "name:s size:i"},
    {2, kStruct, "axes:A ..."},
    {4, kString},
    {5, kList},
    {6, kStruct, kSharding},
    {7, kList},
    {10, kOpaque},
    {11, kOpaque},
    {12, kOpaque},
    {14, kOpaque},
    {15, kStruct, kSharding},
    {16, kList},
    {17, kStruct, kSharding},
};

}  // namespace attributes
}  // namespace

absl::Span<const TypeEncoding> TypeEncodingsOf(absl::string_view dialect) {
  if (dialect == "vhlo") return types::kVhlo;
  if (dialect == "builtin") return types::kBuiltin;
  if (dialect == "stablehlo") return types::kStableHlo;
  if (dialect == "quant") return types::kQuant;
  return {};
}

absl::Span<const AttributeEncoding> AttributeEncodingsOf(
    absl::string_view dialect) {
  if (dialect == "vhlo") return attributes::kVhlo;
  if (dialect == "builtin") return attributes::kBuiltin;
  if (dialect == "stablehlo") return attributes::kStableHlo;
  if (dialect == "chlo") return attributes::kChlo;
  if (dialect == "sdy") return attributes::kShardy;
  return {};
}

}  // namespace tshape::mlir
