#ifndef SHAPE_C_CONTEXT_H_
#define SHAPE_C_CONTEXT_H_

#include <cstdint>
#include <exception>
#include <forward_list>
#include <string>
#include <type_traits>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/c/tshape.h"
#include "shape/custom_op.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

// The id of a handle such as tshape_dim combines the serial number of the shape
// function's call with an index into one of that call's tables. So a stale or
// invented id is detected, and is never used as an address.
struct tshape_ctx {
 public:
  explicit tshape_ctx(tshape::CustomNode& node);

  tshape::Dim Get(tshape_dim handle);
  tshape::Condition Get(tshape_condition handle);
  tshape::Shape Get(tshape_dims handle);
  tshape::Value Get(tshape_value handle);

  tshape_dim Wrap(tshape::Dim dim);
  tshape_condition Wrap(tshape::Condition condition);
  tshape_dims Wrap(const tshape::Shape& shape);
  tshape_value Wrap(const tshape::Value& value);
  // A null-terminated copy of `text`, which lasts for the call.
  const char* Keep(absl::string_view text);

  tshape::CustomNode& node;
  tshape::Context& c;
  const std::string op;
  // What the library threw during the call, to be thrown again after it.
  std::exception_ptr exception;

 private:
  template <typename T>
  T Find(const std::vector<T>& table, uint64_t id, const T& unknown);
  template <typename T>
  uint64_t Add(std::vector<T>& table, const T& item);

  const uint32_t call_;
  std::vector<tshape::Dim> dims_;
  std::vector<tshape::Condition> conditions_;
  std::vector<tshape::Shape> shapes_;
  std::vector<tshape::Value> values_;
  std::forward_list<std::string> texts_;
};

namespace tshape::c {

void RunShapeFunction(tshape_shape_function function, void* user_data,
                      CustomNode& node);

// Returns `work()`. Returns zero instead if `ctx` is null, or if this work or
// earlier work of the same call has thrown.
template <typename Work>
std::invoke_result_t<Work> Within(tshape_ctx* ctx, Work work) noexcept {
  if (ctx != nullptr && ctx->exception == nullptr) {
    try {
      return work();
    } catch (...) {
      ctx->exception = std::current_exception();
    }
  }
  return std::invoke_result_t<Work>();
}

// Applies `operation` to what the handles stand for, and wraps its result.
template <typename Operation, typename... Handles>
auto Lift(tshape_ctx* ctx, Operation operation, Handles... handles) noexcept {
  return Within(ctx,
                [&] { return ctx->Wrap(operation(ctx->Get(handles)...)); });
}

}  // namespace tshape::c

#endif  // SHAPE_C_CONTEXT_H_
