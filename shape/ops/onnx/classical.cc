// The domain ai.onnx.ml: classical models, and what prepares their features.

#include <algorithm>
#include <cstdint>
#include <iterator>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/graph/attribute.h"
#include "shape/graph/constant.h"
#include "shape/graph/cost_traits.h"
#include "shape/graph/op_traits.h"
#include "shape/graph/resize_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/costing.h"
#include "shape/ops/onnx/arguments.h"
#include "shape/ops/resizing.h"
#include "shape/rules/indices.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

template <typename T>
absl::Span<const T> ListOrNone(Context& c, absl::string_view name) {
  return ValuesOf<T>(c.FindAttribute(name));
}

// The length of a list attribute, which is 0 if it is missing.
int64_t CountOf(Context& c, absl::string_view name) {
  return std::ssize(ListOrNone<int64_t>(c, name)) +
         std::ssize(ListOrNone<double>(c, name)) +
         std::ssize(ListOrNone<absl::string_view>(c, name));
}

void SetFloats(Context& c, int port, const Shape& shape) {
  c.Set(port, c.Make(DataType::kFloat32, shape));
}

// An input as rows of features. A vector is one row.
struct Table {
  Dim rows = Dim::Unknown();
  Dim features = Dim::Unknown();
};

Table TableIn(Context& c, int index = 0) {
  const Shape shape = c.WithRankAtLeast(c.input(index).shape(), 1);
  if (!shape.ranked()) {
    c.MarkIncomplete();
    return {};
  }
  return shape.rank() == 1 ? Table{1, shape[0]} : Table{shape[0], shape[1]};
}

// For a kernel that reads as many features as it is given.
void ExpectFeatures(Context& c, Dim given, Dim needed) {
  rules::Expect(c, Eq(given, needed),
                "the input has $0 features, but the model is for $1", given,
                needed);
}

// The labels of a classifier are strings, or else the integers of `integers`.
int64_t ClassCount(Context& c, absl::string_view integers) {
  const int64_t strings = CountOf(c, "classlabels_strings");
  return strings > 0 ? strings : CountOf(c, integers);
}

void SetClasses(Context& c, Dim rows, Dim scores) {
  c.Set(0, c.Make(CountOf(c, "classlabels_strings") > 0 ? DataType::kString
                                                        : DataType::kInt64,
                  {rows}));
  SetFloats(c, 1, {rows, scores});
}

void LinearClassifier(Context& c) {
  const Table table = TableIn(c);
  ExpectRank(c, 0, 1, 2);
  const int64_t planes = CountOf(c, "intercepts");
  ExpectFeatures(c, table.features,
                 FloorDiv(CountOf(c, "coefficients"), planes));
  const bool is_binary = planes == 1 && ClassCount(c, "classlabels_ints") == 2;
  SetClasses(c, table.rows,
             planes == 0 ? Dim::Unknown() : Dim(is_binary ? 2 : planes));
}

void LinearRegressor(Context& c) {
  const Shape shape = c.WithRankAtMost(c.input(0).shape(), 2);
  const Table table = shape.rank() == 0 ? Table{1, 1} : TableIn(c);
  const Dim targets = c.Int("targets", 1);
  ExpectFeatures(c, table.features,
                 FloorDiv(CountOf(c, "coefficients"), targets));
  SetFloats(c, 0, {table.rows, targets});
}

void SvmClassifier(Context& c) {
  const Table table = TableIn(c);
  const Dim classes = Max(ClassCount(c, "classlabels_ints"), 1);
  Dim vectors = 0;
  for (const int64_t count : ListOrNone<int64_t>(c, "vectors_per_class"))
    vectors += count;
  const bool is_linear = vectors == 0;
  ExpectFeatures(c, table.features,
                 is_linear ? FloorDiv(CountOf(c, "coefficients"), classes)
                           : FloorDiv(CountOf(c, "support_vectors"), vectors));
  // Without probabilities, there is a score for each pair of classes.
  SetClasses(c, table.rows,
             is_linear || CountOf(c, "prob_a") > 0
                 ? classes
                 : Max(FloorDiv(classes * (classes - 1), 2), 2));
}

void SvmRegressor(Context& c) {
  const Table table = TableIn(c);
  const int64_t vectors = c.Int("n_supports", 0);
  c.Merge(table.features,
          vectors > 0 ? CountOf(c, "support_vectors") / vectors
                      : CountOf(c, "coefficients"),
          "the input's and the model's numbers of features");
  SetFloats(c, 0, {table.rows, 1});
}

Dim RowsForTrees(Context& c) {
  const Shape shape = c.WithRankAtMost(c.input(0).shape(), 2);
  const Table table = TableIn(c);
  const absl::Span<const int64_t> ids =
      ListOrNone<int64_t>(c, "nodes_featureids");
  const int64_t last = ids.empty() ? 0 : std::ranges::max(ids);
  if (c.op_version() >= 3) ExpectRank(c, 0, 2);
  // The kernel takes a vector for one row, but checks it as one feature.
  const Dim features = shape.rank() == 1 ? 1 : table.features;
  c.Require(Gt(features, last),
            "a tree reads feature $0, but the input has $1 features", last,
            features);
  return table.rows;
}

Dim TargetsOfTrees(Context& c) {
  const Dim targets = c.Int("n_targets");
  rules::Expect(c, Ge(targets, 1), "there is no target");
  return targets;
}

void TreeClassifier(Context& c) {
  SetClasses(c, RowsForTrees(c), ClassCount(c, "classlabels_int64s"));
}

void TreeRegressor(Context& c) {
  SetFloats(c, 0, {RowsForTrees(c), TargetsOfTrees(c)});
}

void TreeEnsemble(Context& c) {
  c.Set(0, Shape{RowsForTrees(c), TargetsOfTrees(c)});
}

void ArrayFeatureExtractor(Context& c) {
  Shape shape = c.InAtLeast(0, 1);
  const Dim count =
      c.Positive(c.input(1).shape().NumElements(), "the number of indices");
  rules::RequireIndices(c, c.input(1), shape[-1]);
  c.Set(0, shape.rank() == 1 ? Shape{1, count} : shape.Set(-1, count));
}

void FeatureVectorizer(Context& c) {
  const absl::Span<const int64_t> widths = c.List<int64_t>("inputdimensions");
  c.Require(widths.size() == c.input_count(),
            "there are $0 inputs, but $1 inputdimensions", c.input_count(),
            std::ssize(widths));
  const Dim rows = TableIn(c).rows;
  Dim total = 0;
  for (int i = 0; i < c.input_count() && c.ok(); ++i) {
    const Dim own = TableIn(c, i).rows;
    rules::Expect(c, Eq(own, rows), "the inputs have $0 and $1 rows", rows,
                  own);
    total += c.NonNegative(widths[i], "an input's width");
  }
  rules::Expect(c, Ge(rows, 1), "ONNX Runtime may crash on an empty input");
  SetFloats(c, 0, {rows, total});
}

void Scaler(Context& c) {
  const Dim features = TableIn(c).features;
  const int64_t scales = CountOf(c, "scale");
  if (scales > 1)
    c.Merge(features, scales, "the numbers of features and of scales");
  SetFloats(c, 0, c.input(0).shape());
}

void Imputer(Context& c) { c.Set(0, c.WithRankAtLeast(c.input(0).shape(), 1)); }

void Normalizer(Context& c) {
  SetFloats(c, 0,
            c.WithRankAtMost(c.WithRankAtLeast(c.input(0).shape(), 1), 2));
}

void OneHotEncoder(Context& c) {
  SetFloats(c, 0,
            c.input(0).shape().Append(CountOf(c, "cats_int64s") +
                                      CountOf(c, "cats_strings")));
}

// From strings to integers, or back.
void CategoryMapper(Context& c) {
  const Value& input = c.input(0);
  const DataType dtype = input.dtype == DataType::kString  ? DataType::kInt64
                         : input.dtype == DataType::kInt64 ? DataType::kString
                                                           : DataType::kUnknown;
  c.Set(0, c.Make(dtype, input.shape()));
}

DataType TypeOfLabels(Context& c) {
  if (c.has_attribute("values_tensor"))
    return c.One<Constant>("values_tensor").dtype;
  if (c.has_attribute("values_strings")) return DataType::kString;
  if (c.has_attribute("values_int64s")) return DataType::kInt64;
  return c.has_attribute("values_floats") ? DataType::kFloat32
                                          : DataType::kUnknown;
}

void LabelEncoder(Context& c) {
  c.Set(0, c.Make(TypeOfLabels(c), c.input(0).shape()));
}

void ZipMap(Context& c) {
  c.WithRankAtMost(c.input(0).shape(), 2);
  const Table table = TableIn(c);
  c.Merge(table.features, ClassCount(c, "classlabels_int64s"),
          "the numbers of scores and of labels");
  c.Set(0, c.Make(DataType::kVariant, {}));
}

void CastMap(Context& c) {
  const absl::string_view to = c.String("cast_to", "TO_FLOAT");
  const DataType dtype = to == "TO_STRING"  ? DataType::kString
                         : to == "TO_INT64" ? DataType::kInt64
                                            : DataType::kFloat32;
  const bool is_dense = c.String("map_form", "DENSE") == "DENSE";
  c.Set(0, c.Make(dtype, {1, is_dense ? c.Fresh() : c.Int("max_map", 1)}));
}

// The result has the type of the map's values, which is not followed.
void DictVectorizer(Context& c) {
  c.Set(0, c.Make(DataType::kUnknown, {1, CountOf(c, "string_vocabulary") +
                                              CountOf(c, "int64_vocabulary")}));
}

constexpr ResizeTraits kOnFeatures = {.along = Along::kLast, .pinned_axes = 1};

constexpr CostTraits kLinearCost = {
    .macs =
        [](Context& c, const Shape& result) {
          return result[0] * CountOf(c, "coefficients");
        },
    .weights =
        [](Context& c, const Shape&) {
          return Dim(CountOf(c, "coefficients") + CountOf(c, "intercepts"));
        }};
// Thresholds and leaves are not counted as weights are.
constexpr CostTraits kTreesCost = {
    .weights = [](Context&, const Shape&) { return Dim::Unknown(); }};

constexpr OpRow kOps[] = {
    {"ai.onnx.ml.LinearClassifier", LinearClassifier, Checks::kAll,
     &kOnFeatures, &kLinearCost},
    {"ai.onnx.ml.LinearRegressor", LinearRegressor, Checks::kAll, &kOnFeatures,
     &kLinearCost},
    {"ai.onnx.ml.SVMClassifier", SvmClassifier, Checks::kAll, &kOnFeatures,
     &kCostVaries},
    {"ai.onnx.ml.SVMRegressor", SvmRegressor, Checks::kAll, &kOnFeatures,
     &kCostVaries},
    {"ai.onnx.ml.TreeEnsembleClassifier", TreeClassifier, Checks::kAll,
     &kOnFeatures, &kTreesCost},
    {"ai.onnx.ml.TreeEnsembleRegressor", TreeRegressor, Checks::kAll,
     &kOnFeatures, &kTreesCost},
    {"ai.onnx.ml.TreeEnsemble", TreeEnsemble, Checks::kAll, &kOnFeatures,
     &kTreesCost},

    {"ai.onnx.ml.ArrayFeatureExtractor", ArrayFeatureExtractor, Checks::kAll,
     &kOnFeatures},
    {"ai.onnx.ml.FeatureVectorizer", FeatureVectorizer, Checks::kAll},
    {"ai.onnx.ml.Binarizer", "T[s...] -> T[s...]", Checks::kAll, kHoldsNoSize},
    {"ai.onnx.ml.Imputer", Imputer, Checks::kAll, &kOnFeatures},
    {"ai.onnx.ml.Scaler", Scaler, Checks::kAll, &kOnFeatures},
    {"ai.onnx.ml.Normalizer", Normalizer, Checks::kAll, &kOnFeatures},
    {"ai.onnx.ml.OneHotEncoder", OneHotEncoder, Checks::kAll, kHoldsNoSize},
    {"ai.onnx.ml.CategoryMapper ai.onnx.ml.LabelEncoder", CategoryMapper,
     Checks::kAll, kHoldsNoSize},
    {"ai.onnx.ml.LabelEncoder", LabelEncoder, Checks::kAll, Since{2},
     kHoldsNoSize},

    {"ai.onnx.ml.ZipMap", ZipMap, Checks::kAll},
    {"ai.onnx.ml.CastMap", CastMap, Checks::kAll},
    {"ai.onnx.ml.DictVectorizer", DictVectorizer, Checks::kAll},
};

}  // namespace

void ClassicalOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
