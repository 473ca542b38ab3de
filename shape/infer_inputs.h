#ifndef SHAPE_INFER_INPUTS_H_
#define SHAPE_INFER_INPUTS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "shape/analysis/sizes.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/inputs.h"

// What Model::Infer and Model::Sizes share.
namespace tshape {

// Nothing that can fail may rest on sizes that were only taken to be equal. So
// where `may_rest` on its ties, `tied` is kept only if `ask_untied` gives an
// answer with which it `agrees`.
template <typename Answer, typename MayRest, typename Ask, typename Agrees>
absl::StatusOr<Answer> UnlessItRestsOnTies(absl::StatusOr<Answer> tied,
                                           MayRest may_rest, Ask ask_untied,
                                           Agrees agrees) {
  if (!tied.ok() || !may_rest(*tied)) return tied;
  absl::StatusOr<Answer> untied = ask_untied();
  if (untied.ok() && agrees(*tied, *untied)) return tied;
  return untied;
}

// Infers and solves, with one symbol for the open sizes that the model ties or
// its file names alike, named after its use. A diagnostic that only a tie
// brings about undoes them.
//
// With `given`, as for BindShapes(), each bound symbol stays one and its value
// is put there too. A size with a value is then tied only to one with the same.
absl::StatusOr<Inference> InferInputs(const Graph& graph, const Inputs& inputs,
                                      const Registry& registry,
                                      std::vector<Size>* given = nullptr);

// What `inference` answers, asked again with values for some of its symbols.
Question QuestionAt(const Inference& inference, absl::Span<const Size> sizes);

}  // namespace tshape

#endif  // SHAPE_INFER_INPUTS_H_
