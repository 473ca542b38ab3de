#ifndef SHAPE_SYMBOLIC_PRINT_H_
#define SHAPE_SYMBOLIC_PRINT_H_

#include <cstdint>
#include <optional>
#include <ostream>
#include <string>

#include "shape/core/hash_table.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape {

// Writes formulas as a person would, in Python's syntax: `(h + 31)//32`,
// `h % 8 == 6`, `b*(h - 2)*(w - 2)`. An unknown is `?`. Remembers what it
// wrote, so one printer is quick on a whole model.
class Printer {
 public:
  // The text uses only + - * // % min and max. The reference is valid for the
  // printer's life.
  const std::string& Print(Dim dim) { return TextOf(dim).text; }
  std::string Print(Condition condition);

 private:
  // How tightly the outermost operation binds.
  enum Precedence { kSum, kQuotient, kProduct, kAtom };

  struct Text {
    std::string text;
    Precedence precedence;
  };

  // A formula as `text` plus `rest`.
  struct Part {
    Text text;
    Dim rest;
  };

  const Text& TextOf(Dim dim);
  std::string Operand(Dim dim, Precedence least);
  Text Compose(Dim dim);
  Text Call(const char* function, Dim dim);
  Text Indicator(Dim dim);
  Text Sum(Dim dim);
  Text Expanded(Dim dim);
  Text Plus(const Text& text, Dim rest);
  std::optional<Part> Remainder(Dim dim);
  std::optional<Part> Factored(Dim dim);
  std::string Comparison(Dim difference, const char* relation,
                         const char* reversed);

  StableHashMap<Dim, Text> texts_;
};

std::string ToString(Dim dim);
std::string ToString(Condition condition);
std::ostream& operator<<(std::ostream& out, Dim dim);
std::ostream& operator<<(std::ostream& out, Condition condition);

}  // namespace tshape

#endif  // SHAPE_SYMBOLIC_PRINT_H_
