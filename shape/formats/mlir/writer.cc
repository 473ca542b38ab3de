#include "shape/formats/mlir/writer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/core/status_macros.h"
#include "shape/files/file_bytes.h"
#include "shape/formats/mlir/builder.h"
#include "shape/formats/mlir/choose_lowering.h"
#include "shape/formats/mlir/entry.h"
#include "shape/formats/mlir/file.h"
#include "shape/formats/mlir/serialized_export.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/formats/mlir/type_classes.h"
#include "shape/graph/attribute.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/mlir_types/parser.h"
#include "shape/mlir_types/printer.h"
#include "shape/mlir_types/scanner.h"

namespace tshape::mlir {
namespace {

// -1 for an unknown size; nothing for an unknown rank.
using Sizes = std::optional<std::vector<int64_t>>;

void Widen(Sizes& sizes, const Sizes& other) {
  if (!sizes || !other || sizes->size() != other->size()) return sizes.reset();
  for (size_t axis = 0; axis < sizes->size(); ++axis) {
    if ((*sizes)[axis] != (*other)[axis]) (*sizes)[axis] = -1;
  }
}

// `sizes` with those that `written` fixes, which prevail.
std::vector<int64_t> Narrowed(std::vector<int64_t> sizes,
                              DeclaredShape written) {
  if (!written.ranked) return sizes;
  if (sizes.size() != written.sizes.size())
    sizes.assign(written.sizes.size(), -1);
  for (size_t axis = 0; axis < sizes.size(); ++axis) {
    if (written.sizes[axis] >= 0) sizes[axis] = written.sizes[axis];
  }
  return sizes;
}

// `type` with other sizes. One that is now fixed loses its bound.
std::string TypeText(const Type& type, const std::vector<int64_t>& sizes) {
  if (type.bounds == nullptr)
    return TensorTypeText(/*ranked=*/true, sizes, type.element, type.encoding);
  std::vector<int64_t> bounds(sizes.size(), -1);
  for (size_t axis = 0; axis < std::min(sizes.size(), type.sizes.size());
       ++axis) {
    if (sizes[axis] < 0) bounds[axis] = type.bounds[axis];
  }
  return TensorTypeText(
      /*ranked=*/true, sizes, type.element,
      BoundsText(bounds, type.encoding.starts_with("#mhlo.")));
}

class Refiner {
 public:
  Refiner(const Entry& entry, Builder& builder, const Edits& edits)
      : module_(entry.part->module),
        graph_(builder.graph()),
        first_members_(TypeClasses::FirstMembers(graph_)),
        inferred_(Inferred(edits)),
        is_known_(inferred_.size()) {
    for (size_t member = 0; member < inferred_.size(); ++member)
      is_known_[member] = inferred_[member].has_value();
    classes_.emplace(entry, builder, is_known_);
    shared_.resize(inferred_.size());
    std::vector<bool> is_set(inferred_.size());
    is_set[TypeClasses::kFixed] = true;
    for (size_t member = 0; member < inferred_.size(); ++member) {
      if (!is_known_[member]) continue;
      const size_t id = classes_->ClassOf(member);
      if (!is_set[id]) shared_[id] = inferred_[member];
      is_set[id] = true;
      Widen(shared_[id], inferred_[member]);
    }
  }

  // Every other shape rests on those of the inputs.
  absl::Status CheckInputs() {
    const Function& entry = graph_.entry();
    for (size_t i = 0; i < entry.parameters.size(); ++i) {
      const size_t member = first_members_[0] + entry.parameters[i];
      const Sizes& given = inferred_[member];
      const DeclaredShape written = entry.tensors[entry.parameters[i]].declared;
      if (!given || (written.ranked && *given == written.sizes)) continue;
      replaces_ |= Narrowed(*given, written) != *given;
      if (shared_[classes_->ClassOf(member)] == given) continue;
      return absl::FailedPreconditionError(
          absl::StrCat("cannot record the shape of ", graph_.inputs[i].name,
                       ": it must keep the type of a global or a tuple's "
                       "member, or of a function, "
                       "branch or loop that has other shapes too"));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::string> Text() {
    std::vector<Mention> mentions = module_.mentions;
    const auto start = [](const Mention& m) { return m.text.data(); };
    std::ranges::stable_sort(mentions, {}, start);
    std::string text;
    const char* copied = module_.source.data();
    for (const Mention& mention : mentions) {
      const Type& type = *mention.type;
      if (start(mention) < copied || type.kind != Type::Kind::kTensor ||
          module_.values[mention.value].type->kind != Type::Kind::kTensor) {
        continue;
      }
      const size_t member = classes_->MemberFor(mention.value);
      const Sizes& shared = shared_[classes_->ClassOf(member)];
      if (!shared && IsStale(member, type)) {
        return absl::FailedPreconditionError(
            ErrorAt(module_.source, start(mention),
                    "this type was written for other inputs, and cannot be "
                    "changed for these")
                .message());
      }
      if (!shared) continue;
      const std::vector<int64_t> sizes =
          replaces_ ? *shared : Narrowed(*shared, {type.ranked, type.sizes});
      if (type.ranked && sizes == type.sizes) continue;
      text.append(copied, start(mention)).append(TypeText(type, sizes));
      copied = start(mention) + mention.text.size();
    }
    return text.append(copied, module_.source.data() + module_.source.size());
  }

 private:
  // By member.
  std::vector<Sizes> Inferred(const Edits& edits) const {
    std::vector<Sizes> inferred(first_members_.back());
    for (const Edits::StoredShape& edit : edits.shapes) {
      const auto function = static_cast<size_t>(edit.function);
      // Later ones are of modules inside attributes.
      if (function >= graph_.functions.size() || !edit.sizes) continue;
      inferred[first_members_[function] + edit.tensor] = edit.Over({});
    }
    return inferred;
  }

  bool IsStale(size_t member, const Type& type) const {
    if (!replaces_ || member == TypeClasses::kFixed || !type.ranked ||
        type.dtype == DataType::kResource) {
      return false;
    }
    const Sizes& own = inferred_[member];
    return !own || Narrowed(*own, {true, type.sizes}) != *own;
  }

  const Module& module_;
  const Graph& graph_;
  const std::vector<size_t> first_members_;
  const std::vector<Sizes> inferred_;
  std::vector<bool> is_known_;
  std::optional<TypeClasses> classes_;
  // By class: what holds of all its members.
  std::vector<Sizes> shared_;
  // Whether an input has changed a fixed size, so that no written one counts.
  bool replaces_ = false;
};

}  // namespace

absl::StatusOr<std::vector<FileBytes>> Write(const Graph& graph,
                                             const Edits& edits) {
  if (BytecodeIn(graph.source)) {
    return absl::InvalidArgumentError(
        "MLIR bytecode cannot be written; print it as text, with "
        "stablehlo-translate --deserialize, stablehlo-opt or mlir_module() of "
        "JAX's Exported, and give that");
  }
  // Reading again gives the same graph, and where its types stand.
  TSHAPE_ASSIGN_OR_RETURN(
      const File file,
      File::Parse(graph.source, graph.signature, /*records_mentions=*/true));
  TSHAPE_ASSIGN_OR_RETURN(const Entry entry, file.ChooseEntry(graph.signature));
  Graph again;
  Builder builder(entry.part->module, entry.part->symbols, LoweringOf, again);
  TSHAPE_RETURN_IF_ERROR(LowerEntry(builder, *entry.symbol, {}));

  Refiner refiner(entry, builder, edits);
  TSHAPE_RETURN_IF_ERROR(refiner.CheckInputs());
  TSHAPE_ASSIGN_OR_RETURN(std::string text, refiner.Text());
  return std::vector{FileBytes::Holding(std::move(text))};
}

}  // namespace tshape::mlir
