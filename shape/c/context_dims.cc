// The algebra that a shape function has: dims, lists of them, and conditions.

#include <cstdint>
#include <functional>

#include "shape/c/context.h"
#include "shape/c/tshape.h"
#include "shape/core/limits.h"
#include "shape/core/tensor_shape.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

using tshape::Dim;
using tshape::Shape;
using tshape::c::Lift;
using tshape::c::Within;

namespace {

tshape_dim Divide(tshape_ctx* ctx, Dim (*divide)(Dim, Dim), tshape_dim a,
                  tshape_dim b) {
  const auto checked = [&](Dim dividend, Dim divisor) {
    ctx->c.Require(Ne(divisor, 0), "$0 is divided by zero", dividend);
    return divide(dividend, divisor);
  };
  return Lift(ctx, checked, a, b);
}

void RequireAxis(tshape_ctx* ctx, const Shape& shape, int axis) {
  ctx->c.Require(
      !shape.ranked() || (axis >= -shape.rank() && axis < shape.rank()),
      "$0 has no axis $1", shape, axis);
}

tshape_dims RequireRank(tshape_ctx* ctx,
                        Shape (tshape::Context::*require)(Shape, int),
                        tshape_dims dims, int rank) {
  return Lift(
      ctx, [&](const Shape& shape) { return (ctx->c.*require)(shape, rank); },
      dims);
}

}  // namespace

tshape_dim tshape_dim_of(tshape_ctx* ctx, int64_t value) {
  return Lift(ctx, [&] { return Dim(value); });
}

tshape_dim tshape_dim_unknown(tshape_ctx* ctx) {
  return Lift(ctx, Dim::Unknown);
}

tshape_dim tshape_dim_from_data(tshape_ctx* ctx, tshape_dim at_most) {
  const auto fresh = [&](Dim bound) { return ctx->c.Fresh(Max(bound, 0)); };
  return Lift(ctx, fresh, at_most);
}

bool tshape_dim_value(tshape_ctx* ctx, tshape_dim dim, int64_t* value) {
  return Within(ctx, [&] {
    const Dim known = ctx->c.Simplify(ctx->Get(dim));
    if (known.is_constant() && value != nullptr) *value = known.value();
    return known.is_constant();
  });
}

tshape_dim tshape_dim_add(tshape_ctx* ctx, tshape_dim a, tshape_dim b) {
  return Lift(ctx, std::plus(), a, b);
}

tshape_dim tshape_dim_sub(tshape_ctx* ctx, tshape_dim a, tshape_dim b) {
  return Lift(ctx, std::minus(), a, b);
}

tshape_dim tshape_dim_mul(tshape_ctx* ctx, tshape_dim a, tshape_dim b) {
  return Lift(ctx, std::multiplies(), a, b);
}

tshape_dim tshape_dim_floor_div(tshape_ctx* ctx, tshape_dim a, tshape_dim b) {
  return Divide(ctx, tshape::FloorDiv, a, b);
}

tshape_dim tshape_dim_ceil_div(tshape_ctx* ctx, tshape_dim a, tshape_dim b) {
  return Divide(ctx, tshape::CeilDiv, a, b);
}

tshape_dim tshape_dim_mod(tshape_ctx* ctx, tshape_dim a, tshape_dim b) {
  return Divide(ctx, tshape::Mod, a, b);
}

tshape_dim tshape_dim_min(tshape_ctx* ctx, tshape_dim a, tshape_dim b) {
  return Lift(ctx, [](Dim x, Dim y) { return Min(x, y); }, a, b);
}

tshape_dim tshape_dim_max(tshape_ctx* ctx, tshape_dim a, tshape_dim b) {
  return Lift(ctx, [](Dim x, Dim y) { return Max(x, y); }, a, b);
}

tshape_dim tshape_dim_select(tshape_ctx* ctx, tshape_condition condition,
                             tshape_dim a, tshape_dim b) {
  return Lift(ctx, tshape::Select, condition, a, b);
}

tshape_dim tshape_dim_merge(tshape_ctx* ctx, tshape_dim a, tshape_dim b) {
  return Lift(
      ctx, [&](Dim x, Dim y) { return ctx->c.Merge(x, y, "the sizes"); }, a, b);
}

tshape_dims tshape_dims_of(tshape_ctx* ctx, const tshape_dim* items,
                           int count) {
  return Lift(ctx, [&] {
    if (count < tshape::kUnknownRank || count > tshape::limits::kElements ||
        (count > 0 && items == nullptr)) {
      ctx->c.Fail("the shape function makes a bad list of $0 dims", count);
      return Shape::Unranked();
    }
    Shape shape = count < 0 ? Shape::Unranked() : Shape();
    for (int i = 0; i < count; ++i) shape.Append(ctx->Get(items[i]));
    return shape;
  });
}

int tshape_dims_rank(tshape_ctx* ctx, tshape_dims dims) {
  int rank = tshape::kUnknownRank;
  Within(ctx, [&] { rank = ctx->Get(dims).rank(); });
  return rank;
}

tshape_dim tshape_dims_at(tshape_ctx* ctx, tshape_dims dims, int axis) {
  const auto at = [&](const Shape& shape) {
    RequireAxis(ctx, shape, axis);
    return shape[axis];
  };
  return Lift(ctx, at, dims);
}

tshape_dims tshape_dims_replace(tshape_ctx* ctx, tshape_dims dims, int axis,
                                tshape_dim dim) {
  const auto replace = [&](Shape shape, Dim size) -> Shape {
    RequireAxis(ctx, shape, axis);
    return shape.Set(axis, size);
  };
  return Lift(ctx, replace, dims, dim);
}

tshape_dims tshape_dims_slice(tshape_ctx* ctx, tshape_dims dims, int64_t begin,
                              int64_t end) {
  return Lift(
      ctx, [&](const Shape& shape) { return shape.Slice(begin, end); }, dims);
}

tshape_dims tshape_dims_concatenate(tshape_ctx* ctx, tshape_dims a,
                                    tshape_dims b) {
  return Lift(ctx, std::plus(), a, b);
}

tshape_dim tshape_dims_product(tshape_ctx* ctx, tshape_dims dims) {
  return Lift(ctx, std::mem_fn(&Shape::NumElements), dims);
}

tshape_dims tshape_dims_with_rank(tshape_ctx* ctx, tshape_dims dims, int rank) {
  return RequireRank(ctx, &tshape::Context::WithRank, dims, rank);
}

tshape_dims tshape_dims_with_rank_at_least(tshape_ctx* ctx, tshape_dims dims,
                                           int rank) {
  return RequireRank(ctx, &tshape::Context::WithRankAtLeast, dims, rank);
}

tshape_dims tshape_dims_with_rank_at_most(tshape_ctx* ctx, tshape_dims dims,
                                          int rank) {
  return RequireRank(ctx, &tshape::Context::WithRankAtMost, dims, rank);
}

tshape_dims tshape_dims_merge(tshape_ctx* ctx, tshape_dims a, tshape_dims b) {
  const auto merge = [&](const Shape& x, const Shape& y) {
    return ctx->c.Merge(x, y, "the shapes");
  };
  return Lift(ctx, merge, a, b);
}

tshape_dims tshape_dims_broadcast(tshape_ctx* ctx, tshape_dims a,
                                  tshape_dims b) {
  const auto broadcast = [&](const Shape& x, const Shape& y) {
    return ctx->node.Broadcast(x, y);
  };
  return Lift(ctx, broadcast, a, b);
}

tshape_condition tshape_dim_eq(tshape_ctx* ctx, tshape_dim a, tshape_dim b) {
  return Lift(ctx, tshape::Eq, a, b);
}

tshape_condition tshape_dim_lt(tshape_ctx* ctx, tshape_dim a, tshape_dim b) {
  return Lift(ctx, tshape::Lt, a, b);
}

tshape_condition tshape_dim_le(tshape_ctx* ctx, tshape_dim a, tshape_dim b) {
  return Lift(ctx, tshape::Le, a, b);
}

tshape_condition tshape_condition_and(tshape_ctx* ctx, tshape_condition a,
                                      tshape_condition b) {
  return Lift(ctx, std::logical_and(), a, b);
}

tshape_condition tshape_condition_or(tshape_ctx* ctx, tshape_condition a,
                                     tshape_condition b) {
  return Lift(ctx, std::logical_or(), a, b);
}

tshape_condition tshape_condition_not(tshape_ctx* ctx, tshape_condition a) {
  return Lift(ctx, std::logical_not(), a);
}
