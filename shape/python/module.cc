// tshape._native, which only the package beside it uses.

#include <climits>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/string_view.h"
#include "nanobind/nanobind.h"
#include "nanobind/stl/optional.h"
#include "nanobind/stl/string_view.h"
#include "shape/core/data_type.h"
#include "shape/core/unwinder.h"
#include "shape/notation/any_shape.h"
#include "shape/notation/convert.h"
#include "shape/notation/shape_text.h"
#include "shape/python/boundary.h"
#include "shape/python/formulas.h"
#include "shape/python/models.h"
#include "shape/python/reports.h"
#include "shape/python/rules.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/print.h"
#include "shape/version.h"

namespace tshape::python {
namespace {

nb::bytes Convert(const nb::bytes& shape, std::optional<std::string_view> from,
                  std::string_view to, std::optional<std::string_view> dtype) {
  const std::string printed = Checked(ConvertShape(
      View(shape), Checked(ParseNotation(to)),
      dtype ? Checked(ParseElementType(*dtype)) : DataType::kUnknown,
      from ? std::optional(Checked(ParseNotation(*from))) : std::nullopt));
  return nb::bytes(printed.data(), printed.size());
}

// Its data type and its sizes, each None if the text leaves that open.
nb::tuple ReadShape(std::string_view text) {
  Arena arena;
  const WrittenShape shape = Checked(ParseShape(text, arena));
  const nb::object dtype = NameOrNone(shape.dtype.value_or(DataType::kUnknown));
  if (!shape.sizes) return nb::make_tuple(dtype, nb::none());
  Printer printer;
  nb::list sizes;
  for (const WrittenSize& written : *shape.sizes)
    sizes.append(SizeOf(written.size, printer));
  return nb::make_tuple(dtype, sizes);
}

int BitsOf(std::string_view dtype) {
  return BitWidth(ParseDataType(dtype).value_or(DataType::kUnknown));
}

// os.path.realpath takes half as long as loading a small model.
nb::bytes RealPath(const nb::bytes& path) {
  char resolved[PATH_MAX];
  return realpath(path.c_str(), resolved) == nullptr ? path
                                                     : nb::bytes(resolved);
}

// glibc returns free memory to the system once it has twice the largest block
// that was ever freed. In a fresh process that is so little that each call
// would fault all its pages in again, which takes as long as loading a model.
void KeepFreedMemory() {
  constexpr size_t kBlockBytes = 2 << 20;
  void* volatile block = std::malloc(kBlockBytes);
  std::free(block);
}

}  // namespace

NB_MODULE(_native, module) {
  // A result that lives until the interpreter exits is no leak.
  nb::set_leak_warnings(false);
  PrepareUnwinder();
  KeepFreedMemory();
  module.attr("version") = kVersion;
  const nb::exception<Error> error(module, "Error", PyExc_ValueError);
  error.attr("__module__") = "tshape";
  error.attr("__doc__") =
      "Wrong usage, or a model that is unreadable, malformed or past a limit.";
  module.def("convert", OnEnoughStack<Convert>, nb::arg(), nb::arg().none(),
             nb::arg(), nb::arg().none());
  module.def("read_shape", OnEnoughStack<ReadShape>);
  module.def("bit_width", BitsOf);
  module.def("real_path", RealPath);
  BindFormulas(module);
  BindRules(module);
  BindReports(module);
  BindModels(module);
}

}  // namespace tshape::python
