#ifndef SHAPE_C_TSHAPE_H_
#define SHAPE_C_TSHAPE_H_

// tshape's C interface, in C99. docs/c-api.md says how to build against it.
//
// Errors. A function that can fail takes a status as its last argument, and
// always sets it: to TSHAPE_OK on success. The status may be NULL, since such a
// function also returns NULL, false or -1 when it fails. No function throws or
// aborts, even when memory runs out. Any other pointer may be NULL only where
// that is stated; elsewhere NULL gives TSHAPE_INVALID_ARGUMENT. Given NULL or
// an index out of range, a function without a status returns NULL, false, 0 or,
// for a rank or size, -1.
//
// Ownership. Each function says whether what it returns is *owned* or
// *borrowed*. Free an owned handle with its _delete function, which accepts
// NULL. Owned handles may be deleted in any order: each keeps alive what it
// needs. A borrowed pointer is const, and lasts as long as the owned handle
// that it came from. Arguments are copied, unless stated.
//
// Threads. Any number of threads may use a handle at once through a const
// pointer. They may also read and change a registry at once. Any other use of a
// handle is for one thread at a time.

// NOLINTBEGIN(readability-identifier-naming)

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Such as "0.1.0". The string is static.
const char* tshape_version(void);

// ---- Statuses -------------------------------------------------------------

// The numbers are those of Abseil and TensorFlow. A caller may also set one of
// their codes that is not listed here.
typedef int32_t tshape_code;
enum {
  TSHAPE_OK = 0,
  TSHAPE_UNKNOWN = 2,
  TSHAPE_INVALID_ARGUMENT = 3,
  TSHAPE_NOT_FOUND = 5,
  TSHAPE_PERMISSION_DENIED = 7,
  TSHAPE_RESOURCE_EXHAUSTED = 8,
  TSHAPE_FAILED_PRECONDITION = 9,
  TSHAPE_OUT_OF_RANGE = 11,
  TSHAPE_UNIMPLEMENTED = 12,
  TSHAPE_INTERNAL = 13,
  TSHAPE_UNAVAILABLE = 14,
  TSHAPE_DATA_LOSS = 15
};

typedef struct tshape_status tshape_status;

// Owned. Its code starts as TSHAPE_OK. NULL if memory runs out.
tshape_status* tshape_status_new(void);
void tshape_status_delete(tshape_status* status);
// TSHAPE_INVALID_ARGUMENT for NULL.
tshape_code tshape_status_code(const tshape_status* status);
// Borrowed until the status is next set. Never NULL, and empty if it is OK.
const char* tshape_status_message(const tshape_status* status);
// `message` may be NULL.
void tshape_status_set(tshape_status* status, tshape_code code,
                       const char* message);

// ---- Text and bytes that the library makes --------------------------------

typedef struct tshape_text tshape_text;

void tshape_text_delete(tshape_text* text);
// Borrowed. A zero follows the last byte.
const char* tshape_text_data(const tshape_text* text);
size_t tshape_text_size(const tshape_text* text);

// ---- Data types -----------------------------------------------------------

// Numbered as TensorFlow's.
typedef int32_t tshape_dtype;
enum {
  TSHAPE_DTYPE_UNKNOWN,
  TSHAPE_FLOAT32,
  TSHAPE_FLOAT64,
  TSHAPE_INT32,
  TSHAPE_UINT8,
  TSHAPE_INT16,
  TSHAPE_INT8,
  TSHAPE_STRING,
  TSHAPE_COMPLEX64,
  TSHAPE_INT64,
  TSHAPE_BOOL,
  TSHAPE_QINT8,
  TSHAPE_QUINT8,
  TSHAPE_QINT32,
  TSHAPE_BFLOAT16,
  TSHAPE_QINT16,
  TSHAPE_QUINT16,
  TSHAPE_UINT16,
  TSHAPE_COMPLEX128,
  TSHAPE_FLOAT16,
  TSHAPE_RESOURCE,
  TSHAPE_VARIANT,
  TSHAPE_UINT32,
  TSHAPE_UINT64,
  TSHAPE_FLOAT8_E5M2,
  TSHAPE_FLOAT8_E4M3FN,
  TSHAPE_FLOAT8_E4M3FNUZ,
  TSHAPE_FLOAT8_E4M3B11FNUZ,
  TSHAPE_FLOAT8_E5M2FNUZ,
  TSHAPE_INT4,
  TSHAPE_UINT4,
  TSHAPE_INT2,
  TSHAPE_UINT2,
  TSHAPE_FLOAT4_E2M1FN
};

// Such as "float32". The string is static.
const char* tshape_dtype_name(tshape_dtype dtype);
// Takes "float32", "f32" or XLA's name. TSHAPE_DTYPE_UNKNOWN for any other.
tshape_dtype tshape_dtype_parse(const char* name);
// 0 where an element has no fixed size.
int tshape_dtype_bits(tshape_dtype dtype);

// ---- Shapes ---------------------------------------------------------------

// Immutable. A rank or a size of -1 is unknown. Overflow is always an error.
typedef struct tshape_shape tshape_shape;

// Owned. `sizes` may be NULL if `rank` is 0 or -1.
tshape_shape* tshape_shape_new(const int64_t* sizes, int rank,
                               tshape_status* status);
void tshape_shape_delete(tshape_shape* shape);

int tshape_shape_rank(const tshape_shape* shape);
int64_t tshape_shape_size(const tshape_shape* shape, int axis);
// Borrowed: an array with one size for each axis.
const int64_t* tshape_shape_sizes(const tshape_shape* shape);
// -1 unless the rank and every size are known.
int64_t tshape_shape_element_count(const tshape_shape* shape);
// Whether one tensor could have both shapes, as with [2,-1] and [-1,3].
bool tshape_shape_compatible(const tshape_shape* a, const tshape_shape* b);
// Whether the ranks and all sizes are the same. Unknown matches only unknown.
bool tshape_shape_identical(const tshape_shape* a, const tshape_shape* b);

// Each function from here to the end of the section returns an owned shape.
//
// Combines what the two know: [2,-1] and [-1,3] give [2,3]. An error unless
// they are compatible.
tshape_shape* tshape_shape_merge(const tshape_shape* a, const tshape_shape* b,
                                 tshape_status* status);
// Keeps only what the two agree on: [2,3] and [2,4] give [2,-1].
tshape_shape* tshape_shape_common(const tshape_shape* a, const tshape_shape* b,
                                  tshape_status* status);
tshape_shape* tshape_shape_broadcast(const tshape_shape* a,
                                     const tshape_shape* b,
                                     tshape_status* status);
tshape_shape* tshape_shape_concatenate(const tshape_shape* a,
                                       const tshape_shape* b,
                                       tshape_status* status);
tshape_shape* tshape_shape_insert(const tshape_shape* shape, int axis,
                                  int64_t size, tshape_status* status);
tshape_shape* tshape_shape_replace(const tshape_shape* shape, int axis,
                                   int64_t size, tshape_status* status);
tshape_shape* tshape_shape_remove(const tshape_shape* shape, int axis,
                                  tshape_status* status);
// The axes before `axis`; a negative one counts from the end.
tshape_shape* tshape_shape_head(const tshape_shape* shape, int axis,
                                tshape_status* status);
// The axes from `axis` on, which tshape_shape_head leaves out.
tshape_shape* tshape_shape_tail(const tshape_shape* shape, int axis,
                                tshape_status* status);
// As tf.reshape: one of `sizes` may be -1, for whatever is left over.
tshape_shape* tshape_shape_reshape(const tshape_shape* shape,
                                   const int64_t* sizes, size_t count,
                                   tshape_status* status);

// ---- Tensor specs ---------------------------------------------------------

// A data type and a shape. Immutable.
typedef struct tshape_spec tshape_spec;

// Owned.
tshape_spec* tshape_spec_new(tshape_dtype dtype, const tshape_shape* shape,
                             tshape_status* status);
void tshape_spec_delete(tshape_spec* spec);
tshape_dtype tshape_spec_dtype(const tshape_spec* spec);
// Borrowed.
const tshape_shape* tshape_spec_shape(const tshape_spec* spec);
// With `packed`, elements of fewer than 8 bits share bytes, as in TFLite.
int64_t tshape_spec_byte_size(const tshape_spec* spec, bool packed,
                              tshape_status* status);
// Whether a tensor of this spec can take exactly `bytes` bytes. If not,
// `status` says why.
bool tshape_spec_check_buffer(const tshape_spec* spec, int64_t bytes,
                              bool packed, tshape_status* status);

// ---- Conversions ----------------------------------------------------------

// `from` and `to` name notations, as in `tshape convert`: "tf", "python",
// "python-repr", "pbtxt", "pb", "xla", "xla-pbtxt", "xla-pb", "mlir",
// "mlir-attr", "tflite", "onnx" or "onnx-pbtxt". If `from` is NULL, the
// notation is detected, which works only for text. `data` may be NULL if `size`
// is 0. It is an error if `to` cannot express the shape.

// Owned. Keeps bounds, layouts and tuples where both notations have them.
// Unless it is TSHAPE_DTYPE_UNKNOWN, `dtype` replaces the one in `data`.
tshape_text* tshape_convert(const void* data, size_t size, const char* from,
                            const char* to, tshape_dtype dtype,
                            tshape_status* status);
// Owned. A size that has only a bound becomes unknown. A tuple is an error.
tshape_spec* tshape_spec_parse(const void* data, size_t size, const char* from,
                               tshape_status* status);
// Each of these two returns owned text.
tshape_text* tshape_spec_print(const tshape_spec* spec, const char* to,
                               tshape_status* status);
tshape_text* tshape_shape_print(const tshape_shape* shape, const char* to,
                                tshape_status* status);

// ---- Signatures -----------------------------------------------------------

// The ways to call a model, as its file declares them, in every tag set.
typedef struct tshape_signatures tshape_signatures;
typedef struct tshape_signature tshape_signature;
// An input or an output: a tensor, or a sparse or ragged one that has parts.
typedef struct tshape_param tshape_param;

// Owned. `path` is a file or a SavedModel folder.
tshape_signatures* tshape_signatures_load(const char* path,
                                          tshape_status* status);
tshape_signatures* tshape_signatures_read(const void* data, size_t size,
                                          tshape_status* status);
void tshape_signatures_delete(tshape_signatures* signatures);

// Everything that the rest of this section returns is borrowed.
size_t tshape_signatures_count(const tshape_signatures* signatures);
const tshape_signature* tshape_signatures_at(
    const tshape_signatures* signatures, size_t index);
const char* tshape_signature_key(const tshape_signature* signature);
size_t tshape_signature_tag_count(const tshape_signature* signature);
const char* tshape_signature_tag(const tshape_signature* signature,
                                 size_t index);
size_t tshape_signature_input_count(const tshape_signature* signature);
const tshape_param* tshape_signature_input(const tshape_signature* signature,
                                           size_t index);
size_t tshape_signature_output_count(const tshape_signature* signature);
const tshape_param* tshape_signature_output(const tshape_signature* signature,
                                            size_t index);
const char* tshape_param_name(const tshape_param* param);
// Its tensor's name in the graph. Empty if it has parts.
const char* tshape_param_tensor(const tshape_param* param);
const tshape_spec* tshape_param_spec(const tshape_param* param);
size_t tshape_param_part_count(const tshape_param* param);
const tshape_param* tshape_param_part(const tshape_param* param, size_t index);

// ---- Models ---------------------------------------------------------------

// Which part of a file to load. By default, the signature `serving_default` or
// the only one, in the tag set `serve` or the only one.
typedef struct tshape_load_options tshape_load_options;
// The rules for operators; see below.
typedef struct tshape_registry tshape_registry;

// Owned.
tshape_load_options* tshape_load_options_new(tshape_status* status);
void tshape_load_options_delete(tshape_load_options* options);
bool tshape_load_options_set_signature(tshape_load_options* options,
                                       const char* key, tshape_status* status);
bool tshape_load_options_add_tag(tshape_load_options* options, const char* tag,
                                 tshape_status* status);
// Makes the named tensor or node an output, in place of the model's own
// outputs. Call it once for each.
bool tshape_load_options_add_output(tshape_load_options* options,
                                    const char* name, tshape_status* status);
// The model will use the rules that `registry` has at this call; later
// additions do not count. Without this call, it uses those that the default
// registry has when the model is loaded.
bool tshape_load_options_set_registry(tshape_load_options* options,
                                      const tshape_registry* registry,
                                      tshape_status* status);

// A model of any format, with the rules for its operators. Immutable.
typedef struct tshape_model tshape_model;

// A callback that frees `user_data`. The library calls it, on any thread, once
// it no longer needs the data. It is called exactly once, even if the function
// that it was passed to fails.
typedef void (*tshape_release)(void* user_data);

// Owned. `options` may be NULL. Large weights are not copied out of the file.
// If the file is overwritten later, calls that take the model fail with
// TSHAPE_DATA_LOSS.
tshape_model* tshape_model_load(const char* path,
                                const tshape_load_options* options,
                                tshape_status* status);
// Owned. `options` may be NULL.
tshape_model* tshape_model_read(const void* data, size_t size,
                                const tshape_load_options* options,
                                tshape_status* status);
// Likewise, but `data` is not copied. It must not change until `release` is
// called or, if that is NULL, until the model and its results are deleted.
tshape_model* tshape_model_read_in_place(const void* data, size_t size,
                                         const tshape_load_options* options,
                                         void* user_data,
                                         tshape_release release,
                                         tshape_status* status);
void tshape_model_delete(tshape_model* model);
// Borrowed: "graphdef", "tflite", ...
const char* tshape_model_format(const tshape_model* model);
// Borrowed. Empty if the model has none.
const char* tshape_model_signature(const tshape_model* model);

// ---- Inference ------------------------------------------------------------

// The shapes and values of a model's inputs, written as on the command line
// (docs/command-line.md). The strings are checked when a model is inferred with
// them, not when they are added. An input that is not mentioned has its
// declared shape, with a symbol for each unknown size.
typedef struct tshape_inputs tshape_inputs;

// Owned.
tshape_inputs* tshape_inputs_new(tshape_status* status);
void tshape_inputs_delete(tshape_inputs* inputs);
void tshape_inputs_clear(tshape_inputs* inputs);
// `shape` is such as "batch,32*k,?". `name` is that of an input or of any other
// tensor. NULL stands for the next input that no call names.
bool tshape_inputs_add_shape(tshape_inputs* inputs, const char* name,
                             const char* shape, tshape_status* status);
// Likewise, with `sizes` and `rank` as tshape_shape_new takes them.
bool tshape_inputs_add_sizes(tshape_inputs* inputs, const char* name,
                             const int64_t* sizes, int rank,
                             tshape_status* status);
// The elements of a small input: "5", "[2,n]".
bool tshape_inputs_add_value(tshape_inputs* inputs, const char* name,
                             const char* value, tshape_status* status);
// Such as "h % 32 == 0".
bool tshape_inputs_assume(tshape_inputs* inputs, const char* condition,
                          tshape_status* status);
bool tshape_inputs_bind(tshape_inputs* inputs, const char* symbol,
                        int64_t value, tshape_status* status);

// Immutable. Its shapes are right wherever its constraints hold.
typedef struct tshape_result tshape_result;
typedef struct tshape_tensor tshape_tensor;
typedef struct tshape_diagnostic tshape_diagnostic;

// Owned. `inputs` may be NULL. A model that cannot run with these inputs still
// gives a result, with errors.
tshape_result* tshape_infer(const tshape_model* model,
                            const tshape_inputs* inputs, tshape_status* status);
void tshape_result_delete(tshape_result* result);
// Owned: the document of `tshape infer --format json`, without the trace of
// each error to the sizes that cause it.
tshape_text* tshape_result_json(const tshape_result* result,
                                tshape_status* status);

// All that the rest of this section returns is borrowed.

// Whether the model cannot run with these inputs. True for NULL.
bool tshape_result_has_errors(const tshape_result* result);
// Whether the constraints are sufficient: the model makes no further demand on
// its inputs' shapes.
bool tshape_result_is_complete(const tshape_result* result);

size_t tshape_result_input_count(const tshape_result* result);
const tshape_tensor* tshape_result_input(const tshape_result* result,
                                         size_t index);
size_t tshape_result_output_count(const tshape_result* result);
const tshape_tensor* tshape_result_output(const tshape_result* result,
                                          size_t index);
// Every tensor, including those inside functions. The first call builds the
// list, which is why these two can fail.
int64_t tshape_result_tensor_count(const tshape_result* result,
                                   tshape_status* status);
const tshape_tensor* tshape_result_tensor(const tshape_result* result,
                                          size_t index, tshape_status* status);
// Looks for an output or an input called `name`, and then for any tensor with
// that id or name.
const tshape_tensor* tshape_result_find(const tshape_result* result,
                                        const char* name,
                                        tshape_status* status);

typedef int32_t tshape_tensor_state;
enum {
  TSHAPE_TENSOR_FAILED,     // Its node, or one before it, has an error.
  TSHAPE_TENSOR_LIVE,       // It is computed.
  TSHAPE_TENSOR_NEVER_RUNS  // Such as in a branch that is not taken.
};

// "caller/node:port" or "function:tensor". The id of an input or an output is
// its name.
const char* tshape_tensor_id(const tshape_tensor* tensor);
// Empty unless it is an input or an output, or its format names tensors.
const char* tshape_tensor_name(const tshape_tensor* tensor);
// Empty for an input or an output, and if no node computes it.
const char* tshape_tensor_op(const tshape_tensor* tensor);
tshape_tensor_state tshape_tensor_get_state(const tshape_tensor* tensor);
tshape_dtype tshape_tensor_dtype(const tshape_tensor* tensor);
int tshape_tensor_rank(const tshape_tensor* tensor);
// -1 if the size is a formula or unknown.
int64_t tshape_tensor_size(const tshape_tensor* tensor, int axis);
// An upper bound on the size, or -1 if none is known.
int64_t tshape_tensor_max_size(const tshape_tensor* tensor, int axis);
// In Python's syntax: "3", "(h + 31)//32". "?" if it is unknown.
const char* tshape_tensor_formula(const tshape_tensor* tensor, int axis);

// The constraints: conditions on the input sizes that hold in every successful
// run, such as "h % 4 == 0".
size_t tshape_result_constraint_count(const tshape_result* result);
const char* tshape_result_constraint(const tshape_result* result, size_t index);
// The node that requires the constraint. Empty for one of the caller's
// assumptions.
const char* tshape_result_constraint_node(const tshape_result* result,
                                          size_t index);

size_t tshape_result_diagnostic_count(const tshape_result* result);
const tshape_diagnostic* tshape_result_diagnostic(const tshape_result* result,
                                                  size_t index);
// False for a warning.
bool tshape_diagnostic_is_error(const tshape_diagnostic* diagnostic);
// Both are empty where it is about the whole model.
const char* tshape_diagnostic_node(const tshape_diagnostic* diagnostic);
const char* tshape_diagnostic_op(const tshape_diagnostic* diagnostic);
const char* tshape_diagnostic_message(const tshape_diagnostic* diagnostic);

// ---- Evaluation -----------------------------------------------------------

// A result's formulas and constraints, compiled. Immutable, and small: it keeps
// neither the result nor the model alive.
typedef struct tshape_evaluator tshape_evaluator;

// Owned. For `count` tensors of `result`, or for its outputs if `tensors` is
// NULL and `count` is 0. TSHAPE_FAILED_PRECONDITION if the result has errors.
tshape_evaluator* tshape_evaluator_new(const tshape_result* result,
                                       const tshape_tensor* const* tensors,
                                       size_t count, tshape_status* status);
void tshape_evaluator_delete(tshape_evaluator* evaluator);
// The inputs' symbols, in the order of their first use. Names are borrowed.
size_t tshape_evaluator_symbol_count(const tshape_evaluator* evaluator);
const char* tshape_evaluator_symbol(const tshape_evaluator* evaluator,
                                    size_t index);
// The sum of the tensors' ranks, where those are known.
size_t tshape_evaluator_size_count(const tshape_evaluator* evaluator);
// Takes a value for each symbol, and writes the tensors' shapes to `sizes` end
// to end: [2,3] and [4] give 2, 3, 4. A size that the symbols do not decide is
// -1. An array of length 0 may be NULL. Fails with TSHAPE_FAILED_PRECONDITION
// if the values break a constraint, which the message names, and with
// TSHAPE_OUT_OF_RANGE if a value is outside its symbol's range or a size
// overflows.
bool tshape_evaluate(const tshape_evaluator* evaluator, const int64_t* values,
                     size_t value_count, int64_t* sizes, size_t size_capacity,
                     tshape_status* status);

// ---- Resizing a TFLite or ONNX model --------------------------------------

// The edits that resize a model, or the reasons why it cannot be resized
// (docs/resize.md). Immutable.
typedef struct tshape_plan tshape_plan;

// Owned. `inputs` holds only shapes and bindings. Each of `settings` is as
// `--set` takes it. If `strict`, a warning refuses the plan. The resized model
// is written to `path`, unless that is NULL or the plan is refused.
tshape_plan* tshape_resize(const tshape_model* model,
                           const tshape_inputs* inputs,
                           const char* const* settings, size_t setting_count,
                           bool strict, const char* path,
                           tshape_status* status);
// The same, but takes the likeliest reading of each doubt, as `--guess` does.
tshape_plan* tshape_resize_or_guess(const tshape_model* model,
                                    const tshape_inputs* inputs,
                                    const char* const* settings,
                                    size_t setting_count, bool strict,
                                    const char* path, tshape_status* status);
void tshape_plan_delete(tshape_plan* plan);
// True for NULL.
bool tshape_plan_is_refused(const tshape_plan* plan);
size_t tshape_plan_change_count(const tshape_plan* plan);
// Borrowed. The errors are why the plan is refused.
size_t tshape_plan_diagnostic_count(const tshape_plan* plan);
const tshape_diagnostic* tshape_plan_diagnostic(const tshape_plan* plan,
                                                size_t index);
// Borrowed: the shapes of the resized model's outputs; an open size is unknown.
size_t tshape_plan_output_count(const tshape_plan* plan);
const tshape_shape* tshape_plan_output(const tshape_plan* plan, size_t index);
// Owned: the document of `tshape resize --format json`.
tshape_text* tshape_plan_json(const tshape_plan* plan, tshape_status* status);

// ---- The commands ---------------------------------------------------------

// What a command answers. Immutable. docs/json.md describes the documents.
typedef struct tshape_reply tshape_reply;

// Each of these returns an owned reply. `inputs` may be NULL. `strict` turns
// warnings into errors.
tshape_reply* tshape_ask_infer(const tshape_model* model,
                               const tshape_inputs* inputs, bool strict,
                               tshape_status* status);
tshape_reply* tshape_ask_sizes(const tshape_model* model,
                               const tshape_inputs* inputs, bool strict,
                               tshape_status* status);
// `tensor` is NULL for the whole model.
tshape_reply* tshape_ask_explain(const tshape_model* model,
                                 const tshape_inputs* inputs, bool strict,
                                 const char* tensor, tshape_status* status);
tshape_reply* tshape_ask_memory(const tshape_model* model,
                                const tshape_inputs* inputs, bool strict,
                                tshape_status* status);
tshape_reply* tshape_ask_cost(const tshape_model* model,
                              const tshape_inputs* inputs, bool strict,
                              tshape_status* status);
// Unless the reply is refused, the model is written to `path`.
tshape_reply* tshape_ask_annotate(const tshape_model* model,
                                  const tshape_inputs* inputs, bool strict,
                                  const char* path, tshape_status* status);
// `paths` are models, and folders to search for them. Here and in
// tshape_ask_ops, a NULL `registry` stands for the default one.
tshape_reply* tshape_ask_check(const char* const* paths, size_t count,
                               bool strict, const tshape_registry* registry,
                               tshape_status* status);
tshape_reply* tshape_ask_ops(const tshape_registry* registry,
                             tshape_status* status);

void tshape_reply_delete(tshape_reply* reply);
// Whether the command would exit with 1, or `check` met an unreadable model.
// True for NULL.
bool tshape_reply_is_refused(const tshape_reply* reply);
// Owned: what the command prints with this --format, such as "json".
tshape_text* tshape_reply_write(const tshape_reply* reply, const char* format,
                                tshape_status* status);

// ---- Registering operators ------------------------------------------------

// Wherever a registry is taken, NULL stands for the default one, which belongs
// to the process. Register operators before loading the models that use them. A
// later rule for an operator replaces an earlier one, even a built-in one.

// Owned. It starts as a copy of the default registry.
tshape_registry* tshape_registry_new(tshape_status* status);
void tshape_registry_delete(tshape_registry* registry);

// Adds rules in the language of docs/custom-operators.md. If one has an error,
// none is added.
bool tshape_registry_add_rules(tshape_registry* registry, const char* text,
                               tshape_status* status);

// What TensorFlow calls an op definition. It gives a node's attributes their
// defaults, and its outputs their number and types. Which values an attribute
// allows is not checked.
typedef struct tshape_op_def tshape_op_def;

// Owned. The specs are checked when the definition is registered.
tshape_op_def* tshape_op_def_new(tshape_status* status);
void tshape_op_def_delete(tshape_op_def* def);
// "x: T", "xs: N * T", "r: Ref(float)".
bool tshape_op_def_add_input(tshape_op_def* def, const char* spec,
                             tshape_status* status);
bool tshape_op_def_add_output(tshape_op_def* def, const char* spec,
                              tshape_status* status);
// "T: type", "N: int >= 2", "strides: list(int) = [1, 1]".
bool tshape_op_def_add_attr(tshape_op_def* def, const char* spec,
                            tshape_status* status);

// The formats in which a rule applies: one or more of these flags, joined with
// |.
typedef uint32_t tshape_op_kinds;
enum {
  TSHAPE_OP_TENSORFLOW = 1,  // Also as a Flex operator of TFLite.
  TSHAPE_OP_TFLITE_CUSTOM = 2,
  TSHAPE_OP_ONNX = 4  // Named with its domain: "com.example.MyOp".
};

// What a shape function sees of one node. It lasts for that call.
typedef struct tshape_ctx tshape_ctx;
// It may run on several threads at once, and several times for one node.
typedef void (*tshape_shape_function)(tshape_ctx* ctx, void* user_data);

// `def`, `user_data` and `release` may be NULL. Inside a GraphDef's library
// function, nodes refer to outputs by name. So an op that is used there needs
// `def`, unless the file has its definition.
bool tshape_registry_add_op(tshape_registry* registry, tshape_op_kinds kinds,
                            const char* name, const tshape_op_def* def,
                            tshape_shape_function function, void* user_data,
                            tshape_release release, tshape_status* status);

// Loads a shared library, and so runs its code; it is never unloaded. `path` is
// not looked for along any search path. Adds every rule that the library
// registers, in its constructors or in tshape_plugin_init. If loading fails,
// none is added.
bool tshape_registry_load_plugin(tshape_registry* registry, const char* path,
                                 tshape_status* status);
// A plugin defines this; the library does not. `registry` is borrowed for the
// call. To fail, leave an error in `status`.
void tshape_plugin_init(tshape_registry* registry, tshape_status* status);

// ---- Inside a shape function ----------------------------------------------

// You need not check the result of any function here. On a problem the context
// *stops* instead, in one of two ways: the node fails (which also happens if a
// function here is misused), or the rule gives up because too little is known.
// The rest of the rule then runs harmlessly, and its outputs are ignored. An
// output that is not set has an unknown rank.
//
// The next four types are passed by value and never freed. A value is valid
// only during the call of the shape function that made it; using it in another
// call fails the node. A zero-initialized value means "unknown".

// An integer, a formula of the model's input sizes, or unknown.
typedef struct tshape_dim {
  uint64_t id;
} tshape_dim;
// A list of dims, perhaps of unknown length: a shape, or a tensor's elements.
typedef struct tshape_dims {
  uint64_t id;
} tshape_dims;
// A statement about dims.
typedef struct tshape_condition {
  uint64_t id;
} tshape_condition;
// A tensor: an input, or an attribute.
typedef struct tshape_value {
  uint64_t id;
} tshape_value;

// False once the node has failed or the rule has given up.
bool tshape_ctx_ok(const tshape_ctx* ctx);
// Borrowed for the call.
const char* tshape_ctx_op(const tshape_ctx* ctx);

// Inputs. An index counts from 0; TFLite may omit an optional one.
int tshape_ctx_input_count(const tshape_ctx* ctx);
bool tshape_ctx_has_input(const tshape_ctx* ctx, int index);
tshape_value tshape_ctx_input(tshape_ctx* ctx, int index);
tshape_dims tshape_ctx_input_shape(tshape_ctx* ctx, int index);
// The elements of an integer or bool input in row-major order, as formulas
// where they are not constants. Gives up unless there are at most 256.
tshape_dims tshape_ctx_input_elements(tshape_ctx* ctx, int index);

tshape_dtype tshape_value_dtype(tshape_ctx* ctx, tshape_value value);
tshape_dims tshape_value_shape(tshape_ctx* ctx, tshape_value value);
// Each copies up to `capacity` leading elements of a constant, and returns the
// total number of elements. Returns -1 if the value is not a constant, or its
// type does not match: integer or bool for the first, floating point for the
// second.
int64_t tshape_value_ints(tshape_ctx* ctx, tshape_value value,
                          int64_t* elements, size_t capacity);
int64_t tshape_value_floats(tshape_ctx* ctx, tshape_value value,
                            double* elements, size_t capacity);

// Attributes, and the options of a TFLite operator. Each is a list, and a
// single value is item 0. Reading an item that is missing, or of another kind,
// fails the node.
typedef int32_t tshape_attr_kind;
enum {
  TSHAPE_ATTR_MISSING,
  TSHAPE_ATTR_EMPTY,  // An empty list, or the name of a function.
  TSHAPE_ATTR_INT,    // A bool too.
  TSHAPE_ATTR_FLOAT,
  TSHAPE_ATTR_STRING,
  TSHAPE_ATTR_DTYPE,
  TSHAPE_ATTR_SHAPE,
  TSHAPE_ATTR_TENSOR
};
tshape_attr_kind tshape_attr_get_kind(const tshape_ctx* ctx, const char* name);
size_t tshape_attr_count(const tshape_ctx* ctx, const char* name);
int64_t tshape_attr_int(tshape_ctx* ctx, const char* name, size_t item);
bool tshape_attr_bool(tshape_ctx* ctx, const char* name, size_t item);
// Takes an integer too.
double tshape_attr_float(tshape_ctx* ctx, const char* name, size_t item);
// Borrowed for the call, and never NULL. `size` may be NULL.
const char* tshape_attr_string(tshape_ctx* ctx, const char* name, size_t item,
                               size_t* size);
tshape_dtype tshape_attr_dtype(tshape_ctx* ctx, const char* name, size_t item);
tshape_dims tshape_attr_shape(tshape_ctx* ctx, const char* name, size_t item);
tshape_value tshape_attr_tensor(tshape_ctx* ctx, const char* name, size_t item);

// Dims. Overflow gives an unknown, which spreads.
tshape_dim tshape_dim_of(tshape_ctx* ctx, int64_t value);
tshape_dim tshape_dim_unknown(tshape_ctx* ctx);
// A size that only the data decides. `at_most` may be unknown.
tshape_dim tshape_dim_from_data(tshape_ctx* ctx, tshape_dim at_most);
// Whether `dim` is an integer. If so, and `value` is not NULL, the integer is
// written there.
bool tshape_dim_value(tshape_ctx* ctx, tshape_dim dim, int64_t* value);
tshape_dim tshape_dim_add(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
tshape_dim tshape_dim_sub(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
tshape_dim tshape_dim_mul(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
// These three require that `b` is not zero. As in Python, the remainder has the
// sign of `b`.
tshape_dim tshape_dim_floor_div(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
tshape_dim tshape_dim_ceil_div(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
tshape_dim tshape_dim_mod(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
tshape_dim tshape_dim_min(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
tshape_dim tshape_dim_max(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
// `condition ? a : b`.
tshape_dim tshape_dim_select(tshape_ctx* ctx, tshape_condition condition,
                             tshape_dim a, tshape_dim b);
// Requires `a == b`, and returns the more informative of the two: an integer
// rather than a formula, and a formula rather than an unknown.
tshape_dim tshape_dim_merge(tshape_ctx* ctx, tshape_dim a, tshape_dim b);

// Lists of dims. A negative axis counts from the end.
// `items` may be NULL if `count` is 0, or -1 for an unknown length.
tshape_dims tshape_dims_of(tshape_ctx* ctx, const tshape_dim* items, int count);
int tshape_dims_rank(tshape_ctx* ctx, tshape_dims dims);
// Unknown if the rank is. An axis out of range fails.
tshape_dim tshape_dims_at(tshape_ctx* ctx, tshape_dims dims, int axis);
tshape_dims tshape_dims_replace(tshape_ctx* ctx, tshape_dims dims, int axis,
                                tshape_dim dim);
// As Python's [begin:end].
tshape_dims tshape_dims_slice(tshape_ctx* ctx, tshape_dims dims, int64_t begin,
                              int64_t end);
tshape_dims tshape_dims_concatenate(tshape_ctx* ctx, tshape_dims a,
                                    tshape_dims b);
tshape_dim tshape_dims_product(tshape_ctx* ctx, tshape_dims dims);
// The next five functions state requirements. Of the three on ranks, only
// tshape_dims_with_rank turns an unknown rank into a known one.
tshape_dims tshape_dims_with_rank(tshape_ctx* ctx, tshape_dims dims, int rank);
tshape_dims tshape_dims_with_rank_at_least(tshape_ctx* ctx, tshape_dims dims,
                                           int rank);
tshape_dims tshape_dims_with_rank_at_most(tshape_ctx* ctx, tshape_dims dims,
                                          int rank);
tshape_dims tshape_dims_merge(tshape_ctx* ctx, tshape_dims a, tshape_dims b);
// By NumPy's rule.
tshape_dims tshape_dims_broadcast(tshape_ctx* ctx, tshape_dims a,
                                  tshape_dims b);

// Conditions: ==, <, <=, and, or, not.
tshape_condition tshape_dim_eq(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
tshape_condition tshape_dim_lt(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
tshape_condition tshape_dim_le(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
tshape_condition tshape_condition_and(tshape_ctx* ctx, tshape_condition a,
                                      tshape_condition b);
tshape_condition tshape_condition_or(tshape_ctx* ctx, tshape_condition a,
                                     tshape_condition b);
tshape_condition tshape_condition_not(tshape_ctx* ctx, tshape_condition a);
// Whether it certainly holds. False does not mean that it cannot.
bool tshape_ctx_proves(tshape_ctx* ctx, tshape_condition condition);
// States that the node needs `condition`. If it always holds, nothing happens.
// If it depends on the sizes, it becomes a constraint of the model. If it
// cannot hold, the node fails with `message`, to which the node's name and its
// inputs' shapes are added. Returns tshape_ctx_ok.
bool tshape_ctx_require(tshape_ctx* ctx, tshape_condition condition,
                        const char* message);
void tshape_ctx_fail(tshape_ctx* ctx, const char* message);
void tshape_ctx_warn(tshape_ctx* ctx, const char* message);
// Stops without an error, for when too little is known.
void tshape_ctx_give_up(tshape_ctx* ctx);
// Marks the result as incomplete, and lets the rule go on. Call it if the
// kernel has a requirement that the rule cannot state.
void tshape_ctx_mark_incomplete(tshape_ctx* ctx);

// Outputs. A GraphDef does not record how many outputs a node has, so without a
// definition the count reaches only to the last one that the graph uses.
// Setting a port past that does nothing. A data type that the file records
// overrides one that is set here.
int tshape_ctx_output_count(const tshape_ctx* ctx);
tshape_dtype tshape_ctx_output_dtype(const tshape_ctx* ctx, int port);
void tshape_ctx_set_output(tshape_ctx* ctx, int port, tshape_dims shape);
void tshape_ctx_set_output_dtype(tshape_ctx* ctx, int port, tshape_dtype dtype);

#ifdef __cplusplus
}  // extern "C"
#endif

// NOLINTEND(readability-identifier-naming)

#endif  // SHAPE_C_TSHAPE_H_
