#ifndef SHAPE_C_TESTING_H_
#define SHAPE_C_TESTING_H_

#include <memory>
#include <string>

#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/c/tshape.h"

namespace tshape::c {

struct Deleter {
  void operator()(tshape_evaluator* p) const { tshape_evaluator_delete(p); }
  void operator()(tshape_inputs* p) const { tshape_inputs_delete(p); }
  void operator()(tshape_load_options* p) const {
    tshape_load_options_delete(p);
  }
  void operator()(tshape_model* p) const { tshape_model_delete(p); }
  void operator()(tshape_op_def* p) const { tshape_op_def_delete(p); }
  void operator()(tshape_plan* p) const { tshape_plan_delete(p); }
  void operator()(tshape_registry* p) const { tshape_registry_delete(p); }
  void operator()(tshape_result* p) const { tshape_result_delete(p); }
  void operator()(tshape_shape* p) const { tshape_shape_delete(p); }
  void operator()(tshape_signatures* p) const { tshape_signatures_delete(p); }
  void operator()(tshape_spec* p) const { tshape_spec_delete(p); }
  void operator()(tshape_status* p) const { tshape_status_delete(p); }
  void operator()(tshape_text* p) const { tshape_text_delete(p); }
};

// Owns a handle, and converts to the raw pointer.
template <typename Handle>
class Owned {
 public:
  explicit Owned(Handle* handle) : handle_(handle) {}
  operator Handle*() const { return handle_.get(); }

 private:
  std::unique_ptr<Handle, Deleter> handle_;
};

class ApiTest : public testing::Test {
 protected:
  // Checks that a call failed: `answer` is false, and the status has `code` and
  // a message that contains `part`. Resets the status.
  testing::AssertionResult Refused(bool answer, absl::string_view part = "NULL",
                                   tshape_code code = TSHAPE_INVALID_ARGUMENT);
  // Returns the string and deletes `text`. For null, returns the status's
  // message.
  std::string Take(tshape_text* text);

  const Owned<tshape_status> status{tshape_status_new()};
};

// The model is deleted before this returns. `shape` may be null.
Owned<tshape_result> InferFile(const char* path, const char* shape,
                               const tshape_registry* registry = nullptr);

// For a node such as "Op(a, b) k{i: 1}", in the notation of tensorflow::Nodes,
// which may use the inputs `a` and `b`, the constants `ints` and `floats`, and
// `shape`, which is that of `a`. Each of its first `ports` is an output.
Owned<tshape_result> InferNode(const tshape_registry* registry,
                               absl::string_view node, const char* a = "n,4",
                               const char* b = "m,4", int ports = 1);

// "float32[n,4]".
std::string TensorText(const tshape_tensor* tensor);
// The first error; or the outputs, then "if" and each constraint, any warning,
// and "incomplete".
std::string Summary(const tshape_result* result);

// A tshape_release that counts its calls in an int.
void CountRelease(void* count);

}  // namespace tshape::c

#endif  // SHAPE_C_TESTING_H_
