// Random numbers, shuffles and samplers.

#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/tf/compilers.h"
#include "shape/ops/tf/operands.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/elementwise.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

// Each of these checks the source of randomness, and returns the shape of the
// samples.
using Source = Shape(Context&);

Shape Global(Context& c) { return c.Vector(0); }

Shape Seeded(Context& c) {
  c.Merge(c.input(1).shape(), {2}, "the seed's shape and the expected one");
  return c.Vector(0);
}

// Whether a counter of one element will do depends on algorithm and device.
void CheckKeyAndCounter(Context& c) {
  c.Merge(c.input(1).shape(), {1}, "the key's shape and the expected one");
  const Dim counter = c.Positive(c.In(2, 1)[0], "the counter's length");
  if (!c.Proves(Ge(counter, 2))) c.MarkIncomplete();
  c.In(3, 0);
}

Shape Keyed(Context& c) {
  CheckKeyAndCounter(c);
  return c.Vector(0);
}

Shape Stateful(Context& c) {
  c.In(1, 0);
  return c.Vector(2);
}

template <Source source>
void Sample(Context& c) {
  c.Set(0, source(c));
}

// The last two inputs are the bounds. Kernels skip their checks to differing
// degrees when there is nothing to draw.
template <Source source>
void UniformInt(Context& c) {
  const Shape shape = source(c);
  const Condition empty = rules::IsEmpty(shape);
  const auto bound = [&](int index) {
    const Value& value = c.input(index);
    c.Require(empty || value.rank <= 0, "a bound must be a scalar");
    NoteLaxRank(c, index, 0, 0);
    return c.Elements(value).value_or(Dims())[0];
  };
  const Dim low = bound(-2);
  const Dim high = bound(-1);
  c.Require(empty || Lt(low, high), "the range from $0 to $1 is empty", low,
            high);
  // Some kernels check that even if they draw nothing.
  if (!low.is_unknown() && !high.is_unknown() && !c.Proves(Lt(low, high)))
    c.MarkIncomplete();
  c.Set(0, shape);
}

Condition EndsWith(const Shape& shape, const Shape& suffix) {
  if (!suffix.ranked()) return Condition::Unknown();
  Condition result = shape.size() >= suffix.size();
  for (int i = 1; i <= suffix.size(); ++i)
    result = result && Eq(shape[-i], suffix[-i]);
  return result;
}

constexpr char kEndsWith[] =
    "the shape $0 must end with that of the parameters, $1";

template <Source source>
void WithParameter(Context& c) {
  const Shape shape = source(c);
  const Shape parameter = c.input(-1).shape();
  c.Require(rules::IsEmpty(shape) || EndsWith(shape, parameter), kEndsWith,
            shape, parameter);
  c.Set(0, shape);
}

// The last `count` inputs broadcast to the last sizes of the samples.
template <Source source, int count>
void WithParameters(Context& c) {
  const Shape shape = source(c);
  Shape parameters;
  for (int index = -count; index < 0; ++index)
    parameters = rules::Broadcast(c, parameters, c.input(index).shape());
  c.Require(EndsWith(shape, parameters), kEndsWith, shape, parameters);
  c.Set(0, shape);
}

void ParameterizedTruncatedNormal(Context& c) {
  const Shape shape = c.WithRankAtLeast(c.Vector(0), 1);
  for (int index = 1; index <= 4; ++index) {
    const Dim count = c.WithRankAtMost(c.input(index).shape(), 1).NumElements();
    c.Require(Eq(count, 1) || Eq(count, shape[0]),
              "$0 parameters do not suit a batch of $1", count, shape[0]);
  }
  c.Set(0, shape);
}

void KeyedLikeInput(Context& c) {
  CheckKeyAndCounter(c);
  c.Set(0, c.input(0).shape());
}

// Any of the three operands may have a leading batch.
void RandomIndexShuffle(Context& c) {
  const Shape index = c.WithRankAtMost(c.In(0), 1);
  const Shape seed = c.WithRankAtMost(c.InAtLeast(1, 1), 2);
  const Shape limit = c.WithRankAtMost(c.In(2), 1);
  c.Require(Eq(seed[-1], 3), "a seed has 3 elements, not $0", seed[-1]);
  Shape batch;
  for (const Shape& operand : {index, seed.Slice(0, -1), limit}) {
    if (!operand.empty())
      batch = batch.empty() ? operand : c.Merge(batch, operand, "the batches");
  }
  if (index.empty() || seed.rank() == 1 || limit.empty())
    c.Positive(batch.NumElements(), "a batch that shares an operand");
  c.Set(0, batch);
}

constexpr OpRow kOps[] = {
    {"RandomUniform RandomStandardNormal TruncatedNormal", Sample<Global>,
     Checks::kAll, SizesAt(0), &kXlaRandom},
    {"NonDeterministicInts", Sample<Global>, Checks::kAll},
    {"RandomUniformInt", UniformInt<Global>, Checks::kAll, SizesAt(0),
     &kXlaRandom},
    {"RandomGamma RandomPoissonV2", "{s...}, p -> [s...,p...]", Checks::kAll,
     SizesAt(0)},
    {"RandomPoisson", "{s...}, p -> [s...,p...]", Checks::kAll},
    {"RandomGammaGrad", rules::BroadcastShape, Checks::kAll},
    {"ParameterizedTruncatedNormal", ParameterizedTruncatedNormal, Checks::kAll,
     SizesAt(0)},

    {"StatelessRandomUniform StatelessRandomNormal StatelessTruncatedNormal",
     Sample<Seeded>, Checks::kAll, SizesAt(0)},
    {"StatelessRandomUniformFullInt", Sample<Seeded>, Checks::kAll},
    {"StatelessRandomUniformInt", UniformInt<Seeded>, Checks::kAll, SizesAt(0)},
    {"StatelessRandomGammaV2 StatelessRandomPoisson", WithParameter<Seeded>,
     Checks::kAll},
    {"StatelessRandomBinomial", WithParameters<Seeded, 2>, Checks::kAll},
    {"StatelessParameterizedTruncatedNormal", WithParameters<Seeded, 4>,
     Checks::kAll},

    {"StatelessRandomUniformV2 StatelessRandomNormalV2 "
     "StatelessTruncatedNormalV2",
     Sample<Keyed>, Checks::kAll, SizesAt(0), &kXlaNeedsSizes},
    {"StatelessRandomUniformFullIntV2", Sample<Keyed>, Checks::kAll},
    {"StatelessRandomUniformIntV2", UniformInt<Keyed>, Checks::kAll, SizesAt(0),
     &kXlaNeedsSizes},
    {"StatelessRandomGammaV3", WithParameter<Keyed>, Checks::kAll},
    {"StatelessRandomGetAlg", "-> []", Checks::kAll},
    {"StatelessRandomGetKeyCounter StatelessRandomGetKeyCounterAlg",
     "[2] -> [1], [2], []", Checks::kAll},

    {"StatefulStandardNormal", "_, {s...} -> s"},
    {"StatefulStandardNormalV2 StatefulTruncatedNormal StatefulUniform "
     "StatefulUniformFullInt",
     Sample<Stateful>, Checks::kAll},
    {"StatefulUniformInt", UniformInt<Stateful>, Checks::kAll},
    {"StatefulRandomBinomial", WithParameters<Stateful, 2>},
    {"RngSkip RngReadAndSkip", "_, [], [] -> [3]", Checks::kAll},

    {"Multinomial StatelessMultinomial",
     "[batch,classes], (samples), [2] -> [batch,samples] where classes >= 1",
     Checks::kAll, SizesAt(1)},
    {"SobolSample",
     "(dim), (count), (skip) -> [count,dim] "
     "where dim >= 1, count >= 1, skip >= 0",
     Checks::kAll},
    {"RandomShuffle", "s -> s", Checks::kAll},
    {"StatelessShuffle StochasticCastToInt", KeyedLikeInput, Checks::kAll},
    {"RandomIndexShuffle", RandomIndexShuffle, Checks::kAll},

    {"AllCandidateSampler",
     "[batch,$num_true] -> [$num_sampled], [batch,$num_true], [$num_sampled]"},
    {"FixedUnigramCandidateSampler LearnedUnigramCandidateSampler "
     "LogUniformCandidateSampler ThreadUnsafeUnigramCandidateSampler "
     "UniformCandidateSampler",
     "[batch,$num_true] -> [$num_sampled], [batch,$num_true], [$num_sampled] "
     "where $unique == 0 or $num_sampled <= $range_max"},
    {"ComputeAccidentalHits",
     "[batch,$num_true], [_] -> [?hits<=batch*$num_true], [hits], [hits]",
     Checks::kAll},
};

}  // namespace

void RandomOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
