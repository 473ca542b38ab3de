// A shape function for tests, written against TensorFlow's headers alone, and
// compiled both as C and as C++. It reads a tensor's bytes as another type.

#include "tensorflow/c/ops.h"
#include "tensorflow/c/tf_datatype.h"
#include "tensorflow/c/tf_status.h"

static void Widen(TF_ShapeInferenceContext* ctx, TF_ShapeHandle* shape,
                  int64_t ratio, TF_Status* status) {
  TF_ShapeInferenceContextWithRankAtLeast(ctx, shape, 1, shape, status);
  if (TF_GetCode(status) != TF_OK) return;
  TF_DimensionHandle* last = TF_NewDimensionHandle();
  TF_ShapeInferenceContextDim(ctx, shape, -1, last);
  if (TF_DimensionHandleValueKnown(last) &&
      TF_DimensionHandleValue(last) != ratio) {
    TF_SetStatus(status, TF_INVALID_ARGUMENT, "the last axis is no element");
  } else {
    TF_ShapeInferenceContextSubshape(ctx, shape, 0, -1, shape, status);
  }
  TF_DeleteDimensionHandle(last);
}

static void InferReinterpret(struct TF_ShapeInferenceContext* ctx,
                             TF_Status* status) {
  TF_DataType from = TF_FLOAT;
  TF_DataType to = TF_FLOAT;
  TF_ShapeInferenceContext_GetAttrType(ctx, "T", &from, status);
  if (TF_GetCode(status) != TF_OK) return;
  TF_ShapeInferenceContext_GetAttrType(ctx, "to", &to, status);
  if (TF_GetCode(status) != TF_OK) return;
  const size_t from_size = TF_DataTypeSize(from);
  const size_t to_size = TF_DataTypeSize(to);
  if (from_size == 0 || to_size == 0) {
    TF_SetStatus(status, TF_INVALID_ARGUMENT, "a type has no fixed size");
    return;
  }

  TF_ShapeHandle* shape = TF_NewShapeHandle();
  TF_ShapeInferenceContextGetInput(ctx, 0, shape, status);
  if (from_size < to_size) {
    Widen(ctx, shape, (int64_t)(to_size / from_size), status);
  } else if (from_size > to_size) {
    TF_ShapeHandle* parts =
        TF_ShapeInferenceContextVectorFromSize(ctx, from_size / to_size);
    TF_ShapeInferenceContextConcatenateShapes(ctx, shape, parts, shape, status);
    TF_DeleteShapeHandle(parts);
  }
  if (TF_GetCode(status) == TF_OK)
    TF_ShapeInferenceContextSetOutput(ctx, 0, shape, status);
  TF_DeleteShapeHandle(shape);
}

__attribute__((constructor)) static void RegisterReinterpret(void) {
  TF_OpDefinitionBuilder* builder = TF_NewOpDefinitionBuilder("Reinterpret");
  TF_OpDefinitionBuilderAddInput(builder, "x: T");
  TF_OpDefinitionBuilderAddOutput(builder, "y: to");
  TF_OpDefinitionBuilderAddAttr(builder, "T: type");
  TF_OpDefinitionBuilderAddAttr(builder, "to: type = DT_UINT8");
  TF_OpDefinitionBuilderSetShapeInferenceFunction(builder, InferReinterpret);
  TF_Status* status = TF_NewStatus();
  TF_RegisterOpDefinition(builder, status);
  TF_DeleteStatus(status);
}
