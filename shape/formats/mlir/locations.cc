#include "shape/formats/mlir/locations.h"

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "shape/formats/mlir/bytecode_tables.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/mlir_types/scanner.h"

namespace tshape::mlir {
namespace {

absl::string_view ReadName(Scanner& scanner, const Module& module, int& steps);

// `fused["Conv2D:", "model/conv"]` has the name of its first part with one.
absl::string_view ReadFused(Scanner& scanner, const Module& module,
                            int& steps) {
  if (scanner.Peek() == '<') scanner.Bracketed();
  if (!scanner.Try('[')) return "";
  absl::string_view name;
  do {
    name = ReadName(scanner, module, steps);
  } while (name.empty() && steps > 0 && scanner.Try(','));
  return name;
}

absl::string_view ReadName(Scanner& scanner, const Module& module, int& steps) {
  if (--steps < 0) return "";
  if (scanner.Peek() == '#') {
    const auto alias = module.locations.find(scanner.Name());
    if (alias == module.locations.end()) return "";
    Scanner inner(alias->second.substr(0, kLongestLocation));
    return ReadName(inner, module, steps);
  }
  if (scanner.Peek() == '"') {
    const absl::string_view name = scanner.String();
    if (!scanner.ok() || scanner.Peek() == ':') return "";
    if (!IsOperatorType(name)) return name;
    return scanner.Try('(') ? ReadName(scanner, module, steps) : "";
  }
  if (scanner.Try("fused")) return ReadFused(scanner, module, steps);
  return scanner.Try("callsite") && scanner.Try('(')
             ? ReadName(scanner, module, steps)
             : "";
}

}  // namespace

absl::string_view NameInLocation(absl::string_view location,
                                 const Module& module) {
  if (location.empty()) return "";
  Scanner scanner(location.substr(0, kLongestLocation));
  int steps = kMostLocationSteps;
  return ReadName(scanner, module, steps);
}

absl::Status ErrorIn(const Module& module, const char* position,
                     absl::string_view message) {
  return module.is_bytecode ? ErrorAtByte(module.source, position, message)
                            : ErrorAt(module.source, position, message);
}

}  // namespace tshape::mlir
