#ifndef SHAPE_C_TSHAPE_H_
#define SHAPE_C_TSHAPE_H_

// tshape's C interface, in C99. docs/c-api.md says how to build against it.
//
// Errors. A function that can fail takes a status last and sets it, to OK too.
// The status may be NULL, since such a function also returns NULL, false or -1.
// No function throws or aborts, even when memory runs out.
// Any other pointer may be NULL only where that is stated; elsewhere
// it is TSHAPE_INVALID_ARGUMENT. Given NULL or an index out of range, a
// function without a status returns NULL, false, 0 or, for a rank or size, -1.
//
// Ownership. Each function says whether what it returns is *owned* or
// *borrowed*. Free an owned handle with its _delete function, which accepts
// NULL. Owned handles may be deleted in any order: each keeps alive what it
// needs. A borrowed pointer is const, and lasts as long as the owned handle
// that it came from. Arguments are copied, unless stated.
//
// Threads. Any number may use a handle through a const pointer at once, and a
// registry in any way. Any other handle is for one thread at a time.

// NOLINTBEGIN(readability-identifier-naming)

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Such as "0.1.0". Static.
const char* tshape_version(void);

// ---- Statuses -------------------------------------------------------------

// Numbered as in Abseil and TensorFlow. A caller may set any of theirs.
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

// Owned, and OK. NULL if there is no memory.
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

// Such as "float32". Static.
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
// Borrowed: as many as the rank.
const int64_t* tshape_shape_sizes(const tshape_shape* shape);
// -1 unless the rank and every size are known.
int64_t tshape_shape_element_count(const tshape_shape* shape);
// Whether some tensor has both shapes.
bool tshape_shape_compatible(const tshape_shape* a, const tshape_shape* b);
// Unknowns are identical to one another.
bool tshape_shape_identical(const tshape_shape* a, const tshape_shape* b);

// Each of these returns an owned shape.
// All that either knows; an error unless they are compatible.
tshape_shape* tshape_shape_merge(const tshape_shape* a, const tshape_shape* b,
                                 tshape_status* status);
// Only what both know.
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
// The other axes.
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
// Whether some tensor of this spec takes exactly `bytes`; if not, an error.
bool tshape_spec_check_buffer(const tshape_spec* spec, int64_t bytes,
                              bool packed, tshape_status* status);

// ---- Conversions ----------------------------------------------------------

// A notation has the name that `tshape convert` gives it: "tf", "python",
// "python-repr", "pbtxt", "pb", "xla", "xla-pbtxt", "xla-pb", "mlir",
// "mlir-attr", "tflite", "onnx" or "onnx-pbtxt". `from` may be NULL for any
// that is text, and `data` if `size` is 0. What a notation cannot express is an
// error.

// Owned. Keeps bounds, layouts and tuples where both notations have them. A
// `dtype` that is known replaces the one in `data`.
tshape_text* tshape_convert(const void* data, size_t size, const char* from,
                            const char* to, tshape_dtype dtype,
                            tshape_status* status);
// Owned. A bounded size is unknown, and a tuple an error.
tshape_spec* tshape_spec_parse(const void* data, size_t size, const char* from,
                               tshape_status* status);
// Both are owned.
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

// All that these return is borrowed.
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
// A tensor or node, in place of the model's own outputs.
bool tshape_load_options_add_output(tshape_load_options* options,
                                    const char* name, tshape_status* status);
// The rules that it has now. Otherwise a model takes those that the default
// registry has when it is loaded.
bool tshape_load_options_set_registry(tshape_load_options* options,
                                      const tshape_registry* registry,
                                      tshape_status* status);

// A model of any format, with the rules for its operators. Immutable.
typedef struct tshape_model tshape_model;

// Frees `user_data` once the library has no more use for it, on whichever
// thread that is. It is called exactly once, even if the call that took it
// fails.
typedef void (*tshape_release)(void* user_data);

// Owned. `options` may be NULL. Large weights stay in the file. If that is then
// overwritten, calls that take the model fail with TSHAPE_DATA_LOSS.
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

// What a model is given, in the spellings of docs/command-line.md. They are
// checked when they are used. An input that is not mentioned has its declared
// shape, with a symbol for each unknown size.
typedef struct tshape_inputs tshape_inputs;

// Owned.
tshape_inputs* tshape_inputs_new(tshape_status* status);
void tshape_inputs_delete(tshape_inputs* inputs);
void tshape_inputs_clear(tshape_inputs* inputs);
// Such as "batch,32*k,?". `name` is an input's or any tensor's, or NULL for the
// next input that is not named.
bool tshape_inputs_add_shape(tshape_inputs* inputs, const char* name,
                             const char* shape, tshape_status* status);
// Likewise, with the arguments of tshape_shape_new.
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
// Owned: the document of `tshape infer --format json`, without causes.
tshape_text* tshape_result_json(const tshape_result* result,
                                tshape_status* status);

// All that the rest of this section returns is borrowed.

// Whether the model cannot run with these inputs. True for NULL.
bool tshape_result_has_errors(const tshape_result* result);
// Whether the constraints are all that the model needs of its shapes.
bool tshape_result_is_complete(const tshape_result* result);

size_t tshape_result_input_count(const tshape_result* result);
const tshape_tensor* tshape_result_input(const tshape_result* result,
                                         size_t index);
size_t tshape_result_output_count(const tshape_result* result);
const tshape_tensor* tshape_result_output(const tshape_result* result,
                                          size_t index);
// Every tensor, those in functions too. The first call lists them.
int64_t tshape_result_tensor_count(const tshape_result* result,
                                   tshape_status* status);
const tshape_tensor* tshape_result_tensor(const tshape_result* result,
                                          size_t index, tshape_status* status);
// An output or an input by its name; failing that, a tensor by its id or name.
const tshape_tensor* tshape_result_find(const tshape_result* result,
                                        const char* name,
                                        tshape_status* status);

typedef int32_t tshape_tensor_state;
enum {
  TSHAPE_TENSOR_FAILED,     // Its node, or one before it, has an error.
  TSHAPE_TENSOR_LIVE,       // It is computed.
  TSHAPE_TENSOR_NEVER_RUNS  // Such as in a branch that is not taken.
};

// "caller/node:port" or "function:tensor"; an input's or output's is its name.
const char* tshape_tensor_id(const tshape_tensor* tensor);
// Empty unless it is an input or an output, or its format names tensors.
const char* tshape_tensor_name(const tshape_tensor* tensor);
// Empty for an input or an output, and if no node computes it.
const char* tshape_tensor_op(const tshape_tensor* tensor);
tshape_tensor_state tshape_tensor_get_state(const tshape_tensor* tensor);
tshape_dtype tshape_tensor_dtype(const tshape_tensor* tensor);
int tshape_tensor_rank(const tshape_tensor* tensor);
// -1 unless it is an integer.
int64_t tshape_tensor_size(const tshape_tensor* tensor, int axis);
// -1 unless an integer is known to bound it.
int64_t tshape_tensor_max_size(const tshape_tensor* tensor, int axis);
// In Python's syntax: "3", "(h + 31)//32". "?" if it is unknown.
const char* tshape_tensor_formula(const tshape_tensor* tensor, int axis);

// What holds in every run that succeeds: "h % 4 == 0".
size_t tshape_result_constraint_count(const tshape_result* result);
const char* tshape_result_constraint(const tshape_result* result, size_t index);
// The node that needs it. Empty for an assumption.
const char* tshape_result_constraint_node(const tshape_result* result,
                                          size_t index);

size_t tshape_result_diagnostic_count(const tshape_result* result);
const tshape_diagnostic* tshape_result_diagnostic(const tshape_result* result,
                                                  size_t index);
// Otherwise it is a warning.
bool tshape_diagnostic_is_error(const tshape_diagnostic* diagnostic);
// Both are empty where it is about the whole model.
const char* tshape_diagnostic_node(const tshape_diagnostic* diagnostic);
const char* tshape_diagnostic_op(const tshape_diagnostic* diagnostic);
const char* tshape_diagnostic_message(const tshape_diagnostic* diagnostic);

// ---- Evaluation -----------------------------------------------------------

// A result's formulas and constraints, compiled. Immutable, and small: it keeps
// neither the result nor the model.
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
// Takes a value for each symbol, and fills `sizes` with one tensor's after
// another's. A size that the symbols do not decide is -1. An array of length 0
// may be NULL. TSHAPE_FAILED_PRECONDITION names a constraint that is broken;
// TSHAPE_OUT_OF_RANGE is for a value outside its symbol's range, and overflow.
bool tshape_evaluate(const tshape_evaluator* evaluator, const int64_t* values,
                     size_t value_count, int64_t* sizes, size_t size_capacity,
                     tshape_status* status);

// ---- Resizing a TFLite or ONNX model --------------------------------------

// Immutable. docs/resize.md explains it.
typedef struct tshape_plan tshape_plan;

// Owned. `inputs` holds only shapes and bindings. Each of `settings` is as
// `--set` takes it. If `strict`, a warning refuses the plan. Unless it is
// refused, or `path` is NULL, the resized model is written there.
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
// `paths` are models, and folders to search for them. In these two, `registry`
// is NULL for the default one.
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
// name that is added again, a built-in one too, takes the later rule.

// Owned. It starts as a copy of the default registry.
tshape_registry* tshape_registry_new(tshape_status* status);
void tshape_registry_delete(tshape_registry* registry);

// Rules in the language of docs/custom-operators.md; all, or none.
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

// One or more of these.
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

// `def`, `user_data` and `release` may be NULL. A function in a GraphDef refers
// to outputs by name, and needs `def` unless the file has the op's definition.
bool tshape_registry_add_op(tshape_registry* registry, tshape_op_kinds kinds,
                            const char* name, const tshape_op_def* def,
                            tshape_shape_function function, void* user_data,
                            tshape_release release, tshape_status* status);

// Loads a shared library, and so runs its code; it is never unloaded. `path` is
// not looked for along any search path. Adds all that the library registers,
// from its constructors or from tshape_plugin_init, or none if that fails.
bool tshape_registry_load_plugin(tshape_registry* registry, const char* path,
                                 tshape_status* status);
// A plugin defines this; the library does not. `registry` is borrowed for the
// call. To fail, leave an error in `status`.
void tshape_plugin_init(tshape_registry* registry, tshape_status* status);

// ---- Inside a shape function ----------------------------------------------

// Nothing here needs its result checked. Instead the context *stops*: the node
// fails, as it does when a function here is misused, or the rule gives up. From
// then on the rest of the rule runs harmlessly, and its outputs are ignored.
// Outputs that are not set have an unknown rank.
//
// These four are passed by value and never freed. Each is good for the call in
// which it was made; to use it in another fails the node. Zeroed, it is
// unknown.

// An integer, a formula of the model's input sizes, or unknown.
typedef struct tshape_dim {
  uint64_t id;
} tshape_dim;
// A list of those, perhaps of unknown length: a shape, or a tensor's elements.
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

// Whether the context has not stopped.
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
// Both write the first `capacity` elements of a constant, and return how many
// it has; or -1 if it is not a constant of such a type.
int64_t tshape_value_ints(tshape_ctx* ctx, tshape_value value,
                          int64_t* elements, size_t capacity);
int64_t tshape_value_floats(tshape_ctx* ctx, tshape_value value,
                            double* elements, size_t capacity);

// Attributes, and the options of a TFLite operator. Each is a list, and a
// single value is item 0. An item that is missing or of another kind fails.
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
// Whether it is an integer, which is then written to `value` if not NULL.
bool tshape_dim_value(tshape_ctx* ctx, tshape_dim dim, int64_t* value);
tshape_dim tshape_dim_add(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
tshape_dim tshape_dim_sub(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
tshape_dim tshape_dim_mul(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
// These three require that `b` is not zero. The remainder has its sign.
tshape_dim tshape_dim_floor_div(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
tshape_dim tshape_dim_ceil_div(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
tshape_dim tshape_dim_mod(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
tshape_dim tshape_dim_min(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
tshape_dim tshape_dim_max(tshape_ctx* ctx, tshape_dim a, tshape_dim b);
// `condition ? a : b`.
tshape_dim tshape_dim_select(tshape_ctx* ctx, tshape_condition condition,
                             tshape_dim a, tshape_dim b);
// Requires that they are equal, and returns the better known.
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
// These five state requirements. Only the first makes an unknown rank known.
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
// Proves it, makes it one of the model's constraints, or fails with `message`,
// to which the node and its inputs' shapes are added. Returns tshape_ctx_ok.
bool tshape_ctx_require(tshape_ctx* ctx, tshape_condition condition,
                        const char* message);
void tshape_ctx_fail(tshape_ctx* ctx, const char* message);
void tshape_ctx_warn(tshape_ctx* ctx, const char* message);
// Stops without an error, for when too little is known.
void tshape_ctx_give_up(tshape_ctx* ctx);
// Goes on, but notes that the kernel may need more than the rule can state.
void tshape_ctx_mark_incomplete(tshape_ctx* ctx);

// Outputs. Without a definition, a GraphDef shows only the outputs that it
// uses, so a port past the last is ignored. A type in the file prevails.
int tshape_ctx_output_count(const tshape_ctx* ctx);
tshape_dtype tshape_ctx_output_dtype(const tshape_ctx* ctx, int port);
void tshape_ctx_set_output(tshape_ctx* ctx, int port, tshape_dims shape);
void tshape_ctx_set_output_dtype(tshape_ctx* ctx, int port, tshape_dtype dtype);

#ifdef __cplusplus
}  // extern "C"
#endif

// NOLINTEND(readability-identifier-naming)

#endif  // SHAPE_C_TSHAPE_H_
