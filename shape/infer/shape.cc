#include "shape/infer/shape.h"

#include <algorithm>
#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/print.h"

namespace tshape {

Shape Shape::Unranked(int input) {
  Shape shape;
  shape.ranked_ = false;
  shape.rank_input_ = input;
  return shape;
}

Shape Shape::Filled(int rank, Dim size) {
  if (rank < 0) return Unranked();
  Shape shape;
  shape.dims_.assign(rank, size);
  return shape;
}

bool Shape::is_constant() const {
  return ranked_ && std::ranges::all_of(dims_, &Dim::is_constant);
}

Dim Shape::NumElements() const {
  Dim count = ranked_ ? 1 : Dim::Unknown();
  for (const Dim size : dims_) count *= size;
  return count;
}

Shape Shape::Slice(int64_t begin, int64_t end) const {
  if (!ranked_) return Unranked();
  const auto place = [this](int64_t axis) {
    return std::clamp<int64_t>(axis < 0 ? axis + size() : axis, 0, size());
  };
  return Shape(dims().subspan(place(begin),
                              std::max<int64_t>(place(end) - place(begin), 0)));
}

Shape& Shape::Set(int64_t axis, Dim size) {
  if (axis < 0) axis += rank();
  if (axis >= 0 && axis < rank()) dims_[axis] = size;
  return *this;
}

Shape& Shape::Erase(int64_t axis) {
  if (axis < 0) axis += rank();
  if (axis >= 0 && axis < rank()) dims_.erase(dims_.begin() + axis);
  rank_input_ = kNoInput;
  return *this;
}

Shape& Shape::Insert(int64_t axis, Dim size) {
  if (axis < 0) axis += rank() + 1;
  if (axis >= 0 && axis <= rank()) dims_.insert(dims_.begin() + axis, size);
  rank_input_ = kNoInput;
  return *this;
}

Shape operator+(Shape a, const Shape& b) {
  if (!a.ranked_ || !b.ranked_) return Shape::Unranked();
  a.dims_.insert(a.dims_.end(), b.begin(), b.end());
  return a;
}

std::string ToString(const Shape& shape, Printer& printer) {
  if (!shape.ranked()) return "[*]";
  const auto size = [&](std::string* out, Dim dim) {
    out->append(printer.Print(dim));
  };
  return absl::StrCat("[", absl::StrJoin(shape, ",", size), "]");
}

std::string ToString(const Shape& shape) {
  Printer printer;
  return ToString(shape, printer);
}

}  // namespace tshape
