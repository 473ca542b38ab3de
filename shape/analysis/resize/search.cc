#include "shape/analysis/resize/search.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "shape/graph/graph.h"
#include "shape/symbolic/dim.h"

namespace tshape::resize {
namespace {

bool AreRivals(Option a, Option b) {
  return a.tier == b.tier && a.reading != b.reading;
}

}  // namespace

void Search::Begin(NodeId position) {
  position_ = position;
  cursor_ = static_cast<int>(
      std::ranges::lower_bound(choices_, position, {}, &Choice::position) -
      choices_.begin());
  conflict_.reset();
}

std::optional<size_t> Search::Choose(Site site,
                                     absl::Span<const Option> options,
                                     const Blame& premises) {
  if (failed()) return std::nullopt;
  if (cursor_ == choices_.size()) choices_.push_back({position_, site});
  Choice& choice = choices_[cursor_++];
  while (choice.index < options.size() && choice.rivalled &&
         !AreRivals(*choice.rivalled, options[choice.index])) {
    ++choice.index;
  }
  if (choice.index >= options.size()) {
    Fail(choice.causes | premises);
    return std::nullopt;
  }
  choice.taken = options[choice.index];
  choice.has_rival = std::ranges::any_of(
      options.subspan(choice.index),
      [&](Option other) { return AreRivals(choice.taken, other); });
  return choice.index;
}

absl::Span<const Dim> Search::hints() const {
  if (cursor_ == choices_.size()) return {};
  return choices_[cursor_].hints;
}

void Search::Fail(Blame blame, absl::Span<const Dim> hints) {
  if (failed()) return;
  // A graph that reads a tensor before it writes it may recall forgotten
  // choices.
  blame.erase(blame.lower_bound(cursor_), blame.end());
  for (const int number : blame) {
    std::vector<Dim>& all = choices_[number].hints;
    all.insert(all.end(), hints.begin(), hints.end());
  }
  conflict_ = std::move(blame);
}

std::optional<NodeId> Search::Retreat(int floor) {
  Blame blame = conflict_.value_or(Blame());
  if (blame.empty() || *blame.rbegin() < floor) return std::nullopt;
  const int latest = *blame.rbegin();
  blame.erase(latest);
  choices_.resize(latest + 1);
  Choice& choice = choices_.back();
  choice.causes.merge(blame);
  ++choice.index;
  return choice.position;
}

void Search::Challenge(int number) {
  choices_.resize(number + 1);
  choices_.back().rivalled = choices_.back().taken;
}

}  // namespace tshape::resize
