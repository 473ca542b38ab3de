#include "shape/formats/tflite/tensors.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/data_type.h"
#include "shape/core/limits.h"
#include "shape/core/sizes.h"
#include "shape/core/status_macros.h"
#include "shape/formats/tflite/tensor_type.h"
#include "shape/formats/tflite/views.h"
#include "shape/graph/constant.h"
#include "shape/notation/tflite_shape.h"

namespace tshape::tflite {
namespace {

bool IsNegative(int64_t size) { return size < 0; }

using enum fb::Tensor::FlatBuffersVTableOffset;
using enum fb::QuantizationParameters::FlatBuffersVTableOffset;

int16_t ScaledAxis(const Table& quantization) {
  if (quantization.Has(VT_DETAILS)) return Tensor::kEveryAxis;
  if (quantization.Vector(VT_SCALE, sizeof(float)).count <= 1)
    return Tensor::kNoAxis;
  const auto axis = quantization.Get<int32_t>(VT_QUANTIZED_DIMENSION);
  return axis >= 0 && axis < limits::kRank ? axis : Tensor::kEveryAxis;
}

// 0 if the vector is empty.
template <typename Number>
Number FirstOf(const Table& table, Slot slot) {
  const Extent vector = table.Vector(slot, sizeof(Number));
  if (vector.count == 0) return 0;
  const absl::string_view bytes = table.Bytes(vector, sizeof(Number));
  return bytes.empty() ? 0 : LoadNumber<Number>(bytes.data());
}

void ReadScale(const Table& quantization, Constant& constant) {
  if (quantization.Vector(VT_SCALE, sizeof(float)).count != 1) return;
  const auto zero_point = FirstOf<int64_t>(quantization, VT_ZERO_POINT);
  if (!std::in_range<decltype(constant.zero_point)>(zero_point)) return;
  constant.scale = FirstOf<float>(quantization, VT_SCALE);
  constant.zero_point = zero_point;
}

}  // namespace

bool MarksRanks(const fb::SubGraph& subgraph) {
  const auto& tensors = View(subgraph.tensors());
  return std::any_of(
      tensors.begin(), tensors.end(),
      [](const fb::Tensor* tensor) { return tensor->has_rank(); });
}

TensorReader::TensorReader(const Table& subgraph, Buffers& buffers, Pool& pool,
                           Budget& budget)
    : tensors_(subgraph.Tables(fb::SubGraph::VT_TENSORS)),
      buffers_(buffers),
      pool_(pool),
      budget_(budget) {}

absl::Status TensorReader::Read(size_t index, Tensor& tensor) {
  const Table source = tensors_[index];
  const Table quantization = source.Child(VT_QUANTIZATION);
  tensor.name = source.String(VT_NAME);
  tensor.dtype = FromTensorType(source.Get<int8_t>(VT_TYPE));
  tensor.is_state = source.Flag(VT_IS_VARIABLE);
  tensor.scaled_axis = ScaledAxis(quantization);
  TSHAPE_RETURN_IF_ERROR(ReadShapes(source, tensor));
  return ReadConstant(source, quantization, tensor);
}

bool TensorReader::MarksRanks() {
  if (!marks_ranks_) {
    marks_ranks_ = false;
    for (size_t i = 0; i < tensors_.size() && !*marks_ranks_; ++i)
      marks_ranks_ = tensors_[i].Flag(VT_HAS_RANK);
  }
  return *marks_ranks_;
}

absl::Status TensorReader::ReadShapes(const Table& source, Tensor& tensor) {
  const absl::Span<const int32_t> shape = source.Integers(VT_SHAPE);
  const absl::Span<const int32_t> signature =
      source.Integers(VT_SHAPE_SIGNATURE);
  if (shape.size() > limits::kRank) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "its rank of ", shape.size(), " is past the limit of ", limits::kRank));
  }
  if (!budget_.Spend(1 + shape.size() + tensor.name.size())) {
    return budget_.status();
  }
  if (!shape.empty() && shape == last_.shape && signature == last_.signature) {
    tensor.stored = last_.stored;
    tensor.declared = last_.declared;
    return absl::OkStatus();
  }
  const bool is_dynamic = signature.size() == shape.size() &&
                          std::ranges::any_of(signature, IsNegative);
  const absl::Span<int64_t> stored = pool_.NewArray<int64_t>(shape.size());
  int32_t least = 0;
  for (size_t i = 0; i < shape.size(); ++i) {
    if (shape[i] < -1) {
      return absl::InvalidArgumentError(
          absl::StrCat("its shape has the size ", shape[i]));
    }
    least = std::min(least, shape[i]);
    stored[i] = shape[i];
  }
  // The runtime cannot start from an unknown size, which some tools write.
  if (least == 0) tensor.stored = stored;
  tensor.declared.sizes = stored;
  tensor.declared.ranked = !shape.empty() || source.Flag(VT_HAS_RANK) ||
                           (signature.empty() && !MarksRanks());
  if (is_dynamic) {
    const absl::Span<int64_t> sizes = pool_.Copy(stored);
    MarkDynamicSizes(signature, sizes);
    tensor.declared.sizes = sizes;
  }
  if (shape.empty()) return absl::OkStatus();
  last_ = {shape, signature, tensor.stored, tensor.declared};
  return absl::OkStatus();
}

absl::Status TensorReader::ReadConstant(const Table& source,
                                        const Table& quantization,
                                        Tensor& tensor) {
  const bool is_external = source.Get<uint32_t>(VT_EXTERNAL_BUFFER) != 0;
  const int bits = BitWidth(tensor.dtype);
  const bool is_dense = bits != 0 && !is_external && !source.Has(VT_SPARSITY);
  const auto index = source.Get<uint32_t>(VT_BUFFER);
  TSHAPE_ASSIGN_OR_RETURN(const Extent buffer,
                          is_dense ? buffers_.Find(index, tensor.stored, bits)
                                   : buffers_.Find(index));
  const bool has_data =
      buffer.count != 0 || (buffer.is_present() &&
                            std::ranges::count(tensor.declared.sizes, 0) != 0);
  // An operator overwrites a variable, whatever it starts as.
  if ((!has_data && !is_external) || tensor.is_state) return absl::OkStatus();
  if (tensor.stored.size() != tensor.declared.sizes.size()) {
    return absl::InvalidArgumentError("it is a constant of unknown size");
  }
  const std::optional<int64_t> needed =
      is_dense ? PackedBytes(tensor.stored, bits) : std::nullopt;
  if (is_dense && (!needed || *needed > buffer.count)) {
    return absl::InvalidArgumentError(
        absl::StrCat("its buffer of ", buffer.count, " bytes is too short for ",
                     DataTypeName(tensor.dtype), "[",
                     absl::StrJoin(tensor.stored, ","), "]"));
  }

  Constant constant = {.dtype = tensor.dtype, .shape = tensor.stored};
  if (is_dense && bits >= 8)
    constant.encoding = Constant::Encoding::kLittleEndian;
  buffers_.Lend(index, buffer, needed.value_or(buffer.count), constant);
  if (bits <= 16 && tensor.scaled_axis == Tensor::kNoAxis)
    ReadScale(quantization, constant);
  tensor.constant = pool_.New(constant);
  tensor.declared = {.ranked = true, .sizes = tensor.stored};
  return absl::OkStatus();
}

}  // namespace tshape::tflite
