#ifndef SHAPE_INFER_VALUE_H_
#define SHAPE_INFER_VALUE_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/pool.h"
#include "shape/graph/constant.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"

namespace tshape {

struct Contents;
struct Resource;

// The least and the greatest element of a tensor, used to check indices. They
// are kept for a tensor of any size, and say nothing about an empty one.
struct Extremes {
  enum class Kind : uint8_t {
    // Both values occur in the tensor. So they can prove that every index is in
    // range, or that one is not.
    kAttained,
    // Every element lies between them, but they may not occur. So they can
    // prove that every index is in range, but never that one is not.
    kBounds,
    // Both are unknown, since the model's caller chooses the elements, as with
    // token ids. An index out of range is then the fault of the data, and not
    // of a size.
    kFreeData,
  };

  static constexpr Extremes FreeData() {
    return {Dim::Unknown(), Dim::Unknown(), Kind::kFreeData};
  }

  // The tensor holds integers or bools, or floats that all equal one whole
  // number. Either value may be unknown.
  Dim least;
  Dim greatest;
  Kind kind = Kind::kAttained;
  // If this tensor is part number `part` of the `part_count` into which another
  // was partitioned, the extremes of that other tensor. All parts of one
  // partition share the pointer.
  const Extremes* whole = nullptr;
  int32_t part = 0;
  int32_t part_count = 0;
};

// All that is known of one tensor. Cheap to copy; points into a Pool.
struct Value {
  enum class State : uint8_t {
    kLive,
    // Never computed, as in a branch not taken, or the item of an empty list.
    kAbsent,
    kFailed,  // Its node, or one that it depends on, has an error.
  };

  // Live, of unknown type and rank.
  Value() = default;
  Value(DataType dtype, const Shape& shape, Pool& pool) : dtype(dtype) {
    SetShape(shape, pool);
  }

  static Value Absent() { return InState(State::kAbsent); }
  static Value Failed() { return InState(State::kFailed); }

  bool is_live() const { return state == State::kLive; }
  bool is_free_data() const {
    return extremes != nullptr && extremes->kind == Extremes::Kind::kFreeData;
  }
  bool ranked() const { return rank >= 0; }
  absl::Span<const Dim> dims() const {
    return {sizes, static_cast<size_t>(ranked() ? rank : 0)};
  }
  Shape shape() const {
    return ranked() ? Shape(dims()) : Shape::Unranked(rank_input);
  }

  // Keeps the elements, in the same order.
  void SetShape(const Shape& shape, Pool& pool);

  // The number of elements, if it is an integer of at most limits::kElements.
  std::optional<int> SmallCount() const;

  // Forgets everything about the elements.
  Value WithoutElements() const;

  // What a list, an optional or the like holds. Empty if that is not known.
  absl::Span<const Value> parts() const;

  DataType dtype = DataType::kUnknown;
  State state = State::kLive;
  int16_t rank = -1;
  int32_t rank_input = Shape::kNoInput;
  const Dim* sizes = nullptr;

  // Each of these may be null.
  // SmallCount() elements in row-major order, as element.h describes them.
  const Dim* elements = nullptr;
  // Elements that are not decoded yet.
  const Constant* constant = nullptr;
  const Extremes* extremes = nullptr;
  const Contents* contents = nullptr;

 private:
  static Value InState(State state) {
    Value value;
    value.state = state;
    return value;
  }
};

// What a variant holds, or the resource that a handle refers to. The operators
// of each kind of container decide what its parts mean; the engine only joins
// them, part by part. One part may stand for all the items of a list, and an
// unknown size in it may then differ from item to item. With neither parts nor
// a resource, the container is known to be empty.
struct Contents {
  absl::Span<const Value> parts;
  Resource* resource = nullptr;
};

inline absl::Span<const Value> Value::parts() const {
  return contents == nullptr ? absl::Span<const Value>() : contents->parts;
}

// The elements of `value`, decoding them if need be. Nothing if none is known.
std::optional<absl::Span<const Dim>> ElementsOf(const Value& value, Pool& pool);

// Whether the two are written alike.
bool Identical(const Value& a, const Value& b);
// Values that are Identical() have the same hash.
size_t HashOf(const Value& value);

}  // namespace tshape

#endif  // SHAPE_INFER_VALUE_H_
