#ifndef SHAPE_REPORT_PHRASES_H_
#define SHAPE_REPORT_PHRASES_H_

#include <string>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/sizes.h"
#include "shape/graph/graph.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/report/json_writer.h"

// What several reports say alike.
namespace tshape {

// A finding's node for a person. TFLite's runtime numbers operators within
// their subgraph. `op` follows in brackets, unless it is empty.
std::string NodeText(const Graph& graph, absl::string_view node,
                     absl::string_view op = {});

// Names nodes and tensors by the ends of their paths, or with `all` in full.
// Each short name costs a walk over the model, so it suits lists that are cut.
class Names {
 public:
  Names(const Inference& inference, bool all)
      : inference_(inference), all_(all) {}

  // As NodeText().
  std::string OfNode(absl::string_view node, absl::string_view op = {}) const;
  std::string OfTensor(absl::string_view id) const;

 private:
  const Inference& inference_;
  const bool all_;
};

// Why a node is a gap, as words that follow its name.
std::string GapText(const Inference& inference, const Gap& gap);

// `word`, in quotes if a shell would need them.
std::string ShellWord(absl::string_view word);

// The flag that gives an input that shape, quoted for a shell.
std::string InputFlag(absl::string_view name, absl::string_view shape);

// "h = 40, w = 40".
std::string SizesText(absl::Span<const Size> sizes);

// The same, as an object.
void WriteSizes(absl::Span<const Size> sizes, JsonWriter& json);

// The fields `nearest_below` and `nearest_above`.
void WriteNearest(const ValidSizes& sizes, JsonWriter& json);

}  // namespace tshape

#endif  // SHAPE_REPORT_PHRASES_H_
