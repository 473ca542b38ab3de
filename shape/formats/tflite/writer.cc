#include "shape/formats/tflite/writer.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/hash_table.h"
#include "shape/core/status_macros.h"
#include "shape/formats/tflite/calls.h"
#include "shape/formats/tflite/changes.h"
#include "shape/formats/tflite/cut.h"
#include "shape/formats/tflite/file.h"
#include "shape/formats/tflite/json.h"
#include "shape/formats/tflite/layout.h"
#include "shape/formats/tflite/metadata.h"
#include "shape/formats/tflite/objects.h"
#include "shape/formats/tflite/plan_changes.h"
#include "shape/formats/tflite/prepender.h"
#include "shape/formats/tflite/schema.h"
#include "shape/formats/tflite/unused.h"
#include "shape/formats/tflite/views.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {
namespace {

using Position = Prepender::Position;

// The converter gives these a table that has no fields, and that no runtime
// reads.
fb::BuiltinOptions EmptyOptions(fb::BuiltinOperator builtin) {
  using enum fb::BuiltinOperator;
  using enum fb::BuiltinOptions;
  // clang-format off
  switch (builtin) {
    case FLOOR_DIV: return FloorDivOptions;
    case FLOOR_MOD: return FloorModOptions;
    case PAD: return PadOptions;
    case PADV2: return PadV2Options;
    default: return NONE;
  }
  // clang-format on
}

// Builds the tables that change, and those that lead to them.
class ModelBuilder {
 public:
  // `shift` is how far the old bytes move.
  ModelBuilder(const File& file, const Changes& changes, int64_t shift)
      : model_(file.model()),
        changes_(changes),
        shift_(shift),
        prepender_(file.bytes()) {}

  bool has_trailing_data() const { return has_trailing_data_; }

  // Only once.
  absl::StatusOr<std::string> Build() {
    for (const fb::Buffer* buffer : View(model_.buffers())) {
      if (changes_.unused_buffers.contains(buffers_.size())) {
        AddBuffer("");
        continue;
      }
      buffers_.push_back(
          Copy("tshape.fb.Buffer", buffer,
               Shifted(fb::Buffer::VT_OFFSET, buffer->offset())));
    }
    // Buffer 0 stands for none.
    if (buffers_.empty()) AddBuffer("");
    for (const fb::OperatorCode* code : View(model_.operator_codes())) {
      code_indices_.try_emplace({BuiltinOf(*code), code->version()},
                                codes_.size());
      codes_.push_back(prepender_.Old(code));
    }
    std::vector<Position> subgraphs;
    const SubgraphChanges none;
    for (const fb::SubGraph* subgraph : View(model_.subgraphs())) {
      const auto changes = changes_.subgraphs.find(subgraphs.size());
      subgraphs.push_back(BuildSubgraph(
          *subgraph,
          changes != changes_.subgraphs.end() ? changes->second : none));
    }
    Prepender::Fields fields;
    SetTables(fb::Model::VT_SUBGRAPHS, model_.subgraphs(), subgraphs, fields);
    SetTables(fb::Model::VT_OPERATOR_CODES, model_.operator_codes(), codes_,
              fields);
    SetTables(fb::Model::VT_METADATA, model_.metadata(), BuildMetadata(),
              fields);
    SetTables(fb::Model::VT_SIGNATURE_DEFS, model_.signature_defs(),
              BuildSignatures(), fields);
    SetTables(fb::Model::VT_BUFFERS, model_.buffers(), buffers_, fields);
    const Position root = Copy("tshape.fb.Model", &model_, fields);
    return std::move(prepender_)
        .Finish(root, has_trailing_data_ ? kPageAlignment : kTensorAlignment);
  }

 private:
  // `old` itself, if no field changes.
  Position Copy(const char* name, const void* old,
                const Prepender::Fields& fields) {
    if (fields.empty()) return prepender_.Old(old);
    const reflection::Object*& type = types_[name];
    if (type == nullptr) type = &TableType(name);
    return prepender_.Table(*type, old, fields);
  }

  void SetTables(flatbuffers::voffset_t field, const auto* old,
                 const std::vector<Position>& tables,
                 Prepender::Fields& fields) {
    const auto same = [&](Position a, const void* b) {
      return a == prepender_.Old(b);
    };
    if (std::equal(tables.begin(), tables.end(), View(old).begin(),
                   View(old).end(), same)) {
      return;
    }
    fields[field] = prepender_.Tables(tables);
  }

  // For a field that, above 1, counts from the start of the file.
  Prepender::Fields Shifted(flatbuffers::voffset_t field, uint64_t offset) {
    if (offset <= 1) return {};
    has_trailing_data_ = true;
    return {{field, offset + shift_}};
  }

  // Returns its index.
  int64_t AddBuffer(absl::string_view data) {
    Prepender::Fields fields;
    if (!data.empty()) fields[fb::Buffer::VT_DATA] = prepender_.Data(data);
    buffers_.push_back(
        prepender_.Table(TableType("tshape.fb.Buffer"), nullptr, fields));
    return std::ssize(buffers_) - 1;
  }

  std::vector<Position> BuildMetadata() {
    std::vector<Position> entries;
    for (const fb::Metadata* entry : View(model_.metadata())) {
      if (changes_.dropped_metadata.contains(entry)) continue;
      Prepender::Fields fields;
      const auto data = changes_.new_metadata.find(entry);
      if (data != changes_.new_metadata.end())
        fields[fb::Metadata::VT_BUFFER] = AddBuffer(data->second);
      entries.push_back(Copy("tshape.fb.Metadata", entry, fields));
    }
    return entries;
  }

  Position BuildPorts(const SignatureChange::Ports& ports) {
    std::vector<Position> maps;
    for (const auto& [key, tensor] : ports) {
      maps.push_back(Copy("tshape.fb.TensorMap", nullptr,
                          {{fb::TensorMap::VT_NAME, prepender_.String(key)},
                           {fb::TensorMap::VT_TENSOR_INDEX, tensor}}));
    }
    return prepender_.Tables(maps);
  }

  std::vector<Position> BuildSignatures() {
    std::vector<Position> signatures;
    for (const fb::SignatureDef* old : View(model_.signature_defs())) {
      Prepender::Fields fields;
      const auto change = changes_.signatures.find(old);
      if (change != changes_.signatures.end()) {
        fields[fb::SignatureDef::VT_INPUTS] = BuildPorts(change->second.inputs);
        fields[fb::SignatureDef::VT_OUTPUTS] =
            BuildPorts(change->second.outputs);
      }
      signatures.push_back(Copy("tshape.fb.SignatureDef", old, fields));
    }
    return signatures;
  }

  Position BuildSubgraph(const fb::SubGraph& old,
                         const SubgraphChanges& changes) {
    using enum fb::SubGraph::FlatBuffersVTableOffset;
    if (changes.is_unused) {
      // The runtime wants these present, if empty.
      const Position none = prepender_.Tables({});
      return Copy("tshape.fb.SubGraph", &old,
                  {{VT_TENSORS, none},
                   {VT_INPUTS, none},
                   {VT_OUTPUTS, none},
                   {VT_OPERATORS, none}});
    }
    std::vector<Position> tensors;
    for (const fb::Tensor* tensor : View(old.tensors())) {
      tensors.push_back(Copy("tshape.fb.Tensor", tensor,
                             ChangeTensor(tensors.size(), changes)));
    }
    for (const NewTensor& tensor : changes.new_tensors) {
      tensors.push_back(
          BuildTensor(tensor, changes.shapes.at(tensors.size()), old));
    }
    std::vector<Position> operators;
    for (NodeId id = 0; id < std::ssize(View(old.operators())); ++id) {
      const fb::Operator* op = old.operators()->Get(id);
      for (auto [added, end] = changes.insertions.equal_range(id); added != end;
           ++added) {
        operators.push_back(BuildOperator(added->second));
      }
      if (changes.removals.contains(id)) continue;
      Prepender::Fields fields =
          Shifted(fb::Operator::VT_LARGE_CUSTOM_OPTIONS_OFFSET,
                  op->large_custom_options_offset());
      const auto change = changes.operators.find(id);
      if (change != changes.operators.end()) {
        ChangeOperator(*op, change->second, fields);
      }
      operators.push_back(Copy("tshape.fb.Operator", op, fields));
    }
    Prepender::Fields fields;
    if (changes.inputs)
      fields[VT_INPUTS] = prepender_.Integers(*changes.inputs, 4);
    if (changes.outputs)
      fields[VT_OUTPUTS] = prepender_.Integers(*changes.outputs, 4);
    SetTables(VT_TENSORS, old.tensors(), tensors, fields);
    SetTables(VT_OPERATORS, old.operators(), operators, fields);
    return Copy("tshape.fb.SubGraph", &old, fields);
  }

  // The index of a code for `op`, which is added if the model has none.
  int64_t CodeOf(const NewOperator& op) {
    const auto [code, is_new] =
        code_indices_.try_emplace({op.builtin, op.version}, codes_.size());
    if (is_new) {
      const auto number = static_cast<int64_t>(op.builtin);
      const auto legacy = static_cast<int64_t>(
          fb::BuiltinOperator::PLACEHOLDER_FOR_GREATER_OP_CODES);
      codes_.push_back(
          prepender_.Table(TableType("tshape.fb.OperatorCode"), nullptr,
                           {{fb::OperatorCode::VT_DEPRECATED_BUILTIN_CODE,
                             std::min(number, legacy)},
                            {fb::OperatorCode::VT_VERSION, op.version},
                            {fb::OperatorCode::VT_BUILTIN_CODE, number}}));
    }
    return code->second;
  }

  Position BuildOperator(const NewOperator& op) {
    using enum fb::Operator::FlatBuffersVTableOffset;
    Prepender::Fields fields = {
        {VT_OPCODE_INDEX, CodeOf(op)},
        {VT_INPUTS, prepender_.Integers(op.inputs, 4)},
        {VT_OUTPUTS, prepender_.Integers({op.output}, 4)}};
    OptionsSlot slot = OptionsSlot::Of(op.builtin);
    if (slot.tag == 0)
      slot = {.tag = static_cast<uint8_t>(EmptyOptions(op.builtin))};
    // A RESHAPE's empty `new_shape` would be that of a scalar.
    if (slot.tag != 0 &&
        (op.builtin != fb::BuiltinOperator::RESHAPE || !op.options.empty())) {
      SetOptions(slot, nullptr, op.options, fields);
    }
    return Copy("tshape.fb.Operator", nullptr, fields);
  }

  Prepender::Fields ShapeFields(const TensorShape& shape) {
    using enum fb::Tensor::FlatBuffersVTableOffset;
    Prepender::Fields fields = {{VT_SHAPE, prepender_.Integers(shape.shape, 4)},
                                {VT_SHAPE_SIGNATURE, std::nullopt},
                                {VT_HAS_RANK, std::nullopt}};
    if (!shape.shape_signature.empty()) {
      fields[VT_SHAPE_SIGNATURE] =
          prepender_.Integers(shape.shape_signature, 4);
    }
    if (shape.has_rank) fields[VT_HAS_RANK] = 1;
    return fields;
  }

  Prepender::Fields ChangeTensor(TensorId id, const SubgraphChanges& changes) {
    using enum fb::Tensor::FlatBuffersVTableOffset;
    if (changes.unused_tensors.contains(id)) {
      Prepender::Fields fields = {{VT_SHAPE, prepender_.Integers({0}, 4)}};
      for (const auto gone :
           {VT_SHAPE_SIGNATURE, VT_BUFFER, VT_QUANTIZATION, VT_IS_VARIABLE,
            VT_SPARSITY, VT_EXTERNAL_BUFFER}) {
        fields[gone] = std::nullopt;
      }
      return fields;
    }
    const auto shape = changes.shapes.find(id);
    if (shape == changes.shapes.end()) return {};
    return ShapeFields(shape->second);
  }

  Position BuildTensor(const NewTensor& tensor, const TensorShape& shape,
                       const fb::SubGraph& subgraph) {
    using enum fb::Tensor::FlatBuffersVTableOffset;
    Prepender::Fields fields = ShapeFields(shape);
    fields[VT_TYPE] = static_cast<int64_t>(tensor.type);
    fields[VT_NAME] = prepender_.String(tensor.name);
    if (tensor.data) fields[VT_BUFFER] = AddBuffer(*tensor.data);
    if (tensor.like != kOmittedTensor) {
      if (const auto* like =
              subgraph.tensors()->Get(tensor.like)->quantization())
        fields[VT_QUANTIZATION] = prepender_.Old(like);
    }
    return Copy("tshape.fb.Tensor", nullptr, fields);
  }

  void ChangeOperator(const fb::Operator& old, const OperatorChange& change,
                      Prepender::Fields& fields) {
    using enum fb::Operator::FlatBuffersVTableOffset;
    if (!change.inputs.empty()) {
      fields[VT_INPUTS] = prepender_.Integers(change.inputs, 4);
    }
    if (change.drops_old_options) {
      fields[VT_BUILTIN_OPTIONS_TYPE] = std::nullopt;
      fields[VT_BUILTIN_OPTIONS] = std::nullopt;
    }
    if (change.options.empty()) return;
    const OptionsSlot slot = OptionsSlot::Of(
        BuiltinOf(*model_.operator_codes()->Get(old.opcode_index())));
    SetOptions(slot, change.drops_old_options ? nullptr : slot.In(old),
               change.options, fields);
  }

  void SetOptions(OptionsSlot slot, const flatbuffers::Table* old,
                  const OptionValues& changed, Prepender::Fields& fields) {
    Prepender::Fields options;
    if (old == nullptr) {
      // The runtime takes zeros for a missing table, not the defaults.
      for (const reflection::Field* field : *slot.type()->fields()) {
        if (field->default_integer() != 0) options[field->offset()] = 0;
      }
    }
    for (const auto& [field, values] : changed) {
      const reflection::Type& type = *field->type();
      options[field->offset()] =
          type.base_type() == reflection::BaseType::Vector
              ? prepender_.Integers(values,
                                    flatbuffers::GetTypeSize(type.element()))
              : values[0];
    }
    fields[slot.tag_field()] = slot.tag;
    fields[slot.table_field()] = prepender_.Table(*slot.type(), old, options);
  }

  const fb::Model& model_;
  const Changes& changes_;
  int64_t shift_;
  Prepender prepender_;
  // By the address of the name.
  HashMap<const void*, const reflection::Object*> types_;
  std::vector<Position> buffers_;
  std::vector<Position> codes_;
  // By builtin and version.
  std::map<std::pair<fb::BuiltinOperator, int>, int64_t> code_indices_;
  bool has_trailing_data_ = false;
};

}  // namespace

absl::StatusOr<std::vector<FileBytes>> Write(const Graph& graph,
                                             const Edits& edits,
                                             std::vector<std::string>& notes) {
  TSHAPE_ASSIGN_OR_RETURN(const File file, File::Open(graph.source));
  if (!HasFileIdentifier(graph.source)) {
    TSHAPE_RETURN_IF_ERROR(CheckNothingIsLost(graph.source));
    notes.emplace_back(
        "the model was read as JSON, and is written as a binary .tflite file");
  }
  TSHAPE_ASSIGN_OR_RETURN(Changes changes,
                          PlanChanges(file.model(), graph, edits));
  if (edits.cut) {
    TSHAPE_RETURN_IF_ERROR(PlanCut(file.model(), graph, *edits.cut, changes));
    TSHAPE_RETURN_IF_ERROR(FindUncalledSubgraphs(file.model(), changes));
  }
  if (changes.subgraphs.empty())
    return std::vector{FileBytes{file.bytes(), file.owner()}};
  TSHAPE_RETURN_IF_ERROR(PlanMetadata(file, changes, notes));
  TSHAPE_RETURN_IF_ERROR(FindUnusedTensors(file.model(), changes));
  if (edits.cut) FindUnusedBuffers(file.model(), changes);
  // Without data behind the flatbuffer, the front is the same for any shift.
  std::optional<std::string> for_any_shift;
  const auto build = [&](int64_t shift) -> absl::StatusOr<std::string> {
    if (for_any_shift) return *for_any_shift;
    ModelBuilder builder(file, changes, shift);
    TSHAPE_ASSIGN_OR_RETURN(std::string front, builder.Build());
    if (!builder.has_trailing_data()) for_any_shift = front;
    return front;
  };
  return LayOut(file, build, /*shrink=*/edits.cut.has_value(), notes);
}

}  // namespace tshape::tflite
