#include "gtest/gtest.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/ops/registry.h"
#include "shape/testing/rows.h"

namespace tshape {
namespace {

TEST(OnnxClassicalOpsTest, Models) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"y, p = ai.onnx.ml.LinearClassifier(f32[n,2], "
           "coefficients=[1.0,1.0], intercepts=[0.5], classlabels_ints=[0,1]); "
           "y, p",
           "[n], [n,2] complete"},
          {"ai.onnx.ml.LinearRegressor(f32[2], coefficients=[1.0,1.0], "
           "targets=1)",
           "[1,1]"},
          {"ai.onnx.ml.LinearRegressor(f32[n,3], coefficients=[1.0,1.0], "
           "targets=1)",
           "[n,1] warning: the model is for 2"},
          {"y, p = ai.onnx.ml.SVMClassifier(f32[n,1], "
           "classlabels_ints=[0,1,2,3], vectors_per_class=[1,1,1,1], "
           "support_vectors=[1.0,1.0,1.0,1.0]); p",
           "[n,6]"},
          {"ai.onnx.ml.SVMRegressor(f32[n,c], coefficients=[1.0,1.0])",
           "[n,1] if c == 2"},
          {"ai.onnx.ml.TreeEnsembleRegressor(f32[n,c], nodes_featureids=[0,3], "
           "n_targets=2)",
           "[n,2] if c >= 4"},
          {"y, p = ai.onnx.ml.TreeEnsembleClassifier(f32[n,4], "
           "nodes_featureids=[3], classlabels_strings=['a','b','c']); y, p",
           "[n], [n,3]"},
      });
}

TEST(OnnxClassicalOpsTest, Features) {
  ExpectRows(
      BuiltinRegistry(), kOnnxDialect,
      {
          {"ai.onnx.ml.ArrayFeatureExtractor(f32[5], i64[a,b])", "[1,a*b]"},
          {"ai.onnx.ml.ArrayFeatureExtractor(f32[n,c], {0,2})",
           "[n,2] if c >= 3"},
          {"ai.onnx.ml.FeatureVectorizer(f32[n,2], f32[n,3], "
           "inputdimensions=[2,3])",
           "[n,5]"},
          {"ai.onnx.ml.Scaler(f32[n,c], scale=[1.0,2.0], offset=[1.0,2.0])",
           "[n,2] if c == 2"},
          {"ai.onnx.ml.OneHotEncoder(i64[n], cats_int64s=[1,2,3])", "[n,3]"},
          {"ai.onnx.ml.Normalizer(f32[2,3,4])", "error: rank"},
          {"ai.onnx.ml.ZipMap(f32[n,3], classlabels_int64s=[0,1])",
           "error: labels"},
          {"ai.onnx.ml.CastMap(f32[], map_form='SPARSE', max_map=5)", "[1,5]"},
          {"ai.onnx.ml.FeatureVectorizer(f32[0,1], inputdimensions=[2])",
           "[0,2] warning: empty"},
      });
}

}  // namespace
}  // namespace tshape
