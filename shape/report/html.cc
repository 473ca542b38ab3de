#include "shape/report/html.h"

#include <algorithm>
#include <cstddef>
#include <ios>
#include <ostream>
#include <streambuf>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shape/analysis/open_sizes.h"
#include "shape/analysis/sizes.h"
#include "shape/core/hash_table.h"
#include "shape/graph/graph.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/report/formulas.h"
#include "shape/report/html/page.h"
#include "shape/report/html_graph.h"
#include "shape/report/html_sizes.h"
#include "shape/report/inference_json.h"
#include "shape/report/json_writer.h"
#include "shape/report/origins.h"
#include "shape/report/phrases.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"
#include "shape/symbolic/interval.h"
#include "shape/symbolic/print.h"
#include "shape/symbolic/transform.h"

namespace tshape {
namespace {

// Passes JSON on without any `<`, which alone can end a script element or open
// a comment in one. JSON has it only in strings, where an escape means the
// same.
class ScriptEscaper : public std::streambuf {
 public:
  explicit ScriptEscaper(std::ostream& out) : out_(out) {}

 protected:
  std::streamsize xsputn(const char* data, std::streamsize size) override {
    absl::string_view rest(data, size);
    for (size_t at; (at = rest.find('<')) != absl::string_view::npos;
         rest.remove_prefix(at + 1)) {
      out_ << rest.substr(0, at) << "\\u003c";
    }
    out_ << rest;
    return size;
  }

  int_type overflow(int_type next) override {
    const char character = traits_type::to_char_type(next);
    if (next != traits_type::eof()) xsputn(&character, 1);
    return traits_type::not_eof(next);
  }

 private:
  std::ostream& out_;
};

void WriteData(absl::string_view id, std::ostream& out,
               absl::FunctionRef<void(std::ostream&)> write_json) {
  out << R"(<script type="application/json" id=")" << id << R"(-data">)";
  ScriptEscaper escaper(out);
  std::ostream escaped(&escaper);
  write_json(escaped);
  out << "</script>\n";
}

// With values to judge, `sizes` may give such axes a name each.
bool SharesDefaultName(const Inference& inference) {
  HashSet<Dim> seen;
  for (const PortInfo& input : inference.inputs) {
    for (const Dim size : input.shape) {
      if (IsInputSymbol(size) && size.expr().symbol->has_default_name &&
          !seen.insert(size).second)
        return true;
    }
  }
  return false;
}

// The model and the flags after `tshape sizes`, for a question with the symbols
// of `general`. The page adds their values.
std::string ArgumentsOf(const Inference& general, const HtmlOptions& options) {
  std::vector<std::string> words = {ShellWord(options.title)};
  const auto add = [&](absl::string_view flag,
                       absl::Span<const std::string> values) {
    for (const std::string& value : values)
      words.push_back(absl::StrCat(flag, ShellWord(value)));
  };
  add("", options.flags);
  const bool has_integers =
      options.sizes != nullptr && !options.sizes->given.empty();
  if (!has_integers && !SharesDefaultName(general)) {
    add("-i ", options.shapes);
  } else {
    for (const PortInfo& input : general.inputs) {
      if (!input.elements.empty()) continue;
      const std::string shape =
          input.shape.ranked() ? ToString(input.shape) : "*";
      words.push_back(InputFlag(
          input.name,
          input.shape.size() < 2 ? shape : shape.substr(1, shape.size() - 2)));
    }
    for (const Dim symbol : InputSymbols(general)) {
      if (!RangeOf(symbol).has_max()) continue;
      add("--assume ",
          {absl::StrCat(ToString(symbol), " <= ", RangeOf(symbol).max)});
    }
  }
  add("--value ", options.values);
  add("--assume ", options.assumptions);
  return absl::StrJoin(words, " ");
}

// Whether the formulas of `general` tell all that `exact` does with integers.
bool TellsAsMuch(const Inference& general, const Inference& exact) {
  const auto resolved = [](const Inference& inference) {
    size_t count = 0;
    bool is_all = true;
    inference.ForEachTensor([&](const TensorInfo& tensor) {
      if (tensor.state == Value::State::kAbsent) return;
      ++count;
      is_all &= tensor.shape.ranked() &&
                std::ranges::all_of(tensor.shape, IsKnownFromInputs);
    });
    return std::pair(count, is_all);
  };
  if (!exact.findings.diagnostics.empty() ||
      general.findings.may_refuse_sizes())
    return false;
  // With integers, a branch may drop out.
  const auto [count, is_all] = resolved(general);
  return is_all && count == resolved(exact).first;
}

}  // namespace

void WriteHtml(const Inference& inference, const Registry& registry,
               std::ostream& out, const HtmlOptions& options) {
  const SizesAnswer* answer = options.sizes;
  if (answer != nullptr && answer->general.has_errors()) answer = nullptr;
  const Inference& general = answer == nullptr ? inference : answer->general;
  out << kHtmlPage;
  WriteData("page", out, [&](std::ostream& data) {
    JsonWriter json(data);
    json.Object([&] {
      json.Field("title").Name(options.title);
      json.Field("arguments").Text(ArgumentsOf(general, options));
      json.Field("filter").Names(options.filter.parts);
      json.Field("numbers_nodes")
          .Bool(inference.graph->semantics.naming != Naming::kByNode);
      json.Field("errors_were_warnings").Bool(inference.errors_were_warnings);
      json.Field("notes").Array(
          inference.notes, [&](const std::string& note) { json.Text(note); });
      WriteOriginWordings(json.Field("origins"));
    });
  });
  const auto write = [&](absl::string_view id, const Inference& shown) {
    const auto body = [&](JsonWriter& json, Formulas& formulas) {
      WriteGraphFields(shown, registry, options.filter, json, formulas);
      json.Field("has_more_gaps").Bool(shown.findings.has_more_gaps);
      json.Field("is_certain_to_fail")
          .Bool(std::ranges::any_of(
              shown.findings.diagnostics, [](const Diagnostic& found) {
                return found.severity == Severity::kError &&
                       !found.may_be_removed;
              }));
      if (&shown != &general || general.has_errors()) return;
      json.Field("judge").Object(
          [&] { WriteJudgeFields(general, registry, answer, json, formulas); });
    };
    WriteData(id, out, [&](std::ostream& data) {
      WriteJsonAround(shown, data, body,
                      &shown == &inference ? options.diagnosis : nullptr);
    });
  };
  write("general", general);
  if (&general != &inference && !TellsAsMuch(general, inference))
    write("exact", inference);
}

}  // namespace tshape
