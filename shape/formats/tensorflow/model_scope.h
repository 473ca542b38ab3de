#ifndef SHAPE_FORMATS_TENSORFLOW_MODEL_SCOPE_H_
#define SHAPE_FORMATS_TENSORFLOW_MODEL_SCOPE_H_

#include "absl/types/span.h"
#include "shape/formats/tensorflow/attribute_reader.h"
#include "shape/formats/tensorflow/budget.h"
#include "shape/formats/tensorflow/function_library.h"
#include "shape/formats/tensorflow/op_catalog.h"
#include "shape/graph/graph.h"
#include "upb/base/string_view.h"

namespace tshape::tensorflow {

// What the readers of a graph and of its functions share.
struct ModelScope {
  Graph& graph;
  const ReadOptions& options;
  Budget budget;
  // The version of the GraphDef format that wrote the file.
  int producer = 0;
  const FunctionDefs& function_defs;
  absl::Span<const upb_StringView> op_defs;
  // Null unless the graph is read from one.
  const Skeleton* skeleton = nullptr;
  bool warned_of_types = false;

  AttributeReader attributes{*graph.pool, skeleton};
  FunctionLibrary library{function_defs, graph, budget};
  OpCatalog ops{op_defs, library, graph};
};

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_MODEL_SCOPE_H_
