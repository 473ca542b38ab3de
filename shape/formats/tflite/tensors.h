#ifndef SHAPE_FORMATS_TFLITE_TENSORS_H_
#define SHAPE_FORMATS_TFLITE_TENSORS_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "shape/core/pool.h"
#include "shape/formats/tflite/budget.h"
#include "shape/formats/tflite/buffers.h"
#include "shape/formats/tflite/table.h"
#include "shape/graph/graph.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {

// Whether its writer knew `has_rank`, so that its absence means something.
bool MarksRanks(const fb::SubGraph& subgraph);

// Reads the tensors of one subgraph.
class TensorReader {
 public:
  TensorReader(const Table& subgraph, Buffers& buffers, Pool& pool,
               Budget& budget);

  size_t size() const { return tensors_.size(); }

  // Fills in all but the producer.
  absl::Status Read(size_t index, Tensor& tensor);

 private:
  absl::Status ReadShapes(const Table& source, Tensor& tensor);
  absl::Status ReadConstant(const Table& source, const Table& quantization,
                            Tensor& tensor);
  bool MarksRanks();

  const TableList tensors_;
  Buffers& buffers_;
  Pool& pool_;
  Budget& budget_;
  std::optional<bool> marks_ranks_;
  // A tensor often has the shapes of the one before it.
  struct {
    absl::Span<const int32_t> shape;
    absl::Span<const int32_t> signature;
    absl::Span<const int64_t> stored;
    DeclaredShape declared;
  } last_;
};

}  // namespace tshape::tflite

#endif  // SHAPE_FORMATS_TFLITE_TENSORS_H_
