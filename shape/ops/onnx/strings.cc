// Operators on strings and tokens.

#include <algorithm>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/formats/onnx/dialect.h"
#include "shape/graph/attribute.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/onnx/arguments.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::onnx_ops {
namespace {

void Concat(Context& c) {
  c.Set(0, rules::Broadcast(c, c.input(0).shape(), c.input(1).shape()));
}

void Normalizer(Context& c) {
  Shape shape = c.WithRankAtMost(c.InAtLeast(0, 1), 2);
  if (shape.rank() == 2) c.Merge(shape[0], 1, "the number of rows and 1");
  c.Positive(shape[-1], "the number of strings");
  // If every string is a stop word, an empty one takes their place.
  if (!ValuesOf<absl::string_view>(c.FindAttribute("stopwords")).empty())
    shape.Set(-1, shape[-1] == 1 ? 1 : c.Fresh(shape[-1], 1));
  c.Set(0, shape);
}

void TfIdfVectorizer(Context& c) {
  const Shape shape = c.WithRankAtMost(c.In(0), 2);
  ExpectRank(c, 0, 1);
  const absl::Span<const int64_t> places = c.List<int64_t>("ngram_indexes");
  const Dim width =
      places.empty() ? Dim::Unknown() : Dim(std::ranges::max(places)) + 1;
  c.Set(0, c.Make(DataType::kFloat32,
                  shape.rank() == 2
                      ? Shape{c.Positive(shape[0], "the batch"), width}
                      : Shape{width}));
}

void Tokenizer(Context& c) {
  Shape shape = c.WithRankAtMost(c.InAtLeast(0, 1), 2);
  // An empty input gets no axis of tokens.
  const Condition is_empty = c.Simplify(rules::IsEmpty(shape));
  if (is_empty.is_true()) return c.Set(0, shape.Set(-1, 0));
  c.Set(0, is_empty.is_false() ? shape.Append(c.Fresh()) : Shape::Unranked());
}

void MurmurHash(Context& c) {
  c.Set(0,
        c.Make(c.Bool("positive", true) ? DataType::kUint32 : DataType::kInt32,
               c.input(0).shape()));
}

constexpr OpRow kOps[] = {
    {"StringConcat", Concat, Checks::kAll},
    {"StringSplit", "[s...] -> string[s...,?], i64[s...]", Checks::kAll},
    {"StringNormalizer", KeepingType<Normalizer>, Checks::kAll},
    {"RegexFullMatch", "[s...] -> bool[s...]", Checks::kAll},
    {"TfIdfVectorizer", TfIdfVectorizer, Checks::kAll},
    {"com.microsoft.Tokenizer", KeepingType<Tokenizer>, Checks::kAll},
    {"com.microsoft.MurmurHash3", MurmurHash, Checks::kAll},
};

}  // namespace

void StringsOps(TableSink add) { add(kOnnxDialect, kOps); }

}  // namespace tshape::onnx_ops
