#include "shape/formats/mlir/symbols.h"

#include <cstddef>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/limits.h"
#include "shape/core/status_macros.h"
#include "shape/formats/mlir/locations.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/mlir_types/parser.h"

namespace tshape::mlir {
namespace {

bool IsModule(const Operation& operation) {
  return operation.name == "builtin.module" && operation.regions.size() == 1;
}

absl::Span<const Operation* const> Inside(const Operation& module) {
  const absl::Span<const Block> blocks = module.regions[0].blocks;
  if (blocks.empty()) return {};
  return blocks[0].operations;
}

std::string PathBeside(const Symbol& user, absl::string_view name) {
  return absl::StrCat(absl::string_view(user.path.data(), user.scope_length),
                      name);
}

}  // namespace

absl::Span<const Attr> Symbol::ArgumentAttributes(size_t index) const {
  if (arguments == nullptr || index >= arguments->items.size()) return {};
  return arguments->items[index].items;
}

bool Symbol::is_public() const {
  const absl::string_view visibility = function->Text("sym_visibility");
  return visibility.empty() || visibility == "public";
}

absl::Span<const Block> Symbol::blocks() const {
  if (function->regions.empty()) return {};
  return function->regions[0].blocks;
}

absl::StatusOr<Symbols> Symbols::Of(const Module& module) {
  absl::Span<const Operation* const> operations = module.operations;
  absl::Span<const Attr> attributes;
  if (operations.size() == 1 && IsModule(*operations[0])) {
    attributes = operations[0]->attributes;
    operations = Inside(*operations[0]);
  }
  Symbols symbols;
  TSHAPE_RETURN_IF_ERROR(symbols.Add(module, operations, "", attributes));
  return symbols;
}

absl::Status Symbols::Add(const Module& module,
                          absl::Span<const Operation* const> operations,
                          const std::string& scope,
                          absl::Span<const Attr> attributes) {
  int unnamed_modules = 0;
  for (const Operation* operation : operations) {
    const auto error = [&](absl::string_view message) {
      return ErrorIn(module, operation->position, message);
    };
    const absl::string_view name = operation->Text("sym_name");
    if (IsModule(*operation)) {
      const std::string inner = absl::StrCat(
          scope,
          name.empty() ? absl::StrCat("module", ++unnamed_modules) : name,
          "::");
      if (inner.size() > limits::kModulePathBytes)
        return error("the names of the modules around it are past their limit");
      TSHAPE_RETURN_IF_ERROR(
          Add(module, Inside(*operation), inner, operation->attributes));
    } else if (operation->name.ends_with(".func")) {
      const Attr* type = FindAttr(operation->attributes, "function_type");
      if (name.empty() || type == nullptr || type->type == nullptr ||
          type->type->kind != Type::Kind::kFunction) {
        return error("a function needs a sym_name and a function_type");
      }
      const Exported* exported =
          scope.empty() && name == "main" ? module.exported : nullptr;
      if (exported != nullptr && exported->kept_count > type->type->input_count)
        return error("@main takes fewer arguments than the export lists");
      const Symbol& symbol = all_.emplace_back(
          {absl::StrCat(scope, name), scope.size(), operation, type->type,
           attributes, FindAttr(operation->attributes, "arg_attrs"), exported});
      if (!by_path_.emplace(symbol.path, &symbol).second)
        return error(absl::StrCat("two functions are named @", name));
    } else if (operation->name == "sdy.mesh") {
      meshes_[absl::StrCat(scope, name)] =
          FindAttr(operation->attributes, "mesh");
    }
  }
  return absl::OkStatus();
}

const Symbol* Symbols::Find(const Symbol& user, absl::string_view name) const {
  const auto found = by_path_.find(PathBeside(user, name));
  return found == by_path_.end() ? nullptr : found->second;
}

const Attr* Symbols::FindMesh(const Symbol& user,
                              absl::string_view name) const {
  const auto found = meshes_.find(PathBeside(user, name));
  return found == meshes_.end() ? nullptr : found->second;
}

}  // namespace tshape::mlir
