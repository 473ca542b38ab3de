#include "shape/report/valid_sizes.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "shape/analysis/constraints.h"
#include "shape/analysis/open_sizes.h"
#include "shape/analysis/ordinary.h"
#include "shape/core/checked.h"
#include "shape/core/hash_table.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/report/formulas.h"
#include "shape/report/page.h"
#include "shape/report/phrases.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/solve.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

constexpr size_t kWidestSymbolList = 24;

// "any", "7 or more", "1 to 512", "32, 64, 96, ...", "8, 16, 24, ..., 64".
std::string RunText(SizeRun run) {
  constexpr int64_t kFirstListed = 3;
  const bool is_endless = run.last == kInt64Max;
  if (run.step == 1 && is_endless)
    return run.first == 1 ? "any" : absl::StrCat(run.first, " or more");
  if (run.step == 1 && run.last > run.first + 1)
    return absl::StrCat(run.first, " to ", run.last);
  const int64_t count = (run.last - run.first) / run.step + 1;
  const bool is_cut = count > kFirstListed + 2;
  std::vector<int64_t> listed(is_cut ? kFirstListed : count);
  for (size_t i = 0; i < listed.size(); ++i)
    listed[i] = run.first + static_cast<int64_t>(i) * run.step;
  std::string text = absl::StrJoin(listed, ", ");
  if (is_cut) text += ", ...";
  if (is_cut && !is_endless) absl::StrAppend(&text, ", ", run.last);
  return text;
}

// One line: the values of a symbol, or else a constraint.
struct Line {
  std::vector<Dim> symbols;
  std::vector<Constraint> constraints;
  std::optional<std::vector<SizeRun>> runs;
};

std::vector<Line> ListLines(const Inference& inference,
                            const std::vector<Constraint>& constraints) {
  HashMap<Dim, std::vector<Constraint>> own;
  HashSet<Dim> related;
  std::vector<Line> joint;
  for (const Constraint& constraint : constraints) {
    const std::vector<Dim> symbols =
        SymbolsOf(constraint.condition.indicator());
    if (symbols.size() == 1) {
      own[symbols[0]].push_back(constraint);
    } else {
      related.insert(symbols.begin(), symbols.end());
      joint.push_back({symbols, {constraint}});
    }
  }
  std::vector<Line> lines;
  for (const Dim symbol : InputSymbols(inference)) {
    const std::vector<Constraint>& on_it = own[symbol];
    if (on_it.empty() && related.contains(symbol)) continue;
    const auto runs = SolveForRuns(symbol, ConditionsOf(on_it));
    if (runs || on_it.empty()) {
      lines.push_back({{symbol}, on_it, runs});
      continue;
    }
    for (const Constraint& constraint : on_it)
      lines.push_back({{symbol}, {constraint}});
  }
  lines.insert(lines.end(), joint.begin(), joint.end());
  // Where the list is cut, the limits matter more than the sizes without any.
  if (lines.size() > Page::kMostRows) {
    std::ranges::stable_partition(
        lines, [](const Line& line) { return !line.constraints.empty(); });
  }
  return lines;
}

std::string ValuesText(const Line& line, Formulas& formulas) {
  if (line.runs) {
    return absl::StrJoin(*line.runs, "; ", [](std::string* out, SizeRun run) {
      *out += RunText(run);
    });
  }
  return line.constraints.empty()
             ? "any"
             : formulas.Print(line.constraints[0].condition);
}

ValidSizesLine InWords(const Line& line, Formulas& formulas) {
  const auto name = [&](std::string* out, Dim symbol) {
    *out += formulas.Print(symbol);
  };
  ValidSizesLine words = {absl::StrJoin(line.symbols, ", ", name),
                          ValuesText(line, formulas)};
  if (line.symbols.size() > 1 && words.symbols.size() > kWidestSymbolList)
    words.symbols = "together";
  for (const Constraint& constraint : line.constraints) {
    if (std::ranges::count(words.nodes, constraint.node) == 0)
      words.nodes.push_back(constraint.node);
  }
  return words;
}

}  // namespace

std::vector<ValidSizesLine> ListValidSizes(const Inference& inference,
                                           const OrdinarySizes& ordinary,
                                           Formulas& formulas) {
  std::vector<ValidSizesLine> lines;
  for (const Line& line : ListLines(inference, ordinary.constraints))
    lines.push_back(InWords(line, formulas));
  return lines;
}

absl::string_view ValidSizesTitle(const Inference& inference) {
  return inference.findings.may_refuse_sizes()
             ? "Valid sizes, as far as they were checked"
             : "Valid sizes";
}

bool WriteValidSizes(const Inference& inference, const OrdinarySizes& ordinary,
                     bool all, Page& page, Formulas& formulas) {
  const std::vector<Line> lines = ListLines(inference, ordinary.constraints);
  if (lines.empty()) return false;
  page.Section(ValidSizesTitle(inference));
  const auto name = [&](std::string* out, const std::string& node) {
    *out += node.empty() ? "assumed" : Names(inference, all).OfNode(node);
  };
  page.Rows(lines, all, [&](const Line& line) {
    const ValidSizesLine words = InWords(line, formulas);
    page.Row({{words.symbols},
              {words.values, Style::kShape},
              {absl::StrJoin(words.nodes, ", ", name), Style::kFaint}});
  });
  return ordinary.are_narrower;
}

void WriteGaps(const Inference& inference, bool all, Page& page) {
  const Findings& findings = inference.findings;
  if (findings.gaps.empty()) return;
  page.Section("Not checked",
               findings.may_refuse_sizes() ? Style::kWarning : Style::kHeading);
  for (const Gap& gap : findings.gaps) {
    page.Row(
        {{gap.node.empty() ? "an input"
                           : Names(inference, all).OfNode(gap.node, gap.op)},
         {GapText(inference, gap), Style::kFaint}});
  }
  if (findings.has_more_gaps) page.Row({{"... and more", Style::kFaint}});
}

}  // namespace tshape
