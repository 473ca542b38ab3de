#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "shape/c/boundary.h"
#include "shape/c/result.h"
#include "shape/c/tshape.h"
#include "shape/evaluator.h"
#include "shape/infer/shape.h"

using tshape::Evaluator;

struct tshape_evaluator {
  Evaluator evaluator;
};

tshape_evaluator* tshape_evaluator_new(const tshape_result* result,
                                       const tshape_tensor* const* tensors,
                                       size_t count, tshape_status* status) {
  return tshape::c::Create<tshape_evaluator>(
      status, [&]() -> absl::StatusOr<Evaluator> {
        TSHAPE_REQUIRE_ARGUMENT(result);
        TSHAPE_REQUIRE_ARRAY(tensors, count);
        std::vector<tshape::Shape> shapes;
        for (size_t i = 0; i < count; ++i) {
          if (tensors[i] == nullptr || tensors[i]->result != result) {
            return absl::InvalidArgumentError(
                absl::StrCat("tensor ", i, " is not one of this result"));
          }
          shapes.push_back(tensors[i]->shape);
        }
        const std::scoped_lock lock(result->mutex);
        return tensors == nullptr
                   ? Evaluator::Create(result->inference)
                   : Evaluator::Create(result->inference, shapes);
      });
}

void tshape_evaluator_delete(tshape_evaluator* evaluator) { delete evaluator; }

size_t tshape_evaluator_symbol_count(const tshape_evaluator* evaluator) {
  return evaluator == nullptr ? 0 : evaluator->evaluator.symbols().size();
}

const char* tshape_evaluator_symbol(const tshape_evaluator* evaluator,
                                    size_t index) {
  return index < tshape_evaluator_symbol_count(evaluator)
             ? evaluator->evaluator.symbols()[index].c_str()
             : nullptr;
}

size_t tshape_evaluator_size_count(const tshape_evaluator* evaluator) {
  return evaluator == nullptr ? 0 : evaluator->evaluator.size_count();
}

bool tshape_evaluate(const tshape_evaluator* evaluator, const int64_t* values,
                     size_t value_count, int64_t* sizes, size_t size_capacity,
                     tshape_status* status) {
  return tshape::c::Attempt(status, [&]() -> absl::Status {
    TSHAPE_REQUIRE_ARGUMENT(evaluator);
    TSHAPE_REQUIRE_ARRAY(values, value_count);
    TSHAPE_REQUIRE_ARRAY(sizes, size_capacity);
    return evaluator->evaluator.Evaluate({values, value_count},
                                         {sizes, size_capacity});
  });
}
