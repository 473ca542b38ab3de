#include "shape/infer_inputs.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/constraints.h"
#include "shape/analysis/explain/compiled.h"
#include "shape/analysis/mixed_rows.h"
#include "shape/analysis/sizes.h"
#include "shape/analysis/stored_shapes.h"
#include "shape/analysis/written_types.h"
#include "shape/binding/hinted_names.h"
#include "shape/binding/input_symbols.h"
#include "shape/binding/size_names.h"
#include "shape/core/hash_table.h"
#include "shape/core/status_macros.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer/ties.h"
#include "shape/inputs.h"
#include "shape/symbolic/arena.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

bool HasDefaultName(Dim size) {
  return IsInputSymbol(size) && size.expr().symbol->has_default_name;
}

// An input of unknown rank may get its symbols during inference.
bool LeavesSizesOpen(const Feed& feed) {
  return !feed.shape.ranked() ||
         std::ranges::any_of(feed.shape, HasDefaultName);
}

// A tie may have made a size 1 only because the size that it meets must be.
bool IsForcedToOne(const Inference& inference) {
  return std::ranges::any_of(inference.taken_as_equal, [&](Dim size) {
    return size != 1 && inference.facts->Simplify(size) == 1;
  });
}

// Whether each diagnostic of `a` that is at least that severe is one of `b`.
bool ProblemsRecur(const Inference& a, Severity least, const Inference& b) {
  HashSet<std::pair<Severity, absl::string_view>> found;
  for (const Diagnostic& one : b.findings.diagnostics)
    found.emplace(one.severity, one.node);
  return std::ranges::all_of(
      a.findings.diagnostics, [&](const Diagnostic& one) {
        return one.severity < least || found.contains({one.severity, one.node});
      });
}

// The symbol of the same name in `arena`.
Dim Twin(Dim dim, Arena& arena) {
  return MapSymbols(dim, [&](Dim symbol) {
    const Symbol& old = *symbol.expr().symbol;
    return arena.Named(old.name, old.range);
  });
}

// Gives `question` an arena of its own. The symbols keep their order.
Question InNewArena(Question question) {
  std::vector<Dim> symbols;
  MapSizes(question, [&](Dim dim) {
    for (const Dim symbol : SymbolsOf(dim)) symbols.push_back(symbol);
    return dim;
  });
  std::ranges::sort(symbols, {},
                    [](Dim symbol) { return symbol.expr().last_symbol; });
  for (const Dim symbol : symbols) Twin(symbol, *question.arena);
  MapSizes(question, [&](Dim dim) { return Twin(dim, *question.arena); });
  return question;
}

struct Answer {
  Inference inference;
  // Of the symbols that stand for given integers.
  std::vector<Size> values;
  // Whether any sizes were taken to be equal that need not be.
  bool has_ties = false;
};

// A first answer, without the assumptions and bindings. It finds the ties and
// the names that those refer to.
struct Draft : Answer {
  // These three have the symbols from before any was tied.
  std::vector<Feed> feeds;
  std::vector<Condition> assumptions;
  std::vector<Size> loosened;
  // Those that the file's names give, and then those of the inference.
  std::vector<Tie> ties;
  bool shares_names = false;
  // Whether a message may have names that are no longer shown.
  bool is_stale = false;
};

// Ties only default symbols, and those with values only if these are equal.
TiePolicy PolicyFor(const std::vector<Size>& loosened) {
  HashMap<const Symbol*, int64_t> values;
  for (const Size& size : loosened)
    values[size.symbol.expr().symbol] = size.value;
  return [values = std::move(values)](Dim symbol, Dim value) {
    bool has_any = false;
    const auto value_of = [&](const Symbol& of) -> std::optional<int64_t> {
      const auto found = values.find(&of);
      if (found == values.end()) return std::nullopt;
      has_any = true;
      return found->second;
    };
    const std::optional<int64_t> own = Evaluate(symbol, value_of);
    const std::optional<int64_t> other = Evaluate(value, value_of);
    return HasDefaultName(symbol) && (!has_any || (own && own == other));
  };
}

bool MayRestOnTies(const Answer& answer) {
  return answer.has_ties && (!answer.inference.findings.diagnostics.empty() ||
                             IsForcedToOne(answer.inference));
}

bool Agrees(const Answer& tied, const Answer& untied) {
  return !IsForcedToOne(tied.inference) &&
         ProblemsRecur(tied.inference, Severity::kWarning, untied.inference) &&
         ProblemsRecur(untied.inference, Severity::kError, tied.inference);
}

class Asker {
 public:
  // If `loosens`, given integers stay symbols, as for BindShapes().
  Asker(const Graph& graph, const Inputs& inputs, const Registry& registry,
        bool loosens)
      : graph_(graph),
        inputs_(inputs),
        registry_(registry),
        loosens_(loosens) {}

  absl::StatusOr<Answer> Ask() const {
    TSHAPE_ASSIGN_OR_RETURN(Bound bound, Bind());
    if (std::ranges::none_of(bound.question.feeds, LeavesSizesOpen)) {
      TSHAPE_RETURN_IF_ERROR(
          BindConditions(inputs_, bound.question, bound.values));
      return Run(std::move(bound));
    }
    absl::StatusOr<Draft> tied =
        MakeDraft(std::move(bound), inputs_.ties_sizes || HasConditions());
    const bool shares_names = tied.ok() && tied->shares_names;
    const auto ask_untied = [&]() -> absl::StatusOr<Draft> {
      TSHAPE_ASSIGN_OR_RETURN(Bound again, Bind());
      if (shares_names) NoteNamesApart(again.question.notes);
      return MakeDraft(std::move(again), /*ties=*/false);
    };
    TSHAPE_ASSIGN_OR_RETURN(Draft draft,
                            UnlessItRestsOnTies(std::move(tied), MayRestOnTies,
                                                ask_untied, Agrees));
    if (HasConditions() || draft.is_stale) return AskAgain(draft);
    return Answer{std::move(draft.inference), std::move(draft.values)};
  }

 private:
  // A question, and the values of those of its symbols that have one.
  struct Bound {
    Question question;
    std::vector<Size> values;
  };

  bool HasConditions() const {
    return !inputs_.assumptions.empty() || !inputs_.bindings.empty();
  }

  // No verdict on given sizes may rest on a name that is only a hint.
  bool MayShareNames() const {
    return !loosens_ || (inputs_.shapes.empty() && inputs_.values.empty() &&
                         inputs_.bindings.empty());
  }

  void NoteNamesApart(std::vector<std::string>& notes) const {
    if (!inputs_.ties_sizes) return;
    notes.emplace_back(
        "Sizes that have one name in the file each have their own symbol, "
        "since to take them as equal would cause a problem.");
  }

  // The axes of one name get symbols of their own, to be tied like any others.
  absl::StatusOr<Bound> Bind() const {
    Inputs apart = inputs_;
    apart.ties_sizes = false;
    std::vector<Size> values;
    TSHAPE_ASSIGN_OR_RETURN(
        Question question,
        BindShapes(graph_, apart, loosens_ ? &values : nullptr));
    return Bound{std::move(question), std::move(values)};
  }

  absl::StatusOr<Draft> MakeDraft(Bound bound, bool ties) const {
    Question& question = bound.question;
    Draft draft;
    draft.feeds = question.feeds;
    draft.assumptions = question.assumptions;
    draft.loosened = std::move(bound.values);
    if (ties) question.may_tie = PolicyFor(draft.loosened);
    if (ties && MayShareNames()) draft.ties = TiesByName(graph_, question);
    draft.shares_names = !draft.ties.empty();
    if (draft.shares_names) {
      const TiedSymbols by_name(draft.ties);
      MapSizes(question, [&](Dim size) { return by_name.Replace(size); });
    }
    Inference& inference = draft.inference;
    TSHAPE_ASSIGN_OR_RETURN(
        inference, InferAndSolve(graph_, registry_, std::move(question)));
    const Findings& findings = inference.findings;
    draft.is_stale = (NameByUse(inference) || !findings.ties.empty()) &&
                     !findings.diagnostics.empty();
    CheckFile(inference);
    draft.has_ties = draft.shares_names || !inference.taken_as_equal.empty();
    std::ranges::copy(findings.ties, std::back_inserter(draft.ties));
    if (draft.loosened.empty()) return draft;
    const TiedSymbols tied(draft.ties);
    std::ranges::copy_if(draft.loosened, std::back_inserter(draft.values),
                         [&](const Size& size) {
                           return tied.Replace(size.symbol) == size.symbol;
                         });
    return draft;
  }

  absl::StatusOr<Answer> AskAgain(Draft& draft) const {
    if (draft.inference.taken_as_equal.empty()) TakeRanks(draft);
    const TiedSymbols tied(draft.ties);
    const auto together = [&](Dim symbol) { return tied.Replace(symbol); };
    Question named{.feeds = draft.feeds};
    MapSizes(named, together);
    TSHAPE_RETURN_IF_ERROR(BindConditions(inputs_, named, draft.values));
    std::ranges::copy(named.assumptions, std::back_inserter(draft.assumptions));

    // A value for a default name is one for each size that is shown under it.
    const auto apart = [&](Dim symbol) {
      const Dim value = tied.Replace(symbol);
      const bool is_given =
          (HasDefaultName(value) && EvaluateAt(value, draft.values)) ||
          EvaluateAt(symbol, draft.loosened);
      return is_given ? value : symbol;
    };
    const auto ask_untied = [&] {
      if (draft.shares_names) NoteNamesApart(draft.inference.notes);
      return RunWith(draft, apart);
    };
    if (!inputs_.ties_sizes) return ask_untied();
    // Without conditions, the draft has passed this very test.
    const auto may_rest = [&](const Answer& answer) {
      return HasConditions() && MayRestOnTies(answer);
    };
    return UnlessItRestsOnTies(RunWith(draft, together), may_rest, ask_untied,
                               Agrees);
  }

  static void TakeRanks(Draft& draft) {
    HashMap<TensorId, const Shape*> shapes;
    for (const PortInfo& input : draft.inference.inputs)
      shapes[input.tensor] = &input.shape;
    for (Feed& feed : draft.feeds) {
      if (!feed.shape.ranked()) feed.shape = *shapes[feed.tensor];
    }
  }

  absl::StatusOr<Answer> RunWith(const Draft& draft,
                                 absl::FunctionRef<Dim(Dim)> replace) const {
    Question question{.feeds = draft.feeds,
                      .assumptions = draft.assumptions,
                      .notes = draft.inference.notes};
    MapSizes(question, [&](Dim dim) { return MapSymbols(dim, replace); });
    Bound bound{InNewArena(std::move(question)), draft.values};
    for (Size& size : bound.values)
      size.symbol = Twin(size.symbol, *bound.question.arena);
    TSHAPE_ASSIGN_OR_RETURN(Answer answer, Run(std::move(bound)));
    answer.has_ties = draft.has_ties;
    Inference& inference = answer.inference;
    HashSet<Dim> listed;
    for (const Tie& tie : draft.inference.findings.ties) {
      const Dim value = replace(tie.symbol);
      // The user has given each size under a default name that has a value.
      const bool is_fixed =
          !loosens_ && HasDefaultName(value) && EvaluateAt(value, draft.values);
      if (tie.is_required || value == tie.symbol || is_fixed ||
          !listed.insert(value).second)
        continue;
      const Dim fixed = MapSymbols(value, [&](Dim symbol) {
        const std::optional<int64_t> given = EvaluateAt(symbol, draft.values);
        return given && !loosens_ ? Dim(*given)
                                  : Twin(symbol, *inference.arena);
      });
      inference.taken_as_equal.push_back(fixed);
    }
    std::ranges::sort(inference.taken_as_equal, OrderedBefore);
    return answer;
  }

  absl::StatusOr<Answer> Run(Bound bound) const {
    if (!loosens_) FixSizes(bound.values, bound.question);
    TSHAPE_ASSIGN_OR_RETURN(
        Inference inference,
        InferAndSolve(graph_, registry_, std::move(bound.question)));
    CheckFile(inference);
    return Answer{std::move(inference), std::move(bound.values)};
  }

  void CheckFile(Inference& inference) const {
    if (loosens_) return;
    CheckStoredShapes(inference);
    CheckWrittenTypes(inference);
    WarnOfMixedRows(FindMixedRows(inference, registry_), inference);
    explain::WarnOfCompilerRefusals(inference, registry_);
  }

  const Graph& graph_;
  const Inputs& inputs_;
  const Registry& registry_;
  const bool loosens_;
};

}  // namespace

absl::StatusOr<Inference> InferInputs(const Graph& graph, const Inputs& inputs,
                                      const Registry& registry,
                                      std::vector<Size>* given) {
  TSHAPE_ASSIGN_OR_RETURN(
      Answer answer,
      Asker(graph, inputs, registry, /*loosens=*/given != nullptr).Ask());
  if (given != nullptr) *given = std::move(answer.values);
  return std::move(answer.inference);
}

Question QuestionAt(const Inference& inference, absl::Span<const Size> sizes) {
  Question question;
  for (const PortInfo& input : inference.inputs) {
    Feed& feed = question.feeds.emplace_back(
        Feed{input.tensor, input.name, input.shape, std::nullopt, input.dtype});
    if (!input.elements.empty()) feed.elements = input.elements;
  }
  for (const Constraint& constraint : inference.required) {
    if (constraint.node.empty())
      question.assumptions.push_back(constraint.condition);
  }
  FixSizes(sizes, question);
  return InNewArena(std::move(question));
}

}  // namespace tshape
