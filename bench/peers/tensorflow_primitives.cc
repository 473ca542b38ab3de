// TensorFlow's side of bench/core_bench.cc, under the same names.

#include <string>

#include "bench/core_inputs.h"
#include "benchmark/benchmark.h"
#include "tensorflow/core/framework/tensor_shape.h"
#include "tensorflow/core/framework/tensor_shape.pb.h"
#include "tensorflow/core/util/bcast.h"
#include "xla/hlo/parser/hlo_parser.h"

namespace tshape::bench {
namespace {

using tensorflow::BCast;
using tensorflow::PartialTensorShape;
using Shape = const PartialTensorShape&;

void Construct(benchmark::State& state) {
  Measure(
      state, [](const auto& sizes) { return tensorflow::TensorShape(sizes); },
      kFull);
}

void Merge(benchmark::State& state) {
  const auto merge = [](Shape a, Shape b) {
    PartialTensorShape merged;
    a.MergeWith(b, &merged).IgnoreError();
    return merged;
  };
  Measure(state, merge, PartialTensorShape(kPartial),
          PartialTensorShape(kOtherPartial));
}

void Compatible(benchmark::State& state) {
  Measure(
      state, [](Shape a, Shape b) { return a.IsCompatibleWith(b); },
      PartialTensorShape(kPartial), PartialTensorShape(kOtherPartial));
}

// TensorFlow has no function for the shape alone: this also plans the kernel.
void Broadcast(benchmark::State& state) {
  Measure(
      state, [](const auto& a, const auto& b) { return BCast(a, b); },
      BCast::Vec(kBroadcast.begin(), kBroadcast.end()),
      BCast::Vec(kOtherBroadcast.begin(), kOtherBroadcast.end()));
}

void ToString(benchmark::State& state) {
  Measure(
      state, [](Shape a) { return a.DebugString(); },
      PartialTensorShape(kPartial));
}

void FromProto(benchmark::State& state) {
  const auto read = [](const std::string& bytes) {
    tensorflow::TensorShapeProto proto;
    proto.ParseFromString(bytes);
    return PartialTensorShape(proto);
  };
  tensorflow::TensorShapeProto proto;
  PartialTensorShape(kPartial).AsProto(&proto);
  Measure(state, read, proto.SerializeAsString());
}

void ParseXlaText(benchmark::State& state) {
  Measure(state, xla::ParseShape, absl::string_view(kXlaText));
}

BENCHMARK(Construct);
BENCHMARK(Merge);
BENCHMARK(Compatible);
BENCHMARK(Broadcast);
BENCHMARK(ToString);
BENCHMARK(FromProto);
BENCHMARK(ParseXlaText);

}  // namespace
}  // namespace tshape::bench

BENCHMARK_MAIN();
