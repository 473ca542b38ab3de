#ifndef SHAPE_FORMATS_TENSORFLOW_ENTRY_PORTS_H_
#define SHAPE_FORMATS_TENSORFLOW_ENTRY_PORTS_H_

#include <string>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "shape/formats/tensorflow/model_scope.h"
#include "shape/formats/tensorflow/name_index.h"
#include "shape/graph/signature_listing.h"

namespace tshape::tensorflow {

// Sets the graph's inputs and outputs, and its entry's parameters, results and
// targets. `signature` may be null; `outputs` are as ReadOptions has them.
absl::Status ChoosePorts(const ListedSignature* signature,
                         absl::Span<const std::string> outputs,
                         NameIndex& names, ModelScope& scope);

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_ENTRY_PORTS_H_
