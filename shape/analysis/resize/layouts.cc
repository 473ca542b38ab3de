#include "shape/analysis/resize/layouts.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/core/limits.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

// Kernels transpose no more.
constexpr size_t kMostTransposedAxes = 6;
constexpr int kUnplaced = -1;
constexpr size_t kUsualPieces = 8;

struct Piece {
  Factor factor;
  // In the input, and in the result.
  int source;
  int axis = kUnplaced;
};

// From the likeliest.
enum class BatchPlace : uint8_t {
  kLeading,
  kAlone,
  kOutermost,
  kTransposed,
  kInner,
  kTransposedAndMerged,
};

// A layout whose factors are not yet gathered into axes.
struct Draft : Layout {
  std::vector<Piece> pieces;
};

// Pieces [begin, end) are the parts of a size that changes.
struct Split {
  size_t begin;
  size_t end;
  Dim before;
  Dim after;
};

class Dealer {
 public:
  Dealer(const std::vector<Factors>& input, const Sizes& target,
         std::optional<int> wildcard)
      : input_(input), target_(target), wildcard_(wildcard) {}

  std::vector<Draft> Drafts(const Sizes& order) {
    if (!Deal(order)) return {};
    std::vector<Draft> drafts(1, dealt_);
    const auto expand = [&](const auto& add_variants) {
      const std::vector<Draft> earlier = std::exchange(drafts, {});
      drafts.reserve(target_.size());
      for (const Draft& draft : earlier) {
        if (drafts.size() < limits::kResizeLayouts) add_variants(draft);
      }
    };
    for (const Split& split : splits_)
      expand([&](const Draft& draft) { AddSplits(draft, split, drafts); });
    for (size_t i = 0; i < dealt_.pieces.size(); ++i) {
      if (dealt_.pieces[i].axis == kUnplaced)
        expand([&](const Draft& draft) { AddPlaces(draft, i, drafts); });
    }
    // Any reading that was left out might be the right one.
    if (drafts.size() >= limits::kResizeLayouts) drafts.clear();
    return drafts;
  }

 private:
  // Moves on to an axis with room. False if there is none.
  bool FindRoom() {
    while (room_ == 1 && axis_ + 1 < std::ssize(target_))
      room_ = target_[++axis_];
    return room_ > 1;
  }

  bool Deal(const Sizes& order) {
    std::vector<Piece> queue;
    queue.reserve(kUsualPieces);
    dealt_.pieces.reserve(kUsualPieces);
    for (const int64_t source : order) {
      for (const Factor& factor : input_[source]) {
        if (factor.before != 1 || factor.size != 1)
          queue.push_back({factor, static_cast<int>(source)});
      }
    }
    for (size_t next = 0; next < queue.size();) {
      Piece piece = queue[next];
      if (piece.factor.before == 1) {
        ++next;
      } else if (!FindRoom() || piece.factor.before < 1) {
        return false;
      } else if (room_ % piece.factor.before == 0) {
        room_ /= piece.factor.before;
        piece.axis = axis_;
        ++next;
      } else {
        if (!DealGroup(queue, next)) return false;
        continue;
      }
      if (piece.axis != kUnplaced && piece.factor.size != piece.factor.before &&
          SplitsAMerge(piece)) {
        dealt_.conventions.insert(Convention::kUnmerge);
      }
      dealt_.pieces.push_back(std::move(piece));
    }
    return !FindRoom();
  }

  bool SplitsAMerge(const Piece& piece) const {
    return OldProduct(input_[piece.source]).value() > target_[piece.axis];
  }

  // Deals the fewest factors from `next` on that fill whole parts of axes.
  bool DealGroup(const std::vector<Piece>& queue, size_t& next) {
    Split split = {dealt_.pieces.size(), 0, 1, 1};
    const int source = queue[next].source;
    Blame blame;
    bool changes = false;
    int64_t left = 1;
    do {
      if (!FindRoom()) return false;
      if (left > 1 && (left % room_ == 0 || room_ % left == 0)) {
        const int64_t part = std::min(left, room_);
        dealt_.pieces.push_back({{part, part}, source, axis_});
        left /= part;
        room_ /= part;
        continue;
      }
      if (next == queue.size() || queue[next].factor.is_batch) return false;
      const Factor& factor = queue[next++].factor;
      left *= factor.before;
      split.before *= factor.before;
      split.after *= factor.size;
      changes |= factor.size != factor.before;
      blame = blame | factor.blame;
    } while (left > 1);
    split.end = dealt_.pieces.size();
    for (size_t i = split.begin; i < split.end; ++i)
      dealt_.pieces[i].factor.blame = blame;
    if (changes) splits_.push_back(split);
    return true;
  }

  void AddSplits(Draft draft, const Split& split, std::vector<Draft>& all) {
    std::vector<size_t> takers;
    for (size_t i = split.begin; i < split.end; ++i) {
      draft.pieces[i].factor.blame.insert(Layout::kThisChoice);
      takers.insert(
          draft.pieces[i].axis == wildcard_ ? takers.begin() : takers.end(), i);
    }
    for (const size_t i : takers) {
      const Dim others = FloorDiv(split.before, draft.pieces[i].factor.before);
      Draft& variant = all.emplace_back(draft);
      variant.pieces[i].factor.size = FloorDiv(split.after, others);
      variant.divides = draft.divides && Eq(Mod(split.after, others), 0);
      const Convention part = i == split.begin     ? Convention::kOuter
                              : i + 1 == split.end ? Convention::kInner
                                                   : Convention::kMixed;
      variant.split = &split == splits_.data() || draft.split == part
                          ? part
                          : Convention::kMixed;
      if (i == split.begin) variant.windows.push_back(others.value());
      if (draft.pieces[i].axis == wildcard_)
        variant.conventions.insert(Convention::kWildcard);
    }
  }

  // Whether the input and the target start alike, up to and with `axis`.
  bool StartAlike(int axis) const {
    for (int i = 0; i <= axis; ++i) {
      if (OldProduct(input_[i]) != target_[i]) return false;
    }
    return true;
  }

  // For a factor that was 1, and so fits anywhere between its neighbours.
  void AddPlaces(const Draft& draft, size_t index, std::vector<Draft>& all) {
    const Piece& piece = draft.pieces[index];
    const int last = static_cast<int>(target_.size()) - 1;
    int first = index == 0 ? 0 : draft.pieces[index - 1].axis;
    int end = last;
    for (size_t i = draft.pieces.size() - 1; i > index; --i) {
      if (draft.pieces[i].axis != kUnplaced) end = draft.pieces[i].axis;
    }
    const bool is_batch = piece.factor.is_batch;
    std::optional<int> favourite;
    std::optional<Convention> convention;
    if (!is_batch) {
      if (last > 0 && target_[0] == 1) first = std::max(first, 1);
      // A global feature that became a map is no longer the same feature.
      if (end == last && wildcard_ != last && last > 0 && target_[last] != 1 &&
          (index == 0 || draft.pieces[index - 1].axis != last ||
           draft.pieces[index - 1].factor.before == 1)) {
        --end;
      }
      if (wildcard_ >= first && wildcard_ <= end) {
        favourite = wildcard_;
        convention = Convention::kWildcard;
      } else if (piece.source >= first && piece.source <= end &&
                 StartAlike(piece.source)) {
        favourite = piece.source;
        convention = Convention::kInPlace;
      }
    }
    for (int axis = first; axis <= end; ++axis) {
      Draft& variant = all.emplace_back(draft);
      Piece& placed = variant.pieces[index];
      placed.axis = axis;
      if (is_batch) {
        variant.conventions.insert(Convention::kBatch);
      } else if (first < end) {
        placed.factor.blame.insert(Layout::kThisChoice);
        if (favourite && axis != favourite) ++variant.tier;
        if (axis != favourite.value_or(first))
          variant.split = Convention::kMixed;
        if (convention && axis == favourite)
          variant.conventions.insert(*convention);
      }
    }
  }

  const std::vector<Factors>& input_;
  const Sizes& target_;
  const std::optional<int> wildcard_;
  Draft dealt_;
  std::vector<Split> splits_;
  // The axis that is being filled, and what it still takes.
  int axis_ = -1;
  int64_t room_ = 1;
};

BatchPlace PlaceOfBatch(const Layout& layout) {
  const bool is_transposed = !layout.order.empty();
  for (const Factors& axis : layout.axes) {
    if (std::ranges::none_of(axis, &Factor::is_batch)) continue;
    if (OldProduct(axis) == 1) {
      if (&axis == layout.axes.data()) return BatchPlace::kLeading;
      return is_transposed ? BatchPlace::kTransposed : BatchPlace::kAlone;
    }
    if (is_transposed) return BatchPlace::kTransposedAndMerged;
    return axis[0].is_batch ? BatchPlace::kOutermost : BatchPlace::kInner;
  }
  return BatchPlace::kLeading;
}

Sizes Identity(size_t rank) {
  Sizes order(rank);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

// The orders that put the batch's axis elsewhere among the data: a converter
// writes a transposition that moves only 1s as a reshape.
std::vector<Sizes> BatchMoves(const std::vector<Factors>& input) {
  Sizes order = Identity(input.size());
  std::vector<Sizes> orders;
  const auto batch = std::ranges::find_if(input, [](const Factors& axis) {
    return axis.size() == 1 && axis[0].is_batch;
  });
  if (batch == input.end() || input.size() > kMostTransposedAxes) return orders;
  const int64_t from = batch - input.begin();
  order.erase(order.begin() + from);
  for (int64_t to = 0; to <= std::ssize(order); ++to) {
    const bool is_new = to == 0 || OldProduct(input[order[to - 1]]) != 1;
    const bool passes_data = std::any_of(
        order.begin() + std::min(from, to), order.begin() + std::max(from, to),
        [&](int64_t axis) { return OldProduct(input[axis]) != 1; });
    if (!is_new || !passes_data) continue;
    Sizes& moved = orders.emplace_back(order);
    moved.insert(moved.begin() + to, from);
  }
  return orders;
}

// Where the target has the input's sizes in another order, the source may have
// asked for just that.
std::optional<Layout> Swapped(const std::vector<Factors>& input,
                              const Sizes& target) {
  Layout layout = {.axes = std::vector<Factors>(target.size()),
                   .split = Convention::kSwap};
  size_t last = 0;
  bool is_swapped = false;
  for (const Factors& axis : input) {
    const bool is_batch = std::ranges::any_of(axis, &Factor::is_batch);
    if (OldProduct(axis) == 1 && Product(axis) == 1) continue;
    size_t place = 0;
    while (place < target.size() &&
           (OldProduct(axis) != target[place] || !layout.axes[place].empty()))
      ++place;
    if (place == target.size() ||
        (is_batch && (place != 0 || &axis != input.data())))
      return {};
    is_swapped |= place < std::exchange(last, place) && OldProduct(axis) != 1;
    for (Factor& factor : layout.axes[place] = axis)
      factor.blame.insert(Layout::kThisChoice);
  }
  return is_swapped ? std::optional(layout) : std::nullopt;
}

}  // namespace

std::vector<Factors> IsolateBatch(const std::vector<Factors>& axes) {
  std::vector<Factors> isolated;
  isolated.reserve(axes.size() + 2);
  for (const Factors& axis : axes) {
    const auto batch = std::ranges::find_if(axis, &Factor::is_batch);
    if (batch == axis.end()) {
      isolated.push_back(axis);
      continue;
    }
    if (batch != axis.begin()) isolated.emplace_back(axis.begin(), batch);
    isolated.push_back({*batch});
    if (batch + 1 != axis.end()) isolated.emplace_back(batch + 1, axis.end());
  }
  return isolated;
}

std::vector<Layout> ListLayouts(const std::vector<Factors>& input,
                                const Sizes& target,
                                std::optional<int> wildcard) {
  std::vector<Layout> layouts;
  const std::vector<Factors> isolated = IsolateBatch(input);
  std::vector<Sizes> orders = BatchMoves(isolated);
  orders.emplace(orders.begin());
  layouts.reserve(2 * orders.size());
  for (const Sizes& order : orders) {
    Dealer dealer(order.empty() ? input : isolated, target, wildcard);
    for (Draft& draft :
         dealer.Drafts(order.empty() ? Identity(input.size()) : order)) {
      draft.axes.resize(target.size());
      for (Piece& piece : draft.pieces)
        draft.axes[piece.axis].push_back(std::move(piece.factor));
      draft.order = order;
      layouts.push_back(std::move(draft));
    }
  }
  if (std::optional<Layout> swapped = Swapped(input, target)) {
    const bool splits =
        !layouts.empty() && layouts[0].split != Convention::kInPlace;
    layouts.insert(splits ? layouts.begin() : layouts.end(),
                   *std::move(swapped));
  }
  // A layout is costly to move, and so is its rank to work out.
  std::vector<std::tuple<int, BatchPlace, size_t>> ranks;
  ranks.reserve(layouts.size());
  for (const Layout& layout : layouts)
    ranks.emplace_back(layout.tier, PlaceOfBatch(layout), ranks.size());
  std::ranges::sort(ranks);
  std::vector<Layout> sorted;
  sorted.reserve(layouts.size());
  for (const auto& [tier, place, index] : ranks)
    sorted.push_back(std::move(layouts[index]));
  return sorted;
}

}  // namespace tshape::resize
