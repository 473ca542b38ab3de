#ifndef SHAPE_TSHAPE_H_
#define SHAPE_TSHAPE_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/cost.h"
#include "shape/analysis/memory.h"
#include "shape/analysis/sizes.h"
#include "shape/graph/graph.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/inputs.h"
#include "shape/ops/registry.h"
#include "shape/save.h"

namespace tshape {

// A model of any format, read once and inferred any number of times:
//
//   absl::StatusOr<Model> model = Model::Load("unet.pb");
//   if (!model.ok()) return model.status();
//   absl::StatusOr<Inference> result = model->Infer({.shapes = {"n,h,w,3"}});
//   if (!result.ok()) return result.status();
//   for (const PortInfo& output : result->outputs)
//     std::cout << output.name << " " << ToString(output.shape) << "\n";
//
// Threads may share a Model. It must outlive its inferences, but may be moved.
class Model {
 public:
  // `path` is a file, a pipe or a SavedModel folder. `registry` tells how many
  // outputs a custom operator has, where the file does not.
  static absl::StatusOr<Model> Load(
      const std::string& path, const ReadOptions& options = {},
      const Registry& registry = BuiltinRegistry());
  // `bytes` must outlive the model.
  static absl::StatusOr<Model> Read(
      absl::string_view bytes, const ReadOptions& options = {},
      const Registry& registry = BuiltinRegistry());

  // `options` must be those that `graph` was read with.
  Model(Graph graph, const ReadOptions& options);

  // Fails if `inputs` cannot be understood or the graph is malformed. A model
  // that cannot run with them gives an Inference that has_errors().
  absl::StatusOr<Inference> Infer(
      const Inputs& inputs = {},
      const Registry& registry = BuiltinRegistry()) const;

  // Finds which input sizes the model accepts. Each integer in `inputs` that
  // the file does not fix becomes a symbol, and the answer also says whether
  // the model accepts those integers.
  absl::StatusOr<SizesAnswer> Sizes(
      const Inputs& inputs = {},
      const Registry& registry = BuiltinRegistry()) const;

  const Graph& graph() const { return *graph_; }
  // What SaveModel() and Annotate() take as `origin`.
  const Provenance& origin() const { return origin_; }
  // False if ReadOptions::outputs replaced the outputs that the file declares.
  bool has_own_outputs() const { return origin_.read.outputs.empty(); }

 private:
  std::unique_ptr<const Graph> graph_;
  Provenance origin_;
};

// Model::Sizes(), of a model's graph.
absl::StatusOr<SizesAnswer> JudgeSizes(const Graph& graph, const Inputs& inputs,
                                       const Registry& registry);

// The bytes of weights and activations.
absl::StatusOr<Memory> MeasureMemory(
    const Inference& inference, const Registry& registry = BuiltinRegistry());

// The parameters, and the multiply-adds of one run.
absl::StatusOr<Cost> MeasureCost(const Inference& inference,
                                 const Registry& registry = BuiltinRegistry());

}  // namespace tshape

#endif  // SHAPE_TSHAPE_H_
