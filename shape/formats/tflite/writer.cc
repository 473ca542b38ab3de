#include "shape/formats/tflite/writer.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/status_macros.h"
#include "shape/formats/tflite/changes.h"
#include "shape/formats/tflite/file.h"
#include "shape/formats/tflite/front.h"
#include "shape/formats/tflite/json.h"
#include "shape/formats/tflite/schema.h"
#include "shape/formats/tflite/views.h"
#include "shape/formats/tflite/zip.h"
#include "shape/schema/tflite_generated.h"

namespace tshape::tflite {
namespace {

using Position = Front::Position;

// The old bytes move by a multiple of these. Data behind the flatbuffer may be
// laid out for mapping, in pages of up to 16 KB.
constexpr int kAlignment = 64;
constexpr int kPageAlignment = 1 << 14;

constexpr absl::string_view kMemoryPlan = "OfflineMemoryAllocation";

bool IsMemoryPlan(const fb::Metadata* entry) {
  return View(entry->name()) == kMemoryPlan;
}

// Builds the tables that change, and those that lead to them.
class ModelBuilder {
 public:
  // `shift` is how far the old bytes move.
  ModelBuilder(const File& file, const Changes& changes, int64_t shift)
      : model_(file.model()),
        changes_(changes),
        shift_(shift),
        front_(file.bytes()) {}

  absl::StatusOr<std::string> Build() && {
    for (const fb::Buffer* buffer : View(model_.buffers())) {
      buffers_.push_back(
          Copy("tshape.fb.Buffer", buffer,
               Shifted(fb::Buffer::VT_OFFSET, buffer->offset())));
    }
    // Buffer 0 stands for none.
    if (buffers_.empty()) buffers_.push_back(NewBuffer(""));
    for (const fb::OperatorCode* code : View(model_.operator_codes())) {
      codes_.push_back(front_.Old(code));
    }
    std::vector<Position> subgraphs;
    for (const fb::SubGraph* subgraph : View(model_.subgraphs())) {
      const auto changes = changes_.find(subgraphs.size());
      const SubgraphChanges none;
      subgraphs.push_back(BuildSubgraph(
          *subgraph, changes != changes_.end() ? changes->second : none));
    }
    Front::Fields fields;
    SetTables(fb::Model::VT_SUBGRAPHS, model_.subgraphs(), subgraphs, fields);
    SetTables(fb::Model::VT_OPERATOR_CODES, model_.operator_codes(), codes_,
              fields);
    SetTables(fb::Model::VT_BUFFERS, model_.buffers(), buffers_, fields);
    std::vector<Position> metadata;
    for (const fb::Metadata* entry : View(model_.metadata())) {
      if (!IsMemoryPlan(entry)) metadata.push_back(front_.Old(entry));
    }
    SetTables(fb::Model::VT_METADATA, model_.metadata(), metadata, fields);
    const Position root = Copy("tshape.fb.Model", &model_, std::move(fields));
    return std::move(front_).Finish(
        root, has_trailing_data_ ? kPageAlignment : kAlignment);
  }

 private:
  // `old` itself, if no field changes.
  Position Copy(const char* type, const void* old, Front::Fields fields) {
    if (fields.empty()) return front_.Old(old);
    return front_.Table(TableType(type), old, std::move(fields));
  }

  void SetTables(flatbuffers::voffset_t field, const auto* old,
                 const std::vector<Position>& tables, Front::Fields& fields) {
    const auto same = [&](Position a, const void* b) {
      return a == front_.Old(b);
    };
    if (std::equal(tables.begin(), tables.end(), View(old).begin(),
                   View(old).end(), same)) {
      return;
    }
    fields[field] = front_.Tables(tables);
  }

  // For a field that, above 1, counts from the start of the file.
  Front::Fields Shifted(flatbuffers::voffset_t field, uint64_t offset) {
    if (offset <= 1) return {};
    has_trailing_data_ = true;
    return {{field, offset + shift_}};
  }

  Position NewBuffer(absl::string_view data) {
    Front::Fields fields;
    if (!data.empty()) fields[fb::Buffer::VT_DATA] = front_.Data(data);
    return front_.Table(TableType("tshape.fb.Buffer"), nullptr, fields);
  }

  Position BuildSubgraph(const fb::SubGraph& old,
                         const SubgraphChanges& changes) {
    std::vector<Position> tensors;
    for (const fb::Tensor* tensor : View(old.tensors())) {
      tensors.push_back(front_.Old(tensor));
    }
    for (const auto& [id, change] : changes.tensors) {
      if (id == std::ssize(tensors)) tensors.emplace_back();
      tensors[id] = BuildTensor(change.origin == kOmittedTensor
                                    ? nullptr
                                    : old.tensors()->Get(change.origin),
                                change);
    }
    std::vector<Position> operators;
    for (NodeId id = 0; id < std::ssize(View(old.operators())); ++id) {
      const fb::Operator* op = old.operators()->Get(id);
      for (auto [added, end] = changes.insertions.equal_range(id); added != end;
           ++added) {
        operators.push_back(BuildOperator(added->second));
      }
      if (changes.removals.contains(id)) continue;
      Front::Fields fields =
          Shifted(fb::Operator::VT_LARGE_CUSTOM_OPTIONS_OFFSET,
                  op->large_custom_options_offset());
      const auto change = changes.operators.find(id);
      if (change != changes.operators.end()) {
        ChangeOperator(*op, change->second, fields);
      }
      operators.push_back(Copy("tshape.fb.Operator", op, std::move(fields)));
    }
    Front::Fields fields;
    SetTables(fb::SubGraph::VT_TENSORS, old.tensors(), tensors, fields);
    SetTables(fb::SubGraph::VT_OPERATORS, old.operators(), operators, fields);
    return Copy("tshape.fb.SubGraph", &old, std::move(fields));
  }

  // The index of a code for `builtin`, which is added if the model has none.
  int64_t CodeOf(fb::BuiltinOperator builtin) {
    const auto& old = View(model_.operator_codes());
    for (int64_t index = 0; index < std::ssize(old); ++index) {
      if (BuiltinOf(*old[index]) == builtin) return index;
    }
    const auto [code, is_new] = new_codes_.emplace(builtin, codes_.size());
    if (is_new) {
      const auto number = static_cast<int64_t>(builtin);
      const auto legacy = static_cast<int64_t>(
          fb::BuiltinOperator::PLACEHOLDER_FOR_GREATER_OP_CODES);
      codes_.push_back(
          front_.Table(TableType("tshape.fb.OperatorCode"), nullptr,
                       {{fb::OperatorCode::VT_DEPRECATED_BUILTIN_CODE,
                         std::min(number, legacy)},
                        {fb::OperatorCode::VT_BUILTIN_CODE, number}}));
    }
    return code->second;
  }

  Position BuildOperator(const NewOperator& op) {
    using enum fb::Operator::FlatBuffersVTableOffset;
    return front_.Table(TableType("tshape.fb.Operator"), nullptr,
                        {{VT_OPCODE_INDEX, CodeOf(op.builtin)},
                         {VT_INPUTS, front_.Integers(op.inputs, 4)},
                         {VT_OUTPUTS, front_.Integers({op.output}, 4)}});
  }

  Position BuildTensor(const fb::Tensor* old, const TensorChange& change) {
    using enum fb::Tensor::FlatBuffersVTableOffset;
    Front::Fields fields = {{VT_SHAPE, front_.Integers(change.shape, 4)},
                            {VT_SHAPE_SIGNATURE, std::nullopt},
                            {VT_HAS_RANK, std::nullopt}};
    if (!change.shape_signature.empty()) {
      fields[VT_SHAPE_SIGNATURE] = front_.Integers(change.shape_signature, 4);
    }
    if (old == nullptr)
      fields[VT_TYPE] = static_cast<int64_t>(fb::TensorType::INT32);
    if (change.has_rank) fields[VT_HAS_RANK] = 1;
    if (change.name) fields[VT_NAME] = front_.String(*change.name);
    if (change.data) {
      fields[VT_BUFFER] = buffers_.size();
      buffers_.push_back(NewBuffer(*change.data));
      for (const auto gone :
           {VT_IS_VARIABLE, VT_SPARSITY, VT_EXTERNAL_BUFFER}) {
        fields[gone] = std::nullopt;
      }
    }
    return Copy("tshape.fb.Tensor", old, std::move(fields));
  }

  void ChangeOperator(const fb::Operator& old, const OperatorChange& change,
                      Front::Fields& fields) {
    using enum fb::Operator::FlatBuffersVTableOffset;
    if (!change.inputs.empty()) {
      fields[VT_INPUTS] = front_.Integers(change.inputs, 4);
    }
    if (change.options.empty()) return;
    const OptionsSlot slot = OptionsSlot::Of(
        BuiltinOf(*model_.operator_codes()->Get(old.opcode_index())));
    Front::Fields options;
    if (slot.In(old) == nullptr) {
      // The runtime took zeros for the missing table, not the defaults.
      for (const reflection::Field* field : *slot.type()->fields()) {
        if (field->default_integer() != 0) options[field->offset()] = 0;
      }
    }
    for (const auto& [field, values] : change.options) {
      const reflection::Type& type = *field->type();
      options[field->offset()] =
          type.base_type() == reflection::BaseType::Vector
              ? front_.Integers(values,
                                flatbuffers::GetTypeSize(type.element()))
              : values[0];
    }
    const bool second = slot.in_second_union;
    fields[second ? VT_BUILTIN_OPTIONS_2_TYPE : VT_BUILTIN_OPTIONS_TYPE] =
        slot.tag;
    fields[second ? VT_BUILTIN_OPTIONS_2 : VT_BUILTIN_OPTIONS] =
        front_.Table(*slot.type(), slot.In(old), std::move(options));
  }

  const fb::Model& model_;
  const Changes& changes_;
  int64_t shift_;
  Front front_;
  std::vector<Position> buffers_;
  std::vector<Position> codes_;
  std::map<fb::BuiltinOperator, int64_t> new_codes_;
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
  TSHAPE_ASSIGN_OR_RETURN(const Changes changes,
                          PlanChanges(file.model(), graph, edits));
  FileBytes old = {file.bytes(), file.owner()};
  if (changes.empty()) return std::vector{old};

  // The front holds offsets that depend on its size, which does not on them.
  TSHAPE_ASSIGN_OR_RETURN(std::string front,
                          ModelBuilder(file, changes, 0).Build());
  const int64_t shift = std::exchange(front, {}).size();
  TSHAPE_ASSIGN_OR_RETURN(front, ModelBuilder(file, changes, shift).Build());
  TSHAPE_ASSIGN_OR_RETURN(std::string directory,
                          ShiftZipDirectory(old.bytes, shift));
  old.bytes.remove_suffix(directory.size());
  if (absl::c_any_of(View(file.model().metadata()), IsMemoryPlan)) {
    notes.push_back(absl::StrCat(
        "the metadata ", kMemoryPlan,
        " was planned for the old sizes and is dropped; TFLite Micro will plan "
        "the arena as it loads the model"));
  }
  return std::vector{FileBytes::Holding(std::move(front)), old,
                     FileBytes::Holding(std::move(directory))};
}

}  // namespace tshape::tflite
