#ifndef SHAPE_INFER_FINDINGS_H_
#define SHAPE_INFER_FINDINGS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "shape/core/limits.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"

namespace tshape {

// A condition on the input sizes that holds in every successful run.
struct Constraint {
  Condition condition;
  // The path of the node that requires it, through any calls: "caller/node".
  // Empty for an assumption.
  std::string node;
};

enum class Severity : uint8_t { kWarning, kError };

struct Diagnostic {
  Severity severity;
  // Both are empty where it is about the whole model.
  std::string node;
  std::string op;
  std::string message;
  // Whether the runtime's optimizer may remove the node before it fails.
  bool may_be_removed = false;
};

// A node whose kernel may have requirements that the constraints do not
// include. So it may fail at sizes that meet all the constraints.
struct Gap {
  enum class Reason : uint8_t {
    kUnfollowed,   // One of its checks is on something that is not known.
    kData,         // It checks only the data fed to the model, not a size.
    kSizeOfData,   // It checks a size that the data decides.
    kIndices,      // Its indices are not known to be in range.
    kLostRank,     // The rank of one of its inputs is not known.
    kPartialRule,  // Its rule does not make all of its kernel's checks.
    kNoRule,
    kLaterTrips,  // It is a loop, and not every trip was checked.
  };

  std::string node;
  // Empty if it is not known.
  std::string op;
  Reason reason = Reason::kUnfollowed;
  // A condition under which the skipped check is known to pass.
  Condition unless = false;
};

// An input symbol that was replaced by a formula of other input symbols, such
// as `mask_length` by `length`, or by `past + length`.
struct Tie {
  Dim symbol;
  Dim value;
  // True if the model requires the two to be equal. False if they are only
  // broadcast together, so that the model may also run where one is 1.
  bool is_required;
};

// Two sizes that are usually equal but need not be, as in a broadcast.
struct Meeting {
  Dim a;
  Dim b;
  std::string node;
};

// Whether `symbol` may be taken to equal `value`.
using TiePolicy = std::function<bool(Dim symbol, Dim value)>;

struct Findings {
  template <typename MakeGap>
  void MarkIncomplete(MakeGap make_gap) {
    complete = false;
    if (has_more_gaps) return;
    Gap gap = make_gap();
    const auto known = std::ranges::find(gaps, gap.node, &Gap::node);
    if (known != gaps.end()) {
      if (known->reason == Gap::Reason::kData) known->reason = gap.reason;
      known->unless = known->unless && gap.unless;
    } else if (gaps.size() == limits::kGaps) {
      has_more_gaps = true;
    } else {
      gaps.push_back(std::move(gap));
    }
  }

  // Whether the model may fail at sizes that meet the constraints. A gap that
  // only checks the inputs' data does not count.
  bool may_refuse_sizes() const {
    return has_more_gaps || std::ranges::any_of(gaps, [](const Gap& gap) {
             return gap.reason != Gap::Reason::kData;
           });
  }

  std::vector<Constraint> constraints;
  std::vector<Diagnostic> diagnostics;
  // Whether the constraints are sufficient: the model makes no further demand
  // on its inputs' shapes.
  bool complete = true;
  // If it is not complete, the first limits::kGaps nodes that are the reason.
  std::vector<Gap> gaps;
  bool has_more_gaps = false;

  // The remaining fields decide how the result is presented. Ties and meetings
  // come only from nodes that certainly run, not from uncertain branches.
  //
  // The ties, in the order in which they were made. A later tie may replace a
  // symbol that occurs in the value of an earlier one.
  std::vector<Tie> ties;
  std::vector<Meeting> meetings;
  // Shapes of the form [batch, space..., channels], from which symbols get
  // their names. A shape is kept only if it has a symbol that no earlier one
  // had.
  std::vector<std::vector<Dim>> images;
};

}  // namespace tshape

#endif  // SHAPE_INFER_FINDINGS_H_
