// Prints a model's outputs as formulas, and then evaluates them. It is linked
// with convolution.c, whose rule it registers.
//
//   output_sizes examples/convolution.pbtxt n,h,w,3 1 224 224

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "shape/c/tshape.h"

enum { kCapacity = 64 };

static tshape_result* Infer(const char* path, const char* shape,
                            tshape_status* status) {
  tshape_model* model = tshape_model_load(path, NULL, status);
  tshape_inputs* inputs = model != NULL ? tshape_inputs_new(status) : NULL;
  tshape_result* result = NULL;
  if (inputs != NULL && tshape_inputs_add_shape(inputs, NULL, shape, status))
    result = tshape_infer(model, inputs, status);
  tshape_inputs_delete(inputs);
  tshape_model_delete(model);  // The result keeps what it needs.
  return result;
}

static void PrintFormulas(const tshape_result* result) {
  for (size_t i = 0; i < tshape_result_output_count(result); ++i) {
    const tshape_tensor* output = tshape_result_output(result, i);
    printf("%s %s [", tshape_tensor_name(output),
           tshape_dtype_name(tshape_tensor_dtype(output)));
    for (int axis = 0; axis < tshape_tensor_rank(output); ++axis)
      printf("%s%s", axis > 0 ? ", " : "", tshape_tensor_formula(output, axis));
    puts("]");
  }
  for (size_t i = 0; i < tshape_result_constraint_count(result); ++i)
    printf("needs %s\n", tshape_result_constraint(result, i));
  for (size_t i = 0; i < tshape_result_diagnostic_count(result); ++i)
    puts(tshape_diagnostic_message(tshape_result_diagnostic(result, i)));
}

static void PrintSizes(const tshape_result* result, char** words, int count,
                       tshape_status* status) {
  int64_t values[kCapacity];
  int64_t sizes[kCapacity];
  for (int i = 0; i < count; ++i) values[i] = strtoll(words[i], NULL, 10);

  // A runtime makes this once, and evaluates it for each request.
  tshape_evaluator* evaluator = tshape_evaluator_new(result, NULL, 0, status);
  if (evaluator != NULL &&
      tshape_evaluate(evaluator, values, count, sizes, kCapacity, status)) {
    printf("sizes");
    for (size_t i = 0; i < tshape_evaluator_size_count(evaluator); ++i)
      printf(" %" PRId64, sizes[i]);
    puts("");
  }
  tshape_evaluator_delete(evaluator);
}

int main(int argc, char** argv) {
  if (argc < 3 || argc > kCapacity) {
    fputs("usage: output_sizes MODEL SHAPE [VALUE OF EACH SYMBOL]\n", stderr);
    return 2;
  }
  tshape_status* status = tshape_status_new();
  tshape_plugin_init(NULL, status);
  tshape_result* result = tshape_status_code(status) == TSHAPE_OK
                              ? Infer(argv[1], argv[2], status)
                              : NULL;
  if (result != NULL) {
    PrintFormulas(result);
    PrintSizes(result, argv + 3, argc - 3, status);
  }
  const bool failed = tshape_status_code(status) != TSHAPE_OK;
  if (failed) fprintf(stderr, "%s\n", tshape_status_message(status));
  tshape_result_delete(result);
  tshape_status_delete(status);
  return failed;
}
