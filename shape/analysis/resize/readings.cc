#include "shape/analysis/resize/readings.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/print.h"

namespace tshape::resize {
namespace {

// What SAME pads in all.
Dim SameTotal(Dim size, int64_t window, int64_t stride) {
  return Max(window - 1 - Mod(size - 1, stride), 0);
}

using enum Convention;

struct Wording {
  absl::string_view name;
  absl::string_view subject;
  absl::string_view question;
};

// In the order of Topic.
constexpr Wording kWordings[] = {
    {"resize", "size", "its target may be fixed, or computed from a size"},
    {"resize", "size", "its target may be computed from either of two sizes"},
    {"slice", "begin and end",
     "its bounds may be fixed, or move with the size"},
    {"pad", "padding", "its padding may be fixed, or computed from the size"},
    {"same", "padding",
     "SAME may stand for a fixed padding that equalled it at the old size"},
    {"pool", "window and stride",
     "its window may be fixed, or computed from the size"},
    {"reshape", "shape",
     "it splits an axis, and either part may be the fixed one"},
    {"split", "parts", "any of its parts may take the change"},
    {"extent", "size", "its size may be fixed, or that of another tensor"},
    {"remainder", "remainder",
     "the source may pad or crop here, which did nothing at the old size"},
    {"number", "number", "its constant may be fixed, or computed from a size"},
    {"sum", "count",
     "it adds up along an axis that changes, and the old count may be part of "
     "the weights, the constants or the quantization around it"},
    {"growth", "size",
     "an axis was 1 or one window long, and there a converter drops means, "
     "masks, position tables and window partitions"},
    {"unrolled", "size",
     "it cuts an axis into equal parts, and either their number or their size "
     "may be the fixed one"},
};

enum Rank : uint8_t { kLikeliest, kNatural, kUnnatural, kNever };

Rank NaturalIf(bool test, Rank otherwise = kNever) {
  return test ? kNatural : otherwise;
}

// Clues, with one of their `alike` or `moduli`, and names for their numbers.
struct Case : Clues {
  int64_t first() const { return old.front(); }
  int64_t last() const { return old.back(); }

  // ---- Of a slice.
  int64_t length() const { return last() - first(); }
  int64_t margin() const { return before - last(); }
  // Whether a part is so small that nobody computed it from the size.
  bool IsSlight(int64_t part, int64_t most) const {
    return part == 0 || (part == 1 && before > 3) ||
           (part <= most && before > 5 * part);
  }
  bool takes_little() const { return IsSlight(length(), 4); }
  bool drops_little() const {
    return IsSlight(first(), 8) && IsSlight(margin(), 8);
  }
  bool is_centred() const {
    return first() > 0 && margin() - first() == (before - length()) % 2;
  }
  // A thin border is cut off a feature map whatever its size.
  bool may_be_middle() const {
    return first() > 0 && margin() > 0 && (is_on_input || !drops_little());
  }
  // Into how many equal parts the bounds cut the axis.
  int64_t shares() const {
    return before / std::gcd(before, std::gcd(first(), last()));
  }
  Dims From(Dim begin, Dim size) const { return {begin, begin + size}; }

  // ---- Of a padding.
  int64_t total() const { return first() + last(); }
  // Whether it is no more than the window after it can reach into.
  bool serves_window() const {
    return feeds_taps || (window > stride &&
                          (total() < window ||
                           (first() == last() &&
                            (is_line ? first() < window : total() == window))));
  }
  bool may_fill_up() const { return !serves_window() && !restores; }
  Dims Sides(Dim all) const {
    const Dim lead = first() == 0 ? 0 : last() == 0 ? all : FloorDiv(all, 2);
    return {lead, all - lead};
  }
  // Of the paddings that suit a strided window, an even one was written so.
  bool may_be_computed() const {
    return stride > 1 &&
           (!name.is_literal || has_uneven_pads || first() != last());
  }
  Dim Needed() const { return SameTotal(n, window, stride); }

  // ---- Of a resize, and of a pool.
  bool scales_up() const { return is_whole && first() >= before; }
  bool is_borrowed() const { return name.is_literal && !alike.empty(); }
  bool is_preprocessing() const {
    return name.has_target || (is_on_input && !name.has_factor);
  }
  int64_t bins() const { return (before - window) / stride + 1; }

  Dim m;
};

enum Each : uint8_t { kOnce, kEachAlike, kEachModulus };

struct Row {
  Topic topic;
  Convention convention;
  Rank (*rank)(const Case& c);
  Dims (*values)(const Case& c);
  Each each = kOnce;
  bool suits_weights = false;
};

Dims Unchanged(const Case& c) { return ToDims(c.old); }
Dims Alike(const Case& c) { return {c.m}; }
Dims AsSame(const Case& c) { return SameSides(c.n, c.window, c.stride); }
// Pools with other strides on the same input make a pyramid.
Rank RankOfBins(const Case& c) {
  if (c.bins() < 2 || c.bins() > 8) return kNever;
  return c.has_siblings ? kLikeliest : NaturalIf(!c.is_common);
}
Rank Always(const Case&) { return kNatural; }

// Of two readings with one rank, the earlier is the likelier.
// clang-format off
constexpr Row kRows[] = {
    {Topic::kResize, kScale,
     [](const Case& c) {
       if (c.first() % c.before != 0 && c.before % c.first() != 0) return kNever;
       return NaturalIf(!c.is_borrowed(), kUnnatural); },
     [](const Case& c) { return Dims{FloorDiv(c.n * c.first(), c.before)}; }},
    {Topic::kResize, kFollow,
     [](const Case& c) { return c.is_whole && !c.is_borrowed() && (c.name.has_factor || c.first() <= 2 * c.before) ? kNatural : kLikeliest; },
     Alike, kEachAlike},
    {Topic::kResize, kConstant,
     [](const Case& c) {
       return c.is_preprocessing() ? kLikeliest
            : NaturalIf(c.alike.empty() && !c.scales_up(), kUnnatural); },
     Unchanged, kOnce, true},
    {Topic::kResize, kCorners,
     [](const Case& c) {
       if (c.is_whole || c.before < 2 || c.first() < 2 || c.is_borrowed()) return kNever;
       const auto [small, large] = std::minmax({c.before - 1, c.first() - 1});
       return NaturalIf(large % small == 0 && (c.alike.empty() || large > 3 * small)); },
     [](const Case& c) { return Dims{FloorDiv((c.n - 1) * (c.first() - 1), c.before - 1) + 1}; }},
    {Topic::kResize, kShare,
     [](const Case& c) { return NaturalIf(c.alike.empty(), kUnnatural); },
     [](const Case& c) { return Dims{FloorDiv(c.n * c.first(), c.before)}; }},

    {Topic::kUpsample, kScale, Always,
     [](const Case& c) { return Dims{c.first() + (c.n - c.before) * c.stride}; }},
    {Topic::kUpsample, kFollow, Always, Alike, kEachAlike},

    {Topic::kSlice, kUnmerge,
     [](const Case& c) { return c.joined ? kLikeliest : kNever; },
     [](const Case& c) { return c.joined.value_or(Dims()); }},
    {Topic::kSlice, kFollow,
     [](const Case& c) { return NaturalIf(!c.is_centred() && c.margin() > 0 && !c.restores); },
     [](const Case& c) { return c.From(c.first(), c.m); }, kEachAlike},
    {Topic::kSlice, kFollow,
     [](const Case& c) { return NaturalIf(c.margin() == 0 && !c.restores); },
     [](const Case& c) { return c.From(c.n - c.m, c.m); }, kEachAlike},
    {Topic::kSlice, kFollow,
     [](const Case& c) { return NaturalIf(c.is_centred()); },
     [](const Case& c) { return c.From(FloorDiv(c.n - c.m, 2), c.m); },
     kEachAlike},
    {Topic::kSlice, kMultiple,
     [](const Case& c) { return NaturalIf(c.length() > c.margin() && c.margin() > 0 && c.alike.empty()); },
     [](const Case& c) { return Dims{0, c.m * FloorDiv(c.n, c.m)}; },
     kEachModulus},
    {Topic::kSlice, kMargins,
     [](const Case& c) {
       return c.drops_little() || c.restores ? kLikeliest
            : NaturalIf(!c.takes_little() && !c.joined, kUnnatural); },
     [](const Case& c) { return Dims{c.first(), c.n - c.margin()}; }},
    {Topic::kSlice, kCentre,
     [](const Case& c) { return NaturalIf(c.may_be_middle()); },
     [](const Case& c) { return c.From(FloorDiv(c.n - c.length(), 2), c.length()); },
     kOnce, true},
    {Topic::kSlice, kCentre,
     [](const Case& c) { return NaturalIf(c.may_be_middle()); },
     [](const Case& c) { return c.From(FloorDiv(c.n, 2) - c.length() / 2, c.length()); },
     kOnce, true},
    {Topic::kSlice, kTail,
     [](const Case& c) {
       if (c.first() == 0) return kNever;
       return NaturalIf(c.keeps_state || (2 * c.last() > c.before && !c.drops_little() &&
                                          !c.restores && !c.joined), kUnnatural); },
     [](const Case& c) { return c.From(c.n - c.before + c.first(), c.length()); },
     kOnce, true},
    {Topic::kSlice, kConstant,
     [](const Case& c) {
       return NaturalIf(c.margin() > 0 && !c.drops_little() && !c.restores && !c.joined,
                        kUnnatural); },
     Unchanged, kOnce, true},
    {Topic::kSlice, kShare,
     [](const Case& c) {
       return NaturalIf(c.shares() <= 10 && !c.takes_little() && !c.joined &&
                        (!c.drops_little() || (c.is_centred() && c.is_on_input))); },
     [](const Case& c) {
       const Dim begin = FloorDiv(c.n * c.first(), c.before);
       return Dims{begin, c.is_centred() ? c.n - begin : FloorDiv(c.n * c.last(), c.before)}; }},
    {Topic::kSlice, kShare,
     [](const Case& c) {
       return NaturalIf(c.takes_little() && c.first() > 2 && c.margin() > 0 &&
                        4 * c.first() % c.before == 0); },
     [](const Case& c) { return c.From(FloorDiv(c.n * c.first(), c.before), c.length()); }},

    {Topic::kPad, kMultiple,
     [](const Case& c) { return NaturalIf(c.may_fill_up()); },
     [](const Case& c) { return c.Sides(Mod(-c.n, c.m)); }, kEachModulus},
    {Topic::kPad, kFollow,
     [](const Case& c) { return NaturalIf(c.may_fill_up()); },
     [](const Case& c) { return c.Sides(c.m - c.n); }, kEachAlike},
    {Topic::kPad, kConstant,
     [](const Case& c) { return c.first() >= c.last() ? kLikeliest : kNatural; }, Unchanged},
    {Topic::kPad, kTarget,
     [](const Case& c) { return NaturalIf(c.may_fill_up()); },
     [](const Case& c) { return c.Sides(c.before + c.total() - c.n); },
     kOnce, true},
    {Topic::kPad, kShare,
     [](const Case& c) { return NaturalIf(c.may_fill_up() && c.total() > 2 && 8 * c.total() % c.before == 0); },
     [](const Case& c) { return Dims{FloorDiv(c.n * c.first(), c.before), FloorDiv(c.n * c.last(), c.before)}; }},
    {Topic::kPad, kSame,
     [](const Case& c) { return NaturalIf(c.may_be_computed()); }, AsSame},
    {Topic::kPad, kSame,
     [](const Case& c) { return NaturalIf(c.stride > 1 && c.first() == 0 && c.last() > 1); },
     [](const Case& c) { return Dims{0, c.Needed()}; }},
    {Topic::kPad, kCeil,
     [](const Case& c) { return NaturalIf(c.may_be_computed() && !(c.name.is_literal && c.first() == c.last())); },
     [](const Case& c) {
       const int64_t least = c.is_pool || c.last() > c.first() ? c.first() : 0;
       return Dims{c.first(), least + Mod(c.window - c.first() - least - c.n, c.stride)}; }},

    {Topic::kSame, kSame, Always, AsSame},
    {Topic::kSame, kConstant,
     [](const Case& c) {
       if (c.total() == 0) return kNever;
       return c.name.has_fused_padding && c.first() == c.last() ? kLikeliest
            : NaturalIf(!c.name.has_own_padding || (c.has_explicit_pads && !c.is_pool), kUnnatural); },
     Unchanged},

    {Topic::kPool, kFull,
     [](const Case& c) { return c.window != c.before ? kNever : c.is_common ? kNatural : kLikeliest; },
     [](const Case& c) { return Dims{c.n, c.stride < c.window ? c.stride : c.n}; }},
    {Topic::kPool, kConstant,
     [](const Case& c) { return c.is_common && !c.has_siblings ? kLikeliest : kNatural; }, Unchanged},
    {Topic::kPool, kBins, RankOfBins,
     [](const Case& c) {
       const Dim stride = FloorDiv(c.n, c.bins());
       return Dims{c.n - (c.bins() - 1) * stride, stride}; }},
    {Topic::kPool, kBins, RankOfBins,
     [](const Case& c) { return Dims{FloorDiv(c.n, c.bins()), FloorDiv(c.n, c.bins())}; }},
};
// clang-format on

}  // namespace

absl::string_view NameOf(Topic topic) {
  return kWordings[static_cast<int>(topic)].name;
}

absl::string_view SubjectOf(Topic topic) {
  return kWordings[static_cast<int>(topic)].subject;
}

absl::string_view QuestionOf(Topic topic) {
  return kWordings[static_cast<int>(topic)].question;
}

bool IsTopic(absl::string_view name) {
  return std::ranges::count(kWordings, name, &Wording::name) != 0;
}

Hole Propose(Topic topic, int axis, const Clues& clues, const Axes& axes) {
  Hole hole = {topic, axis, Bracketed(clues.old)};
  Case c = {clues};
  for (const Rank rank : {kLikeliest, kNatural, kUnnatural}) {
    for (const Row& row : kRows) {
      if (row.topic != topic || row.rank(c) != rank) continue;
      for (const Dim m : row.each == kOnce        ? Dims{0}
                         : row.each == kEachAlike ? Dims(c.alike)
                                                  : ToDims(c.moduli)) {
        c.m = m;
        Dims values = row.values(c);
        if (axes.In(Terms::kOld, values) != Unchanged(c)) continue;
        hole.readings.push_back(
            {row.convention, std::move(values), rank == kUnnatural ? 1 : 0,
             row.suits_weights && rank != kUnnatural,
             row.each == kEachModulus ? absl::StrCat("of ", m.value()) : ""});
      }
    }
  }
  return hole;
}

Hole Hidden(Topic topic, int axis, Dim old, Dim size) {
  return {topic, axis, ToString(old), {{kPlain, {size}}, {kLost, {old}}}};
}

Hole Unwritable(Topic topic, int axis, const std::string& was, Dim change,
                std::string other) {
  return {
      topic,
      axis,
      was,
      {{.convention = kConstant, .values = {0}, .note = was},
       {.convention = kLost, .values = {change}, .note = std::move(other)}}};
}

Dims SameSides(Dim size, int64_t window, int64_t stride) {
  const Dim all = SameTotal(size, window, stride);
  return {FloorDiv(all, 2), CeilDiv(all, 2)};
}

}  // namespace tshape::resize
