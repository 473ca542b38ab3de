#include "shape/formats/mlir/file.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "shape/core/status_macros.h"
#include "shape/formats/mlir/bytecode.h"
#include "shape/formats/mlir/parser.h"
#include "shape/formats/mlir/serialized_export.h"
#include "shape/formats/mlir/symbols.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/mlir_types/scanner.h"
#include "shape/names/quoted.h"

namespace tshape::mlir {
namespace {

constexpr absl::string_view kMarker = "// -----";

// Dumps of a compiler's passes go on after the marker with `// IR Dump`.
bool IsMarkerLine(absl::string_view text, size_t marker) {
  const absl::string_view after = text.substr(marker + kMarker.size());
  const size_t before = text.substr(0, marker).find_last_not_of(" \t");
  if (before != absl::string_view::npos && text[before] != '\n') return false;
  return after.starts_with("//") ||
         absl::StripAsciiWhitespace(after.substr(0, after.find('\n'))).empty();
}

std::vector<absl::string_view> Cut(absl::string_view text) {
  std::vector<absl::string_view> parts;
  size_t start = 0;
  for (size_t at = text.find(kMarker); at != absl::string_view::npos;
       at = text.find(kMarker, at + 1)) {
    if (!IsMarkerLine(text, at)) continue;
    parts.push_back(text.substr(start, at - start));
    start = at;
  }
  parts.push_back(text.substr(start));
  return parts;
}

// Removes the `3:` of "3:main", or all of "3". Zero if there is neither.
int ConsumePartNumber(absl::string_view& signature) {
  const size_t colon = std::min(signature.find(':'), signature.size());
  int number = 0;
  if (!absl::SimpleAtoi(signature.substr(0, colon), &number)) return 0;
  signature.remove_prefix(std::min(colon + 1, signature.size()));
  return number;
}

bool IsExportedAs(const Symbol& symbol,
                  absl::FunctionRef<bool(absl::string_view)> is_wanted) {
  const Attr* names =
      FindAttr(symbol.function->attributes, "tf_saved_model.exported_names");
  return names != nullptr &&
         std::ranges::any_of(names->items, is_wanted, &Attr::text);
}

bool IsCalled(const Symbol& symbol, absl::string_view name) {
  return symbol.path == name ||
         absl::string_view(symbol.path).substr(symbol.scope_length) == name ||
         IsExportedAs(symbol,
                      [&](absl::string_view own) { return own == name; });
}

}  // namespace

bool IsForUsers(const Symbol& symbol) {
  return symbol.is_public() &&
         !IsExportedAs(symbol, [](absl::string_view name) {
           return name.starts_with("__tf_saved_model_session_initializer");
         });
}

absl::StatusOr<File> File::Parse(absl::string_view text,
                                 absl::string_view signature,
                                 bool records_mentions) {
  File file;
  if (const std::optional<absl::string_view> bytecode = BytecodeIn(text)) {
    TSHAPE_ASSIGN_OR_RETURN(Module module, ReadBytecode(*bytecode));
    if (bytecode->data() != text.data()) {
      TSHAPE_ASSIGN_OR_RETURN(module.exported,
                              ReadExported(text, *module.lasting));
    }
    TSHAPE_RETURN_IF_ERROR(file.Add(0, std::move(module)));
    return file;
  }
  const std::vector<absl::string_view> parts = Cut(text);
  const bool is_cut = parts.size() > 1;
  const int wanted = is_cut ? ConsumePartNumber(signature) : 0;
  int32_t line = 1;
  for (int number = 1; number <= parts.size(); ++number) {
    const absl::string_view part = parts[number - 1];
    if (number > 1) line += std::ranges::count(parts[number - 2], '\n');
    if ((wanted != 0 && number != wanted) || Scanner(part).AtEnd()) continue;
    absl::StatusOr<Module> module =
        Parser::Parse(text, part, records_mentions, line);
    if (!module.ok() && is_cut && wanted == 0) {
      return absl::InvalidArgumentError(absl::StrCat(
          module.status().message(), " (in part ", number, " of ", parts.size(),
          "; a signature such as 1:main reads one part alone)"));
    }
    TSHAPE_RETURN_IF_ERROR(module.status());
    TSHAPE_RETURN_IF_ERROR(file.Add(is_cut ? number : 0, *std::move(module)));
  }
  return file;
}

absl::Status File::Add(int number, Module module) {
  TSHAPE_ASSIGN_OR_RETURN(Symbols symbols, Symbols::Of(module));
  if (!symbols.all().empty()) {
    parts_.push_back(std::make_unique<const Part>(number, std::move(module),
                                                  std::move(symbols)));
  }
  return absl::OkStatus();
}

std::vector<Entry> File::Entries() const {
  std::vector<Entry> entries;
  for (const auto& part : parts_) {
    for (const Symbol& symbol : part->symbols.all()) {
      if (symbol.blocks().empty()) continue;
      entries.push_back({part->number == 0
                             ? symbol.path
                             : absl::StrCat(part->number, ":", symbol.path),
                         part.get(), &symbol});
    }
  }
  return entries;
}

absl::StatusOr<Entry> File::ChooseEntry(absl::string_view signature) const {
  const std::vector<Entry> all = Entries();
  if (all.empty()) {
    return absl::NotFoundError(absl::StrCat(
        "there is no function with a body",
        signature.empty() ? "" : absl::StrCat(" for '", signature, "'")));
  }
  absl::string_view name = signature;
  if (all[0].part->number != 0) ConsumePartNumber(name);
  absl::ConsumePrefix(&name, "@");

  std::vector<Entry> found;
  const auto otherwise = [&](absl::FunctionRef<bool(const Symbol&)> fits) {
    if (!found.empty()) return;
    for (const Entry& entry : all) {
      if (fits(*entry.symbol)) found.push_back(entry);
    }
  };
  const absl::string_view wanted = name.empty() ? "main" : name;
  otherwise([&](const Symbol& symbol) { return symbol.path == wanted; });
  otherwise([&](const Symbol& symbol) { return IsCalled(symbol, wanted); });
  if (name.empty()) {
    otherwise([](const Symbol& s) { return IsCalled(s, "serving_default"); });
    otherwise(IsForUsers);
    otherwise([](const Symbol&) { return true; });
  }
  if (found.size() == 1) return found[0];
  if (found.empty()) {
    return absl::NotFoundError(absl::StrCat("there is no function '", signature,
                                            "'; the file has ",
                                            QuotedList(all, &Entry::key)));
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "several functions could be the entry; give one as the signature: ",
      QuotedList(found, &Entry::key)));
}

}  // namespace tshape::mlir
