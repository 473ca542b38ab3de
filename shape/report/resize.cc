#include "shape/report/resize.h"

#include <cstdint>
#include <iterator>
#include <ostream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/resize/plan.h"
#include "shape/graph/graph.h"
#include "shape/report/json_writer.h"
#include "shape/report/page.h"

namespace tshape {
namespace {

using resize::Bracketed;
using resize::Change;
using resize::Convention;
using resize::Remark;
using resize::TensorSizes;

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
                  const std::vector<TensorSizes>& tensors) {
  if (tensors.empty()) return;
  page.Section(title);
  for (const TensorSizes& tensor : tensors) {
    page.Row(
        {{tensor.id, Style::kFaint},
         {tensor.ranked ? Bracketed(tensor.sizes, "?") : "[*]", Style::kShape},
         {tensor.name}});
  }
}

void WriteRemarks(Page& page, const std::vector<Remark>& remarks,
                  absl::string_view noun, Style style) {
  if (remarks.empty()) return;
  page.Section(Count(std::ssize(remarks), noun), style);
  for (const Remark& remark : remarks) {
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

}  // namespace

void WriteText(const Graph& graph, const resize::Plan& plan,
               absl::string_view path, std::ostream& out, bool color) {
  Page page(out, color);
  if (plan.is_refused()) {
    WriteRemarks(page, plan.blockers, "blocker", Style::kError);
    return page.Section("The model cannot be resized so. Nothing was written.",
                        Style::kPlain);
  }
  WriteTensors(page, "Inputs", plan.inputs);
  WriteTensors(page, "Outputs", plan.outputs);
  resize::Conventions used;
  if (!plan.changes.empty()) page.Section("Edits");
  for (const Change& change : plan.changes) {
    page.Row({{Label(graph, change.place), Style::kFaint},
              {OpOf(graph, change.place)},
              {WordsOf(change).text},
              {absl::StrCat(change.kind == Change::Kind::kFolded
                                ? ""
                                : Bracketed(change.before) + " -> ",
                            Bracketed(change.after)),
               Style::kShape},
              {ReasonText(change)}});
    used.insert(change.conventions.begin(), change.conventions.end());
  }
  if (!used.empty()) page.Section("Conventions");
  for (const Convention convention : used)
    page.Row({{NameOf(convention)}, {MeaningOf(convention)}});
  WriteTensors(page, "Sized only at run time", plan.dynamic);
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
}

void WriteJson(const Graph& graph, const resize::Plan& plan,
               absl::string_view path, std::ostream& out) {
  JsonWriter json(out);
  const auto integer = [&](int64_t value) { json.Int64(value); };
  const auto tensor = [&](const TensorSizes& sizes) {
    json.Field("id").Text(sizes.id);
    json.Field("name").Name(sizes.name);
    json.Field("shape");
    if (!sizes.ranked) return static_cast<void>(json.Null());
    json.Sizes(sizes.sizes);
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
    json.Field("new").Array(change.after, integer);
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
  });
}

}  // namespace tshape
