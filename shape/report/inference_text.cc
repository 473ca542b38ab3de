#include "shape/report/inference_text.h"

#include <algorithm>
#include <cstdint>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/analysis/ordinary.h"
#include "shape/analysis/simpler_inputs.h"
#include "shape/core/data_type.h"
#include "shape/graph/graph.h"
#include "shape/infer/element.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/report/diagnosis.h"
#include "shape/report/formulas.h"
#include "shape/report/page.h"
#include "shape/report/phrases.h"
#include "shape/report/pipeline_hint.h"
#include "shape/report/port_series.h"
#include "shape/report/valid_sizes.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

Style ShapeStyle(Value::State state) {
  if (state == Value::State::kLive) return Style::kShape;
  return state == Value::State::kFailed ? Style::kError : Style::kFaint;
}

class TextReport {
 public:
  TextReport(const Inference& inference, std::ostream& out,
             const TextOptions& options)
      : inference_(inference),
        graph_(*inference.graph),
        options_(options),
        names_(inference, options.all),
        page_(out, options.color),
        formulas_(*inference.facts) {}

  void Write() {
    WritePorts("Inputs", inference_.inputs);
    WritePorts("Outputs", inference_.outputs);
    VisitTensors();
    WriteFindings();
    if (CanRun()) WriteGaps(inference_, options_.all, page_);
    WriteCoverage();
    WriteNotes();
    WriteVerdict();
    if (options_.registry != nullptr)
      SuggestPipelineInputs(inference_, *options_.registry, page_);
    SuggestSharedNames();
  }

  void WriteAround(TextBody body) {
    WritePorts("Inputs", inference_.inputs);
    body(page_, formulas_);
    WriteFindings();
    if (inference_.has_errors() || HasNotes()) page_.Break();
    WriteNotes();
    WriteVerdict();
  }

  void WriteBefore(const OrdinarySizes& ordinary, TextBody body) {
    WritePorts("Inputs", inference_.inputs);
    WriteFindings(ordinary);
    if (CanRun()) WriteGaps(inference_, options_.all, page_);
    if (HasNotes()) page_.Break();
    WriteNotes();
    body(page_, formulas_);
  }

 private:
  bool CanRun() const {
    return !inference_.has_errors() || inference_.errors_were_warnings;
  }

  void WritePorts(absl::string_view title, const std::vector<PortInfo>& ports) {
    WriteList(title, options_.all ? ports : FoldSeries(inference_, ports));
  }

  void WriteFindings() {
    WriteFindings(CanRun() ? FindOrdinarySizes(inference_) : OrdinarySizes());
  }

  void WriteFindings(const OrdinarySizes& ordinary) {
    if (CanRun()) {
      hides_sizes_ =
          WriteValidSizes(inference_, ordinary, options_.all, page_, formulas_);
    }
    if (options_.all || !CanRun())
      WriteList("Constraints", inference_.findings.constraints);

    std::vector<SymbolBounds> symbols = formulas_.Symbols();
    has_plain_symbol_ = std::erase_if(symbols, [](const auto& s) {
                          return s.is_input && s.max.is_unknown();
                        }) != 0;
    WriteList("Symbols", symbols);

    std::vector<Diagnostic> problems = inference_.findings.diagnostics;
    std::ranges::stable_partition(problems, [](const Diagnostic& problem) {
      return problem.severity == Severity::kError;
    });
    WriteList("Problems", problems);
  }

  bool HasNotes() const {
    return hides_sizes_ || !inference_.taken_as_equal.empty() ||
           !inference_.notes.empty();
  }

  void WriteNotes() {
    for (const std::string& note : inference_.notes) page_.Line(note);
    if (!inference_.taken_as_equal.empty()) {
      const auto print = [this](std::string* out, Dim size) {
        *out += formulas_.Print(size);
      };
      page_.Line(absl::StrCat(
          "Taken as equal where they meet, although a 1 would broadcast too: ",
          absl::StrJoin(inference_.taken_as_equal, ", ", print), "."));
    }
    if (!hides_sizes_) return;
    page_.Line(absl::StrCat(
        "Other sizes may run too, such as those that empty a tensor",
        options_.all ? "." : "; --all gives the exact constraints."));
  }

  template <typename Item>
  void WriteList(absl::string_view title, const std::vector<Item>& items) {
    if (items.empty()) return;
    page_.Section(title);
    page_.Rows(items, options_.all,
               [this](const Item& item) { WriteRow(item); });
  }

  void WriteRow(const PortInfo& port) {
    const Value::State state = inference_.entry->values[port.tensor].state;
    page_.Row({{port.name},
               {TypeText(port.dtype), Style::kFaint},
               {ShapeText(port.shape, state), ShapeStyle(state)},
               {ValueText(port)}});
  }

  void WriteRow(const TensorInfo& tensor) {
    page_.Row(
        {{tensor.id},
         {tensor.op},
         {TypeText(tensor.dtype), Style::kFaint},
         {ShapeText(tensor.shape, tensor.state), ShapeStyle(tensor.state)},
         {tensor.name, Style::kFaint}});
  }

  void WriteRow(const Constraint& constraint) {
    page_.Row({{formulas_.Print(constraint.condition), Style::kShape},
               {names_.OfNode(constraint.node), Style::kFaint}});
  }

  void WriteRow(const SymbolBounds& symbol) {
    std::string range(symbol.name);
    if (!symbol.min.is_unknown())
      range = absl::StrCat(formulas_.Print(symbol.min), " <= ", range);
    if (!symbol.max.is_unknown())
      absl::StrAppend(&range, " <= ", formulas_.Print(symbol.max));
    page_.Row(
        {{range, Style::kShape},
         {symbol.is_input ? "assumed" : "decided by data", Style::kFaint}});
  }

  void WriteRow(const Diagnostic& problem) {
    const Cell severity = problem.severity == Severity::kError
                              ? Cell{"error", Style::kError}
                              : Cell{"warning", Style::kWarning};
    if (problem.node.empty()) return page_.Row({severity, {problem.message}});
    page_.Row({severity, {names_.OfNode(problem.node, problem.op)}});
    page_.Row({{""}, {problem.message}});
    if (options_.diagnosis != nullptr && problem.severity == Severity::kError)
      WriteCause(*options_.diagnosis, problem.node, names_, page_, formulas_);
  }

  void VisitTensors() {
    const bool lists = options_.all || !options_.filter.parts.empty();
    if (lists) page_.Section("Tensors");
    bool is_empty = true;
    inference_.ForEachTensor([&](const TensorInfo& tensor) {
      if (tensor.state == Value::State::kAbsent) {
        ++absent_;
      } else {
        ++computed_;
        resolved_ += tensor.state == Value::State::kLive &&
                     tensor.shape.ranked() &&
                     std::ranges::none_of(tensor.shape, &Dim::is_unknown);
      }
      if (!lists || !options_.filter.Chooses(tensor)) return;
      WriteRow(tensor);
      is_empty = false;
    });
    if (lists && is_empty) page_.Row({{"none matches", Style::kFaint}});
  }

  void WriteCoverage() {
    std::string text = absl::StrCat("Resolved ", resolved_, " of ",
                                    Count(computed_, "tensor"));
    if (!graph_.signature.empty())
      absl::StrAppend(&text, " of the signature ", graph_.signature);
    if (absent_ > 0)
      absl::StrAppend(&text, ", besides ", absent_, " never computed");
    text += '.';
    if (has_plain_symbol_) text += " Each input symbol is at least 1.";
    page_.Section(text, Style::kPlain);
  }

  void WriteVerdict() {
    if (inference_.errors_were_warnings) {
      page_.Line("With --strict, warnings are errors.", Style::kError);
    } else if (inference_.has_errors()) {
      const bool is_certain = std::ranges::any_of(
          inference_.findings.diagnostics, [](const Diagnostic& found) {
            return found.severity == Severity::kError && !found.may_be_removed;
          });
      page_.Line(is_certain ? "The model cannot run with these inputs."
                            : "The model fails with these inputs unless the "
                              "runtime's optimizer removes that node.",
                 Style::kError);
      if (options_.diagnosis != nullptr) {
        WriteNearest(options_.diagnosis->sizes, page_);
        WriteOverridden(options_.diagnosis->sizes, options_.all, page_,
                        formulas_);
      }
    }
  }

  void SuggestSharedNames() {
    constexpr size_t kMostFlags = 4;
    const std::vector<PortInfo> inputs = SimplerInputs(inference_);
    if (inputs.empty() || inputs.size() > kMostFlags) return;
    std::string flags;
    for (const PortInfo& input : inputs)
      absl::StrAppend(&flags, " ",
                      InputFlag(input.name, ToString(input.shape)));
    page_.Line("For simpler formulas, give equal sizes one name:" + flags,
               Style::kFaint);
  }

  std::string ShapeText(const Shape& shape, Value::State state) {
    return shape.ranked() || state == Value::State::kLive
               ? formulas_.Print(shape)
               : std::string(StateName(state));
  }

  std::string ValueText(const PortInfo& port) {
    if (port.elements.empty()) return "";
    const auto element = [&](Dim dim) { return ElementText(dim, port.dtype); };
    return "= " + (port.shape.empty() ? element(port.elements[0])
                                      : ListText(port.elements, element));
  }

  std::string ElementText(Dim element, DataType dtype) {
    if (element.is_constant() && IsFloat(dtype))
      return absl::StrCat(*AsFloat(element));
    if (element.is_constant() && dtype == DataType::kBool)
      return element == 0 ? "false" : "true";
    return std::string(formulas_.Print(IntegerIn(element)));
  }

  const Inference& inference_;
  const Graph& graph_;
  const TextOptions& options_;
  const Names names_;
  Page page_;
  Formulas formulas_;
  bool has_plain_symbol_ = false;
  // Whether the constraints admit more than the valid sizes that were listed.
  bool hides_sizes_ = false;
  int64_t computed_ = 0;
  int64_t resolved_ = 0;
  int64_t absent_ = 0;
};

}  // namespace

void WriteText(const Inference& inference, std::ostream& out,
               const TextOptions& options) {
  TextReport(inference, out, options).Write();
}

void WriteTextAround(const Inference& inference, std::ostream& out,
                     const TextOptions& options, TextBody body) {
  TextReport(inference, out, options).WriteAround(body);
}

void WriteTextBefore(const Inference& inference, const OrdinarySizes& ordinary,
                     std::ostream& out, const TextOptions& options,
                     TextBody body) {
  TextReport(inference, out, options).WriteBefore(ordinary, body);
}

}  // namespace tshape
