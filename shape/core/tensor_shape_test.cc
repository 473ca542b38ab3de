#include "shape/core/tensor_shape.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gtest/gtest.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"

namespace tshape {
namespace {

using Sizes = std::vector<int64_t>;
using Meaning = std::set<Sizes>;

constexpr int64_t kHuge = int64_t{1} << 62;

PartialShape P(const Sizes& sizes) {
  return PartialShape::Create(sizes).value();
}
TensorShape T(const Sizes& sizes) { return TensorShape::Create(sizes).value(); }

template <typename Shape>
std::string Show(const absl::StatusOr<Shape>& shape) {
  return shape.ok() ? shape->DebugString()
                    : std::string(shape.status().message());
}

std::vector<Sizes> Lists(int max_rank, int64_t lowest, int64_t highest) {
  std::vector<Sizes> lists = {{}};
  for (size_t i = 0; lists[i].size() < max_rank; ++i) {
    for (int64_t size = lowest; size <= highest; ++size) {
      lists.push_back(Sizes(lists[i]));
      lists.back().push_back(size);
    }
  }
  return lists;
}

std::vector<PartialShape> SmallShapes() {
  std::vector<PartialShape> shapes = {PartialShape()};
  for (const Sizes& sizes : Lists(3, -1, 2)) shapes.push_back(P(sizes));
  return shapes;
}

// The reference: the tensors that a shape stands for, among those with sizes
// that reach just past the small shapes' own.
Meaning MeaningOf(const PartialShape& shape) {
  Meaning meaning;
  for (const Sizes& sizes : Lists(3, 0, 3)) {
    if (!shape.has_rank() ||
        std::ranges::equal(shape, sizes, [](int64_t given, int64_t size) {
          return given == -1 || given == size;
        })) {
      meaning.insert(sizes);
    }
  }
  return meaning;
}

// The most specific shape that stands for all of `tensors`.
PartialShape Describe(const Meaning& tensors) {
  Sizes common = *tensors.begin();
  for (const Sizes& sizes : tensors) {
    if (sizes.size() != common.size()) return {};
    for (size_t i = 0; i < sizes.size(); ++i) {
      if (common[i] != sizes[i]) common[i] = -1;
    }
  }
  return P(common);
}

std::optional<Sizes> NumpyBroadcast(Sizes a, Sizes b) {
  while (a.size() < b.size()) a.insert(a.begin(), 1);
  while (b.size() < a.size()) b.insert(b.begin(), 1);
  for (size_t i = 0; i < a.size(); ++i) {
    if (a[i] == 1) a[i] = b[i];
    if (b[i] != 1 && b[i] != a[i]) return std::nullopt;
  }
  return a;
}

template <typename Check>
void ForEachPair(Check check) {
  const std::vector<PartialShape> shapes = SmallShapes();
  std::vector<Meaning> meanings;
  std::ranges::transform(shapes, std::back_inserter(meanings), MeaningOf);
  for (size_t i = 0; i < shapes.size(); ++i) {
    for (size_t j = 0; j < shapes.size(); ++j) {
      SCOPED_TRACE(shapes[i].DebugString() + shapes[j].DebugString());
      check(shapes[i], shapes[j], meanings[i], meanings[j]);
    }
  }
}

TEST(ShapeTest, Defaults) {
  EXPECT_EQ(TensorShape().rank(), 0);
  EXPECT_EQ(TensorShape().num_elements(), 1);
  EXPECT_EQ(PartialShape().rank(), kUnknownRank);
  EXPECT_EQ(PartialShape().num_elements(), kUnknownSize);
  EXPECT_EQ(PartialShape::Scalar(), P({}));
  EXPECT_EQ(Show(PartialShape::OfRank(2)), "[?,?]");
}

TEST(ShapeTest, DebugStrings) {
  EXPECT_EQ(P({2, -1, 3}).DebugString(), "[2,?,3]");
  EXPECT_EQ(T({}).DebugString(), "[]");
  EXPECT_EQ(PartialShape().DebugString(), "<unknown>");
}

TEST(ShapeTest, CountsElementsAndConverts) {
  for (const Sizes& sizes : Lists(4, -1, 3)) {
    const bool known = std::ranges::count(sizes, -1) == 0;
    int64_t product = 1;
    for (const int64_t size : sizes) product *= size;
    const PartialShape shape = P(sizes);
    EXPECT_EQ(Sizes(shape.begin(), shape.end()), sizes);
    EXPECT_EQ(shape.num_elements(), known ? product : -1);
    EXPECT_EQ(shape.IsFullyDefined(), known);
    EXPECT_EQ(TensorShape::Create(sizes).ok(), known);
    ASSERT_EQ(shape.ToTensorShape().ok(), known);
    if (known) {
      EXPECT_EQ(*shape.ToTensorShape(), T(sizes));
      EXPECT_EQ(PartialShape(T(sizes)), shape);
      EXPECT_EQ(PartialShape(T(sizes)).num_elements(), product);
    }
  }
}

TEST(ShapeTest, RefusesInvalidSizesAndRanks) {
  EXPECT_EQ(Show(TensorShape::Create({2, -1})),
            "axis 1 cannot have the size -1");
  EXPECT_EQ(Show(PartialShape::Create({-2})), "axis 0 cannot have the size -2");
  EXPECT_FALSE(PartialShape().Append(-2).ok());
  EXPECT_FALSE(PartialShape::OfRank(-1).ok());
  const TensorShape widest = T(Sizes(limits::kRank, 1));
  EXPECT_EQ(widest.rank(), 254);
  EXPECT_EQ(Show(widest.Append(1)), "the rank 255 is not from 0 to 254");
}

TEST(ShapeTest, OverflowIsAlwaysAnError) {
  for (const absl::StatusOr<PartialShape>& shape : {
           PartialShape::Create({kHuge, 2}),
           PartialShape::Create({0, kHuge, kHuge}),
           PartialShape::Create({-1, kHuge, kHuge}),
           P({kHuge}).Append(2),
           P({kHuge, 1}).Replace(1, 2),
           P({kHuge}).Concatenate(P({2})),
           P({kHuge, -1}).MergeWith(P({-1, 2})),
           P({kHuge, 1}).BroadcastWith(P({2})),
       }) {
    EXPECT_EQ(shape.status().code(), absl::StatusCode::kOutOfRange);
  }
}

TEST(ShapeTest, ByteSize) {
  EXPECT_EQ(T({2, 3}).ByteSize(DataType::kFloat32).value(), 24);
  EXPECT_EQ(T({3}).ByteSize(DataType::kInt4).value(), 3);
  EXPECT_EQ(T({}).ByteSize(DataType::kComplex128).value(), 16);
  EXPECT_FALSE(T({2}).ByteSize(DataType::kString).ok());
  EXPECT_FALSE(P({0, -1}).ByteSize(DataType::kInt8).ok());
  EXPECT_FALSE(T({kHuge}).ByteSize(DataType::kInt16).ok());
}

TEST(ShapeTest, EditsAsAListDoes) {
  // The last list is too long to be stored inline.
  for (const Sizes& sizes : {Sizes{}, {4}, {-1, 0, 2}, {1, 2, 3, 4, 5, 6, 7}}) {
    const int rank = sizes.size();
    const PartialShape shape = P(sizes);
    for (int axis = -1; axis <= rank + 1; ++axis) {
      ASSERT_EQ(shape.Insert(axis, 9).ok(), axis >= 0 && axis <= rank);
      ASSERT_EQ(shape.Remove(axis).ok(), axis >= 0 && axis < rank);
      ASSERT_EQ(shape.Replace(axis, 9).ok(), axis >= 0 && axis < rank);
      if (axis < 0 || axis > rank) continue;
      Sizes edited = sizes;
      edited.insert(edited.begin() + axis, 9);
      EXPECT_EQ(*shape.Insert(axis, 9), P(edited));
      EXPECT_EQ(*P(edited).Remove(axis), shape);
      if (axis == rank) {
        EXPECT_EQ(*shape.Append(9), P(edited));
      } else {
        edited.erase(edited.begin() + axis + 1);
        EXPECT_EQ(*shape.Replace(axis, 9), P(edited));
      }
    }
  }
}

TEST(ShapeTest, CopiesAndMovesAtEveryRank) {
  for (int rank = 0; rank < 10; ++rank) {
    const Sizes sizes(rank, 2);
    PartialShape original = P(sizes);
    PartialShape copy = P(Sizes(9 - rank, 3));
    copy = original;
    const PartialShape moved = std::move(original);
    original = P({5});
    EXPECT_EQ(Sizes(copy.begin(), copy.end()), sizes);
    EXPECT_EQ(moved, copy);
    EXPECT_EQ(moved.num_elements(), 1 << rank);
  }
}

TEST(ShapeTest, KnownFactor) {
  EXPECT_EQ(P({-1, 2, 3}).KnownFactor(), 6);
  EXPECT_EQ(P({-1, 0, 3}).KnownFactor(), 0);
  EXPECT_EQ(PartialShape().KnownFactor(), 1);
}

TEST(ShapeTest, SplittingUndoesConcatenation) {
  for (const PartialShape& shape : SmallShapes()) {
    const int rank = shape.sizes().size();
    for (int axis = -rank; axis <= rank; ++axis) {
      const auto [head, tail] = shape.SplitAt(axis).value();
      EXPECT_EQ(head.Concatenate(tail).value(), shape);
      EXPECT_EQ(head.sizes().size(), axis < 0 ? axis + rank : axis);
    }
    EXPECT_EQ(shape.SplitAt(rank + 1).ok(), !shape.has_rank());
    EXPECT_EQ(shape.SplitAt(-rank - 1).ok(), !shape.has_rank());
  }
}

TEST(ShapeTest, Reshapes) {
  EXPECT_EQ(Show(T({2, 3, 4}).Reshape({-1, 6})), "[4,6]");
  EXPECT_EQ(Show(T({1, 1}).Reshape({})), "[]");
  EXPECT_EQ(Show(T({0, 6}).Reshape({0, -1, 2})), "[0,3,2]");
  EXPECT_EQ(Show(P({-1, 6}).Reshape({-1, 4})), "[?,4]");
  EXPECT_EQ(Show(P({-1, 0}).Reshape({-1, 4})), "[0,4]");
  EXPECT_EQ(Show(PartialShape().Reshape({2, -1})), "[2,?]");
  EXPECT_EQ(
      Show(T({2, 3}).Reshape({-1, 4})),
      "the shape [2,3] cannot be reshaped to [-1,4]: 6 is no multiple of 4");
  EXPECT_FALSE(P({-1, 6}).Reshape({8}).ok());
  EXPECT_FALSE(T({4}).Reshape({-1, -1}).ok());
  EXPECT_FALSE(T({4}).Reshape({-2, -2}).ok());
  EXPECT_TRUE(absl::IsOutOfRange(T({0}).Reshape({kHuge, 4}).status()));
}

TEST(ShapeTest, ReshapingCoversEveryOutcome) {
  for (const PartialShape& shape : SmallShapes()) {
    const Meaning meaning = MeaningOf(shape);
    for (const Sizes& target : Lists(2, -1, 3)) {
      const absl::StatusOr<PartialShape> result = shape.Reshape(target);
      for (const Sizes& sizes : meaning) {
        const absl::StatusOr<TensorShape> outcome = T(sizes).Reshape(target);
        if (!outcome.ok()) continue;
        ASSERT_EQ(outcome->num_elements(), T(sizes).num_elements());
        ASSERT_TRUE(result.ok() && result->IsCompatibleWith(*outcome))
            << shape << " to " << P(target);
      }
    }
  }
}

TEST(ShapeTest, AnUnknownRankStaysUnknown) {
  EXPECT_EQ(Show(PartialShape().Append(3)), "<unknown>");
  EXPECT_EQ(Show(PartialShape().Remove(5)), "<unknown>");
  EXPECT_EQ(Show(PartialShape().Concatenate(P({1}))), "<unknown>");
  EXPECT_EQ(Show(P({1}).Concatenate(PartialShape())), "<unknown>");
  EXPECT_EQ(Show(P({1, -1}).Concatenate(T({2}))), "[1,?,2]");
}

TEST(ShapeTest, MergingIntersects) {
  ForEachPair([](auto& a, auto& b, const Meaning& in_a, const Meaning& in_b) {
    Meaning both;
    std::ranges::set_intersection(in_a, in_b, std::inserter(both, both.end()));
    EXPECT_EQ(a.IsCompatibleWith(b), !both.empty());
    ASSERT_EQ(a.MergeWith(b).ok(), !both.empty());
    if (!both.empty()) EXPECT_EQ(*a.MergeWith(b), Describe(both));
  });
}

TEST(ShapeTest, TheCommonShapeCoversBoth) {
  ForEachPair([](auto& a, auto& b, Meaning either, const Meaning& in_b) {
    either.insert(in_b.begin(), in_b.end());
    EXPECT_EQ(a.MostSpecificCommonShape(b), Describe(either));
  });
}

TEST(ShapeTest, BroadcastingCoversEveryOutcome) {
  ForEachPair([](auto& a, auto& b, const Meaning& in_a, const Meaning& in_b) {
    if (!a.has_rank() || !b.has_rank()) {
      EXPECT_EQ(Show(a.BroadcastWith(b)), "<unknown>");
      return;
    }
    Meaning outcomes;
    for (const Sizes& x : in_a) {
      for (const Sizes& y : in_b) {
        if (const auto sizes = NumpyBroadcast(x, y)) outcomes.insert(*sizes);
      }
    }
    ASSERT_EQ(a.BroadcastWith(b).ok(), !outcomes.empty());
    if (!outcomes.empty()) EXPECT_EQ(*a.BroadcastWith(b), Describe(outcomes));
  });
}

TEST(ShapeTest, IdenticalShapesMeanTheSame) {
  ForEachPair([](auto& a, auto& b, const Meaning& in_a, const Meaning& in_b) {
    EXPECT_EQ(a.IsIdenticalTo(b), in_a == in_b);
  });
  const std::vector<PartialShape> shapes = SmallShapes();
  absl::flat_hash_set<PartialShape> set(shapes.begin(), shapes.end());
  set.insert(shapes.begin(), shapes.end());
  EXPECT_EQ(set.size(), shapes.size());
}

TEST(ShapeTest, FullShapesShareTheOperations) {
  EXPECT_EQ(Show(T({2, 1}).BroadcastWith(T({3}))), "[2,3]");
  EXPECT_EQ(Show(T({2}).BroadcastWith(T({3}))),
            "the shape [2] does not broadcast with [3]");
  EXPECT_EQ(Show(T({2}).MergeWith(T({3}))),
            "the shape [2] is incompatible with [3]");
  EXPECT_EQ(T({2, 3}).MostSpecificCommonShape(T({2, 4})), P({2, -1}));
  EXPECT_FALSE(T({2}).Append(-1).ok());
}

}  // namespace
}  // namespace tshape
