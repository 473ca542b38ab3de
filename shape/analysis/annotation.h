#ifndef SHAPE_ANALYSIS_ANNOTATION_H_
#define SHAPE_ANALYSIS_ANNOTATION_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/core/hash_table.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/infer/inference.h"
#include "shape/symbolic/dim.h"

namespace tshape {

// The shapes that a file may record: for each tensor of known rank, the sizes
// that hold in every call and on every trip of a loop.
class Annotation {
 public:
  // `inference` has no errors. Its graph must outlive the annotation.
  explicit Annotation(const Inference& inference);

  // `other` is an inference of another signature of the same file. Where it
  // gives a shared tensor a different size, the size that the file records is
  // kept.
  void ShareWith(const Inference& other);

  // Takes each Edits::StoredShape::instance from `run`, another inference of
  // the same graph.
  void SetInstance(const Inference& run);

  // Whether the annotation still gives this tensor of the entry these sizes. A
  // negative one in `sizes` matches any.
  bool Holds(TensorId tensor, const std::vector<int64_t>& sizes) const;

  // The edits that record the shapes. Where inference does not know a size, the
  // file normally keeps the one that it records. With `stale`, that is out of
  // date and becomes -1.
  Edits ToEdits(bool stale) const;

  // Likewise, but also records data types, and each formula as `spell` writes
  // it. A function in which a node fails gets no shapes.
  Edits ToEditsWithFormulas(bool stale,
                            absl::FunctionRef<std::string(Dim)> spell) const;

 private:
  struct Record {
    void Join(const Record& other, int64_t disagreement);

    bool is_computed = false;
    // As Edits::StoredShape::sizes.
    std::optional<std::vector<int64_t>> sizes;
    // One for each size: unknown unless it follows from the inputs' sizes.
    absl::InlinedVector<Dim, 4> formulas;
    DataType dtype = DataType::kUnknown;
    bool fails = false;
  };
  // By function and tensor. Empty for a function that does not run.
  using Records = std::vector<std::vector<Record>>;

  static Records Collect(const Inference& inference);

  void ShareNodes(const Function& entry, const std::vector<Record>& records);

  const Graph& graph_;
  // The entry's nodes by name. Filled by the first ShareNodes().
  HashMap<absl::string_view, const Node*> nodes_;
  Records records_;
  Records instance_;
};

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_ANNOTATION_H_
