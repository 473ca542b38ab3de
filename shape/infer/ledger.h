#ifndef SHAPE_INFER_LEDGER_H_
#define SHAPE_INFER_LEDGER_H_

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/core/hash_table.h"
#include "shape/infer/findings.h"
#include "shape/infer/message.h"
#include "shape/symbolic/cases.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/facts.h"

namespace tshape {

// Where in the model inference is. Asked only when there is something to
// record.
class Site {
 public:
  virtual ~Site() = default;
  virtual std::string NodePath() const = 0;
  virtual absl::string_view OpName() const = 0;
  // The types and shapes of the node's inputs.
  virtual std::string Operands() const = 0;
};

// Records the requirements and failures of nodes. What one means depends on
// where it arises. In code that certainly runs, it is a constraint or an error.
// In a branch, a requirement becomes `not guard or requirement`, and a failure
// rules the branch out. In silent code, nothing is recorded.
class Ledger {
 public:
  struct Outcome {
    bool failed = false;
    // Something was required that is not known to hold.
    bool open = false;
  };

  Ledger(Facts& facts, const Site& site) : facts_(facts), site_(site) {}

  // Proves `condition`, or records and assumes it. False if it is refuted, in
  // which case the caller says why through Fail.
  bool Require(Condition condition);
  void Fail(const Message& message, bool may_be_removed = false);
  // Drops a warning whose text was given before.
  void Warn(const Message& message);
  // Notes that something may be required which is not recorded.
  void MarkIncomplete(Gap::Reason reason = Gap::Reason::kUnfollowed,
                      Condition unless = false);
  // Counts a gap in the present scope without listing it, for code whose gaps
  // are in the findings already.
  void RepeatGap() { ++scopes_.back().gaps; }

  // From now on, if two input sizes must be equal or are broadcast together,
  // replaces one by the other (a Tie), provided that `policy` allows it. The
  // result then holds only where the two are equal.
  void TieSymbols(const TiePolicy& policy) { may_tie_ = policy; }
  // Call it before requiring that the two sizes broadcast.
  void Meet(Dim a, Dim b);
  void NoteUsuallyEqual(Dim a, Dim b);
  void NoteImage(absl::Span<const Dim> sizes);

  // Runs `work` as code that the model executes only if `condition` holds. The
  // condition must not be unknown. If `work` fails, its negation becomes a
  // requirement. Returns false if the condition cannot hold or `work` fails.
  bool Guarded(Condition condition, absl::FunctionRef<void()> work);
  // Runs `work` and records nothing of it.
  Outcome Silently(absl::FunctionRef<void()> work);

  // Whether the model certainly runs the present node.
  bool is_certain() const { return scopes_.size() == 1; }
  bool is_silent() const { return scopes_.back().silent; }
  // Counts the failures in the present scope.
  int64_t failures() const { return scopes_.back().failures; }
  // These count the requirements that were not proved, and the gaps, in the
  // present scope and in its guarded parts.
  int64_t requirements() const { return scopes_.back().requirements; }
  int64_t gaps() const { return scopes_.back().gaps; }
  // The id of the innermost scope. Guarded() and Silently() each open one, and
  // what is proved inside a scope holds for as long as IsOpen() says so.
  int64_t scope() const { return scopes_.back().id; }
  bool IsOpen(int64_t scope) const;

  Findings TakeFindings() { return std::move(findings_); }

 private:
  struct Scope {
    int64_t id = 0;
    Condition guard = true;
    bool silent = false;
    int64_t failures = 0;
    int64_t requirements = 0;
    int64_t gaps = 0;
  };

  Scope RunScope(Condition condition, bool silent,
                 absl::FunctionRef<void()> work);
  void Record(Condition condition);
  void RecordNarrowed(Condition choice);
  bool TryTie(Dim difference, bool is_required);
  void Report(Severity severity, std::string message,
              bool may_be_removed = false);

  Facts& facts_;
  const Site& site_;
  std::vector<Scope> scopes_{1};
  int64_t last_scope_ = 0;
  Findings findings_;
  HashSet<Dim> recorded_;
  HashSet<std::string> warned_;
  CaseNarrower narrower_;
  TiePolicy may_tie_;
  HashSet<Dim> tied_;
  HashSet<std::pair<Dim, Dim>> met_;
  uint64_t symbols_in_images_ = 0;
};

}  // namespace tshape

#endif  // SHAPE_INFER_LEDGER_H_
