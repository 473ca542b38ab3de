#include "shape/report/resize.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/resize/plan.h"
#include "shape/graph/graph.h"
#include "shape/graph/semantics.h"
#include "shape/report/json_writer.h"
#include "shape/report/page.h"

namespace tshape {
namespace {

using resize::Bracketed;
using resize::Change;
using resize::Convention;
using resize::Doubt;
using resize::Remark;
using resize::TensorSizes;

constexpr size_t kMostListed = 8;

struct KindWords {
  absl::string_view key;
  absl::string_view text;
};

// In the order of Change::Kind.
constexpr KindWords kKinds[] = {
    {"values", ""},
    {"folded", "made constant"},
    {"constant_shape", "constant"},
    {"state_shape", "state"},
    {"inserted_reshape", "reshaped first"},
    {"inserted_transpose", "transposed first"},
    {"count", "count"},
    {"padding", ""},
    {"data", "new data"},
    {"inlined", "replaced by its branch"},
    {"reduction", "becomes a reduction"},
    {"regrouping", "becomes a reshape"},
};

const KindWords& WordsOf(const Change& change) {
  return kKinds[static_cast<int>(change.kind)];
}

absl::string_view OpOf(const Graph& graph, const resize::Place& place) {
  return graph.operators[graph.function(place.function).nodes[place.node].op]
      .name;
}

absl::string_view Reason(const Change& change) {
  if (change.is_given) return "given";
  return change.conventions.empty() ? "forced" : "convention";
}

std::string ReasonText(const Change& change) {
  const auto name = [](std::string* text, Convention convention) {
    absl::StrAppend(text, NameOf(convention));
  };
  return absl::StrCat(Reason(change), change.conventions.empty() ? "" : ": ",
                      absl::StrJoin(change.conventions, ", ", name));
}

void WriteTensors(Page& page, absl::string_view title,
                  const std::vector<TensorSizes>& tensors,
                  size_t most = SIZE_MAX) {
  if (tensors.empty()) return;
  page.Section(title);
  for (const TensorSizes& tensor :
       absl::MakeConstSpan(tensors).subspan(0, most)) {
    const std::string shape =
        tensor.ranked ? Bracketed(tensor.sizes, "?", tensor.formulas) : "[*]";
    if (tensor.id == tensor.name) {
      page.Row({{tensor.name}, {shape, Style::kShape}});
    } else {
      page.Row(
          {{tensor.id, Style::kFaint}, {shape, Style::kShape}, {tensor.name}});
    }
  }
  if (tensors.size() > most)
    page.Line(absl::StrCat("  ... and ", tensors.size() - most, " more"),
              Style::kFaint);
}

void WriteRemarks(Page& page, const std::vector<Remark>& remarks,
                  absl::string_view noun, Style style) {
  const int64_t count = std::ranges::count(remarks, false, &Remark::is_doubt);
  if (count == 0) return;
  page.Section(Count(count, noun), style);
  for (const Remark& remark : remarks) {
    if (remark.is_doubt) continue;
    page.Line(absl::StrCat(
        "  ",
        remark.node.empty()
            ? ""
            : absl::StrCat("operator ", remark.node, " (", remark.op, "): "),
        remark.message));
    if (!remark.remedy.empty())
      page.Line(absl::StrCat("    ", remark.remedy), Style::kFaint);
  }
}

void WriteDoubts(Page& page, const resize::Plan& plan) {
  // A long list of nodes would push the other columns out of sight.
  constexpr size_t kLongestFlag = 32;
  if (plan.doubts.empty()) return;
  page.Section(
      absl::StrCat(Count(std::ssize(plan.doubts), "doubt"),
                   plan.is_guess ? "; the first reading of each is taken" : ""),
      plan.is_guess ? Style::kWarning : Style::kError);
  for (const Doubt& doubt : plan.doubts) {
    page.Line(absl::StrCat(
        "  operator ", doubt.nodes[0], " (", doubt.op, ")",
        doubt.nodes.size() > 1
            ? absl::StrCat(" and ", doubt.nodes.size() - 1, " like it")
            : "",
        ", ", doubt.was, ":"));
    page.Line(absl::StrCat("  ", doubt.question));
    for (const Doubt::Answer& answer : doubt.answers) {
      const bool is_long = answer.flag.size() > kLongestFlag;
      page.Row({{absl::StrCat("  ", answer.flag.empty() ? "(convert again)"
                                    : is_long           ? answer.name
                                                        : answer.flag)},
                {answer.gives, Style::kShape},
                {answer.meaning, Style::kFaint}});
    }
    for (const Doubt::Answer& answer : doubt.answers) {
      if (answer.flag.size() > kLongestFlag)
        page.Line(absl::StrCat("    ", answer.flag));
    }
  }
}

void WriteWaysOut(Page& page, const resize::Plan& plan) {
  if (!plan.cut.empty()) {
    page.Section("Every blocker is in the model's tail. To cut that off, add");
    page.Line(absl::StrCat(
        "  ", absl::StrJoin(plan.cut, " ",
                            [](std::string* text, const TensorSizes& tensor) {
                              absl::StrAppend(text, "--output ", tensor.id);
                            })));
    for (const TensorSizes& tensor : plan.cut) {
      if (tensor.id != tensor.name)
        page.Row({{tensor.id, Style::kFaint}, {tensor.name}});
    }
  }
  if (plan.nearest.empty()) return;
  page.Section("Sizes that fit and raise no doubt");
  for (const std::string& rule : plan.clear_sizes)
    page.Line(absl::StrCat("  ", rule));
  for (const std::vector<TensorSizes>& inputs : plan.nearest) {
    page.Line(absl::StrCat(
        "  nearest: ",
        absl::StrJoin(
            inputs, " ", [](std::string* text, const TensorSizes& input) {
              absl::StrAppend(text, "-i ", absl::StrJoin(input.sizes, ","));
            })));
  }
}

void WriteOpenSizes(Page& page, const Graph& graph, const resize::Plan& plan) {
  if (std::ranges::all_of(plan.inputs, [](const TensorSizes& input) {
        return input.formulas.empty();
      }))
    return;
  page.Section("Constraints");
  if (plan.constraints.empty()) page.Row({{"none"}});
  for (const Remark& constraint : plan.constraints)
    page.Row({{constraint.message, Style::kShape},
              {constraint.node, Style::kFaint}});
  if (graph.semantics.recorded != Recorded::kSizes) return;
  page.Section("Allocated only while the model runs");
  if (plan.allocated_late.empty()) page.Row({{"no tensor"}});
  for (const TensorSizes& tensor :
       absl::MakeConstSpan(plan.allocated_late).subspan(0, kMostListed))
    page.Row({{tensor.id, Style::kFaint}, {tensor.name}});
  if (plan.allocated_late.size() > kMostListed)
    page.Line(absl::StrCat("  ... and ",
                           plan.allocated_late.size() - kMostListed, " more"),
              Style::kFaint);
}

// In a long list, edits that differ only in their place share a line.
void WriteChanges(Page& page, const Graph& graph,
                  const std::vector<Change>& changes) {
  constexpr size_t kLongList = 24;
  constexpr size_t kLongestValues = 48;
  struct Line {
    const Change* first;
    std::string values;
    int64_t others = 0;
  };
  std::vector<Line> lines;
  std::map<std::string, size_t> places;
  int64_t folded = 0;
  for (const Change& change : changes) {
    const bool is_folded = change.kind == Change::Kind::kFolded;
    if (is_folded && changes.size() > kLongList) {
      ++folded;
      continue;
    }
    std::string values =
        absl::StrCat(is_folded ? "" : Bracketed(change.before) + " -> ",
                     Bracketed(change.after, "-1", change.formulas));
    if (change.kind == Change::Kind::kInlined)
      values = change.after[0] != 0 ? "true" : "false";
    if (is_folded && values.size() > kLongestValues)
      values = Count(std::ssize(change.after), "number");
    const auto [place, is_new] = places.try_emplace(
        absl::StrCat(OpOf(graph, change.place), WordsOf(change).key, values,
                     ReasonText(change)),
        lines.size());
    if (is_new || changes.size() <= kLongList) {
      lines.push_back({&change, std::move(values)});
    } else {
      ++lines[place->second].others;
    }
  }
  if (!changes.empty()) page.Section("Edits");
  for (const auto& [change, values, others] : lines) {
    page.Row({{Label(graph, change->place), Style::kFaint},
              {OpOf(graph, change->place)},
              {WordsOf(*change).text},
              {values, Style::kShape},
              {ReasonText(*change)},
              {others == 0 ? "" : absl::StrCat("and ", others, " like it"),
               Style::kFaint}});
  }
  if (folded > 0)
    page.Line(
        absl::StrCat("  ", Count(folded, "computed input"), " made constant"));
}

std::string Promise(const resize::Plan& plan) {
  return absl::StrCat(
      "It computes what its source would at ",
      plan.constraints.empty() ? "these sizes"
                               : "sizes that meet the constraints",
      ", if ", plan.doubts.empty() ? "" : "the guesses are right and ",
      "the source uses sizes only in ways that the file shows.");
}

}  // namespace

void WriteText(const Graph& graph, const resize::Plan& plan,
               absl::string_view path, std::ostream& out, bool color) {
  Page page(out, color);
  if (plan.is_refused()) {
    WriteRemarks(page, plan.blockers, "blocker", Style::kError);
    WriteDoubts(page, plan);
    WriteWaysOut(page, plan);
    return page.Section(
        std::ranges::all_of(plan.blockers, &Remark::is_doubt)
            ? "Nothing was written. Answer each doubt, or add --guess to take "
              "the first readings."
            : "The model cannot be resized so. Nothing was written.",
        Style::kPlain);
  }
  WriteTensors(page, "Inputs", plan.inputs);
  WriteTensors(page, "Outputs", plan.outputs);
  WriteChanges(page, graph, plan.changes);
  resize::Conventions used;
  for (const Change& change : plan.changes)
    used.insert(change.conventions.begin(), change.conventions.end());
  if (!used.empty()) page.Section("Conventions");
  for (const Convention convention : used)
    page.Row({{NameOf(convention)}, {MeaningOf(convention)}});
  WriteTensors(page, "Sized only at run time", plan.dynamic, kMostListed);
  WriteOpenSizes(page, graph, plan);
  WriteDoubts(page, plan);
  WriteRemarks(page, plan.warnings, "warning", Style::kWarning);
  page.Section(
      plan.edits.empty()
          ? absl::StrCat("Wrote ", path,
                         " unchanged: it has these sizes already.")
          : absl::StrCat(
                "Wrote ", path, ": ", Count(std::ssize(plan.changes), "edit"),
                ", ", Count(std::ssize(plan.edits.shapes), "stored shape"),
                ", ", Count(std::ssize(plan.edits.removals), "operator"),
                " removed."),
      Style::kPlain);
  if (!plan.edits.empty()) page.Line(Promise(plan));
}

void WriteJson(const Graph& graph, const resize::Plan& plan,
               absl::string_view path, std::ostream& out) {
  JsonWriter json(out);
  const auto integer = [&](int64_t value) { json.Int64(value); };
  const auto text = [&](const std::string& value) { json.Text(value); };
  const auto formulas = [&](const resize::Sizes& sizes,
                            const std::vector<std::string>& texts) {
    json.StartArray();
    for (size_t i = 0; i < sizes.size(); ++i) {
      if (texts.empty() || sizes[i] != -1 || texts[i] == "-1") {
        json.Int64(sizes[i]);
      } else {
        json.OptionalText(texts[i] == "?" ? "" : texts[i]);
      }
    }
    json.EndArray();
  };
  const auto mention = [&](const TensorSizes& sizes) {
    json.Field("id").Text(sizes.id);
    json.Field("name").Name(sizes.name);
  };
  const auto tensor = [&](const TensorSizes& sizes) {
    mention(sizes);
    json.Field("shape");
    if (!sizes.ranked) return static_cast<void>(json.Null());
    formulas(sizes.sizes, sizes.formulas);
  };
  const auto doubt = [&](const Doubt& one) {
    json.Field("topic").Text(one.topic);
    json.Field("question").Text(one.question);
    json.Field("nodes").Array(one.nodes, text);
    json.Field("op").Text(one.op);
    json.Field("old").Text(one.was);
    json.Field("readings")
        .Objects(one.answers, [&](const Doubt::Answer& answer) {
          json.Field("name").Text(answer.name);
          json.Field("meaning").Text(answer.meaning);
          json.Field("gives").OptionalText(answer.gives);
          json.Field("flag").OptionalText(answer.flag);
        });
  };
  const auto remark = [&](const Remark& one) {
    json.Field("node").OptionalText(one.node);
    json.Field("op").OptionalText(one.op);
    json.Field("message").OptionalText(one.message);
    json.Field("remedy").OptionalText(one.remedy);
  };
  const auto edit = [&](const Change& change) {
    json.Field("place").Text(Label(graph, change.place));
    json.Field("op").Text(OpOf(graph, change.place));
    json.Field("kind").Text(WordsOf(change).key);
    json.Field("old").Array(change.before, integer);
    json.Field("new");
    formulas(change.after, change.formulas);
    json.Field("reason").Text(Reason(change));
    json.Field("conventions")
        .Array(change.conventions,
               [&](Convention convention) { json.Text(NameOf(convention)); });
  };
  json.Object([&] {
    json.Field("written").OptionalText(plan.is_refused() ? "" : path);
    json.Field("inputs").Objects(plan.inputs, tensor);
    json.Field("outputs").Objects(plan.outputs, tensor);
    json.Field("edits").Objects(plan.changes, edit);
    json.Field("stored_shapes").Uint64(plan.edits.shapes.size());
    json.Field("removed_operators").Uint64(plan.edits.removals.size());
    json.Field("dynamic").Objects(plan.dynamic, tensor);
    json.Field("warnings").Objects(plan.warnings, remark);
    json.Field("blockers").Objects(plan.blockers, remark);
    json.Field("doubts").Objects(plan.doubts, doubt);
    json.Field("constraints")
        .Objects(plan.constraints, [&](const Remark& constraint) {
          json.Field("expr").Text(constraint.message);
          json.Field("node").OptionalText(constraint.node);
        });
    json.Field("allocated_late").Objects(plan.allocated_late, mention);
    json.Field("clear_sizes").Array(plan.clear_sizes, text);
    json.Field("nearest").Objects(
        plan.nearest, [&](const std::vector<TensorSizes>& inputs) {
          json.Field("inputs").Objects(inputs, tensor);
        });
    json.Field("cut").Objects(plan.cut, mention);
  });
}

}  // namespace tshape
