#include <cstddef>
#include <iterator>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/string_view.h"
#include "bench/models/formats.h"
#include "bench/models/model_file.h"
#include "bench/models/network.h"

namespace tshape::bench {
namespace {

// In the order of Op. $y is the result, $x the inputs and $X their types; $T is
// a value's type, $c the channels, $s the stride, $f the callee and $n the
// trips.
constexpr absl::string_view kSteps[] = {
    R"(
  $y_k = stablehlo.constant dense<0.5> : tensor<3x3x$cx$cxf32>
  $y = stablehlo.convolution($x, $y_k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [$s, $s], pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : ($T, tensor<3x3x$cx$cxf32>) -> $T)",
    R"(
  $y_k = stablehlo.constant dense<0xFF800000> : tensor<f32>
  $y = "stablehlo.reduce_window"($x, $y_k) <{padding = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi64>, window_dimensions = array<i64: 1, 3, 3, 1>, window_strides = array<i64: 1, $s, $s, 1>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %most = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %most : tensor<f32>
  }) : ($T, tensor<f32>) -> $T)",
    R"(
  $y_k = stablehlo.constant dense<0.5> : tensor<$cxf32>
  $y_s = shape.shape_of $x : $T -> tensor<4xindex>
  $y_b = stablehlo.dynamic_broadcast_in_dim $y_k, $y_s, dims = [3] : (tensor<$cxf32>, tensor<4xindex>) -> $T
  $y = stablehlo.add $x, $y_b : $T)",
    R"(
  $y = stablehlo.tanh $x : $T)",
    R"(
  $y = stablehlo.add $x : $T)",
    R"(
  $y = stablehlo.concatenate $x, dim = 0 : ($X) -> $T)",
    R"(
  $y_s = shape.shape_of $x : $T -> tensor<4xindex>
  $y = stablehlo.dynamic_reshape $x, $y_s : ($T, tensor<4xindex>) -> $T)",
    R"(
  $y = stablehlo.transpose $x, dims = [0, 2, 1, 3] : ($T) -> $T)",
    R"(
  $y_k = stablehlo.constant dense<0.5> : tensor<$cx$cxf32>
  $y = stablehlo.dot_general $x, $y_k, contracting_dims = [3] x [0] : ($T, tensor<$cx$cxf32>) -> $T)",
    R"(
  $y = call @f$f($x) : ($T) -> $T)",
    R"(
  $y_k = stablehlo.constant dense<0> : tensor<i32>
  $y, $y_i = stablehlo.while(%x = $x, %i = $y_k) : $T, tensor<i32> cond {
    %trips = stablehlo.constant dense<$n> : tensor<i32>
    %go = stablehlo.compare LT, %i, %trips : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %y = func.call @f$f(%x) : ($T) -> $T
    %one = stablehlo.constant dense<1> : tensor<i32>
    %j = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %y, %j : $T, tensor<i32>
  })"};
static_assert(std::size(kSteps) == static_cast<size_t>(Op::kLoop) + 1);

template <typename Values>
std::string Names(const Values& values) {
  return absl::StrCat("%v", absl::StrJoin(values, ", %v"));
}

std::string Types(absl::string_view type, size_t count) {
  return absl::StrJoin(std::vector(count, type), ", ");
}

void AppendFunction(absl::string_view heading, const Routine& routine,
                    int channels, std::string& text) {
  const std::string type = absl::StrCat("tensor<?x?x?x", channels, "xf32>");
  const std::string results = Types(type, routine.results.size());
  absl::StrAppend(&text, "func.func ", heading, "(");
  int value = 0;
  for (; value < routine.parameters; ++value)
    absl::StrAppend(&text, value == 0 ? "%v" : ", %v", value, ": ", type);
  absl::StrAppend(&text, ") -> (", results, ") {");
  for (const Step& step : routine.steps) {
    text += absl::StrReplaceAll(kSteps[static_cast<int>(step.op)],
                                {{"$y", absl::StrCat("%v", value++)},
                                 {"$x", Names(step.inputs)},
                                 {"$X", Types(type, step.inputs.size())},
                                 {"$T", type},
                                 {"$c", absl::StrCat(channels)},
                                 {"$s", absl::StrCat(step.stride)},
                                 {"$f", absl::StrCat(step.callee)},
                                 {"$n", absl::StrCat(kTrips)}});
  }
  absl::StrAppend(&text, "\n  return ", Names(routine.results), " : ", results,
                  "\n}\n");
}

}  // namespace

ModelFile ToStableHlo(const Network& network) {
  ModelFile file;
  for (size_t i = 0; i < network.routines.size(); ++i) {
    AppendFunction(i == 0 ? "@main" : absl::StrCat("private @f", i),
                   network.routines[i], network.channels, file.bytes);
  }
  return file;
}

}  // namespace tshape::bench
