#ifndef SHAPE_C_TF_COMPAT_H_
#define SHAPE_C_TF_COMPAT_H_

// TensorFlow's C names for shapes, op definitions and shape functions, over
// tshape.h. All are static inline, so a process may hold TensorFlow as well.
// With shape/c/compat on the include path, source that includes
// "tensorflow/c/ops.h" or "tensorflow/c/tf_shape.h" gets this header.
//
// Unlike TensorFlow's, TF_RegisterOpDefinition reports a bad definition in its
// status. It adds to the default registry, or to the one that is loading the
// plugin, both as a TensorFlow and as a TFLite custom operator.

// NOLINTBEGIN: this is C, with TensorFlow's names.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shape/c/tshape.h"

#ifndef TF_CAPI_EXPORT
#define TF_CAPI_EXPORT __attribute__((visibility("default")))
#endif
#ifndef TF_Bool
#define TF_Bool unsigned char
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- tf_status.h

typedef tshape_status TF_Status;

typedef enum TF_Code {
  TF_OK,
  TF_CANCELLED,
  TF_UNKNOWN,
  TF_INVALID_ARGUMENT,
  TF_DEADLINE_EXCEEDED,
  TF_NOT_FOUND,
  TF_ALREADY_EXISTS,
  TF_PERMISSION_DENIED,
  TF_RESOURCE_EXHAUSTED,
  TF_FAILED_PRECONDITION,
  TF_ABORTED,
  TF_OUT_OF_RANGE,
  TF_UNIMPLEMENTED,
  TF_INTERNAL,
  TF_UNAVAILABLE,
  TF_DATA_LOSS,
  TF_UNAUTHENTICATED
} TF_Code;

static inline TF_Status* TF_NewStatus(void) { return tshape_status_new(); }

static inline void TF_DeleteStatus(TF_Status* status) {
  tshape_status_delete(status);
}

static inline void TF_SetStatus(TF_Status* status, TF_Code code,
                                const char* message) {
  tshape_status_set(status, code, message);
}

static inline TF_Code TF_GetCode(const TF_Status* status) {
  return (TF_Code)tshape_status_code(status);
}

static inline const char* TF_Message(const TF_Status* status) {
  return tshape_status_message(status);
}

// ---- tf_datatype.h

typedef enum TF_DataType {
  TF_FLOAT = TSHAPE_FLOAT32,
  TF_DOUBLE = TSHAPE_FLOAT64,
  TF_INT32 = TSHAPE_INT32,
  TF_UINT8 = TSHAPE_UINT8,
  TF_INT16 = TSHAPE_INT16,
  TF_INT8 = TSHAPE_INT8,
  TF_STRING = TSHAPE_STRING,
  TF_COMPLEX64 = TSHAPE_COMPLEX64,
  TF_COMPLEX = TSHAPE_COMPLEX64,
  TF_INT64 = TSHAPE_INT64,
  TF_BOOL = TSHAPE_BOOL,
  TF_QINT8 = TSHAPE_QINT8,
  TF_QUINT8 = TSHAPE_QUINT8,
  TF_QINT32 = TSHAPE_QINT32,
  TF_BFLOAT16 = TSHAPE_BFLOAT16,
  TF_QINT16 = TSHAPE_QINT16,
  TF_QUINT16 = TSHAPE_QUINT16,
  TF_UINT16 = TSHAPE_UINT16,
  TF_COMPLEX128 = TSHAPE_COMPLEX128,
  TF_HALF = TSHAPE_FLOAT16,
  TF_RESOURCE = TSHAPE_RESOURCE,
  TF_VARIANT = TSHAPE_VARIANT,
  TF_UINT32 = TSHAPE_UINT32,
  TF_UINT64 = TSHAPE_UINT64,
  TF_FLOAT8_E5M2 = TSHAPE_FLOAT8_E5M2,
  TF_FLOAT8_E4M3FN = TSHAPE_FLOAT8_E4M3FN,
  TF_FLOAT8_E4M3FNUZ = TSHAPE_FLOAT8_E4M3FNUZ,
  TF_FLOAT8_E4M3B11FNUZ = TSHAPE_FLOAT8_E4M3B11FNUZ,
  TF_FLOAT8_E5M2FNUZ = TSHAPE_FLOAT8_E5M2FNUZ,
  TF_INT4 = TSHAPE_INT4,
  TF_UINT4 = TSHAPE_UINT4,
  TF_INT2 = TSHAPE_INT2,
  TF_UINT2 = TSHAPE_UINT2,
  TF_FLOAT4_E2M1FN = TSHAPE_FLOAT4_E2M1FN
} TF_DataType;

static inline size_t TF_DataTypeSize(TF_DataType dtype) {
  return (size_t)(tshape_dtype_bits(dtype) + 7) / 8;
}

// ---- tf_shape.h

typedef tshape_shape TF_Shape;

static inline TF_Shape* TF_NewShape(void) {
  return tshape_shape_new(NULL, -1, NULL);
}

static inline void TF_DeleteShape(TF_Shape* shape) {
  tshape_shape_delete(shape);
}

static inline int TF_ShapeDims(const TF_Shape* shape) {
  return tshape_shape_rank(shape);
}

static inline int64_t TF_ShapeDimSize(const TF_Shape* shape, int axis) {
  return tshape_shape_size(shape, axis);
}

// ---- ops.h: shape functions

typedef struct TF_ShapeInferenceContext {
  tshape_ctx* ctx;
  // Whether the shape function has asked for a rank or a size and got
  // "unknown". TensorFlow's interface gives it no way to state a requirement on
  // such a size.
  bool saw_unknown;
} TF_ShapeInferenceContext;

typedef struct TF_ShapeHandle {
  tshape_dims dims;
} TF_ShapeHandle;

typedef struct TF_DimensionHandle {
  bool is_known;
  int64_t value;
} TF_DimensionHandle;

// Sets the status. A failed check does not fail the node, since a shape
// function may go on to try something else.
static inline bool tshape_tf_check(bool holds, TF_Status* status,
                                   const char* what, int64_t expected,
                                   int64_t actual) {
  char message[128] = "";
  if (!holds) {
    snprintf(message, sizeof message, "expected %s %lld, but got %lld", what,
             (long long)expected, (long long)actual);
  }
  TF_SetStatus(status, holds ? TF_OK : TF_INVALID_ARGUMENT, message);
  return holds;
}

static inline tshape_dims tshape_tf_dims(const TF_ShapeHandle* handle) {
  const tshape_dims unknown = {0};
  return handle != NULL ? handle->dims : unknown;
}

static inline TF_ShapeHandle* tshape_tf_fill(TF_ShapeHandle* handle,
                                             tshape_dims dims) {
  if (handle != NULL) handle->dims = dims;
  return handle;
}

static inline TF_ShapeHandle* TF_NewShapeHandle(void) {
  return (TF_ShapeHandle*)calloc(1, sizeof(TF_ShapeHandle));
}

static inline void TF_DeleteShapeHandle(TF_ShapeHandle* handle) {
  free(handle);
}

static inline TF_DimensionHandle* TF_NewDimensionHandle(void) {
  return (TF_DimensionHandle*)calloc(1, sizeof(TF_DimensionHandle));
}

static inline void TF_DeleteDimensionHandle(TF_DimensionHandle* handle) {
  free(handle);
}

static inline int TF_DimensionHandleValueKnown(TF_DimensionHandle* handle) {
  return handle != NULL && handle->is_known;
}

static inline int64_t TF_DimensionHandleValue(TF_DimensionHandle* handle) {
  return TF_DimensionHandleValueKnown(handle) ? handle->value : -1;
}

static inline int64_t TF_ShapeInferenceContextNumInputs(
    TF_ShapeInferenceContext* c) {
  return tshape_ctx_input_count(c->ctx);
}

static inline void TF_ShapeInferenceContextGetInput(TF_ShapeInferenceContext* c,
                                                    int index,
                                                    TF_ShapeHandle* handle,
                                                    TF_Status* status) {
  if (tshape_tf_check(tshape_ctx_has_input(c->ctx, index), status,
                      "an input from 0 to below",
                      tshape_ctx_input_count(c->ctx), index))
    tshape_tf_fill(handle, tshape_ctx_input_shape(c->ctx, index));
}

static inline void TF_ShapeInferenceContextSetOutput(
    TF_ShapeInferenceContext* c, int index, TF_ShapeHandle* handle,
    TF_Status* status) {
  const int count = tshape_ctx_output_count(c->ctx);
  if (tshape_tf_check(index >= 0 && index < count, status,
                      "an output from 0 to below", count, index))
    tshape_ctx_set_output(c->ctx, index, tshape_tf_dims(handle));
}

static inline void TF_ShapeInferenceContextSetUnknownShape(
    TF_ShapeInferenceContext* c, TF_Status* status) {
  for (int port = 0; port < tshape_ctx_output_count(c->ctx); ++port)
    tshape_ctx_set_output(c->ctx, port, tshape_tf_dims(NULL));
  tshape_ctx_mark_incomplete(c->ctx);
  TF_SetStatus(status, TF_OK, "");
}

static inline void TF_ShapeInferenceContext_GetAttrType(
    TF_ShapeInferenceContext* c, const char* name, TF_DataType* value,
    TF_Status* status) {
  const tshape_attr_kind kind = tshape_attr_get_kind(c->ctx, name);
  char message[128];
  if (kind == TSHAPE_ATTR_DTYPE && tshape_attr_count(c->ctx, name) == 1) {
    *value = (TF_DataType)tshape_attr_dtype(c->ctx, name, 0);
    TF_SetStatus(status, TF_OK, "");
    return;
  }
  snprintf(message, sizeof message, "no attribute %.64s holds a type",
           name != NULL ? name : "NULL");
  TF_SetStatus(status,
               kind == TSHAPE_ATTR_MISSING ? TF_NOT_FOUND : TF_INVALID_ARGUMENT,
               message);
}

static inline TF_ShapeHandle* TF_ShapeInferenceContextScalar(
    TF_ShapeInferenceContext* c) {
  return tshape_tf_fill(TF_NewShapeHandle(), tshape_dims_of(c->ctx, NULL, 0));
}

static inline TF_ShapeHandle* TF_ShapeInferenceContextVectorFromSize(
    TF_ShapeInferenceContext* c, size_t size) {
  // An unknown size arrives as -1.
  const tshape_dim dim = (int64_t)size < 0
                             ? tshape_dim_unknown(c->ctx)
                             : tshape_dim_of(c->ctx, (int64_t)size);
  return tshape_tf_fill(TF_NewShapeHandle(), tshape_dims_of(c->ctx, &dim, 1));
}

static inline int64_t TF_ShapeInferenceContextRank(TF_ShapeInferenceContext* c,
                                                   TF_ShapeHandle* handle) {
  const int rank = tshape_dims_rank(c->ctx, tshape_tf_dims(handle));
  if (rank < 0) c->saw_unknown = true;
  return rank;
}

static inline int TF_ShapeInferenceContextRankKnown(TF_ShapeInferenceContext* c,
                                                    TF_ShapeHandle* handle) {
  return TF_ShapeInferenceContextRank(c, handle) >= 0;
}

static inline void TF_ShapeInferenceContextWithRank(TF_ShapeInferenceContext* c,
                                                    TF_ShapeHandle* handle,
                                                    int64_t rank,
                                                    TF_ShapeHandle* result,
                                                    TF_Status* status) {
  const tshape_dims dims = tshape_tf_dims(handle);
  const int64_t actual = TF_ShapeInferenceContextRank(c, handle);
  if (tshape_tf_check(
          actual < 0 ? rank >= 0 && rank <= INT32_MAX : rank == actual, status,
          "rank", rank, actual))
    tshape_tf_fill(result, tshape_dims_with_rank(c->ctx, dims, (int)rank));
}

static inline void TF_ShapeInferenceContextWithRankAtLeast(
    TF_ShapeInferenceContext* c, TF_ShapeHandle* handle, int64_t rank,
    TF_ShapeHandle* result, TF_Status* status) {
  const int64_t actual = TF_ShapeInferenceContextRank(c, handle);
  if (tshape_tf_check(actual < 0 || actual >= rank, status,
                      "a rank of at least", rank, actual))
    tshape_tf_fill(result, tshape_tf_dims(handle));
}

static inline void TF_ShapeInferenceContextWithRankAtMost(
    TF_ShapeInferenceContext* c, TF_ShapeHandle* handle, int64_t rank,
    TF_ShapeHandle* result, TF_Status* status) {
  const int64_t actual = TF_ShapeInferenceContextRank(c, handle);
  if (tshape_tf_check(actual < 0 || actual <= rank, status, "a rank of at most",
                      rank, actual))
    tshape_tf_fill(result, tshape_tf_dims(handle));
}

static inline void TF_ShapeInferenceContextDim(TF_ShapeInferenceContext* c,
                                               TF_ShapeHandle* handle,
                                               int64_t axis,
                                               TF_DimensionHandle* result) {
  const int64_t rank = TF_ShapeInferenceContextRank(c, handle);
  if (result == NULL) return;
  result->is_known = false;
  if (axis < -rank || axis >= rank) return;
  result->is_known = tshape_dim_value(
      c->ctx, tshape_dims_at(c->ctx, tshape_tf_dims(handle), (int)axis),
      &result->value);
  if (!result->is_known) c->saw_unknown = true;
}

// Counted from the front; negative if that is before the first axis.
static inline int64_t tshape_tf_position(int64_t index, int64_t rank) {
  if (index > rank || rank < 0) return rank;
  return index < 0 ? index + rank : index;
}

static inline void TF_ShapeInferenceContextSubshape(TF_ShapeInferenceContext* c,
                                                    TF_ShapeHandle* handle,
                                                    int64_t start, int64_t end,
                                                    TF_ShapeHandle* result,
                                                    TF_Status* status) {
  const tshape_dims dims = tshape_tf_dims(handle);
  const int64_t rank = TF_ShapeInferenceContextRank(c, handle);
  const int64_t first = tshape_tf_position(start, rank);
  const int64_t last = tshape_tf_position(end, rank);
  if (tshape_tf_check(rank < 0 || first >= 0, status, "a start of at least",
                      -rank, start) &&
      tshape_tf_check(rank < 0 || last >= first, status, "an end from axis",
                      first, end))
    tshape_tf_fill(result, tshape_dims_slice(c->ctx, dims, start, end));
}

static inline void TF_ShapeInferenceContextConcatenateShapes(
    TF_ShapeInferenceContext* c, TF_ShapeHandle* first, TF_ShapeHandle* second,
    TF_ShapeHandle* result, TF_Status* status) {
  tshape_tf_fill(result, tshape_dims_concatenate(c->ctx, tshape_tf_dims(first),
                                                 tshape_tf_dims(second)));
  TF_SetStatus(status, TF_OK, "");
}

// ---- ops.h: op definitions

typedef struct TF_OpDefinitionBuilder {
  // Null once a step has failed.
  tshape_op_def* def;
  void (*function)(TF_ShapeInferenceContext* ctx, TF_Status* status);
  char* name;
} TF_OpDefinitionBuilder;

static inline void TF_DeleteOpDefinitionBuilder(
    TF_OpDefinitionBuilder* builder) {
  if (builder != NULL) tshape_op_def_delete(builder->def);
  free(builder);
}

static inline TF_OpDefinitionBuilder* TF_NewOpDefinitionBuilder(
    const char* name) {
  const size_t length = name != NULL ? strlen(name) : 0;
  TF_OpDefinitionBuilder* builder =
      (TF_OpDefinitionBuilder*)calloc(1, sizeof *builder + length + 1);
  if (builder == NULL) return NULL;
  builder->def = tshape_op_def_new(NULL);
  builder->name = (char*)(builder + 1);
  if (name != NULL) memcpy(builder->name, name, length);
  return builder;
}

static inline void tshape_tf_add(TF_OpDefinitionBuilder* builder,
                                 bool (*add)(tshape_op_def*, const char*,
                                             tshape_status*),
                                 const char* spec) {
  if (builder == NULL || add(builder->def, spec, NULL)) return;
  tshape_op_def_delete(builder->def);
  builder->def = NULL;
}

static inline void TF_OpDefinitionBuilderAddAttr(
    TF_OpDefinitionBuilder* builder, const char* spec) {
  tshape_tf_add(builder, tshape_op_def_add_attr, spec);
}

static inline void TF_OpDefinitionBuilderAddInput(
    TF_OpDefinitionBuilder* builder, const char* spec) {
  tshape_tf_add(builder, tshape_op_def_add_input, spec);
}

static inline void TF_OpDefinitionBuilderAddOutput(
    TF_OpDefinitionBuilder* builder, const char* spec) {
  tshape_tf_add(builder, tshape_op_def_add_output, spec);
}

static inline void TF_OpDefinitionBuilderSetShapeInferenceFunction(
    TF_OpDefinitionBuilder* builder,
    void (*function)(TF_ShapeInferenceContext* ctx, TF_Status* status)) {
  if (builder != NULL) builder->function = function;
}

// These five say nothing of shapes.
#define TSHAPE_TF_IGNORED_FLAG(name)                                      \
  static inline void name(TF_OpDefinitionBuilder* builder, bool is_set) { \
    (void)builder;                                                        \
    (void)is_set;                                                         \
  }
TSHAPE_TF_IGNORED_FLAG(TF_OpDefinitionBuilderSetIsCommutative)
TSHAPE_TF_IGNORED_FLAG(TF_OpDefinitionBuilderSetIsAggregate)
TSHAPE_TF_IGNORED_FLAG(TF_OpDefinitionBuilderSetIsStateful)
TSHAPE_TF_IGNORED_FLAG(TF_OpDefinitionBuilderSetAllowsUninitializedInput)
#undef TSHAPE_TF_IGNORED_FLAG

static inline void TF_OpDefinitionBuilderDeprecated(
    TF_OpDefinitionBuilder* builder, int version, const char* explanation) {
  (void)builder;
  (void)version;
  (void)explanation;
}

static inline void tshape_tf_infer(tshape_ctx* ctx, void* user_data) {
  const TF_OpDefinitionBuilder* builder = (TF_OpDefinitionBuilder*)user_data;
  TF_ShapeInferenceContext context = {ctx, false};
  TF_Status* status = TF_NewStatus();
  if (builder->function == NULL || status == NULL) {
    tshape_ctx_give_up(ctx);
  } else {
    builder->function(&context, status);
    if (context.saw_unknown) tshape_ctx_mark_incomplete(ctx);
    if (TF_GetCode(status) != TF_OK && context.saw_unknown) {
      // The function may have failed only because a size was not an integer.
      tshape_ctx_warn(ctx, TF_Message(status));
      tshape_ctx_give_up(ctx);
    } else if (TF_GetCode(status) != TF_OK) {
      tshape_ctx_fail(ctx, TF_Message(status));
    }
  }
  TF_DeleteStatus(status);
}

static inline void tshape_tf_release(void* builder) {
  TF_DeleteOpDefinitionBuilder((TF_OpDefinitionBuilder*)builder);
}

static inline void TF_RegisterOpDefinition(TF_OpDefinitionBuilder* builder,
                                           TF_Status* status) {
  if (builder == NULL || builder->def == NULL) {
    TF_DeleteOpDefinitionBuilder(builder);
    TF_SetStatus(status, TF_INVALID_ARGUMENT,
                 "the builder or a spec is NULL, or memory ran out");
    return;
  }
  tshape_registry_add_op(NULL, TSHAPE_OP_TENSORFLOW | TSHAPE_OP_TFLITE_CUSTOM,
                         builder->name, builder->def, tshape_tf_infer, builder,
                         tshape_tf_release, status);
}

#ifdef __cplusplus
}  // extern "C"
#endif

// NOLINTEND

#endif  // SHAPE_C_TF_COMPAT_H_
