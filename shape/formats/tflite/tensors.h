#ifndef SHAPE_FORMATS_TFLITE_TENSORS_H_
#define SHAPE_FORMATS_TFLITE_TENSORS_H_

#include "absl/status/status.h"
#include "shape/core/pool.h"
#include "shape/formats/tflite/budget.h"
#include "shape/formats/tflite/file.h"
#include "shape/graph/graph.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {

// Whether its writer knew `has_rank`, so that its absence means something.
bool MarksRanks(const fb::SubGraph& subgraph);

// Reads the tensors of one subgraph.
class TensorReader {
 public:
  TensorReader(const File& file, const fb::SubGraph& subgraph, Pool& pool,
               Budget& budget);

  // Fills in all but the producer.
  absl::Status Read(const fb::Tensor& source, Tensor& tensor);

 private:
  absl::Status ReadShapes(const fb::Tensor& source, Tensor& tensor);
  absl::Status ReadConstant(const fb::Tensor& source, Tensor& tensor);

  const File& file_;
  Pool& pool_;
  Budget& budget_;
  bool marks_ranks_;
};

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_TENSORS_H_
