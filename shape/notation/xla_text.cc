#include "shape/notation/xla_text.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/limits.h"
#include "shape/core/status_macros.h"
#include "shape/core/xla_layout.h"
#include "shape/core/xla_shape.h"
#include "shape/core/xla_type.h"

namespace tshape {
namespace {

// The first error is kept and ends the text, so that each loop stops.
class Parser {
 public:
  explicit Parser(absl::string_view text) : text_(text), rest_(text) {
    Skip(0);
  }

  XlaShape Shape(int depth) {
    if (depth > limits::kNesting) Fail("tuples that nest less deeply");
    if (Try("(")) {
      std::vector<XlaShape> elements;
      List(")", [&] { elements.push_back(Shape(depth + 1)); });
      return Checked(XlaShape::Tuple(std::move(elements)));
    }
    if (Try("b(")) {
      XlaShape array = Shape(depth + 1);
      Expect(")");
      return Checked(XlaShape::Buffer(std::move(array)));
    }
    const XlaType type = Type();
    Expect("[");
    if (type == XlaType::kToken || type == XlaType::kOpaque) {
      Expect("]");
      return type == XlaType::kToken ? XlaShape::Token() : XlaShape::Opaque();
    }
    std::vector<XlaSize> sizes;
    List("]", [&] { sizes.push_back(Size()); });
    std::optional<XlaLayout> layout;
    if (rest_.starts_with('{')) layout = Layout();
    return Checked(XlaShape::Array(type, std::move(sizes), std::move(layout)));
  }

  XlaLayout Layout() {
    XlaLayout layout;
    Expect("{");
    if (!rest_.starts_with(':') && !rest_.starts_with('}')) {
      do {
        layout.minor_to_major.push_back(Integer());
      } while (Try(","));
    }
    if (Try(":")) LayoutParts(layout);
    Expect("}");
    return layout;
  }

  absl::Status Finish() {
    if (!rest_.empty()) Fail("the end");
    return status_;
  }

 private:
  void LayoutParts(XlaLayout& layout) {
    if (Try("D(")) {
      List(")", [&] {
        if (!Try("D")) Fail("D, as a sparse layout is not supported");
      });
    }
    for (bool more = Try("T("); more; more = Try("(")) {
      std::vector<int64_t>& tile = layout.tiles.emplace_back();
      List(")",
           [&] { tile.push_back(Try("*") ? XlaLayout::kCombine : Integer()); });
    }
    Part("L(", layout.tail_alignment, &Parser::Integer);
    Part("#(", layout.index_type, &Parser::Type);
    Part("*(", layout.pointer_type, &Parser::Type);
    Part("E(", layout.element_bits, &Parser::Integer);
    Part("S(", layout.memory_space, &Parser::Integer);
    for (bool more = Try("SC("); more; more = Try("(")) {
      XlaLayout::Split& split = layout.splits.emplace_back();
      split.axis = Integer();
      Expect(":");
      List(")", [&] { split.indices.push_back(Integer()); });
    }
    Part("M(", layout.metadata_bytes, &Parser::Integer);
    if (!rest_.starts_with('}'))
      Fail("`}`, after some of T, L, #, *, E, S, SC and M in this order");
  }

  template <typename Value>
  void Part(absl::string_view opening, Value& value, Value (Parser::*read)()) {
    if (!Try(opening)) return;
    value = (this->*read)();
    Expect(")");
  }

  template <typename Item>
  void List(absl::string_view closing, Item item) {
    if (Try(closing)) return;
    do {
      item();
    } while (Try(","));
    Expect(closing);
  }

  XlaSize Size() {
    if (Try("?")) return XlaSize::Unbounded();
    return Try("<=") ? XlaSize::AtMost(Integer()) : XlaSize::Static(Integer());
  }

  XlaType Type() {
    const size_t length =
        std::ranges::find_if_not(rest_, absl::ascii_isalnum) - rest_.begin();
    const std::optional<XlaType> type = ParseXlaType(rest_.substr(0, length));
    if (type) {
      Skip(length);
    } else {
      Fail("an element type, such as f32");
    }
    return type.value_or(XlaType::kInvalid);
  }

  int64_t Integer() {
    int64_t value = 0;
    const auto [end, error] =
        std::from_chars(rest_.begin(), rest_.end(), value);
    // `1,000` would pass for two sizes.
    const bool is_padded = rest_.starts_with('0') && end - rest_.begin() > 1;
    if (error == std::errc() && value >= 0 && !is_padded) {
      Skip(end - rest_.begin());
    } else {
      Fail("an integer from 0 to 2^63 - 1");
    }
    return value;
  }

  bool Try(absl::string_view token) {
    if (!rest_.starts_with(token)) return false;
    Skip(token.size());
    return true;
  }

  void Expect(absl::string_view token) {
    if (!Try(token)) Fail(absl::StrCat("`", token, "`"));
  }

  // A token, and the spaces and comments after it.
  void Skip(size_t length) {
    while (true) {
      rest_ = absl::StripLeadingAsciiWhitespace(rest_.substr(length));
      if (!rest_.starts_with("/*")) return;
      const size_t end = rest_.find("*/", 2);
      if (end == absl::string_view::npos) return;
      length = end + 2;
    }
  }

  XlaShape Checked(absl::StatusOr<XlaShape> shape) {
    if (shape.ok()) return *std::move(shape);
    status_.Update(shape.status());
    rest_ = {};
    return {};
  }

  void Fail(absl::string_view expected) {
    if (status_.ok()) {
      status_ = absl::InvalidArgumentError(absl::StrCat(
          "column ", text_.size() - rest_.size() + 1, ": expected ", expected));
    }
    rest_ = {};
  }

  absl::string_view text_;
  absl::string_view rest_;
  absl::Status status_;
};

}  // namespace

absl::StatusOr<XlaShape> ParseXlaShape(absl::string_view text) {
  Parser parser(text);
  XlaShape shape = parser.Shape(0);
  TSHAPE_RETURN_IF_ERROR(parser.Finish());
  return shape;
}

absl::StatusOr<XlaLayout> ParseXlaLayout(absl::string_view text, int rank) {
  Parser parser(text);
  XlaLayout layout = parser.Layout();
  TSHAPE_RETURN_IF_ERROR(parser.Finish());
  TSHAPE_RETURN_IF_ERROR(layout.Check(rank));
  return layout;
}

}  // namespace tshape
