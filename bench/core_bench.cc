// Operations on one or two shapes. bench/peers/primitives.py sets those that
// TensorFlow has too beside its times.

#include <utility>

#include "absl/hash/hash.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "bench/allocations.h"
#include "bench/core_inputs.h"
#include "benchmark/benchmark.h"
#include "shape/core/tensor_shape.h"
#include "shape/notation/tf_proto.h"
#include "shape/notation/xla_text.h"

namespace tshape::bench {
namespace {

using Shape = const PartialShape&;

template <typename... Arguments>
void MeasureAndCount(benchmark::State& state, Arguments... arguments) {
  const AllocationCounter counter(state);
  Measure(state, std::move(arguments)...);
}

// The rank is hidden from the compiler too, as it is from TensorFlow's library.
void Construct(benchmark::State& state) {
  MeasureAndCount(
      state, [](auto sizes) { return TensorShape::Create(sizes); },
      absl::MakeConstSpan(kFull));
}

template <typename Operation>
void MeasurePair(benchmark::State& state, Operation operation) {
  MeasureAndCount(state, operation, *PartialShape::Create(kPartial),
                  *PartialShape::Create(kOtherPartial));
}

void Merge(benchmark::State& state) {
  MeasurePair(state, [](Shape a, Shape b) { return a.MergeWith(b); });
}

void Compatible(benchmark::State& state) {
  MeasurePair(state, [](Shape a, Shape b) { return a.IsCompatibleWith(b); });
}

void Broadcast(benchmark::State& state) {
  MeasureAndCount(
      state, [](const auto& a, const auto& b) { return a.BroadcastWith(b); },
      *TensorShape::Create(kBroadcast), *TensorShape::Create(kOtherBroadcast));
}

void ToString(benchmark::State& state) {
  MeasurePair(state, [](Shape a, Shape) { return a.DebugString(); });
}

void FromProto(benchmark::State& state) {
  MeasureAndCount(state, ParseTensorShapeProto,
                  ToTensorShapeProto(*PartialShape::Create(kPartial)));
}

void ParseXlaText(benchmark::State& state) {
  MeasureAndCount(state, ParseXlaShape, absl::string_view(kXlaText));
}

void Copy(benchmark::State& state) {
  MeasurePair(state, [](Shape a, Shape) { return a; });
}

void Append(benchmark::State& state) {
  MeasurePair(state, [](Shape a, Shape) { return a.Append(2); });
}

void Common(benchmark::State& state) {
  MeasurePair(state,
              [](Shape a, Shape b) { return a.MostSpecificCommonShape(b); });
}

void Hash(benchmark::State& state) {
  MeasurePair(state,
              [](Shape a, Shape) { return absl::Hash<PartialShape>()(a); });
}

BENCHMARK(Construct);
BENCHMARK(Merge);
BENCHMARK(Compatible);
BENCHMARK(Broadcast);
BENCHMARK(ToString);
BENCHMARK(FromProto);
BENCHMARK(ParseXlaText);
BENCHMARK(Copy);
BENCHMARK(Append);
BENCHMARK(Common);
BENCHMARK(Hash);

}  // namespace
}  // namespace tshape::bench
