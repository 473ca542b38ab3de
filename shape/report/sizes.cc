#include "shape/report/sizes.h"

#include <algorithm>
#include <cstddef>
#include <ostream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/sizes.h"
#include "shape/graph/graph.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/report/diagnosis.h"
#include "shape/report/formulas.h"
#include "shape/report/inference_json.h"
#include "shape/report/inference_text.h"
#include "shape/report/json_writer.h"
#include "shape/report/page.h"
#include "shape/report/phrases.h"

namespace tshape {
namespace {

using enum SizesAnswer::Verdict;

class SizesPage {
 public:
  SizesPage(const SizesAnswer& answer, Page& page, Formulas& formulas, bool all)
      : answer_(answer),
        graph_(*answer.general.graph),
        findings_(answer.general.findings),
        names_(answer.general, all),
        page_(page),
        formulas_(formulas),
        all_(all) {}

  void Write() {
    if (answer_.general.has_errors()) {
      if (!answer_.general.errors_were_warnings) {
        page_.Section(
            "The model cannot run with these inputs, whatever values their "
            "symbols have.",
            Style::kError);
      }
      return;
    }
    if (all_ && !answer_.sizes.non_empty.empty()) {
      page_.Section("No tensor is empty if");
      WriteConditions("", answer_.sizes.non_empty);
    }
    WriteSufficiency();
    if (!answer_.sizes.smallest.empty()) {
      page_.Line(absl::StrCat(
          findings_.complete
              ? "The smallest sizes at which no tensor is empty: "
              : "The smallest sizes that meet every known condition: ",
          SizesText(answer_.sizes.smallest), "."));
    }
    if (!answer_.given.empty()) {
      WriteVerdict();
    } else if (!findings_.constraints.empty() && VariesAFixedTfLiteSize()) {
      page_.Line("`tshape resize` can make a model for other sizes.");
    }
  }

 private:
  // Then the constraints may come from constants that hold the old size.
  bool VariesAFixedTfLiteSize() const {
    const auto varies = [&](const PortInfo& input) {
      const auto fixed = graph_.entry().tensors[input.tensor].declared.sizes;
      for (size_t axis = 0; axis < fixed.size(); ++axis) {
        if (fixed[axis] >= 0 && input.shape[axis] != fixed[axis]) return true;
      }
      return false;
    };
    return graph_.semantics.resize != nullptr &&
           std::ranges::any_of(answer_.general.inputs, varies);
  }

  void WriteConditions(absl::string_view label,
                       const std::vector<Constraint>& conditions) {
    page_.Rows(conditions, all_, [&](const Constraint& constraint) {
      page_.Row({{label},
                 {formulas_.Print(constraint.condition), Style::kShape},
                 {names_.OfNode(constraint.node), Style::kFaint}});
    });
  }

  void WriteSufficiency() {
    if (!findings_.complete) {
      page_.Section(findings_.may_refuse_sizes()
                        ? "The nodes that were not checked may refuse some of "
                          "these sizes."
                        : "The model runs at every valid size, on data that "
                          "passes its checks.",
                    Style::kPlain);
    } else if (std::ranges::all_of(answer_.general.inputs,
                                   [](const PortInfo& input) {
                                     return input.shape.is_constant();
                                   })) {
      page_.Section(
          "Every input size is fixed. To ask about others, name them: "
          "--input batch,h,w,3.",
          Style::kPlain);
    } else {
      page_.Section(answer_.sizes.ordinary.constraints.empty()
                        ? "The model runs at every size."
                        : "The model runs at every valid size.",
                    Style::kPlain);
    }
  }

  void WriteVerdict() {
    const std::string given = SizesText(answer_.given);
    if (answer_.verdict() == kOpen) {
      return page_.Section(
          absl::StrCat("Whether ", given,
                       " is valid depends on the other symbols. Give their "
                       "values with --bind."),
          Style::kPlain);
    }
    if (answer_.verdict() == kValid) {
      return page_.Section(absl::StrCat(
          given, findings_.complete ? " is valid."
                                    : " meets every known requirement."));
    }
    if (answer_.verdict() == kMixes) return WriteMixing(answer_, page_);
    if (answer_.verdict() == kEmpties) {
      page_.Section(absl::StrCat(given, " runs, but a tensor becomes empty."),
                    Style::kWarning);
    } else {
      page_.Section(absl::StrCat(given, " fails."), Style::kError);
    }
    WriteConditions("needs", all_ || answer_.sizes.needed.empty()
                                 ? answer_.sizes.broken
                                 : answer_.sizes.needed);
    if (!answer_.sizes.broken.empty()) {
      const std::vector<Size>& below = answer_.sizes.nearest_below;
      const std::vector<Size>& above = answer_.sizes.nearest_above;
      if (below != above) {
        page_.Row(
            {{"smaller"}, {below.empty() ? "none found" : SizesText(below)}});
      }
      return page_.Row({{below == above ? "nearest" : "larger"},
                        {!above.empty() ? SizesText(above)
                         : VariesAFixedTfLiteSize()
                             ? "none in this file; `tshape resize` can make one"
                             : "none found"}});
    }
    page_.Rows(answer_.errors, all_, [&](const Diagnostic& error) {
      page_.Row({{names_.OfNode(error.node, error.op)}, {error.message}});
    });
  }

  const SizesAnswer& answer_;
  const Graph& graph_;
  const Findings& findings_;
  const Names names_;
  Page& page_;
  Formulas& formulas_;
  const bool all_;
};

absl::string_view VerdictName(SizesAnswer::Verdict verdict) {
  if (verdict == kNotAsked) return "";
  if (verdict == kOpen) return "open";
  if (verdict == kMixes) return "mixed";
  return verdict == kValid ? "valid" : verdict == kEmpties ? "empty" : "fails";
}

}  // namespace

void WriteText(const SizesAnswer& answer, std::ostream& out,
               const TextOptions& options) {
  WriteTextBefore(answer.general, answer.sizes.ordinary, out, options,
                  [&](Page& page, Formulas& formulas) {
                    SizesPage(answer, page, formulas, options.all).Write();
                    WriteOverridden(answer, options.all, page, formulas);
                  });
}

void WriteJson(const SizesAnswer& answer, std::ostream& out) {
  WriteJsonAround(
      answer.general, out, [&](JsonWriter& json, Formulas& formulas) {
        const auto write_condition = [&](const Constraint& constraint) {
          WriteConstraintFields(constraint, json, formulas);
        };
        json.Field("ordinary")
            .Objects(answer.sizes.ordinary.constraints, write_condition);
        json.Field("non_empty")
            .Objects(answer.sizes.non_empty, write_condition);
        WriteSizes(answer.sizes.smallest, json.Field("smallest"));
        WriteSizes(answer.given, json.Field("given"));
        json.Field("verdict").OptionalName(VerdictName(answer.verdict()));
        json.Field("broken").Objects(answer.sizes.broken, write_condition);
        WriteNearest(answer.sizes, json);
        json.Field("errors").Objects(
            answer.errors, [&](const Diagnostic& error) {
              json.Field("node").OptionalName(error.node);
              json.Field("message").Text(error.message);
            });
      });
}

}  // namespace tshape
