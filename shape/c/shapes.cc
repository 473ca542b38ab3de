#include "shape/c/shapes.h"

#include <cstddef>
#include <cstdint>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "shape/c/boundary.h"
#include "shape/c/tshape.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/core/status_macros.h"
#include "shape/core/tensor_shape.h"
#include "shape/core/tensor_spec.h"

using tshape::PartialShape;
using tshape::c::Create;

namespace {

template <typename Method, typename... Arguments>
tshape_shape* Derive(const tshape_shape* shape, tshape_status* status,
                     Method method, Arguments... arguments) {
  return Create<tshape_shape>(status, [&]() -> absl::StatusOr<PartialShape> {
    TSHAPE_REQUIRE_ARGUMENT(shape);
    return (shape->shape.*method)(arguments...);
  });
}

template <typename Method>
tshape_shape* Combine(const tshape_shape* a, const tshape_shape* b,
                      tshape_status* status, Method method) {
  return Create<tshape_shape>(status, [&]() -> absl::StatusOr<PartialShape> {
    TSHAPE_REQUIRE_ARGUMENT(a);
    TSHAPE_REQUIRE_ARGUMENT(b);
    return (a->shape.*method)(b->shape);
  });
}

using Halves = std::pair<PartialShape, PartialShape>;

tshape_shape* Half(const tshape_shape* shape, int axis,
                   PartialShape Halves::* half, tshape_status* status) {
  return Create<tshape_shape>(status, [&]() -> absl::StatusOr<PartialShape> {
    TSHAPE_REQUIRE_ARGUMENT(shape);
    TSHAPE_ASSIGN_OR_RETURN(const Halves halves, shape->shape.SplitAt(axis));
    return halves.*half;
  });
}

tshape::TensorSpec SpecOf(const tshape_spec& spec) {
  return {spec.dtype, spec.shape.shape};
}

tshape::Packing PackingOf(bool packed) {
  return packed ? tshape::Packing::kPacked : tshape::Packing::kWholeBytes;
}

}  // namespace

absl::StatusOr<PartialShape> tshape::c::ToPartialShape(const int64_t* sizes,
                                                       int rank) {
  if (rank == kUnknownRank) return PartialShape();
  if (rank < 0 || rank > limits::kRank) {
    return absl::InvalidArgumentError(
        absl::StrCat("a rank is from -1 to ", limits::kRank, ", not ", rank));
  }
  TSHAPE_REQUIRE_ARRAY(sizes, rank);
  return PartialShape::Create({sizes, static_cast<size_t>(rank)});
}

tshape_shape* tshape_shape_new(const int64_t* sizes, int rank,
                               tshape_status* status) {
  return Create<tshape_shape>(
      status, [&] { return tshape::c::ToPartialShape(sizes, rank); });
}

void tshape_shape_delete(tshape_shape* shape) { delete shape; }

int tshape_shape_rank(const tshape_shape* shape) {
  return shape == nullptr ? tshape::kUnknownRank : shape->shape.rank();
}

int64_t tshape_shape_size(const tshape_shape* shape, int axis) {
  return axis >= 0 && axis < tshape_shape_rank(shape) ? shape->shape[axis]
                                                      : tshape::kUnknownSize;
}

const int64_t* tshape_shape_sizes(const tshape_shape* shape) {
  return shape == nullptr ? nullptr : shape->shape.begin();
}

int64_t tshape_shape_element_count(const tshape_shape* shape) {
  return shape == nullptr ? tshape::kUnknownSize : shape->shape.num_elements();
}

bool tshape_shape_compatible(const tshape_shape* a, const tshape_shape* b) {
  return a != nullptr && b != nullptr && a->shape.IsCompatibleWith(b->shape);
}

bool tshape_shape_identical(const tshape_shape* a, const tshape_shape* b) {
  return a != nullptr && b != nullptr && a->shape.IsIdenticalTo(b->shape);
}

tshape_shape* tshape_shape_merge(const tshape_shape* a, const tshape_shape* b,
                                 tshape_status* status) {
  return Combine(a, b, status, &PartialShape::MergeWith);
}

tshape_shape* tshape_shape_common(const tshape_shape* a, const tshape_shape* b,
                                  tshape_status* status) {
  return Combine(a, b, status, &PartialShape::MostSpecificCommonShape);
}

tshape_shape* tshape_shape_broadcast(const tshape_shape* a,
                                     const tshape_shape* b,
                                     tshape_status* status) {
  return Combine(a, b, status, &PartialShape::BroadcastWith);
}

tshape_shape* tshape_shape_concatenate(const tshape_shape* a,
                                       const tshape_shape* b,
                                       tshape_status* status) {
  return Combine(a, b, status, &PartialShape::Concatenate);
}

tshape_shape* tshape_shape_insert(const tshape_shape* shape, int axis,
                                  int64_t size, tshape_status* status) {
  return Derive(shape, status, &PartialShape::Insert, axis, size);
}

tshape_shape* tshape_shape_replace(const tshape_shape* shape, int axis,
                                   int64_t size, tshape_status* status) {
  return Derive(shape, status, &PartialShape::Replace, axis, size);
}

tshape_shape* tshape_shape_remove(const tshape_shape* shape, int axis,
                                  tshape_status* status) {
  return Derive(shape, status, &PartialShape::Remove, axis);
}

tshape_shape* tshape_shape_head(const tshape_shape* shape, int axis,
                                tshape_status* status) {
  return Half(shape, axis, &Halves::first, status);
}

tshape_shape* tshape_shape_tail(const tshape_shape* shape, int axis,
                                tshape_status* status) {
  return Half(shape, axis, &Halves::second, status);
}

tshape_shape* tshape_shape_reshape(const tshape_shape* shape,
                                   const int64_t* sizes, size_t count,
                                   tshape_status* status) {
  return Create<tshape_shape>(status, [&]() -> absl::StatusOr<PartialShape> {
    TSHAPE_REQUIRE_ARGUMENT(shape);
    TSHAPE_REQUIRE_ARRAY(sizes, count);
    return shape->shape.Reshape({sizes, count});
  });
}

tshape_spec* tshape_spec_new(tshape_dtype dtype, const tshape_shape* shape,
                             tshape_status* status) {
  return Create<tshape_spec>(status, [&]() -> absl::StatusOr<tshape_spec> {
    TSHAPE_REQUIRE_ARGUMENT(shape);
    TSHAPE_ASSIGN_OR_RETURN(const tshape::DataType type,
                            tshape::c::CheckDataType(dtype));
    return tshape_spec{type, *shape};
  });
}

void tshape_spec_delete(tshape_spec* spec) { delete spec; }

tshape_dtype tshape_spec_dtype(const tshape_spec* spec) {
  return spec == nullptr ? TSHAPE_DTYPE_UNKNOWN
                         : tshape::c::FromDataType(spec->dtype);
}

const tshape_shape* tshape_spec_shape(const tshape_spec* spec) {
  return spec == nullptr ? nullptr : &spec->shape;
}

int64_t tshape_spec_byte_size(const tshape_spec* spec, bool packed,
                              tshape_status* status) {
  return tshape::c::AttemptOr<int64_t>(
      -1, status, [&]() -> absl::StatusOr<int64_t> {
        TSHAPE_REQUIRE_ARGUMENT(spec);
        return SpecOf(*spec).ByteSize(PackingOf(packed));
      });
}

bool tshape_spec_check_buffer(const tshape_spec* spec, int64_t bytes,
                              bool packed, tshape_status* status) {
  return tshape::c::Attempt(status, [&]() -> absl::Status {
    TSHAPE_REQUIRE_ARGUMENT(spec);
    return SpecOf(*spec).CheckBuffer(bytes, PackingOf(packed));
  });
}
