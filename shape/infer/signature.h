#ifndef SHAPE_INFER_SIGNATURE_H_
#define SHAPE_INFER_SIGNATURE_H_

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/graph/attribute.h"
#include "shape/infer/context.h"
#include "shape/infer/signature_syntax.h"

// Rules in the language of docs/custom-operators.md:
// `[b,n,d], [d,k] -> [b,n,k]`.
namespace tshape {

void ApplySignature(Context& context, absl::string_view signature);
// `defaults` stand in for the attributes that the node lacks.
void ApplySignature(Context& context, const Signature& signature,
                    absl::Span<const Attribute> defaults = {});

// Finds the mistakes that show without a model.
absl::Status CheckSignature(absl::string_view signature);

}  // namespace tshape

#endif  // SHAPE_INFER_SIGNATURE_H_
