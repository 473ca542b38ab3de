#include "shape/c/testing.h"

#include <cstddef>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"
#include "shape/c/tshape.h"
#include "shape/formats/tensorflow/test_support.h"

namespace tshape::c {
namespace {

constexpr char kOperands[] = R"(
  a = Placeholder()
  b = Placeholder() dtype{type: DT_INT32}
  shape = Shape(a) T{type: DT_FLOAT}
  ints = Const() value{tensor {dtype: DT_INT32 tensor_shape {dim {size: 3}} int_val: [7, 8, 9]}} dtype{type: DT_INT32}
  floats = Const() value{tensor {dtype: DT_FLOAT tensor_shape {dim {size: 500}} float_val: [0.5, 2]}} dtype{type: DT_FLOAT}
  y = )";

Owned<tshape_result> Infer(const tshape_model* model,
                           const tshape_inputs* inputs, tshape_status* status) {
  EXPECT_NE(model, nullptr) << tshape_status_message(status);
  Owned result(tshape_infer(model, inputs, status));
  EXPECT_STREQ(tshape_status_message(status), "");
  return result;
}

}  // namespace

testing::AssertionResult ApiTest::Refused(bool answer, absl::string_view part,
                                          tshape_code code) {
  const tshape_code actual = tshape_status_code(status);
  const std::string message = tshape_status_message(status);
  tshape_status_set(status, TSHAPE_OK, nullptr);
  return testing::AssertionResult(!answer && actual == code &&
                                  absl::StrContains(message, part))
         << "code " << actual << ": " << message;
}

std::string ApiTest::Take(tshape_text* text) {
  const Owned owned(text);
  if (text == nullptr) return tshape_status_message(status);
  return {tshape_text_data(text), tshape_text_size(text)};
}

Owned<tshape_result> InferFile(const char* path, const char* shape,
                               const tshape_registry* registry) {
  const Owned status(tshape_status_new());
  const Owned inputs(tshape_inputs_new(status));
  if (shape != nullptr) tshape_inputs_add_shape(inputs, nullptr, shape, status);
  const Owned options(tshape_load_options_new(status));
  tshape_load_options_set_registry(options, registry, status);
  return Infer(Owned(tshape_model_load(path, options, status)), inputs, status);
}

Owned<tshape_result> InferNode(const tshape_registry* registry,
                               absl::string_view node, const char* a,
                               const char* b, int ports) {
  const Owned status(tshape_status_new());
  const Owned inputs(tshape_inputs_new(status));
  tshape_inputs_add_shape(inputs, "a", a, status);
  tshape_inputs_add_shape(inputs, "b", b, status);
  const Owned options(tshape_load_options_new(status));

  tshape_load_options_set_registry(options, registry, status);
  for (int port = 0; port < ports; ++port) {
    const std::string output = absl::StrCat("y:", port);
    tshape_load_options_add_output(options, output.c_str(), status);
  }
  const std::string text = tensorflow::Nodes(absl::StrCat(kOperands, node));
  return Infer(
      Owned(tshape_model_read(text.data(), text.size(), options, status)),
      inputs, status);
}

std::string TensorText(const tshape_tensor* tensor) {
  std::string text =
      absl::StrCat(tshape_dtype_name(tshape_tensor_dtype(tensor)), "[",
                   tshape_tensor_rank(tensor) < 0 ? "*" : "");
  for (int axis = 0; axis < tshape_tensor_rank(tensor); ++axis) {
    absl::StrAppend(&text, axis == 0 ? "" : ",",
                    tshape_tensor_formula(tensor, axis));
  }
  return text + "]";
}

std::string Summary(const tshape_result* result) {
  std::string text;
  for (size_t i = 0; i < tshape_result_output_count(result); ++i) {
    absl::StrAppend(&text, i == 0 ? "" : " ",
                    TensorText(tshape_result_output(result, i)));
  }
  for (size_t i = 0; i < tshape_result_constraint_count(result); ++i)
    absl::StrAppend(&text, " if ", tshape_result_constraint(result, i));
  for (size_t i = 0; i < tshape_result_diagnostic_count(result); ++i) {
    const tshape_diagnostic* diagnostic = tshape_result_diagnostic(result, i);
    // Without the operands that follow.
    absl::string_view message = tshape_diagnostic_message(diagnostic);
    message = message.substr(0, message.find_first_of(";("));
    message = absl::StripTrailingAsciiWhitespace(message);
    if (tshape_diagnostic_is_error(diagnostic))
      return absl::StrCat("error: ", message);
    absl::StrAppend(&text, " warning: ", message);
  }
  return text + (tshape_result_is_complete(result) ? "" : " incomplete");
}

void CountRelease(void* count) { ++*static_cast<int*>(count); }

}  // namespace tshape::c
