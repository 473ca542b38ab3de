#include "shape/formats/mlir/opening.h"

#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "shape/formats/mlir/serialized_export.h"
#include "shape/mlir_types/scanner.h"

namespace tshape::mlir {

bool OpensAsMlir(absl::string_view text) {
  if (BytecodeIn(text)) return true;
  Scanner scanner(text);
  const char first = scanner.Peek();
  // A comment of a text proto starts with `#` too.
  if (first == '#' || first == '!')
    return !scanner.Name().empty() && scanner.Try('=');
  if (first == '"')
    return absl::StrContains(scanner.String(), '.') && scanner.Peek() == '(';
  const absl::string_view word = scanner.Word();
  if (word == "module" || word == "builtin.module")
    return scanner.Peek() == '@' || scanner.Peek() == '{' ||
           scanner.Try("attributes");
  if (word != "func" && !absl::StrContains(word, '.')) return false;
  // Such as `private mutable`.
  scanner.Word();
  scanner.Word();
  return scanner.Peek() == '@';
}

}  // namespace tshape::mlir
