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

// A tie takes two input sizes to be equal although they need not be, and that
// must never be the cause of a reported problem. So if `may_rest(*tied)` says
// that it could be, `ask_untied()` answers again without ties. `tied` is
// returned only if the two answers pass `agrees`; otherwise the untied answer
// is.
template <typename Answer, typename MayRest, typename Ask, typename Agrees>
absl::StatusOr<Answer> UnlessItRestsOnTies(absl::StatusOr<Answer> tied,
                                           MayRest may_rest, Ask ask_untied,
                                           Agrees agrees) {
  if (!tied.ok() || !may_rest(*tied)) return tied;
  absl::StatusOr<Answer> untied = ask_untied();
  if (untied.ok() && agrees(*tied, *untied)) return tied;
  return untied;
}

// Infers the graph and solves its constraints. Open input sizes share one
// symbol if the model ties them or the file gives them one name, and each
// symbol is named after its use, such as `height`. If the ties alone cause an
// error or a warning, the result is the one without ties.
//
// If `given` is not null, integers in `inputs` become symbols as in
// BindShapes(), and so do not replace the symbols that they are bound to.
// `given` receives all their values. A size that has a value is then tied only
// to a size with the same value.
absl::StatusOr<Inference> InferInputs(const Graph& graph, const Inputs& inputs,
                                      const Registry& registry,
                                      std::vector<Size>* given = nullptr);

// The question that `inference` answered, with integers from `sizes` in place
// of those symbols.
Question QuestionAt(const Inference& inference, absl::Span<const Size> sizes);

}  // namespace tshape

#endif  // SHAPE_INFER_INPUTS_H_
