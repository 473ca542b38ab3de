#ifndef SHAPE_REPORT_CSV_H_
#define SHAPE_REPORT_CSV_H_

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/string_view.h"
#include "shape/names/printable.h"
#include "shape/report/formulas.h"
#include "shape/symbolic/dim.h"

namespace tshape {

// Quoted, and marked as text where a spreadsheet would read a formula, a number
// or a date.
inline std::string CsvText(absl::string_view text) {
  const bool is_plain =
      text.empty() || absl::ascii_isalpha(text[0]) || text[0] == '_';
  return absl::StrCat(is_plain ? "\"" : "\"'",
                      absl::StrReplaceAll(Printable(text), {{"\"", "\"\""}}),
                      "\"");
}

// An integer as a number, and a formula or `?` as text.
inline std::string CsvSize(Dim size, Formulas& formulas) {
  const absl::string_view text = formulas.Print(size);
  return size.is_constant() ? std::string(text) : CsvText(text);
}

}  // namespace tshape

#endif  // SHAPE_REPORT_CSV_H_
