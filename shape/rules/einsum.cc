#include "shape/rules/einsum.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "shape/core/limits.h"
#include "shape/infer/context.h"
#include "shape/infer/shape.h"
#include "shape/rules/broadcast.h"
#include "shape/rules/predicates.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::rules {
namespace {

constexpr absl::string_view kEllipsis = "...";

// The labels of one tensor. Without an ellipsis they are all in `front`.
struct Subscript {
  explicit Subscript(absl::string_view text)
      : front(text.substr(0, text.find(kEllipsis))),
        has_ellipsis(front.size() < text.size()),
        back(has_ellipsis ? text.substr(front.size() + kEllipsis.size()) : "") {
  }

  int count() const { return static_cast<int>(front.size() + back.size()); }
  char label(int i) const {
    return i < front.size() ? front[i] : back[i - front.size()];
  }
  // Counts from the end after the ellipsis.
  int axis(int i) const { return i < front.size() ? i : i - count(); }
  // Where the label is first among the labels, or -1.
  int Find(char wanted) const {
    for (int i = 0; i < count(); ++i) {
      if (label(i) == wanted) return i;
    }
    return -1;
  }

  absl::string_view front;
  bool has_ellipsis;
  absl::string_view back;
};

Subscript Parse(Context& c, absl::string_view text) {
  const Subscript subscript(text);
  const bool is_valid = text.size() <= limits::kRank + kEllipsis.size() &&
                        subscript.Find('.') < 0;
  return c.Require(is_valid, "the subscript $0 is malformed", text)
             ? subscript
             : Subscript("");
}

struct Operand {
  Dim size(int i) const { return shape[subscript.axis(i)]; }
  Shape UnderEllipsis() const {
    return shape.Slice(
        static_cast<int64_t>(subscript.front.size()),
        shape.size() - static_cast<int64_t>(subscript.back.size()));
  }

  Subscript subscript{""};
  Shape shape;
};

Operand ReadOperand(Context& c, int index, absl::string_view text) {
  const Subscript labels = Parse(c, text);
  const Shape given = c.input(index).shape();
  return {labels, labels.has_ellipsis ? c.WithRankAtLeast(given, labels.count())
                                      : c.WithRank(given, labels.count())};
}

// Each size of `b` against the first under its label in `a`, which may be `b`.
void MatchLabels(Context& c, const Operand& a, const Operand& b,
                 const Subscript& output) {
  for (int k = 0; k < b.subscript.count(); ++k) {
    const char label = b.subscript.label(k);
    const int i = a.subscript.Find(label);
    if (i < 0 || a.size(i) == b.size(k)) continue;
    // The kernel takes a first size of 0 for one that it has not met yet.
    const Condition is_overlooked =
        Eq(a.size(i), 0) &&
        (Condition(output.Find(label) < 0) || Eq(b.size(k), 1));
    c.Require(Eq(a.size(i), b.size(k)) || is_overlooked,
              "the sizes under one label differ: $0 and $1", a.size(i),
              b.size(k));
    if (c.Proves(Eq(a.size(i), b.size(k)))) continue;
    // Of a diagonal, the result would take the later size.
    &a == &b&& output.Find(label) >= 0 ? c.GiveUp() : c.MarkIncomplete();
  }
}

Dims SizesOf(Context& c, absl::string_view labels, const Operand& a,
             const Operand& b) {
  Dims sizes;
  for (size_t at = 0; at < labels.size(); ++at) {
    const int i = a.subscript.Find(labels[at]);
    const int k = b.subscript.Find(labels[at]);
    c.Require(i >= 0 || k >= 0, "no input has the label $0",
              labels.substr(at, 1));
    const Dim first = i < 0 ? Dim::Unknown() : a.size(i);
    sizes.Append(first.is_unknown() && k >= 0 ? b.size(k) : first);
  }
  return sizes;
}

// The size under each label of any number of operands.
class Labels {
 public:
  void Add(Context& c, const Operand& operand) {
    for (int i = 0; i < operand.subscript.count(); ++i) {
      const char label = operand.subscript.label(i);
      c.Require(absl::ascii_isalpha(label), "a label must be a letter");
      const size_t at = names_.find(label);
      all_.push_back(label);
      if (at == std::string::npos) {
        names_.push_back(label);
        sizes_.Append(operand.size(i));
      } else if (const int first = operand.subscript.Find(label); first < i) {
        c.Merge(operand.size(first), operand.size(i),
                "the sizes of a diagonal");
      } else {
        const auto axis = static_cast<int64_t>(at);
        sizes_.Set(axis, Broadcast(c, {sizes_[axis]}, {operand.size(i)})[0]);
      }
    }
  }

  std::string SortedSingles() const {
    std::string singles = names_;
    std::erase_if(
        singles, [&](char name) { return std::ranges::count(all_, name) > 1; });
    std::ranges::sort(singles);
    return singles;
  }

  Dims SizesOf(Context& c, absl::string_view wanted) const {
    Dims sizes;
    for (size_t i = 0; i < wanted.size(); ++i) {
      const size_t at = names_.find(wanted[i]);
      c.Require(at != std::string::npos, "no input has the label $0",
                wanted.substr(i, 1));
      sizes.Append(sizes_[static_cast<int64_t>(at)]);
    }
    return sizes;
  }

  const Dims& sizes() const { return sizes_; }

 private:
  std::string all_;
  // Each label once, and its size.
  std::string names_;
  Dims sizes_;
};

// An `output` that is empty may be implicit, and then sorts the labels.
bool SumsAndReorders(absl::string_view input, absl::string_view output) {
  std::string kept(input);
  std::erase_if(kept, [&](char label) {
    return output.empty() ? label != '.' && std::ranges::count(input, label) > 1
                          : !absl::StrContains(output, label);
  });
  return kept != input &&
         (output.empty() ? !std::ranges::is_sorted(kept) : kept != output);
}

}  // namespace

Shape BroadcastingEinsum(Context& c, absl::string_view equation) {
  const std::string text = absl::StrReplaceAll(equation, {{" ", ""}});
  const std::pair<absl::string_view, absl::string_view> sides =
      absl::StrSplit(text, absl::MaxSplits("->", 1));
  c.Require(std::ranges::count(sides.first, ',') + 1 == c.input_count(),
            "the equation $0 does not fit $1 inputs", equation,
            c.input_count());
  Labels labels;
  Shape batch;
  int index = 0;
  for (const absl::string_view term : absl::StrSplit(sides.first, ',')) {
    if (!c.ok()) return {};
    const Operand operand = ReadOperand(c, index++, term);
    labels.Add(c, operand);
    if (!operand.subscript.has_ellipsis) continue;
    const Shape more = operand.UnderEllipsis();
    // A runtime may want each ellipsis to stand for as many axes.
    if (index > 1 && more.rank() != batch.rank()) c.MarkIncomplete();
    batch = Broadcast(c, batch, more);
  }
  // Nor need it take empty operands, or capitals without an output.
  if (!c.Proves(!IsEmpty(batch + labels.sizes()))) c.MarkIncomplete();
  // Nor sum and transpose a single operand at once.
  if (c.input_count() == 1 && SumsAndReorders(sides.first, sides.second))
    c.MarkIncomplete();
  if (!absl::StrContains(text, "->")) {
    if (std::ranges::any_of(text, absl::ascii_isupper)) c.MarkIncomplete();
    return batch + labels.SizesOf(c, labels.SortedSingles());
  }
  const Subscript output = Parse(c, sides.second);
  for (int i = 0; i < output.count(); ++i) {
    c.Require(output.Find(output.label(i)) == i,
              "the output $0 repeats a label", sides.second);
  }
  c.Require(output.has_ellipsis || batch.empty(),
            "the output has no ellipsis for the sizes $0", batch);
  const Dims front = labels.SizesOf(c, output.front);
  return output.has_ellipsis ? front + batch + labels.SizesOf(c, output.back)
                             : front;
}

Shape Einsum(Context& c, absl::string_view equation) {
  using Halves = std::pair<absl::string_view, absl::string_view>;
  const Halves sides = absl::StrSplit(equation, absl::MaxSplits("->", 1));
  const Halves inputs = absl::StrSplit(sides.first, ',');
  const int64_t count = std::ranges::count(sides.first, ',') + 1;
  c.Require(absl::StrContains(equation, "->"), "the equation $0 has no ->",
            equation);
  c.Require(count <= 2 && count == c.input_count(),
            "the equation $0 does not fit $1 inputs", equation,
            c.input_count());
  const Operand a = ReadOperand(c, 0, inputs.first);
  const Operand b = count == 2 ? ReadOperand(c, 1, inputs.second) : Operand();
  const Subscript output = Parse(c, sides.second);
  MatchLabels(c, a, a, output);
  MatchLabels(c, b, b, output);
  MatchLabels(c, a, b, output);
  const Shape batch = Broadcast(c, a.UnderEllipsis(), b.UnderEllipsis());
  c.Require(output.has_ellipsis || batch.empty(),
            "the output has no ellipsis for the sizes $0", batch);
  const Dims front = SizesOf(c, output.front, a, b);
  return output.has_ellipsis ? front + batch + SizesOf(c, output.back, a, b)
                             : front;
}

Dim EinsumMacs(Context& c, const Shape& result, absl::string_view equation) {
  if (c.input_count() != 2) return c.input_count() < 2 ? 0 : Dim::Unknown();
  using Halves = std::pair<absl::string_view, absl::string_view>;
  const std::string text = absl::StrReplaceAll(equation, {{" ", ""}});
  const Halves sides = absl::StrSplit(text, absl::MaxSplits("->", 1));
  const Halves inputs = absl::StrSplit(sides.first, ',');
  const Operand a = ReadOperand(c, 0, inputs.first);
  const Operand b = ReadOperand(c, 1, inputs.second);
  // A label that only one input has is summed before the product.
  Dims summed;
  for (int i = 0; i < a.subscript.count(); ++i) {
    const char label = a.subscript.label(i);
    const int k = b.subscript.Find(label);
    if (k >= 0 && a.subscript.Find(label) == i &&
        !absl::StrContains(sides.second, label))
      summed.Append(Max(a.size(i), b.size(k)));
  }
  return summed.empty() ? 0 : result.NumElements() * summed.NumElements();
}

}  // namespace tshape::rules
