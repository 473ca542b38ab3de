#ifndef SHAPE_INFER_SHAPE_H_
#define SHAPE_INFER_SHAPE_H_

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <string>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/print.h"

namespace tshape {

// A symbolic shape, whose rank may be unknown. No index is out of range: a
// negative one counts from the end, reading past either end gives an unknown,
// and writing there, or to a shape of unknown rank, does nothing.
class Shape {
 public:
  static constexpr int kNoInput = -1;

  // A scalar.
  Shape() = default;
  Shape(std::initializer_list<Dim> dims) : dims_(dims) {}
  explicit Shape(absl::Span<const Dim> dims)
      : dims_(dims.begin(), dims.end()) {}

  // If the unknown rank is known to equal that of a model input, `input` is
  // that input's number. A rule that requires a rank can then teach it to the
  // input.
  static Shape Unranked(int input = kNoInput);
  static Shape Filled(int rank, Dim size = Dim::Unknown());

  bool ranked() const { return ranked_; }
  // -1 if unknown.
  int rank() const { return ranked_ ? size() : -1; }
  int rank_input() const { return rank_input_; }

  // As a container, a shape of unknown rank is empty.
  int size() const { return static_cast<int>(dims_.size()); }
  bool empty() const { return dims_.empty(); }
  absl::Span<const Dim> dims() const { return dims_; }
  const Dim* begin() const { return dims_.data(); }
  const Dim* end() const { return dims_.data() + dims_.size(); }

  Dim operator[](int64_t axis) const {
    if (axis < 0) axis += size();
    return axis >= 0 && axis < size() ? dims_[axis] : Dim::Unknown();
  }

  // Whether the rank is known and every size is an integer.
  bool is_constant() const;
  Dim NumElements() const;

  // As Python's [begin:end].
  Shape Slice(int64_t begin,
              int64_t end = std::numeric_limits<int64_t>::max()) const;

  Shape& Set(int64_t axis, Dim size);
  Shape& Erase(int64_t axis);
  // `axis` is where the new size ends up.
  Shape& Insert(int64_t axis, Dim size);
  Shape& Append(Dim size) {
    if (ranked_) dims_.push_back(size);
    rank_input_ = kNoInput;
    return *this;
  }

  // Concatenates. The rank is unknown if either's is.
  friend Shape operator+(Shape a, const Shape& b);
  // Whether the two are written alike.
  friend bool operator==(const Shape& a, const Shape& b) {
    return a.ranked_ == b.ranked_ && a.dims_ == b.dims_;
  }

 private:
  absl::InlinedVector<Dim, 6> dims_;
  bool ranked_ = true;
  int rank_input_ = kNoInput;
};

// The same safe container, for integers that are not a tensor's sizes: the
// elements of a small tensor, or a list attribute.
using Dims = Shape;

// "[batch,h//2,3]", or "[*]" if the rank is unknown.
std::string ToString(const Shape& shape, Printer& printer);
std::string ToString(const Shape& shape);

}  // namespace tshape

#endif  // SHAPE_INFER_SHAPE_H_
